"""The routes that open matches, and the referee's operations on a match as routes."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, get_type_hints

from starlette.responses import Response

from dice.support.errors import InputValueError
from dice.table import TABLE
from numgame.referee import registry
from numgame.referee.controls import CUSTOM
from numgame.referee.errors import Refusal
from numgame.referee.messages import Seating
from numgame.referee.operations import CREATE, ON_A_MATCH, Operation, checked_setup
from numgame.referee.questions import Question
from numgame.referee.record import Record
from numgame.referee.shapes import action_shape, literal, result_shape, shape, typed_dict
from numgame.server import limits
from numgame.server.errors import CONFLICT
from numgame.server.lanes import Lane
from numgame.server.live_matches import LiveMatches
from numgame.server.match_cache import LiveMatch
from numgame.server.presence import SPECTATOR
from numgame.server.records import Packed, pack_record
from numgame.server.routing import REQUIRED, Call, Route, TokenUse, fields_in, read_body, until_left
from numgame.server.stored import Tokens
from numgame.server.streams import EVENTS_AT_ONCE, STREAM_DETAILS, Streams
from numgame.server.tokens import digest, new_token, seat_of
from numgame.server.wording import phrase

_MATCH = "/matches/{match}"
# Any other operation is a GET at its own name.
_PLACES = {
    "view": ("GET", _MATCH),
    "legal_actions": ("GET", f"{_MATCH}/actions"),
    "apply": ("POST", f"{_MATCH}/actions"),
    "parse": ("POST", f"{_MATCH}/parse"),
}
_TOKENS: dict[str, TokenUse] = {
    "anyone": "optional",
    "actor": "required",
    "seat": "required",
    "nobody": "none",
}
_REFUSALS = 404, CONFLICT, 422
_SECONDS_TO_READ_A_BYTE = 5e-8
_MEMORY_FOR_A_BYTE = 8  # of a record: its text, its values, its rows, and copies on their way

Asker = tuple[int | None, ...]
"""The seat that an operation is given, unless it takes none."""


class MatchRoutes:
    def __init__(self, matches: LiveMatches, streams: Streams) -> None:
        self._matches, self._workers, self._streams = matches, matches.workers, streams
        self._large_records = Lane(limits.LARGE_RECORDS, self._workers.budget)

    def routes(self) -> Iterator[Route]:
        yield from map(self._route_for, ON_A_MATCH)
        of_match = partial(Route, result=None, refusals=_REFUSALS)
        yield of_match(
            "GET",
            f"{_MATCH}/stream",
            self._streams.stream,
            token="optional",
            counts=["since"],
            more=STREAM_DETAILS,
        )
        yield of_match("DELETE", _MATCH, self.delete, status=204, token="required")
        seating = typed_dict("Seating", get_type_hints(Seating))
        setup = {**fields_in(CREATE), "game": (literal(*registry.games()), REQUIRED)}
        opening = partial(Route, "POST", result=seating, status=201, refusals=[CONFLICT])
        yield opening("/matches", self.create, body=setup, can_be_left=True)
        record = {"record": (shape(Record), REQUIRED)}
        yield opening("/records", self.load, body=record, reads_its_body=True)

    def _route_for(self, name: str) -> Route:
        operation, entries = ON_A_MATCH[name], registry.games().values()
        method, path = _PLACES.get(name, ("GET", f"{_MATCH}/{name}"))
        fields = fields_in(operation.parameters)
        if operation.changes:
            fields = {"action": (action_shape(*entries), REQUIRED), "ticket": (int, REQUIRED)}
        counts = [name for name in fields if name != "language"] if method == "GET" else []
        perform = {"apply": self._apply, "events": _events, "record": _record}.get(name, _perform)

        async def handle(call: Call) -> object:
            given = call.counts(counts) if method == "GET" else call.body
            if "language" in fields:
                given.setdefault("language", call.language)
            async with self._matches.enter(call["match"]) as live:
                result = await perform(operation, live, _asker(operation, call, live), given)
            if isinstance(result, Question):  # the match is free meanwhile
                return await until_left(call.request, self._workers.answer(result, call.language))
            return result

        handle.__doc__ = operation.summary
        return Route(
            method,
            path,
            handle,
            result_shape(name, *entries),
            token=_TOKENS[operation.asker],
            body=None if method == "GET" else fields,
            counts=counts,
            refusals=_REFUSALS,
        )

    async def _apply(
        self, operation: Operation, live: LiveMatch, asker: Asker, given: dict[str, Any]
    ) -> object:
        (seat,), action = asker, given["action"]
        if given["ticket"] is None:
            raise InputValueError(phrase("body.no_ticket"))
        kind = action.get("type") if isinstance(action, dict) else None
        if seat is TABLE and kind == "set_bot" and action.get("bot", "") is None:
            _check_has_token(action.get("seat"), live)
        take = partial(operation.run, live.timed, seat, **given)
        await self._matches.change(live, take, must_fit=kind != "clock")
        return live.timed.view(seat)

    async def create(self, call: Call) -> Seating:
        """A new match, with a token for each seat that is no bot, and one for the table."""
        setup = checked_setup(**call.body)
        seating, tokens = _seating(setup.bots)
        return seating(await self._matches.add(setup, tokens))

    async def load(self, call: Call) -> Seating:
        """A match that goes on from its record."""
        self._matches.check_space()
        stated = int(call.request.headers.get("content-length", limits.LARGEST_RECORD))
        if stated <= limits.LARGEST_BODY:
            packed = await self._pack(call, limits.LARGEST_BODY)
        else:
            async with self._large_records.place():
                packed = await self._pack(call, limits.LARGEST_RECORD)
        seating, tokens = _seating(packed.bots)
        return seating(
            await self._matches.insert(packed.header, packed.steps, packed.is_over, tokens)
        )

    async def _pack(self, call: Call, most_bytes: int) -> Packed:
        """A record can only be rated once it is read, so a slow one goes to a worker twice."""
        request, workers = call.request, self._workers
        body = await read_body(request, most_bytes)
        pack = partial(pack_record, body, request.headers.get("content-type", ""), workers.budget)
        result: Packed | float = len(body) * _SECONDS_TO_READ_A_BYTE
        while not isinstance(result, Packed):
            job = partial(pack, limits.QUICK_SECONDS if result < limits.QUICK_SECONDS else None)
            packing = workers.run(result, job, len(body) * _MEMORY_FOR_A_BYTE)
            result = await until_left(request, packing)
        return result

    async def delete(self, call: Call) -> Response:
        """It needs the table's token."""

        def check(tokens: Tokens) -> None:
            if seat_of(call.token, tokens) is not TABLE:
                raise Refusal(phrase("forbidden.delete"))

        await self._matches.delete(call["match"], check)
        return Response(status_code=204)


