"""A server's life: from a listening socket and an open store, to an orderly stop."""

import asyncio
import gc
import logging
import signal
import socket
import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import anyio
import uvicorn
from sse_starlette.sse import AppStatus

from numgame.server import limits
from numgame.server.app import create_app
from numgame.server.commits import Commits
from numgame.server.connections import Connection, room_for_connections
from numgame.server.live_matches import LiveMatches
from numgame.server.lobby import Lobby
from numgame.server.store import Store
from numgame.server.worker_process import STOP_KEYS
from numgame.server.workers import Workers

_GRACE_SECONDS = 2  # for requests in hand, at a stop
_DAY = 86_400


@dataclass(frozen=True)
class Settings:
    origins: Collection[str]
    hosts: Collection[str]
    root_path: str
    most_matches: int
    keep_days: float | None
    budget: float
    worker_megabytes: int
    lan_address: str | None


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # uvicorn's own raises the signal again, before the store is closed


class _Quiet(logging.Filter):
    """No client can fill the log, and requests that a stop cuts short are no errors."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError):
            return False
        return record.levelno >= logging.ERROR and "graceful shutdown" not in record.getMessage()


def serve(
    listener: socket.socket, store: Store, settings: Settings, announce: Callable[[], None]
) -> int:
    """Returns the signal that stopped it."""
    fast_loop = {"use_uvloop": True}  # which on Windows is winloop
    return anyio.run(_serve, listener, store, settings, announce, backend_options=fast_loop)


async def _serve(
    listener: socket.socket, store: Store, settings: Settings, announce: Callable[[], None]
) -> int:
    commits, Connection.most = Commits(store), room_for_connections()
    workers = Workers(settings.budget, settings.worker_megabytes)
    matches = LiveMatches(commits, workers, settings.most_matches)
    lobby = Lobby(matches, settings.lan_address)
    config = uvicorn.Config(
        create_app(matches, lobby, Connection.most // 2, settings.origins, settings.hosts),
        http=Connection,
        ws="none",
        lifespan="off",
        root_path=settings.root_path,
        log_level="warning",
        access_log=False,  # a stream's address may hold a token
        server_header=False,
        timeout_keep_alive=limits.IDLE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_Quiet())
    server, signals = _Server(config), []

    def stop(number: int, frame: object) -> None:
        signals.append(number)
        server.should_exit = True
        AppStatus.should_exit = True  # it ends the streams

    for number in (*STOP_KEYS, signal.SIGTERM):
        signal.signal(number, stop)
    # A full collection stops every match, and finds little: matches hold no cycles.
    gc.freeze()
    gc.set_threshold(2000, 10, 100)
    announce()
    expiry = asyncio.create_task(_expire(matches, lobby, settings.keep_days))
    try:
        await server.serve([listener])
    finally:
        expiry.cancel()
        await commits.finish()
    return signals[0] if signals else 0


async def _expire(matches: LiveMatches, lobby: Lobby, keep_days: float | None) -> None:
    while True:
        try:
            await lobby.expire(matches.clock() - limits.TABLE_SECONDS)
            if keep_days is not None:
                await matches.expire(matches.clock() - keep_days * _DAY)
        except sqlite3.Error as error:
            logging.getLogger("numgame").warning("old matches could not be deleted: %s", error)
        await asyncio.sleep(min(3600, max(1, (1 if keep_days is None else keep_days) * _DAY / 10)))
