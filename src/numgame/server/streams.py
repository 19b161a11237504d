"""A match's events as they come, for a limited number of listeners."""

import asyncio
import json
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from numgame.referee.errors import Refusal
from numgame.referee.messages import MatchEvent
from numgame.server import limits
from numgame.server.live_matches import LiveMatches
from numgame.server.match_cache import Gate
from numgame.server.presence import SPECTATOR
from numgame.server.routing import Call, checked_count
from numgame.server.tokens import seat_of
from numgame.server.wording import phrase

EVENTS_AT_ONCE = 200
_LINE_END = "\n"

STREAM_DETAILS = {
    "parameters": [
        {
            "name": "token",
            "in": "query",
            "description": "For EventSource, which sets no header.",
            "schema": {"type": "string"},
        },
        {
            "name": "last-event-id",
            "in": "header",
            "schema": {"type": "integer", "minimum": 0, "maximum": limits.HIGHEST_COUNT},
        },
    ],
    "responses": {
        "200": {
            "description": "Events",
            "content": {"text/event-stream": {"schema": {"type": "string"}}},
        },
        "204": {"description": "The match is over, and all is sent"},
    },
}


class _News(NamedTuple):
    """All that a stream holds while it waits, so that the match itself can leave memory."""

    events: list[MatchEvent]
    is_over: bool
    time_left: float | None
    changed: asyncio.Event


class Streams:
    def __init__(self, matches: LiveMatches, most: int) -> None:
        self._matches, self._room = matches, most
        self._open: Counter[tuple[str, str | None]] = Counter()

    async def stream(self, call: Call) -> Response:
        """The events as they come, until the match is over."""
        request, name = call.request, call["match"]
        token = request.query_params.get("token") or call.token
        since = checked_count("Last-Event-ID", request.headers.get("last-event-id") or "0")
        since = max(since, call.count("since") or 0)
        async with self._matches.enter(name) as live:
            seat = seat_of(token, live.tokens)
            if live.state.is_over and since >= live.state.event_count:
                return Response(status_code=204)  # which tells EventSource not to come back
        if not self._room:
            raise Refusal(phrase("too_many_streams.server"))
        most = limits.MOST_STREAMS_FOR_A_TOKEN if token else limits.MOST_STREAMS_FOR_SPECTATORS
        if self._open[name, token] >= most:
            key = "too_many_streams.token" if token else "too_many_streams.spectators"
            raise Refusal(phrase(key, most=most))
        count = partial(self._count, (name, token), live.gate, seat if token else SPECTATOR)
        count(1)
        return _Stream(self._follow(name, seat, since, call.language), partial(count, -1))

    def _count(
        self, key: tuple[str, str | None], gate: Gate, seat: int | None, change: int
    ) -> None:
        """The stream holds on to the gate, so that each change finds the same one."""
        gate.presence.count_stream(seat, change)
        self._room -= change
        self._open[key] += change
        if not self._open[key]:
            del self._open[key]

    async def _follow(
        self, name: str, seat: int | None, since: int, language: str
    ) -> AsyncIterator[bytes]:
        # The match may be deleted, or the server busy: a client then comes back and is told.
        with suppress(Refusal, sqlite3.Error):
            while True:
                news = await self._news(name, seat, since, language)
                if news.events:
                    since = news.events[-1]["number"]
                    yield b"".join(map(_framed, news.events))
                if len(news.events) == EVENTS_AT_ONCE:
                    await asyncio.sleep(0)
                elif news.is_over:
                    return
                else:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(news.time_left):
                            await news.changed.wait()

    async def _news(self, name: str, seat: int | None, since: int, language: str) -> _News:
        async with self._matches.enter(name) as live:
            events = live.state.events(seat, since, EVENTS_AT_ONCE, language)
            return _News(events, live.state.is_over, live.timed.time_left, live.gate.changed)


def _framed(event: MatchEvent) -> bytes:
    return ServerSentEvent(json.dumps(event), id=str(event["number"]), sep=_LINE_END).encode()


class _Stream(EventSourceResponse):
    """It gives its place back however it ends."""

    def __init__(self, events: AsyncIterator[bytes], give_back: Callable[[], None]) -> None:
        super().__init__(events, sep=_LINE_END)
        self._give_back = give_back

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._give_back()
