"""What the server turns away before any work: other sites, and large bodies."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from numgame.referee.errors import Refusal
from numgame.server.errors import refusal

LARGEST_BODY = 1 << 20
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class RequestChecks:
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
