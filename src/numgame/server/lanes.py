"""Queues for work, which share their places fairly between clients."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from cachetools import LRUCache

from numgame.referee.errors import Refusal
from numgame.server.limits import LaneSize
from numgame.server.wording import phrase

CLIENT: ContextVar[str] = ContextVar("client", default="")
"""The address that the request in hand came from."""

_HALF_LIFE = 30  # seconds, of the time that counts against a client
_CLIENTS_REMEMBERED = 10_000


class Lane:
    """Places for one kind of work, so that no kind can take those of another.

    - One client may fill every place, so there is one more for a client that has none.
    - A free place goes to the waiting client that has lately used the least time.
    - When the queue is full, the client with the most in it gives way.
    """

    def __init__(self, size: LaneSize, patience: float) -> None:
        """Work that has waited for `patience` seconds is refused."""
        self._size, self._patience = size, patience
        self._running: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[bool]]] = {}
        self._queued = 0
        self._used: LRUCache[str, tuple[float, float]] = LRUCache(_CLIENTS_REMEMBERED)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        client = CLIENT.get()
        if self._has_place_for(client):
            self._running[client] += 1
        else:
            await self._wait(client)
        began = time.monotonic()
        try:
            yield
        finally:
            now = time.monotonic()
            self._used[client] = self._used_by(client, now) + now - began, now
            self._leave(client)

    def _has_place_for(self, client: str) -> bool:
        return self._running.total() < self._size.running + (client not in self._running)

    def _used_by(self, client: str, now: float) -> float:
        seconds, then = self._used.get(client, (0, now))
        return float(seconds * 0.5 ** ((now - then) / _HALF_LIFE))

    async def _wait(self, client: str) -> None:
        """Its turn comes as True once the place is counted as its own, or as False."""
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(client, deque()).append(turn)
        self._queued += 1
        if self._queued > self._size.waiting:
            greediest = max([client, *self._waiting], key=lambda each: len(self._waiting[each]))
            self._call(greediest, self._waiting[greediest][-1], False)
        timer = turn.get_loop().call_later(self._patience, self._call, client, turn, False)
        try:
            is_admitted = await asyncio.shield(turn)
        except asyncio.CancelledError:
            self._call(client, turn, False)
            if turn.result():
                self._leave(client)
            raise
        finally:
            timer.cancel()
        if not is_admitted:
            raise Refusal(phrase("busy.waiting"))

    def _call(self, client: str, turn: asyncio.Future[bool], is_admitted: bool) -> None:
        if turn.done():
            return
        self._waiting[client].remove(turn)
        self._queued -= 1
        if not self._waiting[client]:
            del self._waiting[client]
        if is_admitted:
            self._running[client] += 1
        turn.set_result(is_admitted)

    def _leave(self, client: str) -> None:
        self._running[client] -= 1
        if not self._running[client]:
            del self._running[client]
        while able := [each for each in self._waiting if self._has_place_for(each)]:
            now = time.monotonic()
            client = min(able, key=lambda each: self._used_by(each, now))
            self._call(client, self._waiting[client][0], True)
