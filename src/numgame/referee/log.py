"""A game with its history: every step taken and every event seen. Both lists only grow."""

from collections.abc import Mapping
from copy import copy, deepcopy
from typing import Any, NamedTuple, cast

from dice.support.checks import numpy_types, shown
from dice.table import TABLE, Action, Event, IllegalMove
from dice.table.base_game import not_an_action
from numgame.referee.controls import SETTINGS, AnyGame, Controls, is_outcome
from numgame.referee.messages import Undone
from numgame.referee.record import MOST_STEPS

MOST_UNDOS = 200
_LONGEST_LIST = 100
_STEPS_IN_A_STRETCH = 32

Taken = tuple[int | None, Action]


class Standing(NamedTuple):
    """A step that has not been undone."""

    step: Taken
    events_before: int
    is_entry: bool
    """Whether an undo may go back to before it: not if a bot took it, or it is a setting."""
    before: tuple[AnyGame, Controls] | None
    """Now and then, so that an undo replays only the stretch since."""


class Log:
    def __init__(self, rules: object, controls: Controls, undoes: bool) -> None:
        self._rules, self._first_controls, self._undoes = rules, controls, undoes
        self.game, self.controls = (
            controls.entry.new_game(len(controls.bots), rules),
            controls.copy(),
        )
        self.steps: list[Taken] = []
        self.events: list[Event[Mapping[str, object]]] = [*self.controls.wait(self.game)]
        self.draws = 0
        self._standing: list[Standing] = []
        self._undos = self._stretch = 0

    def take(self, seat: int | None, action: Action) -> None:
        """The action becomes the log's own."""
        if len(self.steps) == MOST_STEPS:
            raise IllegalMove("match_too_long", f"the limit of a match is {MOST_STEPS:,} steps")
        if seat is TABLE and action.get("type") == "undo":
            self._undo(action)
            self.steps.append((TABLE, action))
            return
        before = self._state() if self._undoes and not self._stretch else None
        is_overdue = self.controls.is_overdue
        events = self.controls.take(self.game, seat, action)
        if seat is TABLE:
            step: Taken = seat, action
            self.draws += is_outcome(seat, action)
        else:
            step = int(seat), action
        self.steps.append(step)
        if self._undoes:
            is_entry = action["type"] not in SETTINGS
            if seat is not TABLE:
                is_entry = not self.controls.bots[seat] and not is_overdue
            self._standing.append(Standing(step, len(self.events), is_entry, before))
            ends = any(event.public["type"] == self.controls.entry.round_ends for event in events)
            self._stretch = 0 if ends else (self._stretch + 1) % _STEPS_IN_A_STRETCH
        self.events += events

    def _state(self) -> tuple[AnyGame, Controls]:
        return self._copied(self.game), self.controls.copy()

    def _copied(self, game: AnyGame) -> AnyGame:
        return deepcopy(game, {id(self._rules): self._rules})

    def _undo(self, action: Action) -> None:
        if len(action) > 1:
            raise IllegalMove("malformed_action", "the action 'undo' has no other field")
        if not self._undoes:
            raise IllegalMove("cannot_undo", "only a match with real dice or cards can be undone")
        if self._undos == MOST_UNDOS:
            raise IllegalMove("cannot_undo", f"the limit is {MOST_UNDOS} undos in one match")
        standing, place = self._standing, len(self._standing) - 1
        while place >= 0 and not standing[place].is_entry:
            place -= 1
        if place < 0:
            raise IllegalMove("cannot_undo", "nothing has been entered yet")
        start = place
        while (before := standing[start].before) is None:
            start -= 1
        game, controls, now = self._copied(before[0]), before[1].copy(), self.controls
        for taken in standing[start:place]:
            controls.take(game, *taken.step)
        controls.keep_settings_of(now, game)
        self.events.append(Event(Undone(type="undo", back_to=standing[place].events_before)))
        self.game, self.controls, self._undos, self._stretch = game, controls, self._undos + 1, 0
        del standing[place:]

    def copy(self) -> "Log":
        log = copy(self)
        log.game, log.controls = self._state()
        log.steps, log.events, log._standing = self.steps[:], self.events[:], self._standing[:]
        return log

    def afresh(self) -> "Log":
        return Log(self._rules, self._first_controls, self._undoes)

    def up_to(self, count: int) -> "Log":
        """A new log with only the first steps."""
        log = self.afresh()
        for step in self.steps[:count]:
            log.take(*step)
        return log

    def at_event(self, number: int) -> "Log":
        """A new log that ends with the step which gave this event."""
        log, steps = self.afresh(), iter(self.steps)
        while len(log.events) < number:
            log.take(*next(steps))
        return log

    def ticket(self, seat: int | None) -> int:
        """The number of the last step that changed what the seat has to decide."""
        number = len(self.steps)
        while number and seat is not TABLE:
            step = self.steps[number - 1]
            if step[0] == seat or is_outcome(*step) or step[1]["type"] == "undo":
                break
            number -= 1
        return number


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
