"""The routes."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, Any
from weakref import WeakValueDictionary

from fastapi import Depends, FastAPI, Header, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sse_starlette import EventSourceResponse
from starlette.exceptions import HTTPException

from dice.support.errors import InputError, InputValueError
from numgame.referee import registry
from numgame.referee.errors import Refusal
from numgame.referee.messages import Problem
from numgame.referee.record import Record
from numgame.server import _schemas as shapes
from numgame.server._work_queue import WorkQueue
from numgame.server.errors import ILLEGAL_MOVE, STATUS, refusal, reply
from numgame.server.middleware import RequestChecks
from numgame.server.operations import SharedOperations

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Since = Annotated[int, Query(ge=0, le=2**53)]


def create_app(
    operations: SharedOperations, origins: Collection[str], hosts: Collection[str]
) -> FastAPI:
    problems: Any = {
        status: {"model": shapes.schema(Problem)}
        for status in (400, ILLEGAL_MOVE, *STATUS.values())
    }
    app = FastAPI(title="numgame", version=version("numgame"), responses=problems, redoc_url=None)
    app.add_middleware(RequestChecks, origins=origins, hosts=hosts)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=list(origins), allow_methods=["*"], allow_headers=["*"]
        )
    for error in (InputError, RequestValidationError, HTTPException, sqlite3.Error, Exception):
        app.add_exception_handler(error, _explain)
    _add_helpers(app, operations)
    _add_openings(app, operations)
    _add_play(app, operations)
    return app


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return reply(
            {"code": "bad_request", "message": error.detail}, error.status_code, error.headers
        )
    if isinstance(error, sqlite3.Error):
        return reply({"code": "not_stored", "message": f"the database failed: {error}"}, 503)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = InputValueError(f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}")
    if isinstance(error, InputError):
        return refusal(error)
    # Starlette raises it again after this reply, so the traceback reaches the log.
    message = f"internal error: {type(error).__name__}"
    return reply({"code": "internal_error", "message": message}, 500)


def _post(
    app: FastAPI, path: str, body: Any, work: Callable[..., Any], queue: WorkQueue, **route: Any
) -> None:
    async def handle(given: body) -> Response:
        return reply(await queue.run(work, **vars(given)), route.get("status_code", 200))

    app.post(path, **route)(handle)


def _add_helpers(app: FastAPI, operations: SharedOperations) -> None:
    @app.get("/games", response_model=dict[str, shapes.GAME_INFO])
    async def games() -> Response:
        """Each game's seats, bots, helpers and presets."""
        return reply(operations.games())

    queue = WorkQueue(threads=4, queue=32)
    for game, entry in registry.games().items():
        for name, helper in entry.helpers.items():
            _post(
                app,
                f"/games/{game}/{name}",
                shapes.question(game, name, helper),
                operations.helper(game, name),
                queue,
                name=f"{game}_{name}",
                description=helper.__doc__,
                response_model=shapes.answer(helper),
            )


def _add_openings(app: FastAPI, operations: SharedOperations) -> None:
    queue, route = (
        WorkQueue(threads=8, queue=500),
        {"status_code": 201, "response_model": shapes.SEATING},
    )
    _post(app, "/matches", shapes.NEW_MATCH, operations.create, queue, name="create", **route)
    _post(app, "/records", shapes.OLD_MATCH, operations.load, queue, name="load", **route)


def _add_play(app: FastAPI, operations: SharedOperations) -> None:
    queue, changes = WorkQueue(threads=64, queue=4000), _Changes()

    async def as_seat(
        work: Callable[..., Any],
        match: str,
        bearer: Bearer,
        *arguments: Any,
        open_to_all: bool = False,
    ) -> Any:
        if bearer is None and not open_to_all:
            raise Refusal("bad_token", "send a token, as Authorization: Bearer TOKEN")
        return await queue.run(
            lambda: work(
                match, bearer and operations.seat_of(match, bearer.credentials), *arguments
            )
        )

    @app.get("/matches/{match}", response_model=shapes.VIEW)
    async def view(match: str, bearer: Bearer) -> Response:
        """What the token's seat may know; with no token, what a spectator may."""
        return reply(await as_seat(operations.view, match, bearer, open_to_all=True))

    @app.get("/matches/{match}/actions", response_model=list[shapes.ACTION])
    async def legal_actions(match: str, bearer: Bearer) -> Response:
        return reply(await as_seat(operations.legal_actions, match, bearer))

    @app.post("/matches/{match}/actions", response_model=shapes.VIEW)
    async def apply(match: str, move: shapes.MOVE, bearer: Bearer) -> Response:
        """Send the ticket of the view that you acted on. A retry is applied once."""
        action, ticket = vars(move)["action"], vars(move)["ticket"]
        if ticket is None:
            raise InputValueError("send the ticket of the view that you acted on")
        after = await as_seat(operations.apply, match, bearer, action, ticket)
        changes.announce(match)
        return reply(after)

    @app.get("/matches/{match}/hint", response_model=shapes.ACTION)
    async def hint(match: str, bearer: Bearer) -> Response:
        return reply(await as_seat(operations.hint, match, bearer))

    @app.get("/matches/{match}/events", response_model=list[shapes.EVENT])
    async def events(match: str, bearer: Bearer, since: Since = 0) -> Response:
        return reply(await as_seat(operations.events, match, bearer, since, open_to_all=True))

    @app.get(
        "/matches/{match}/stream",
        response_class=Response,
        responses={
            200: {"content": {"text/event-stream": {}}},
            204: {"description": "All is sent"},
        },
    )
    async def stream(
        match: str,
        bearer: Bearer,
        since: Since = 0,
        token: Annotated[str, Query(description="For EventSource, which sets no header.")] = "",
        last_event_id: Annotated[int, Header(ge=0, le=2**53)] = 0,
    ) -> Response:
        """The events as they come, until the match is over."""
        if token:
            bearer = HTTPAuthorizationCredentials(scheme="Bearer", credentials=token)
        now, since = (
            await as_seat(operations.view, match, bearer, open_to_all=True),
            max(since, last_event_id),
        )
        if now["is_over"] and since >= now["last_event"]:
            return Response(status_code=204)  # which tells EventSource not to come back
        return EventSourceResponse(follow(match, now["seat"], since), send_timeout=60)

    async def follow(match: str, seat: int | None, since: int) -> AsyncIterator[dict[str, str]]:
        with suppress(Refusal):  # the match was deleted, or the server is busy
            while True:
                changed = changes.next_of(match)
                now: Mapping[str, Any] = await queue.run(operations.view, match, seat)
                for event in await queue.run(operations.events, match, seat, since):
                    since = event["number"]
                    yield {"id": str(since), "data": json.dumps(event)}
                if now["is_over"]:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), now.get("time_left"))

    @app.get("/matches/{match}/record", response_model=shapes.schema(Record))
    async def record(match: str) -> Response:
        """The whole match, once it is over."""
        return reply(await queue.run(operations.record, match))

    @app.delete("/matches/{match}", status_code=204)
    async def delete(match: str, bearer: Bearer) -> None:
        """Needs the table's token."""
        if await as_seat(lambda _, seat: seat, match, bearer) is not None:
            raise Refusal("forbidden", "only the table's token can delete a match")
        await queue.run(operations.delete, match)
        changes.announce(match)


class _Changes:
    """Wakes a match's streams."""

    def __init__(self) -> None:
        self._waiting: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def next_of(self, match: str) -> asyncio.Event:
        return self._waiting.setdefault(match, asyncio.Event())

    def announce(self, match: str) -> None:
        if (change := self._waiting.pop(match, None)) is not None:
            change.set()
