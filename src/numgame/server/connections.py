"""Limits on connections: how many there may be, and how long one may stall."""

import asyncio
import resource
from contextlib import suppress
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from numgame.referee.errors import Refusal
from numgame.server.errors import refusal

MOST_CONNECTIONS = 8000
STALL_SECONDS = 10  # to send a request's head, and each further 64 KiB of it or of a reply
_LONGEST_HEAD = 1 << 16
_SPARE_FILES = 400  # for the database, the workers, and connections on their way in


def room_for_connections() -> int:
    """Raises this process's limit on open files, as far as it may."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = (
        2 * MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * MOST_CONNECTIONS)
    )
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return (
        MOST_CONNECTIONS if soft < 0 else min(MOST_CONNECTIONS, max(soft - _SPARE_FILES, soft // 2))
    )


class Connection(HttpToolsProtocol):
    """At the limit, the connection that has stalled the longest gives way to a new one."""

    most: ClassVar[int] = MOST_CONNECTIONS
    _stalled: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}
    _received, _is_in_head, _is_blocked = 0, True, False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > self.most:
            if not self._stalled:
                self._turn_away()
                return
            next(iter(self._stalled))._drop()
        self._expect_progress()

    def connection_lost(self, exc: Exception | None) -> None:
        self._rest()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._is_in_head and self not in self._stalled:
            self._expect_progress()
        self._received += len(data)
        super().data_received(data)
        if self._received > _LONGEST_HEAD and self in self._stalled:
            if self._is_in_head:
                self._drop()
            else:
                self._expect_progress()

    def on_headers_complete(self) -> None:
        self._is_in_head = False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_in_head = True
        if not self._is_blocked:
            self._rest()
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._is_blocked = True
        self._expect_progress()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._is_blocked = False
        self._rest()
        super().resume_writing()

    def _expect_progress(self) -> None:
        self._rest()
        unsent = self.transport.get_write_buffer_size()
        self._stalled[self] = self.loop.call_later(STALL_SECONDS, self._time_out, unsent)

    def _time_out(self, unsent: int) -> None:
        if unsent - self.transport.get_write_buffer_size() >= _LONGEST_HEAD:
            self._expect_progress()
        else:
            self._drop()

    def _rest(self) -> None:
        self._received = 0
        if (timer := self._stalled.pop(self, None)) is not None:
            timer.cancel()

    def _drop(self) -> None:
        self._rest()
        self.connections.discard(self)
        self.transport.abort()

    def _turn_away(self) -> None:
        response = refusal(
            Refusal("too_many_connections", f"the limit is {self.most:,} connections")
        )
        head = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
        status = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n"
        self.connections.discard(self)
        self.transport.write(status + head + b"\r\n" + bytes(response.body))
        self.data_received = lambda data: None  # type: ignore[method-assign]
        # Closed with its request unread, it would be reset before the reply arrives.
        self.loop.call_later(0.1, self.transport.close)
