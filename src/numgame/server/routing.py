"""A route, described once: for checking its requests, and for the OpenAPI document."""

import asyncio
import inspect
import logging
import sqlite3
import traceback
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

import anyio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from dice.support.catalogues import ENGLISH
from dice.support.checks import shown
from dice.support.errors import InputError, InputValueError
from dice.support.languages import checked_language, translated
from numgame.referee.errors import Refusal
from numgame.server.bodies import checked_body
from numgame.server.errors import refusal, reply
from numgame.server.lanes import CLIENT
from numgame.server.limits import HIGHEST_COUNT, LARGEST_BODY
from numgame.server.wording import phrase

REQUIRED = inspect.Parameter.empty
UNCHANGED = object()
TOKEN_HEADER = "Numgame-Token"
"""For where `Authorization` is taken, as by a proxy's login."""
_TOKEN_KEY = TOKEN_HEADER.lower().encode()

T = TypeVar("T")
TokenUse = Literal["none", "optional", "required"]

Fields = Mapping[str, tuple[Any, object]]
"""The type and the default of each, or REQUIRED, or UNCHANGED."""


def fields_in(signature: inspect.Signature) -> Fields:
    return {name: (given.annotation, given.default) for name, given in signature.parameters.items()}


@dataclass
class Call:
    request: Request
    token: str | None
    body: dict[str, Any]
    language: str = ENGLISH

    def __getitem__(self, name: str) -> str:
        return str(self.request.path_params[name])

    def count(self, name: str) -> int | None:
        text = self.request.query_params.get(name) if self.request.scope["query_string"] else None
        return None if text is None else checked_count(name, text)

    def counts(self, names: Collection[str]) -> dict[str, Any]:
        """Those that the query holds."""
        return {name: count for name in names if (count := self.count(name)) is not None}


def checked_count(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= HIGHEST_COUNT):
        raise InputValueError(phrase("query.count", name=name, value=shown(text)))
    return int(text)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handle: Callable[[Call], Awaitable[object]]
    """Gives a JSON value, its bytes, or a `Response`. Its docstring describes the route."""
    result: Any
    status: int = 200
    token: TokenUse = "none"
    body: Fields | None = None
    reads_its_body: bool = False
    counts: Collection[str] = ()
    """The whole numbers that the query may hold."""
    refusals: Collection[int] = ()
    """Its statuses, beside those that follow from the rest."""
    can_be_left: bool = False
    """Whether its work ends when the client goes."""
    more: Mapping[str, Any] = field(default_factory=dict)
    """For the OpenAPI operation."""

    @cached_property
    def required(self) -> list[str]:
        return [name for name, (_, usual) in (self.body or {}).items() if usual is REQUIRED]

    async def respond(self, request: Request) -> Response:
        CLIENT.set((request.scope["client"] or ("",))[0])
        headers: dict[bytes, bytes] = dict(request.scope["headers"])
        language = ENGLISH
        try:
            if b"language" in request.scope["query_string"]:
                language = checked_language(request.query_params.get("language", ENGLISH))
            call = Call(request, self._token(headers), {}, language)
            if self.body is not None and not self.reads_its_body:
                body = await read_body(request, LARGEST_BODY)
                kind = headers.get(b"content-type", b"").decode("latin-1")
                call.body = checked_body(body, kind, self.body, self.required)
            work = self.handle(call)
            result = await (until_left(request, work) if self.can_be_left else work)
            if isinstance(result, Response):
                return result
            return reply(translated(result, language), self.status)
        except ClientDisconnect:
            return Response(status_code=400)  # nobody reads it
        except InputError as error:
            return refusal(error, language)
        except sqlite3.Error as error:
            return refusal(Refusal(phrase("not_stored", cause=str(error))), language)
        except Exception as error:
            # Where it was, without its message, which could hold a token.
            trace = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("numgame").error(
                "%s in %s\n%s", type(error).__name__, self.path, trace
            )
            return refusal(Refusal(phrase("internal_error", error=type(error).__name__)), language)

    def _token(self, headers: Mapping[bytes, bytes]) -> str | None:
        if self.token == "none":
            return None
        if own := headers.get(_TOKEN_KEY, b"").strip():
            return own.decode("latin-1")
        header = headers.get(b"authorization", b"").decode("latin-1")
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() in ("", "basic"):  # which is a proxy's own login
            if self.token == "required":
                raise Refusal(phrase("bad_token.missing"))
            return None
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal(phrase("bad_token.scheme"))
        return token.strip()


async def read_body(request: Request, most: int) -> bytes:
    body, stated = bytearray(), int(request.headers.get("content-length", 0))
    if stated <= most:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                break
    if max(stated, len(body)) > most:
        raise Refusal(phrase("body_too_large", most=most))
    return bytes(body)


async def until_left(request: Request, work: Awaitable[T]) -> T:
    """Ends the work if the client goes. For a request whose body has been read."""

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        scope.cancel()

    with anyio.CancelScope() as scope:
        listener = asyncio.create_task(listen())
        try:
            return await work
        finally:
            listener.cancel()
    raise ClientDisconnect
