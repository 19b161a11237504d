"""A game with its history: every step taken and every event seen. Both lists only grow."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, cast

from dice.support.checks import numpy_types, shown
from dice.table import TABLE, Action, Event, Game, IllegalMove
from dice.table.base_game import not_an_action
from numgame.referee.messages import Undone
from numgame.referee.record import MOST_STEPS

MOST_UNDOS = 200
_LONGEST_LIST = 100

Taken = tuple[int | None, Action]


class Log:
    def __init__(self, new_game: Callable[[], Game], bots: Collection[int], undoes: bool) -> None:
        self.game = new_game()
        self.steps: list[Taken] = []
        self.events: list[Event[Mapping[str, object]]] = []
        self.draws = 0
        self._new_game, self._bots, self._undoes = new_game, bots, undoes
        self._standing: list[tuple[Taken, int]] = []  # not undone; each with the events before it
        self._undos = 0

    def take(self, seat: int | None, action: Action) -> None:
        """The action becomes the log's own."""
        if len(self.steps) == MOST_STEPS:
            raise IllegalMove("match_too_long", f"the limit of a match is {MOST_STEPS:,} steps")
        if seat is TABLE and action.get("type") == "undo":
            self._undo(action)
            self.steps.append((TABLE, action))
            return
        events = self.game.apply(seat, action)
        if seat is TABLE:
            step: Taken = seat, action
            self.draws += opens_a_turn(step)
        else:
            step = int(seat), action
        self.steps.append(step)
        if self._undoes:
            self._standing.append((step, len(self.events)))
        self.events += events

    def _undo(self, action: Action) -> None:
        if len(action) > 1:
            raise IllegalMove("malformed_action", "the action 'undo' has no other field")
        if not self._undoes:
            raise IllegalMove("cannot_undo", "only a match with real dice or cards can be undone")
        if self._undos == MOST_UNDOS:
            raise IllegalMove("cannot_undo", f"the limit is {MOST_UNDOS} undos in one match")
        place = len(self._standing) - 1
        while place >= 0 and self._standing[place][0][0] in self._bots:
            place -= 1
        if place < 0:
            raise IllegalMove("cannot_undo", "nothing has been entered yet")
        game = self._new_game()
        for step, _ in self._standing[:place]:
            game.apply(*step)
        self.events.append(Event(Undone(type="undo", back_to=self._standing[place][1])))
        self.game, self._undos = game, self._undos + 1
        del self._standing[place:]

    def up_to(self, count: int) -> "Log":
        """A new log with only the first steps."""
        log = Log(self._new_game, self._bots, self._undoes)
        for step in self.steps[:count]:
            log.take(*step)
        return log

    def ticket(self, seat: int | None) -> int:
        """The number of the last step that changed what the seat has to decide."""
        number = len(self.steps)
        while number and seat is not TABLE:
            step = self.steps[number - 1]
            if step[0] == seat or opens_a_turn(step):
                break
            number -= 1
        return number


def opens_a_turn(step: Taken) -> bool:
    return step[0] is TABLE and step[1]["type"] != "clock"


def plain_action(action: object) -> dict[str, Any]:
    """A copy in JSON's own types, so that what is checked is what is recorded."""
    if type(action) is not dict and not isinstance(action, Mapping):
        raise not_an_action(action)
    copy: dict[str, Any] = {}
    for name, value in action.items():
        kind = type(value)
        if kind is str or kind is int or kind is bool:
            copy[name] = value
        elif kind is list or kind is tuple or (kind in numpy_types("ndarray") and value.ndim):
            copy[name] = listed = list(value[:_LONGEST_LIST])
            for place, item in enumerate(listed):
                if type(item) is not int and type(item) is not str:
                    listed[place] = _scalar(item)
        else:
            copy[name] = _scalar(value)
    return copy


def _scalar(value: Any) -> object:
    if isinstance(value, numpy_types("integer", "floating", "bool_", "str_")):
        value = cast(Any, value).item()
    if value is None or isinstance(value, str | int | float):
        return value
    raise IllegalMove(
        "malformed_action", f"an action holds numbers, text and flat lists, not {shown(value)}"
    )
