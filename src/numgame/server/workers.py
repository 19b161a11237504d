"""Work that may take long runs in other processes, which are killed when it is no longer wanted."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any, TypeVar

import anyio
from anyio import to_process, to_thread

from numgame.referee.errors import Refusal
from numgame.referee.registry import has_only_ours

T = TypeVar("T")


def over_budget(seconds: float) -> Refusal:
    return Refusal(
        "too_much_work", f"the limit on this server is {seconds:g} seconds for this work"
    )


class Lane:
    """Places for one kind of work, so that no kind can take those of another."""

    def __init__(self, places: int, queue: int, budget: float) -> None:
        self._places, self._limiter = asyncio.Semaphore(places), anyio.CapacityLimiter(places)
        self._room, self._budget = places + queue, budget

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        if not self._room:
            raise _busy()
        self._room -= 1
        try:
            try:
                async with asyncio.timeout(self._budget):
                    await self._places.acquire()
            except TimeoutError:
                raise _busy() from None
            try:
                yield
            finally:
                self._places.release()
        finally:
            self._room += 1

    async def run(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
        job = partial(work, *arguments, **named)
        async with self.place():
            with anyio.move_on_after(self._budget):
                if not has_only_ours():  # a game that was registered here is known only here
                    return await to_thread.run_sync(job, abandon_on_cancel=True)
                try:
                    return await to_process.run_sync(
                        _in_a_worker, job, self._budget, cancellable=True, limiter=self._limiter
                    )
                except anyio.BrokenWorkerProcess:  # most likely, the system was out of memory
                    raise Refusal("busy", "the process for this work ended: try again") from None
        raise over_budget(self._budget)


def _busy() -> Refusal:
    return Refusal("busy", "too much of this work is waiting: try again shortly")


@cache
def _step_back() -> None:
    """The matches come first, and Ctrl-C is for the server to handle."""
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _in_a_worker(job: Callable[[], T], budget: float) -> T:
    _step_back()
    signal.alarm(int(budget) + 5)  # it ends the process, should the server be gone
    try:
        return job()
    finally:
        signal.alarm(0)


class Workers:
    def __init__(self, budget: float) -> None:
        self.budget = budget
        self.threads = anyio.CapacityLimiter(4)  # each keeps the memory of its searches
        self.bots = Lane(2, 2000, budget)
        self.quick = Lane(2, 200, budget / 3)
        self.slow = Lane(1, 8, budget)
        self.long_matches = Lane(1, 8, budget)
        """For the event loop's own work on a long run of steps."""
