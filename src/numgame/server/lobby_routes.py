"""The routes of the lobby."""

from collections.abc import Iterator
from functools import partial

from numgame.referee import registry
from numgame.referee.operations import CREATE
from numgame.referee.shapes import literal, shape
from numgame.server.errors import CONFLICT
from numgame.server.lobby import Joined, Lobby, NewTable, TableView
from numgame.server.routing import REQUIRED, Call, Route, fields_in


def lobby_routes(lobby: Lobby) -> Iterator[Route]:
    async def create(call: Call) -> object:
        """A table with open seats. Its code lets people join, and its token starts the match."""
        return await lobby.create(call.body)

    async def view(call: Call) -> object:
        """Who has joined and, once it has started, the table's match."""
        return await lobby.view(call["code"], call.token)

    async def join(call: Call) -> object:
        """Take an open seat. Its token serves in each of the table's matches.

        Asked again with the same secret `key`, it gives the same seat and token.
        """
        name, key = call.body["name"], call.body.get("key")
        return await lobby.join(call["code"], name, key)

    async def start(call: Call) -> object:
        """Start the match with those who have joined. It needs the table's token."""
        return await lobby.start(call["code"], str(call.token), again=False)

    async def rematch(call: Call) -> object:
        """Once the match is over, start another with the same seats. It needs the table's token."""
        return await lobby.start(call["code"], str(call.token), again=True)

    # No seed: whoever hosts a table plays at it too.
    setup = {
        name: kind for name, kind in fields_in(CREATE).items() if name not in ("players", "seed")
    }
    setup |= {
        "game": (literal(*registry.games()), REQUIRED),
        "open_seats": (int, REQUIRED),
        "bots": (list[str], []),
    }
    guest = {"name": (str, REQUIRED), "key": (str | None, None)}
    path, seen = "/tables/{code}", shape(TableView)
    of_table = partial(Route, refusals=(404, CONFLICT, 422))
    yield Route("POST", "/tables", create, shape(NewTable), 201, body=setup)
    yield Route("GET", path, view, seen, token="optional", refusals=[404])
    yield of_table("POST", f"{path}/seats", join, shape(Joined), 201, body=guest)
    yield of_table("POST", f"{path}/start", start, seen, token="required")
    yield of_table("POST", f"{path}/rematch", rematch, seen, token="required")
