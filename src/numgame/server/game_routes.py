"""The routes that need no match: what the games are, their schemas, and their helpers."""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypedDict

from numgame.referee import operations, registry
from numgame.referee.errors import Refusal
from numgame.referee.messages import GameInfo, Schemas
from numgame.referee.registry import Entry
from numgame.referee.shapes import shape
from numgame.server.admission import check_estimate
from numgame.server.live_matches import LiveMatches
from numgame.server.routing import Call, Route, fields_in
from numgame.server.wording import phrase


class Health(TypedDict):
    status: Literal["ok"]


def game_routes(matches: LiveMatches) -> Iterator[Route]:
    async def games(call: Call) -> object:
        """Each game's seats, bots, helpers and presets."""
        return operations.games()

    async def health(call: Call) -> Health:
        """Answers while the server takes requests."""
        return {"status": "ok"}

    yield Route("GET", "/health", health, shape(Health))
    yield Route("GET", "/games", games, shape(dict[str, GameInfo]))
    for entry in registry.games().values():
        yield _schemas(entry)
        yield from (_helper(entry, name, matches) for name in entry.helpers)


def _schemas(entry: Entry) -> Route:
    made = cache(operations.schemas)

    async def schemas(call: Call) -> object:
        """JSON Schemas of the game's rules, actions, views and events."""
        return made(entry.name)

    return Route("GET", f"/games/{entry.name}/schemas", schemas, shape(Schemas))


def _helper(entry: Entry, name: str, matches: LiveMatches) -> Route:
    async def ask(call: Call) -> object:
        if "language" in body:
            call.body.setdefault("language", call.language)
        question = operations.helper_call(entry.name, name, **call.body)
        if (gives_away := entry.spoilers.get(name)) and any(
            gives_away(call.body, view) for view in matches.views_without_hints(entry.name)
        ):
            raise Refusal(phrase("forbidden.running_deal"))
        check_estimate(question.seconds(), matches.workers.budget)
        return await matches.workers.answer(question, call.language)

    helper = entry.helpers[name]
    ask.__doc__, body = helper.__doc__, fields_in(operations.helper_signature(helper))
    result = shape(inspect.signature(helper).return_annotation)
    return Route("POST", f"/games/{entry.name}/{name}", ask, result, body=body, can_be_left=True)
