"""A match on a real clock, which knows the actions that were sent to it before."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from dice.support.checks import whole
from dice.table import TABLE, Action, IllegalMove
from numgame.referee.controls import SETTINGS, is_outcome
from numgame.referee.driver import play
from numgame.referee.log import plain_action
from numgame.referee.messages import MatchView
from numgame.referee.state import MatchState
from numgame.referee.wording import phrase

Tickets = dict[int, int]
"""By the number of a step, from 1 and in order: the ticket that it was sent with."""


class TimedMatch:
    """`started` is when the match's clocks last stood as it has them.

    It takes single steps, and its holder takes those that follow and then calls `wind`. With
    `drives`, it does both itself.
    """

    def __init__(
        self,
        state: MatchState,
        clock: Callable[[], float] = time.time,
        started: float | None = None,
        tickets: Tickets | None = None,
        *,
        drives: bool = False,
    ) -> None:
        self.state, self._clock = state, clock
        self._take = partial(play, state) if drives else state.take
        self.started = clock() if started is None else started
        self.tickets, self._restarts = tickets or {}, state.log.controls.restarts

    def _passed(self) -> float:
        stands_still = self.state.log.controls.paused or self.state.is_full
        return 0 if stands_still else max(0, self._clock() - self.started)

    @property
    def time_left(self) -> float | None:
        left = self.state.time_left
        return None if left is None else max(0, left - self._passed())

    def keep_time(self) -> None:
        # Time is only recorded once it is up, so that equal actions give equal records.
        if self.time_left == 0:
            self._record_time()

    def _record_time(self) -> None:
        if (left := self.state.time_left) is not None:
            self._take(TABLE, {"type": "clock", "seconds": min(left, self._passed())})
            self.started = self._clock()
            self.wind()

    def wind(self) -> None:
        """After any steps: start the clocks again if a new turn has begun."""
        if (restarts := self.state.log.controls.restarts) != self._restarts:
            self.started, self._restarts = self._clock(), restarts

    def view(self, seat: int | None) -> MatchView:
        view = cast("dict[str, Any]", self.state.view(seat))
        for name in ("time_left", "move_time_left"):
            if view.get(name) is not None:
                view[name] = max(0, view[name] - self._passed())
        return cast(MatchView, view)

    def apply(self, seat: int | None, action: object, ticket: object) -> None:
        plain, state = plain_action(action), self.state
        if seat is not TABLE:
            state.log.game.checked_seat(seat)
        due = state.log.ticket(seat)
        sent = due if ticket is None else whole("ticket", ticket, 0, 2**53)
        if sent != due:
            if self._was_taken(seat, plain, sent):
                return
            if sent > due or self._is_too_late(seat, plain.get("type"), sent):
                raise IllegalMove(phrase("stale_ticket"))
        if seat is TABLE and plain.get("type") in ("pause", "set_move_time"):
            state.copy().take(seat, plain)  # so that a refusal changes nothing
            self._record_time()
        number = len(state.steps) + 1
        self._take(seat, plain)
        self.tickets[number] = sent
        self.wind()

    def _is_too_late(self, seat: int | None, kind: object, ticket: int) -> bool:
        """For an old ticket. A pause or a resignation answers no position, so it never is."""
        if seat is TABLE and kind == "ready":  # the seats' own `ready` changes nothing for it
            return any(is_outcome(*step) for step in self.state.steps[ticket:])
        return kind not in (*SETTINGS, "resign")

    def _was_taken(self, seat: int | None, action: Action, ticket: int) -> bool:
        """One ticket may have served several actions, since settings are taken with an old one."""
        for number, sent in reversed(self.tickets.items()):
            if number <= ticket:  # a step comes after its ticket
                break
            if sent == ticket and self.state.steps[number - 1] == (seat, action):
                return True
        return False
