"""A game with its history: every step taken and every event seen. Both lists only grow."""

from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, NamedTuple, cast

from dice.support.checks import numpy_types, shown
from dice.table import TABLE, Action, Event, IllegalMove
from dice.table.base_game import not_an_action
from dice.table.screen import Screen
from numgame.referee.controls import SETTINGS, TABLE_CONTROLS, AnyGame, Controls, Events, is_outcome
from numgame.referee.limits import MOST_MATCH_STEPS, MOST_UNDOS
from numgame.referee.match_setup import Setup
from numgame.referee.messages import Undone
from numgame.referee.registry import packed_rules
from numgame.referee.wording import phrase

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
    def __init__(self, setup: Setup) -> None:
        entry, options = setup.entry, setup.options
        self.setup, self._undoes = setup, setup.chance == "frontend"
        self._refused_reports = () if setup.chance == "frontend" else entry.reports
        self.game = entry.new_game(len(setup.names), setup.rules)
        self.controls = Controls(
            entry, setup.bots, options["wait_for_ready"], options["move_seconds"]
        )
        self.steps: list[Taken] = []
        self.events: list[Event[Mapping[str, object]]] = [*self.controls.wait(self.game)]
        self.draws = 0
        self._standing: list[Standing] = []
        self._undos = self._stretch = 0

    @classmethod
    def replayed(cls, setup: Setup, steps: Iterable[Taken]) -> "Log":
        log = cls(setup)
        for step in steps:
            log.take(*step)
        return log

    @cached_property
    def screen(self) -> Screen[Any, Any, Any, Any]:
        return self.setup.screen()

    @cached_property
    def packed_rules(self) -> bytes:
        return packed_rules(self.setup.rules)

    def take(self, seat: int | None, action: Action) -> None:
        """The action becomes the log's own."""
        if len(self.steps) == MOST_MATCH_STEPS:
            raise too_long()
        if seat is TABLE:
            if (kind := action.get("type")) == "undo":
                self._undo(action)
                self.steps.append((TABLE, action))
                return
            if kind in self._refused_reports:
                raise IllegalMove(phrase("not_due.report", type=kind))
        before = self._state() if self._undoes and not self._stretch else None
        is_overdue = self.controls.is_overdue
        events = self.controls.take(self.game, seat, action)
        if seat is TABLE:
            step: Taken = seat, action
            self.draws += kind not in TABLE_CONTROLS
        else:
            step = int(seat), action
            if (is_overdue or self.controls.bots[seat]) and not self.setup.bots[seat]:
                events = _as_a_bots(step, events)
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
        return deepcopy(game, {id(self.setup.rules): self.setup.rules})

    def _undo(self, action: Action) -> None:
        if len(action) > 1:
            raise IllegalMove(phrase("malformed_action.undo"))
        if not self._undoes:
            raise IllegalMove(phrase("cannot_undo.own_chance"))
        if self._undos == MOST_UNDOS:
            raise IllegalMove(phrase("cannot_undo.too_many", most=MOST_UNDOS))
        standing, place = self._standing, len(self._standing) - 1
        while place >= 0 and not standing[place].is_entry:
            place -= 1
        if place < 0:
            raise IllegalMove(phrase("cannot_undo.nothing"))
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

    def ticket(self, seat: int | None) -> int:
        """The number of the last step that changed what the seat has to decide."""
        number = len(self.steps)
        while number and seat is not TABLE:
            step = self.steps[number - 1]
            if step[0] == seat or is_outcome(*step) or step[1]["type"] == "undo":
                break
            number -= 1
        return number


def _as_a_bots(step: Taken, events: Events) -> Events:
    """Marks the seat's own events. Only a person resigns."""
    seat, action = step
    return [
        event._replace(public={**event.public, "by_bot": True})
        if event.public.get("seat") == seat and action["type"] != "resign"
        else event
        for event in events
    ]


def too_long() -> IllegalMove:
    return IllegalMove(phrase("match_too_long", most=MOST_MATCH_STEPS))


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
    raise IllegalMove(phrase("malformed_action.value", value=shown(value)))
