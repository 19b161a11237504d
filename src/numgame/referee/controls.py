"""What a table does around any game: readiness, pauses, bots in seats, and the time for a move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dice.support.checks import one_of, shown, whole
from dice.support.errors import InputValueError
from dice.table import TABLE, Action, Event, IllegalMove
from dice.table.base_game import BaseGame, checked_seconds, field, kind_of, shapes
from dice.table.messages import ChanceDue
from numgame.referee.limits import LONGEST_MOVE_SECONDS
from numgame.referee.messages import ControlEvent, SeatControl, TableControl
from numgame.referee.registry import Entry
from numgame.referee.wording import phrase

CUSTOM = "custom"
"""The name of a bot that is a function."""

AnyGame = BaseGame[Any, Any]
Events = Sequence[Event[Mapping[str, object]]]

_SEAT_SHAPES, _TABLE_SHAPES = shapes(SeatControl), shapes(TableControl)
TABLE_CONTROLS = frozenset(_TABLE_SHAPES)
"""The table's actions that are no outcome of chance."""
_OWN_KINDS = frozenset([*_SEAT_SHAPES, *_TABLE_SHAPES])
SETTINGS = ("pause", "resume", "set_bot", "set_move_time")
"""The table's actions that are no part of the play, and that no undo takes back."""


def is_outcome(seat: int | None, action: Action) -> bool:
    """Of chance, for a step that was taken."""
    return seat is TABLE and action["type"] not in TABLE_CONTROLS


def checked_move_time(seconds: object) -> float | None:
    if seconds is not None and not 0 < checked_seconds(seconds) <= LONGEST_MOVE_SECONDS:
        raise InputValueError(
            phrase("move_time_out_of_range", most=LONGEST_MOVE_SECONDS, value=shown(seconds))
        )
    return None if seconds is None else checked_seconds(seconds)


def _event(event: ControlEvent) -> Events:
    return [Event(event)]


