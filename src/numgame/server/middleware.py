"""What the server turns away before any work: other sites."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from numgame.referee.errors import Refusal
from numgame.server.errors import refusal
from numgame.server.wording import phrase

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class OwnSiteOnly:
    """With `hosts`, a request must name one: a foreign site can point its own name at loopback."""

    def __init__(self, app: ASGIApp, origins: Collection[str], hosts: Collection[str]) -> None:
        self._app, self._origins, self._hosts = app, origins, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = self._app if objection is None else refusal(Refusal(phrase(objection)))
        await app(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if self._hosts and name not in self._hosts:
            return "forbidden.host"
        allowed = (None, f"http://{host}", f"https://{host}", *self._origins)
        if origin not in allowed and "*" not in allowed:
            return "forbidden.origin"
        return None
