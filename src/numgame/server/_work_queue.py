"""Runs blocking work for the event loop, and refuses it once too much is waiting."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from numgame.referee.errors import Refusal

T = TypeVar("T")


class WorkQueue:
    """Threads for one kind of work, so that no kind can take those of another."""

    def __init__(self, threads: int, queue: int) -> None:
        self._limiter = CapacityLimiter(threads)
        self._room = threads + queue

    async def run(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
        if not self._room:
            raise Refusal("busy", "too much of this work is waiting: try again shortly")
        self._room -= 1
        try:
            return await to_thread.run_sync(
                partial(work, *arguments, **named), limiter=self._limiter
            )
        finally:
            self._room += 1