@dataclass
class Controls:
    """Passes each step on to the game, unless it is its own or the table holds it back."""

    entry: Entry
    bots: tuple[str | None, ...]
    waits: bool
    move_seconds: float | None
    paused: bool = False
    ready: frozenset[int] | None = None
    """Who has said so; None while the table is not waiting."""
    elapsed: float = 0
    is_overdue: bool = False
    restarts: int = 0
    """Of the clocks, so that whoever keeps the time can tell."""

    def copy(self) -> "Controls":
        return replace(self)

    def wait(self, game: AnyGame) -> Events:
        """If the options ask for it, and there is anyone to wait for."""
        if not self.waits or game.is_over:
            return []
        self.ready = frozenset()
        self._open_if_ready(game)
        self.restart()
        return [] if self.ready is None else _event({"type": "waiting"})

    def to_act(self, game: AnyGame) -> tuple[int, ...]:
        if self.paused:
            return ()
        return game.to_act if self.ready is None else self._unready(game)

    def chance_due(self, game: AnyGame) -> ChanceDue | None:
        return None if self.paused or self.ready is not None else game.chance_due

    def move_time_left(self, game: AnyGame) -> float | None:
        seats = game.to_act if self.ready is None else self._unready(game)
        return max(0, self.move_seconds - self.elapsed) if self.move_seconds and seats else None

    def take(self, game: AnyGame, seat: int | None, action: Action) -> Events:
        if self.waits or self.move_seconds:
            return self._take_in_time(game, seat, action)
        kind = action.get("type")
        if type(kind) is str and kind not in _OWN_KINDS and not self.paused:  # nearly every step
            events: Events = game.apply(seat, action)
            self.restarts += seat is TABLE
            return events
        events = self._take(game, seat, action)
        self.restarts += is_outcome(seat, action)
        return events

    def keep_settings_of(self, later: "Controls", game: AnyGame) -> None:
        """After an undo."""
        self.bots, self.paused, self.move_seconds = later.bots, later.paused, later.move_seconds
        self.restarts = later.restarts
        self._open_if_ready(game)
        self.restart()

    def restart(self) -> None:
        self.elapsed, self.is_overdue, self.restarts = 0, False, self.restarts + 1

    def _take_in_time(self, game: AnyGame, seat: int | None, action: Action) -> Events:
        before, waited, kind = self.to_act(game), self.ready is not None, action.get("type")
        events = self._take(game, seat, action)
        self._open_if_ready(game)
        if any(event.public["type"] == self.entry.round_ends for event in events):
            self.restart()
            return [*events, *self.wait(game)]
        after = self.to_act(game)
        # Those who act at the same time share one clock.
        is_shared = (
            len(before) > 1 or game.time_left is not None or kind in ("resign", "clock", *SETTINGS)
        )
        goes_on = after and set(after) <= set(before) and waited == (self.ready is not None)
        if kind not in ("pause", "resume") and not self.paused and not (is_shared and goes_on):
            self.restart()
        return events

    def _take(self, game: AnyGame, seat: int | None, action: Action) -> Events:
        kind = action.get("type")
        if isinstance(kind, str) and kind in (_TABLE_SHAPES if seat is TABLE else _SEAT_SHAPES):
            game.check_running()
            kind_of(action, _TABLE_SHAPES if seat is TABLE else _SEAT_SHAPES)
            events: Events = getattr(self, "_on_" + kind)(game, seat, action)
            return events
        self.check_unpaused()
        if self.ready is not None:
            raise IllegalMove(phrase("waiting_for_ready"))
        return game.apply(seat, action)

    def check_unpaused(self) -> None:
        if self.paused:
            raise IllegalMove(phrase("paused"))

    def _unready(self, game: AnyGame) -> tuple[int, ...]:
        absent = {*(self.ready or ()), *game.resigned}
        return tuple(seat for seat, bot in enumerate(self.bots) if not bot and seat not in absent)

    def _open_if_ready(self, game: AnyGame) -> None:
        if game.is_over or not self._unready(game):
            self.ready = None

    def _on_ready(self, game: AnyGame, seat: int | None, action: Action) -> Events:
        """The table says it for everyone, so that one who looks away holds nobody up."""
        seats = self._unready(game) if seat is TABLE else (game.checked_seat(seat),)
        self.check_unpaused()
        if self.ready is None:
            raise IllegalMove(phrase("not_due.not_waiting"))
        if seats[0] not in self._unready(game):
            raise IllegalMove(phrase("not_your_turn.ready", seat=seats[0]))
        self.ready |= set(seats)
        return [Event({"type": "ready", "seat": each}) for each in seats]

    def _on_resign(self, game: AnyGame, seat: int, action: Action) -> Events:
        events = game.resign(seat)
        self.paused &= not game.is_over
        return events

    def _on_pause(self, game: AnyGame, seat: None, action: Action) -> Events:
        self.check_unpaused()
        self.paused = True
        return _event({"type": "paused"})

    def _on_resume(self, game: AnyGame, seat: None, action: Action) -> Events:
        if not self.paused:
            raise IllegalMove(phrase("not_paused"))
        self.paused, self.restarts = False, self.restarts + 1
        return _event({"type": "resumed"})

    def _on_set_bot(self, game: AnyGame, _: None, action: Action) -> Events:
        seat, bot = field(whole, "seat", action["seat"], 0, game.players - 1), action["bot"]
        if bot is not None:
            field(one_of, "a bot", bot, self.entry.bots)
        self.bots = (*self.bots[:seat], bot, *self.bots[seat + 1 :])
        return _event({"type": "bot_set", "seat": seat, "bot": bot})

    def _on_set_move_time(self, game: AnyGame, seat: None, action: Action) -> Events:
        self.move_seconds = field(checked_move_time, action["seconds"])
        self.restart()
        return _event({"type": "move_time_set", "seconds": self.move_seconds})

    def _on_clock(self, game: AnyGame, seat: None, action: Action) -> Events:
        seconds, left = field(checked_seconds, action["seconds"]), self.move_time_left(game)
        if self.paused:
            return []
        if left is None and game.time_left is None:
            raise IllegalMove(phrase("not_due.no_clock"))
        if game.time_left is not None and (
            events := game.apply(TABLE, {"type": "clock", "seconds": min(seconds, left or seconds)})
        ):
            return events
        if left is None:
            return []
        self.elapsed, self.is_overdue = self.elapsed + seconds, seconds >= left
        seats = list(self.to_act(game))
        return _event({"type": "move_time_up", "seats": seats}) if self.is_overdue else []
