"""What the server turns away before any work: other sites, large bodies, and too long a queue."""

import json
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from numgame.referee._refusals import Refusal, problem_of

T = TypeVar("T")

LARGEST_BODY = 1 << 20
LOOPBACK = ("localhost", "127.0.0.1", "::1")
STATUS = {
    "bad_token": 401,
    "forbidden": 403,
    "no_such_match": 404,
    "body_too_large": 413,
    "busy": 429,
    "too_many_matches": 429,
    **dict.fromkeys(
        ["invalid_params", "bad_record", "too_much_work", "malformed_action", "unknown_action"], 422
    ),
}
ILLEGAL_MOVE = 409


def reply(value: object, status: int = 200, headers: Any = None) -> Response:
    # In ASCII, since a name may hold half of a surrogate pair.
    return Response(json.dumps(value), status, headers, "application/json")


def refusal(error: Exception) -> Response:
    problem = problem_of(error)
    status = STATUS.get(problem["code"], ILLEGAL_MOVE)
    return reply(problem, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


class Gate:
    """With `hosts`, a request must name one: a foreign site can point its own name at loopback."""

    def __init__(self, app: ASGIApp, origins: Collection[str], hosts: Collection[str]) -> None:
        self._app, self._origins, self._hosts = app, origins, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            self._check(Headers(scope=scope))
            pending = [await _whole_body(receive)]
        except Refusal as error:
            await refusal(error)(scope, receive, send)
            return

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        await self._app(scope, receive_again, send)

    def _check(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if self._hosts and name not in self._hosts:
            raise Refusal("forbidden", "this server answers only as localhost: see --allow-host")
        allowed = (None, f"http://{host}", f"https://{host}", *self._origins)
        if origin not in allowed and "*" not in allowed:
            raise Refusal("forbidden", "this origin is not allowed: see --allow-origin")
        _check_size(int(headers.get("content-length", 0)))


def _check_size(size: int) -> None:
    if size > LARGEST_BODY:
        raise Refusal("body_too_large", f"the limit of a body is {LARGEST_BODY:,} bytes")


async def _whole_body(receive: Receive) -> Message:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        _check_size(len(body))
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message


class Lane:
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
