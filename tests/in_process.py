"""The server's routes with no socket and no process, for tests in which those play no part."""

import time
from contextlib import ExitStack, closing

import httpx
from anyio.from_thread import start_blocking_portal
from transports import Server

from numgame.server.app import create_app
from numgame.server.commits import Commits
from numgame.server.live_matches import LiveMatches
from numgame.server.lobby import Lobby
from numgame.server.store import Store
from numgame.server.workers import Workers


class InProcess(Server):
    def __init__(self, database=":memory:", clock=time.time):
        with ExitStack() as stack:
            commits = Commits(stack.enter_context(closing(Store(database))))
            self.matches = LiveMatches(commits, Workers(30, 512), 1000, clock)
            app = create_app(self.matches, Lobby(self.matches), 100, [], [])
            self.loop = stack.enter_context(start_blocking_portal())
            self._app = httpx.ASGITransport(app)
            transport = httpx.MockTransport(lambda request: self.loop.call(self._handle, request))
            self.client = httpx.Client(base_url="http://localhost", transport=transport)
            self._opened = stack.pop_all()

    def come_from(self, address):
        """For the requests that follow. It is only a label, and nothing is sent there."""
        self._app.client = address, 1

    async def _handle(self, request):
        reply = await self._app.handle_async_request(request)
        return httpx.Response(reply.status_code, headers=reply.headers, content=await reply.aread())

    def __exit__(self, *_):
        self._opened.close()
