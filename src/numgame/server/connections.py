"""What uvicorn's connections lack: a limit on their number, and on how long one may stall.

This extends a class that uvicorn does not document, so pyproject.toml bounds uvicorn's version.
"""

import asyncio
from collections import deque
from typing import Any, ClassVar

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from numgame.referee.errors import Refusal
from numgame.server import limits
from numgame.server.errors import refusal
from numgame.server.process_limits import allow_open_files
from numgame.server.wording import phrase

_SPARE_FILES = 400  # for the database, the workers, and connections on their way in


def room_for_connections() -> int:
    """Raises this process's limit on open files, as far as it may."""
    files = allow_open_files(2 * limits.MOST_CONNECTIONS + _SPARE_FILES)
    return min(limits.MOST_CONNECTIONS, max(files - _SPARE_FILES, files // 2))


class Connection(HttpToolsProtocol):
    """A connection is stalled while we wait for the client to send more, or to read more.

    It is dropped if that lasts. At the limit, the one that has stalled the longest gives way.
    """

    most: ClassVar[int] = limits.MOST_CONNECTIONS
    _stalled: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unanswered: deque[RequestResponseCycle] = deque()
        self._plain_head = b""  # of a request that asked for another protocol
        self._received = 0  # since the last sign of progress
        self._owes_input, self._is_in_head, self._is_turned_away = True, True, False
        if len(self.connections) > self.most:
            if not self._stalled:
                self._turn_away()
                return
            next(iter(self._stalled))._drop()
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        for cycle in self._unanswered:  # uvicorn tells only the last of pipelined requests
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)
        self._stop_timer()

    def data_received(self, data: bytes) -> None:
        if self._is_turned_away:
            return
        self._unset_keepalive_if_required()
        self._owes_input = True  # until the parser finds the end of a request
        self._received += len(data)
        self._parse(data)
        if self._received > limits.LONGEST_HEAD:
            if self._is_in_head:
                self._drop()
                return
            self._stop_timer()
        if len(self._unanswered) > limits.MOST_PIPELINED:
            self._drop()
        else:
            self._watch()

    def _parse(self, data: bytes) -> None:
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
                return
            except httptools.HttpParserUpgrade as stop:
                # The parser takes the body for the new protocol's. We stay with HTTP/1.1, so a
                # new parser reads the request again without its offer.
                data, self._plain_head = self._plain_head + data[stop.args[0] :], b""
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def on_message_begin(self) -> None:
        self._owes_input = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade() and any(name == b"upgrade" for name, _ in self.headers):
            version = self.parser.get_http_version().encode()
            lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
            lines += (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
            self._plain_head = b"\r\n".join([*lines, b"", b""])
            return
        self._is_in_head = False
        super().on_headers_complete()
        self._unanswered.append(self.cycle)

    def on_message_complete(self) -> None:
        if self._plain_head:
            return
        self._owes_input, self._is_in_head, self._received = False, True, 0
        if self._stalled and not self.flow.write_paused:
            self._stop_timer()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered.popleft()
        super().on_response_complete()
        self._watch()

    def timeout_keep_alive_handler(self) -> None:
        super().timeout_keep_alive_handler()
        self._watch()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_timer()
        self._watch()

    def _watch(self) -> None:
        """Starts the timer if the client owes us something."""
        # A transport that is closing stays open until the client has read the rest.
        is_stalled = self._owes_input or self.flow.write_paused or self.transport.is_closing()
        if is_stalled and self not in self._stalled and self in self.connections:
            unsent = self.transport.get_write_buffer_size()
            self._stalled[self] = self.loop.call_later(limits.STALL_SECONDS, self._time_out, unsent)

    def _time_out(self, unsent: int) -> None:
        has_read = unsent - self.transport.get_write_buffer_size() >= limits.LONGEST_HEAD
        # While earlier requests are answered, or this one waits, it is we who do not read.
        is_held_up = self.flow.read_paused and not self.flow.write_paused
        if has_read or (is_held_up and not self.transport.is_closing()):
            self._stop_timer()
            self._watch()
        else:
            self._drop()

    def _stop_timer(self) -> None:
        self._received = 0
        if (timer := self._stalled.pop(self, None)) is not None:
            timer.cancel()

    def _drop(self) -> None:
        self._stop_timer()
        self.connections.discard(self)
        self.transport.abort()

    def _turn_away(self) -> None:
        response = refusal(Refusal(phrase("too_many_connections", most=self.most)))
        head = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
        status = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n"
        self.connections.discard(self)
        self.transport.write(status + head + b"\r\n" + bytes(response.body))
        self._is_turned_away = True
        # Closed with its request unread, it would be reset before the reply arrives.
        self.loop.call_later(0.1, self.transport.close)
