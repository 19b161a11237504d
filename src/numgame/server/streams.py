"""A match's events as they come, for a limited number of listeners."""

import asyncio
import json
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from numgame.referee.errors import Refusal
from numgame.server.live_matches import LiveMatches
from numgame.server.routing import HIGHEST_COUNT, Call, checked_count
from numgame.server.tokens import seat_of

EVENTS_AT_ONCE = 200
MOST_FOR_A_TOKEN = 8
MOST_SPECTATORS = 64  # of one match
PING_SECONDS = 15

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
            "schema": {"type": "integer", "minimum": 0, "maximum": HIGHEST_COUNT},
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


class Streams:
    def __init__(self, matches: LiveMatches, most: int) -> None:
        self._matches, self._room, self._is_closing = matches, most, False
        self._open: Counter[tuple[str, str | None]] = Counter()

    def close(self) -> None:
        self._is_closing = True
        self._matches.wake_all()

    async def stream(self, call: Call) -> Response:
        """The events as they come, until the match is over."""
        request, name = call.request, call["match"]
        token = request.query_params.get("token") or call.token
        since = checked_count("Last-Event-ID", request.headers.get("last-event-id") or "0")
        since = max(since, call.count("since") or 0)
        async with self._matches.enter(name) as live:
            seat = seat_of(token, live.tokens)
            if live.match.is_over and since >= live.match.event_count:
                return Response(status_code=204)  # which tells EventSource not to come back
        most = MOST_FOR_A_TOKEN if token else MOST_SPECTATORS
        if self._open[name, token] >= most or not self._room:
            whose = "this token" if token else "a match's spectators"
            limit = f"{most} streams for {whose}" if self._room else "reached for all its streams"
            raise Refusal("too_many_streams", f"the server's limit is {limit}")
        self._count((name, token), 1)
        return _Stream(self._follow(name, seat, since), self, (name, token))

    def _count(self, key: tuple[str, str | None], change: int) -> None:
        self._room -= change
        self._open[key] += change
        if not self._open[key]:
            del self._open[key]

    async def _follow(self, name: str, seat: int | None, since: int) -> AsyncIterator[str]:
        # The match may be deleted, or the server busy: a client then comes back and is told.
        with suppress(Refusal, sqlite3.Error):
            while not self._is_closing:
                async with self._matches.enter(name) as live:
                    events = live.match.events(seat, since, most=EVENTS_AT_ONCE)
                    changed, is_over, left = live.changed, live.match.is_over, live.timed.time_left
                if events:
                    since = events[-1]["number"]
                    yield "".join(f"id: {e['number']}\ndata: {json.dumps(e)}\n\n" for e in events)
                if len(events) == EVENTS_AT_ONCE:
                    await asyncio.sleep(0)
                elif is_over:
                    return
                elif not self._is_closing:
                    try:
                        async with asyncio.timeout(
                            PING_SECONDS if left is None else min(left, PING_SECONDS)
                        ):
                            await changed.wait()
                    except TimeoutError:
                        yield ": ping\n\n"


class _Stream(StreamingResponse):
    """It gives its place back however it ends."""

    def __init__(
        self, lines: AsyncIterator[str], streams: Streams, key: tuple[str, str | None]
    ) -> None:
        headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
        super().__init__(lines, headers=headers, media_type="text/event-stream")
        self._streams, self._key = streams, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._streams._count(self._key, -1)
