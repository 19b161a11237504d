"""Uses the store from the event loop. All that waits shares one commit, and so one disk flush."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from dice.support.errors import InputError
from numgame.referee.errors import Refusal
from numgame.server.store import Store

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[Store], Any]
    is_large: bool
    done: "asyncio.Future[Any]"


class Commits:
    def __init__(self, store: Store) -> None:
        self.store, self._thread = store, ThreadPoolExecutor(1)
        self._waiting: list[_Job] = []
        self._running: asyncio.Task[None] | None = None
        self._has_met_damage = False

    async def run(self, work: Callable[[Store], T], is_large: bool = False) -> T:
        """Returns once the work is on disk. If it raises, none of it is."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, is_large, done))
        if self._running is None:
            self._running = asyncio.create_task(self._commit_all())
        return await done

    async def read(self, work: Callable[[Store], T], is_large: bool = True) -> T:
        """For work that writes nothing, so that its refusal need not undo the others' commit."""

        def attempt(store: Store) -> T | InputError:
            try:
                return work(store)
            except InputError as error:
                return error

        if isinstance(result := await self.run(attempt, is_large), InputError):
            if isinstance(result, Refusal) and result.code in ("damaged_match", "damaged_table"):
                self._report_damage()
            raise result
        return result

    def _report_damage(self) -> None:
        """Only once, so that no client can fill the log."""
        if not self._has_met_damage:
            self._has_met_damage = True
            logging.getLogger("numgame").warning(
                "the database is damaged: `numgame backup` names each damaged match and table"
            )

    async def finish(self) -> None:
        if self._running is not None:
            await self._running
        self._thread.shutdown()

    async def _commit_all(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            if await self._commit(jobs) and len(jobs) > 1:  # one's fault must not fail the others
                for job in jobs:
                    await self._commit([job])
        self._running = None

    async def _commit(self, jobs: list[_Job]) -> bool:
        """Says whether it failed."""
        loop, results = asyncio.get_running_loop(), []
        try:
            # Small work stays here: a thread would wait for the interpreter at each statement.
            for work, is_large, _ in jobs:
                if is_large:
                    results.append(await loop.run_in_executor(self._thread, work, self.store))
                else:
                    results.append(work(self.store))
            await loop.run_in_executor(self._thread, self.store.commit)
        except Exception as error:
            with suppress(sqlite3.Error):
                self.store.rollback()
            if len(jobs) == 1 and not jobs[0].done.done():
                jobs[0].done.set_exception(error)
            return True
        for job, result in zip(jobs, results, strict=True):
            if not job.done.done():
                job.done.set_result(result)
        return False
