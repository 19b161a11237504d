"""A match on a real clock, which knows the actions that were sent to it before."""

import time
from collections.abc import Callable
from typing import Any, cast

from dice.support.checks import whole
from dice.table import TABLE, IllegalMove
from numgame.referee.controls import SETTINGS
from numgame.referee.log import plain_action
from numgame.referee.match import Match, log_of
from numgame.referee.messages import MatchView

Tickets = dict[tuple[int | None, int], int]
"""For each (seat, ticket) that was used: the number of its step, from 1."""


class TimedMatch:
    """`started` is when the match's clocks last stood as it has them."""

    def __init__(
        self,
        match: Match,
        clock: Callable[[], float] = time.time,
        started: float | None = None,
        tickets: Tickets | None = None,
    ) -> None:
        self.match, self._clock = match, clock
        self.started = clock() if started is None else started
        self.tickets, self._restarts = tickets or {}, log_of(match).controls.restarts

    def _passed(self) -> float:
        return 0 if log_of(self.match).controls.paused else max(0, self._clock() - self.started)

    @property
    def time_left(self) -> float | None:
        left = self.match.time_left
        return None if left is None else max(0, left - self._passed())

    def keep_time(self) -> None:
        # Time is only recorded once it is up, so that equal actions give equal records.
        if self.time_left == 0:
            self._record_time()

    def _record_time(self) -> None:
        if (left := self.match.time_left) is not None:
            self.match.tick(min(left, self._passed()))
            self.started = self._clock()
            self.wind()

    def wind(self) -> None:
        """After any steps: start the clocks again if a new turn has begun."""
        if (restarts := log_of(self.match).controls.restarts) != self._restarts:
            self.started, self._restarts = self._clock(), restarts

    def view(self, seat: int | None, at: int | None = None) -> MatchView:
        view = cast("dict[str, Any]", self.match.view(seat, at=at))
        for name in ("time_left", "move_time_left") if at is None else ():
            if view.get(name) is not None:
                view[name] = max(0, view[name] - self._passed())
        return cast(MatchView, view)

    def apply(self, seat: int | None, action: object, ticket: object) -> None:
        plain, log = plain_action(action), log_of(self.match)
        if seat is not TABLE:
            log.game.legal_actions(seat)  # checks the seat
        due = log.ticket(seat)
        sent = due if ticket is None else whole("ticket", ticket, 0, 2**53)
        if sent != due:
            number = self.tickets.get((seat, sent))
            if number is not None and log.steps[number - 1][1] == plain:
                return
            # A pause or a resignation answers no position, so it cannot come too late.
            if sent > due or plain.get("type") not in (*SETTINGS, "resign"):
                raise IllegalMove(
                    "stale_ticket", "the match has moved on since that view: look again"
                )
        if seat is TABLE and plain.get("type") in ("pause", "set_move_time"):
            trial = self.match.copy()
            trial.apply(seat, plain)  # so that a refusal changes nothing
            self._record_time()
        before = len(log.steps)
        self.match.apply(seat, plain)
        self.tickets.pop((seat, sent), None)  # so that the newest is the last
        self.tickets[seat, sent] = before + 1
        self.wind()