def _asker(operation: Operation, call: Call, live: LiveMatch) -> Asker:
    if operation.asker == "nobody":
        return ()
    seat = seat_of(call.token, live.tokens)
    if seat is None and operation.asker == "seat":
        raise Refusal(phrase("forbidden.no_seat"))
    live.gate.presence.see(seat if call.token else SPECTATOR)
    return (seat,)


async def _perform(
    operation: Operation, live: LiveMatch, asker: Asker, given: dict[str, Any]
) -> object:
    return operation.run(live.timed, *asker, **given)


async def _record(
    operation: Operation, live: LiveMatch, asker: Asker, given: dict[str, Any]
) -> object:
    if not live.state.is_over:
        raise Refusal(phrase("forbidden.record"))
    return operation.run(live.timed)


async def _events(
    operation: Operation, live: LiveMatch, asker: Asker, given: dict[str, Any]
) -> bytes:
    """A few at a time, with other requests in between."""
    first, parts = given.get("since", 0), list[str]()
    end = min(live.state.event_count, first + given.get("most", limits.HIGHEST_COUNT))
    for since in range(first, end, EVENTS_AT_ONCE):
        if parts:
            await asyncio.sleep(0)
        most = min(EVENTS_AT_ONCE, end - since)
        events = operation.run(live.timed, *asker, since, most, given["language"])
        parts.append(json.dumps(events)[1:-1])
    return f"[{','.join(parts)}]".encode()


def _seating(bots: Sequence[str | None]) -> tuple[Callable[[str], Seating], Tokens]:
    table, seats = new_token(), [new_token() if bot in (None, CUSTOM) else None for bot in bots]
    tokens = {digest(table): TABLE, **{digest(t): seat for seat, t in enumerate(seats) if t}}
    return lambda name: {"match": name, "tokens": seats, "table_token": table}, tokens


def _check_has_token(seat: object, live: LiveMatch) -> None:
    if seat in range(len(live.state.bots)) and seat not in live.tokens.values():
        raise Refusal(phrase("no_token", seat=seat))
