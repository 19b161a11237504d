"""Drives a match from the event loop, which it never holds for long."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, TypeVar

from numgame.referee.match_setup import Setup
from numgame.referee.questions import BotMove, Pending, Prepare, StandIn
from numgame.referee.record import read_record
from numgame.referee.state import MatchState
from numgame.referee.timed_match import Tickets
from numgame.server import limits
from numgame.server.admission import check_setup, seconds_to_set_up
from numgame.server.stored import NewSteps, Stored, Tally, new_steps, replaying
from numgame.server.workers import Workers, over_budget

T = TypeVar("T")

_SLICE_SECONDS = 0.001
_ROWS_AT_ONCE = 1000
_MOVES_THAT_SHARE_A_SETUP = 10


class Pace(AsyncExitStack):
    """Lets other requests in during a long run of steps, and ends it at the budget."""

    def __init__(self, workers: Workers) -> None:
        super().__init__()
        self._workers, self._steps = workers, 0
        self._began = self._rested = time.monotonic()

    async def step(self) -> None:
        self._steps += 1
        if self._steps == limits.LONG_MATCH_STEPS:
            await self.enter_async_context(self._workers.long_matches.place())
            self._began = time.monotonic()
        if (now := time.monotonic()) - self._began > self._workers.budget:
            raise over_budget(self._workers.budget)
        if now - self._rested > _SLICE_SECONDS:
            await asyncio.sleep(0)
            self._rested = time.monotonic()


class Driver:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def new_state(self, setup: Setup) -> MatchState:
        return await self._workers.step(seconds_to_set_up(setup), partial(MatchState, setup))

    async def take(self, state: MatchState, step: Callable[[], T]) -> T:
        """While no seat is to act, the step is chance's or a setting, and starts no search."""
        seconds = state.step_seconds if state.log.game.to_act else 0
        return await self._workers.step(seconds, step)

    async def advance(self, state: MatchState) -> None:
        """Take every step that needs no person."""
        if (question := state.pending()) is None:
            return
        rated: dict[str | None, float] = {}
        async with Pace(self._workers) as pace:
            while question is not None:
                answer = await self._answer(state, question, rated)
                await self.take(state, partial(state.settle, question, answer))
                await pace.step()
                question = state.pending()

    async def _answer(
        self, state: MatchState, question: Pending, rated: dict[str | None, float]
    ) -> Any:
        if isinstance(question, BotMove | StandIn):
            bot = question.bot if isinstance(question, BotMove) else None
            if bot not in rated:
                # Whichever process makes the move must prepare the bot, though only once.
                preparing = seconds_to_set_up(state.setup, (bot,) * len(state.bots))
                rated[bot] = max(question.seconds(), preparing / _MOVES_THAT_SHARE_A_SETUP)
            return await self._workers.move(rated[bot], question)
        if isinstance(question, Prepare) and any(question.bots):
            check_setup(state.setup, state.bots, self._workers.budget)
            await self._workers.answer(question)
            return None
        return await self._workers.step(question.seconds(), question.answer)

    async def replay(self, stored: Stored) -> tuple[MatchState, Tickets]:
        tickets = Tickets()
        with replaying():
            setup, _ = read_record({**json.loads(stored.header), "steps": []})
            state = await self.new_state(setup)
            async with Pace(self._workers) as pace:
                for number, seat, action, ticket in stored.rows():
                    await self.take(state, partial(state.take, seat, action))
                    if ticket is not None:
                        tickets[number] = ticket
                    await pace.step()
        state.is_prepared = True
        return state, tickets


async def steps_since(tally: Tally, state: MatchState, tickets: Tickets) -> NewSteps:
    """Those that are not stored yet."""
    parts = list[str]()
    while tally.steps < len(state.steps):
        if parts:
            await asyncio.sleep(0)
        steps = state.steps[tally.steps : tally.steps + _ROWS_AT_ONCE]
        rows, tally = new_steps(tally, steps, tickets)
        parts.append(rows[1:-1])
    return NewSteps(f"[{','.join(parts)}]", tally)
