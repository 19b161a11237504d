"""Where each piece of work is done, which its estimate of seconds decides.

Instant work is done at once. The rest runs in other processes, which are killed when their work
is no longer wanted. Only a match's own steps, which change it, must run in a thread of this one.
"""

import asyncio
import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import anyio
from anyio import to_process, to_thread

from dice.support.catalogues import ENGLISH
from dice.support.languages import translated
from numgame.referee.errors import Refusal
from numgame.referee.questions import Question
from numgame.referee.registry import has_only_ours
from numgame.server import limits
from numgame.server.admission import check_estimate
from numgame.server.lanes import Lane
from numgame.server.wording import phrase
from numgame.server.worker_process import run_job

T = TypeVar("T")

_ATTEMPTS = 3


def over_budget(seconds: float) -> Refusal:
    return Refusal(phrase("too_much_work.time", seconds=seconds))


class Workers:
    def __init__(self, budget: float, megabytes: int) -> None:
        self.budget, self._megabytes = budget, megabytes
        self._bots = Lane(limits.BOT_MOVES, budget)
        self._quick = Lane(limits.QUICK_WORK, budget / 3)
        self._middling = Lane(limits.MIDDLING_WORK, budget)
        self._slow = Lane(limits.SLOW_WORK, budget)
        self._steps = Lane(limits.SLOW_STEPS, budget)
        self.long_matches = Lane(limits.LONG_MATCHES, budget)
        """For the event loop's own work on a long run of steps."""
        self._threads = ThreadPoolExecutor(limits.SLOW_STEPS.running + 1)
        self._processes = anyio.CapacityLimiter(100)  # the lanes are the limit
        # Else numpy reserves memory for each core in each worker, which counts against its limit.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    async def step(self, seconds: float, take: Callable[[], T]) -> T:
        """For work on a match in this process. A search frees the interpreter meanwhile."""
        if seconds < limits.INSTANT_SECONDS:
            return take()
        async with self._steps.place():
            return await asyncio.get_running_loop().run_in_executor(self._threads, take)

    async def move(self, seconds: float, question: Question) -> Any:
        """A bot's move. Bots have their own lane, so that no helper holds up a match."""
        if seconds < limits.INSTANT_SECONDS:
            return question.answer()
        return await self._run(self._bots, self.budget, question.answer)

    async def answer(self, question: Question, language: str = ENGLISH) -> bytes:
        """As JSON, so that a long answer is not encoded in this process."""
        seconds = question.seconds()
        check_estimate(seconds / limits.ESTIMATE_ERROR, self.budget)
        if seconds < limits.INSTANT_SECONDS:
            return _as_json(question, language)
        return await self.run(seconds, partial(_as_json, question, language))

    async def run(self, seconds: float, job: Callable[[], T], more_bytes: int = 0) -> T:
        """In a worker. `more_bytes` raises its memory limit, for a job whose input is large."""
        if seconds < limits.QUICK_SECONDS:
            return await self._run(self._quick, self.budget / 3, job, more_bytes)
        lane = self._middling if seconds < limits.SLOW_SECONDS else self._slow
        return await self._run(lane, self.budget, job, more_bytes)

    async def _run(self, lane: Lane, budget: float, job: Callable[[], T], more_bytes: int = 0) -> T:
        async with lane.place():
            with anyio.move_on_after(budget):
                if not has_only_ours():  # a game that was registered here is known only here
                    return await to_thread.run_sync(job, abandon_on_cancel=True)
                return await self._in_a_process(job, budget, (self._megabytes << 20) + more_bytes)
        raise over_budget(budget)

    async def _in_a_process(self, job: Callable[[], T], budget: float, memory: int) -> T:
        for attempts_left in reversed(range(_ATTEMPTS)):
            limited = partial(run_job, job, budget, memory, may_retire=attempts_left > 0)
            try:
                return await to_process.run_sync(limited, cancellable=True, limiter=self._processes)
            except anyio.BrokenWorkerProcess:
                continue  # it has retired, or was killed; a job changes nothing, so it can repeat
            except MemoryError:
                raise Refusal(phrase("too_much_work.memory", megabytes=self._megabytes)) from None
        raise Refusal(phrase("busy.worker"))


def _as_json(question: Question, language: str) -> bytes:
    return json.dumps(translated(question.answer(), language), separators=(",", ":")).encode()
