"""The checks that every game makes before it looks at a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from dice.support.checks import shown, whole
from dice.support.errors import InputError, InputValueError
from dice.table.chance import Chance
from dice.table.errors import IllegalMove
from dice.table.messages import BaseView, ChanceDue, GameOver, Resigned, by_type
from dice.table.protocol import TABLE, Action, Event
from dice.table.wording import phrase

T = TypeVar("T")
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Mapping[str, object])

Shapes = Mapping[str, tuple[frozenset[str], frozenset[str]]]
"""For each type of action, its required and its allowed fields."""


def shapes(actions: object) -> Shapes:
    """From a union of TypedDicts."""
    kinds: Mapping[str, Any] = by_type(actions)
    return {
        name: (kind.__required_keys__, kind.__required_keys__ | kind.__optional_keys__)
        for name, kind in kinds.items()
    }


def field(check: Callable[..., T], *arguments: Any) -> T:
    """Run an argument check on a part of an action."""
    try:
        return check(*arguments)
    except IllegalMove:
        raise
    except InputError as error:
        raise IllegalMove("malformed_action", error.phrase) from None


def checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 <= seconds <= 1e9:
        raise InputValueError(phrase("seconds_out_of_range", value=shown(seconds)))
    return seconds


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


class BaseGame(ABC, Generic[A, E]):
    """Sends each well-formed action that is in turn to the method `_on_<type>`.

    `A` is the union of a seat's actions, and `E` of the game's events.
    """

    _SEAT_ACTIONS: ClassVar[Shapes]
    _TABLE_ACTIONS: ClassVar[Shapes] = {}
    REPORTS: ClassVar[tuple[str, ...]] = ()
    """The table's actions that tell a whole turn or round. They are taken whatever is due."""
    _resigned: tuple[int, ...] = ()

    def __init__(self, players: int, fewest: int, most: int) -> None:
        self._players = whole("the number of players", players, fewest, most)
        self._scores = [0] * self._players
        self._winners: tuple[int, ...] = ()
        self._to_act: tuple[int, ...] = ()
        self._due: str | None = None

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._players

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""
        return self._to_act

    @property
    def chance_due(self) -> ChanceDue | None:
        """The chance step that must come next, as {"type", "prompt", "send"}."""
        if self._due is None:
            return None
        prompt, send = self._describe_chance()
        return {"type": self._due, "prompt": prompt, "send": send}

    @property
    def time_left(self) -> float | None:
        """Seconds on the clock, if one runs. The table sends {"type": "clock", "seconds"}."""
        return None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return tuple(self._scores)

    @property
    def is_over(self) -> bool:
        """Whether the game has its winners, or its only player has resigned."""
        return bool(self._winners) or len(self._resigned) == self._players

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have given up."""
        return self._resigned

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none before the end."""
        return self._winners

    def apply(self, seat: int | None, action: Action) -> list[Event[E]]:
        """Check the action in full and then take it, or raise `IllegalMove`."""
        if not self._to_act and not self._due:
            self.check_running()
        if seat is TABLE:
            kind = kind_of(action, self._TABLE_ACTIONS)
            if kind != self._due:
                self._check_may_interrupt(kind)
            events: list[Event[E]] = getattr(self, "_on_" + kind)(action)
        else:
            if type(seat) is not int or seat not in self._to_act:
                seat = self.checked_seat(seat)
            if seat not in self._to_act:
                raise not_your_turn(seat)
            events = getattr(self, "_on_" + kind_of(action, self._SEAT_ACTIONS))(seat, action)
        return events

    def check_running(self) -> None:
        """Raises an `IllegalMove` once the game is over."""
        if self._winners or len(self._resigned) == self._players:
            raise IllegalMove(phrase("game_over"))

    def resign(self, seat: int) -> Sequence[Event[Mapping[str, object]]]:
        """The seat can no longer win. The last one left does."""
        self.check_running()
        if (seat := self.checked_seat(seat)) in self._resigned:
            raise IllegalMove(phrase("resigned", seat=seat))
        self._resigned += (seat,)
        event = Event(Resigned(type="resigned", seat=seat))
        if len(left := self._playing()) < 2:
            return [event, self._finish(left)]
        return [event, *self._go_on_without(seat)]

    @abstractmethod
    def view(self, seat: int | None) -> BaseView:
        """What that seat, or with None a spectator, may know. A fresh JSON value."""

    def legal_actions(self, seat: int) -> list[A]:
        """What the seat may send now; nothing if it is not to act."""
        return self._legal_actions(seat) if self.checked_seat(seat) in self._to_act else []

    def draw(self, chance: Chance) -> Action:
        """A random outcome for `chance_due`. A game that asks for chance overrides this."""
        raise NotImplementedError(f"{type(self).__name__} cannot draw a {self._chance_kind()}")

    def __repr__(self) -> str:
        state = f"won by {self._winners}" if self._winners else f"to act {self._to_act}"
        return f"<{type(self).__module__}.Game, scores {self.scores}, {state}>"

    def _check_may_interrupt(self, kind: str) -> None:
        if kind in self.REPORTS or (kind == "clock" and self.time_left is not None):
            return
        if self._due:
            raise IllegalMove(phrase("not_due.other_step", type=kind, due=self._due))
        raise IllegalMove(phrase("not_due.move", type=kind))

    def checked_seat(self, seat: object) -> int:
        """The seat as an int. Raises an `IllegalMove` if the game has no such seat."""
        if type(seat) is int and 0 <= seat < self._players:
            return seat
        try:
            return whole("a seat", seat, 0, self._players - 1)
        except InputError as error:
            raise IllegalMove("no_such_seat", error.phrase) from None

    def _base_view(self, seat: int | None) -> BaseView:
        return {
            "seat": None if seat is None else self.checked_seat(seat),
            "players": self._players,
            "to_act": list(self._to_act),
            "scores": self._scores[:],
            "is_over": self.is_over,
            "winners": list(self._winners),
            "resigned": list(self._resigned),
        }

    def _playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self._players) if seat not in self._resigned)

    def _leaders(self) -> tuple[int, ...]:
        seats = self._playing()
        return tuple(seats[place] for place in leaders([self._scores[seat] for seat in seats]))

    def _go_on_without(self, seat: int) -> list[Event[E]]:
        """Unless a game leaves the seat out from now on, someone must still make its moves."""
        return []

    def _wait_for(self, seats: tuple[int, ...]) -> None:
        self._to_act, self._due = seats, None

    def _ask_chance(self, kind: str) -> None:
        self._to_act, self._due = (), kind

    def _finish(self, winners: tuple[int, ...]) -> Event[GameOver]:
        self._to_act, self._due, self._winners = (), None, winners
        return Event({"type": "game_over", "winners": list(winners), "scores": self._scores[:]})

    def _chance_kind(self) -> str:
        if self._due is None:
            raise IllegalMove(phrase("not_due.chance"))
        return self._due

    def _describe_chance(self) -> tuple[str, dict[str, str]]:
        """The prompt for the step that is due, and the fields that its outcome needs."""
        return f"Report a {self._due}", {}

    @abstractmethod
    def _legal_actions(self, seat: int) -> list[A]: ...


def not_your_turn(seat: int) -> IllegalMove:
    return IllegalMove(phrase("not_your_turn", seat=seat))


def not_an_action(value: object) -> IllegalMove:
    return IllegalMove(phrase("malformed_action.not_an_object", value=shown(value)))


def kind_of(action: object, known: Shapes) -> str:
    if type(action) is not dict and not isinstance(action, Mapping):
        raise not_an_action(action)
    kind = action.get("type")
    if not isinstance(kind, str) or kind not in known:
        raise IllegalMove(phrase("unknown_action", types=list(known), value=shown(kind)))
    required, allowed = known[kind]
    if action.keys() != required and not required <= action.keys() <= allowed:
        if missing := sorted(required - action.keys()):
            raise IllegalMove(phrase("malformed_action.missing_field", type=kind, field=missing[0]))
        extra = shown(next(name for name in action if name not in allowed))
        raise IllegalMove(phrase("malformed_action.unknown_field", type=kind, field=extra))
    return kind
