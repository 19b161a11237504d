"""The routes of the lobby."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

from starlette.responses import Response

from dice.support.errors import InputValueError
from numgame.referee import registry
from numgame.referee.operations import CREATE
from numgame.referee.shapes import literal, shape
from numgame.server import limits
from numgame.server.errors import CONFLICT
from numgame.server.lan import qr_picture
from numgame.server.lobby import Lobby
from numgame.server.pages import page
from numgame.server.routing import REQUIRED, UNCHANGED, Call, Route, checked_count, fields_in
from numgame.server.tables import Joined, NewTable, TableView
from numgame.server.wording import phrase
from numgame.server.workers import Workers

_TABLE = "/tables/{code}"
_SEAT = "/tables/{code}/seats/{seat}"
_QR_SECONDS = 0.03
_QR_DETAILS = {
    "parameters": [{"name": "link", "in": "query", "required": True, "schema": {"type": "string"}}],
    "responses": {
        "200": {
            "description": "A picture",
            "content": {"image/svg+xml": {"schema": {"type": "string"}}},
        }
    },
}


def lobby_routes(lobby: Lobby, workers: Workers) -> Iterator[Route]:
    async def create(call: Call) -> object:
        """A table with open seats. Its code lets people join, and its token starts the match."""
        return await lobby.create(call.body)

    async def qr(call: Call) -> Response:
        """A QR code of `link`, which is an address with the table's code in it."""
        link = call.request.query_params.get("link", "")
        async with lobby.visit(call["code"], None) as visit:
            if visit.code not in link or len(link.encode()) > limits.LONGEST_LINK:
                raise InputValueError(phrase("query.link", most=limits.LONGEST_LINK))
        return page(await workers.run(_QR_SECONDS, partial(qr_picture, link)), "svg")

    def at_a_table(
        method: str, path: str, act: Callable[..., Awaitable[object]], **more: Any
    ) -> Route:
        async def handle(call: Call) -> object:
            seat = [checked_count("seat", call["seat"])] if path.startswith(_SEAT) else []
            async with lobby.visit(call["code"], call.token) as visit:
                return await act(visit, *seat, **call.body)

        handle.__doc__ = act.__doc__
        usual = {"result": shape(TableView), "token": "required", "refusals": (404, CONFLICT, 422)}
        return Route(method, path, handle, **usual | more)

    # No seed: whoever hosts a table plays at it too.
    fields = fields_in(CREATE)
    settings = {name: fields[name] for name in fields if name not in ("game", "players", "seed")}
    settings |= {"open_seats": (int, REQUIRED), "bots": (list[str], [])}
    setup = {"game": (literal(*registry.games()), REQUIRED), **settings}
    changes = {name: (hint, UNCHANGED) for name, (hint, _) in settings.items()}
    named = {"name": (str, REQUIRED)}
    guest = {**named, "key": (str | None, None)}
    yield Route("POST", "/tables", create, shape(NewTable), 201, body=setup)
    yield at_a_table("GET", _TABLE, lobby.view, token="optional")
    yield at_a_table("PATCH", _TABLE, lobby.change, body=changes)
    joining = {"result": shape(Joined), "status": 201, "token": "none", "body": guest}
    yield at_a_table("POST", f"{_TABLE}/seats", lobby.join, **joining)
    yield at_a_table("PATCH", _SEAT, lobby.rename, body=named)
    yield at_a_table("DELETE", _SEAT, lobby.remove)
    yield at_a_table("POST", f"{_SEAT}/bot", lobby.set_bot, body={"bot": (str | None, REQUIRED)})
    yield at_a_table("POST", f"{_TABLE}/resume", lobby.resume)
    yield at_a_table("POST", f"{_TABLE}/start", lobby.start)
    yield at_a_table("POST", f"{_TABLE}/rematch", lobby.rematch)
    yield Route("GET", f"{_TABLE}/qr", qr, None, refusals=(404, CONFLICT, 422), more=_QR_DETAILS)
