"""Puts the routes together."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any

from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from dice.support.catalogues import ENGLISH
from dice.support.errors import InputError
from dice.support.languages import checked_language, translated
from numgame.referee.errors import Refusal, problem_of
from numgame.server.errors import reply
from numgame.server.game_routes import game_routes
from numgame.server.language_routes import language_routes
from numgame.server.live_matches import LiveMatches
from numgame.server.lobby import Lobby
from numgame.server.lobby_routes import lobby_routes
from numgame.server.match_routes import MatchRoutes
from numgame.server.middleware import OwnSiteOnly
from numgame.server.openapi import document
from numgame.server.pages import api_page, page, web_routes
from numgame.server.results import results_route
from numgame.server.routing import Route
from numgame.server.streams import Streams
from numgame.server.wording import phrase


def create_app(
    matches: LiveMatches,
    lobby: Lobby,
    most_streams: int,
    origins: Collection[str],
    hosts: Collection[str],
) -> ASGIApp:
    routes = [
        *MatchRoutes(matches, Streams(matches, most_streams)).routes(),
        results_route(matches),
        *lobby_routes(lobby, matches.workers),
        *game_routes(matches),
        *language_routes(),
    ]
    by_path: dict[str, dict[str, Route]] = defaultdict(dict)
    for route in routes:
        by_path[route.path][route.method] = route

    @cache
    def described(root: str) -> dict[str, Any]:
        return document(routes) | ({"servers": [{"url": root}]} if root else {})

    async def openapi(request: Request) -> Response:
        return reply(described(request.scope["root_path"]))

    async def docs(request: Request) -> Response:
        return page(api_page(described(request.scope["root_path"])))

    listed = [_for_all_methods(path, by_method) for path, by_method in by_path.items()]
    listed += routing.Route("/openapi.json", openapi), routing.Route("/docs", docs), *web_routes()
    app: ASGIApp = Starlette(routes=listed, exception_handlers={HTTPException: _no_such_route})
    app = OwnSiteOnly(app, origins, hosts)
    if not origins:
        return app
    return CORSMiddleware(
        app, list(origins), allow_methods=["*"], allow_headers=["*"], expose_headers=["Retry-After"]
    )


def _for_all_methods(path: str, routes: dict[str, Route]) -> routing.Route:
    async def respond(request: Request) -> Response:
        return await routes["GET" if request.method == "HEAD" else request.method].respond(request)

    return routing.Route(path, respond, methods=list(routes))


async def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    # As it arrived, which shows a proxy's mistake with the prefix.
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))[:200]
    headers, language = error.headers or {}, ENGLISH
    if error.status_code == 405:
        methods = sorted(headers["Allow"].split(", "))
        words = phrase("bad_request.method", path=path, method=request.method, methods=methods)
    else:
        words = phrase("bad_request.path", path=path)
    with suppress(InputError):
        language = checked_language(request.query_params.get("language", ENGLISH))
    return reply(translated(problem_of(Refusal(words)), language), error.status_code, **headers)
