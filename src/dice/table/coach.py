"""What a game can say of its players' moves: before they make them, and after."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from dice.support.phrases import Phrase, as_phrase
from dice.table.chance import Chance
from dice.table.errors import IllegalMove
from dice.table.messages import BaseView, Label, Option, Unit
from dice.table.protocol import Action
from dice.table.wording import phrase

R = TypeVar("R")
V = TypeVar("V", bound=BaseView)


class Coach(Generic[R, V]):
    """Each game's own overrides what it can. It sees one seat's view, or what all have seen."""

    unit: Unit = "points"
    """That of a review's sums."""
    turn_ends: ClassVar[Collection[str]] = ()
    """The types of event that end their seat's turn. The end of a round ends everyone's."""

    def __init__(self, rules: R, players: int) -> None:
        self.rules, self.players = rules, players

    def advice(self, view: V, chance: Chance) -> list[Option]:
        """The seat's moves, best first."""
        raise IllegalMove(phrase("no_advice"))

    def weigh_move(self, view: V, action: Action, chance: Chance) -> tuple[Option, Option] | None:
        """The move that was made and the best one; None if there was nothing to choose.

        It raises an `InputError` if the move cannot be weighed.
        """
        return chosen_and_best(self.advice(view, chance), action)

    def weigh_event(self, event: Mapping[str, Any]) -> Iterator[tuple[int, Option, Option]]:
        """(seat, its move, the best), for moves that are judged only once they are revealed."""
        return iter(())

    def chances(self, view: V) -> tuple[list[float], bool] | None:
        """Each seat's chance to win and whether it is exact, for the views that a chart shows."""
        return None

    def roll_in(self, view: V) -> list[int]:
        """The dice that the seat chooses from, by which a review places its move."""
        return []

    def par(self, seat: int, events: Sequence[Mapping[str, Any]]) -> float | None:
        """The score that best play makes on average in as many turns; None if luck has no part."""
        return None


def option(action: Action, value: float, unit: Unit, reason: Phrase, *, exact: bool) -> Option:
    """A move with its value. `exact` is false for an estimate."""
    return {
        "action": dict(action),
        "value": value,
        "unit": unit,
        "exact": exact,
        "reason": str(reason),
        "reason_code": reason.code,
        "reason_details": reason.details,
    }


def label_fields(label: Phrase | str) -> Label:
    label = as_phrase(label)
    return {"label": str(label), "label_code": label.code, "label_details": label.details}


def chosen_and_best(options: list[Option], action: Action) -> tuple[Option, Option] | None:
    chosen = next((option for option in options if option["action"] == action), None)
    return None if chosen is None or len(options) < 2 else (chosen, options[0])
