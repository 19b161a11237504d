"""The routes that open matches and play them."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, get_type_hints

from starlette.responses import Response

from dice.support.errors import InputValueError
from dice.table import TABLE
from numgame.referee import registry
from numgame.referee.controls import CUSTOM
from numgame.referee.errors import Refusal
from numgame.referee.messages import AdvisedMove, LabelledMove, Review, Seating
from numgame.referee.operations import CREATE, ON_A_MATCH, new_state
from numgame.referee.record import Record
from numgame.referee.shapes import (
    action_shape,
    literal,
    result_shape,
    shape,
    typed_dict,
    union,
    view_shape,
)
from numgame.server import jobs
from numgame.server.errors import CONFLICT
from numgame.server.live_matches import LONG_RUN, LiveMatch, LiveMatches
from numgame.server.routing import (
    LARGEST_BODY,
    REQUIRED,
    Call,
    Route,
    fields_in,
    read_body,
    until_left,
)
from numgame.server.store import Tokens
from numgame.server.streams import EVENTS_AT_ONCE, STREAM_DETAILS, Streams
from numgame.server.tokens import digest, new_token, seat_of
from numgame.server.workers import Lane

LARGEST_RECORD = 128 << 20  # above that of any match within the limits


def _seating(bots: Sequence[str | None]) -> tuple[Callable[[str], Seating], Tokens]:
    table, seats = new_token(), [new_token() if bot in (None, CUSTOM) else None for bot in bots]
    tokens = {digest(table): TABLE, **{digest(t): seat for seat, t in enumerate(seats) if t}}
    return lambda name: {"match": name, "tokens": seats, "table_token": table}, tokens


def _own_seat(call: Call, live: LiveMatch) -> int:
    if (seat := seat_of(call.token, live.tokens)) is None:
        raise Refusal("forbidden", "this needs a seat's token: the table's has no moves to choose")
    return seat


class MatchRoutes:
    def __init__(self, matches: LiveMatches, streams: Streams) -> None:
        self._matches, self._workers, self._streams = matches, matches.workers, streams
        self._large_records = Lane(1, 2, self._workers.budget)

    def routes(self) -> Iterator[Route]:
        entries = registry.games().values()
        view, action = union(map(view_shape, entries)), action_shape(*entries)
        events: Any = result_shape("events", *entries)
        seating, path = typed_dict("Seating", get_type_hints(Seating)), "/matches/{match}"
        of_match = partial(Route, refusals=(404, CONFLICT, 422))
        watch, own = partial(of_match, token="optional"), partial(of_match, token="required")
        move = {"action": (action, REQUIRED), "ticket": (int, REQUIRED)}
        yield watch("GET", path, self.view, view, counts=["at"])
        yield own("POST", f"{path}/actions", self.apply, view, body=move)
        yield own("GET", f"{path}/actions", self.legal_actions, list[action])  # type: ignore[valid-type]
        yield own("GET", f"{path}/moves", self.moves, shape(list[LabelledMove]))
        yield watch("GET", f"{path}/events", self.events, events, counts=["since"])
        yield watch(
            "GET",
            f"{path}/stream",
            self._streams.stream,
            None,
            counts=["since"],
            more=STREAM_DETAILS,
        )
        yield own("GET", f"{path}/hint", self.hint, action, can_be_left=True)
        yield own("GET", f"{path}/advice", self.advice, shape(list[AdvisedMove]), can_be_left=True)
        yield of_match("GET", f"{path}/review", self.review, shape(Review), can_be_left=True)
        yield of_match("GET", f"{path}/record", self.record, shape(Record), can_be_left=True)
        yield own("DELETE", path, self.delete, None, 204)
        setup = {**fields_in(CREATE), "game": (literal(*registry.games()), REQUIRED)}
        opening = partial(Route, "POST", result=seating, status=201, refusals=[CONFLICT])
        yield opening("/matches", self.create, body=setup, can_be_left=True)
        yield opening(
            "/records", self.load, body={"record": (shape(Record), REQUIRED)}, reads_its_body=True
        )

    async def create(self, call: Call) -> Seating:
        """A new match, with a token for each seat that is no bot, and one for the table."""
        match = new_state(**call.body)
        seating, tokens = _seating(match.bots)
        return seating(await self._matches.add(match, tokens))

    async def load(self, call: Call) -> Seating:
        """A match that goes on from its record."""
        self._matches.check_space()
        request, kind = call.request, call.request.headers.get("content-type", "")

        async def pack(most: int) -> Any:
            body = await read_body(request, most)
            lane = self._workers.slow if len(body) > LARGEST_BODY / 4 else self._workers.quick
            return await until_left(request, lane.run(jobs.pack_record, body, kind))

        if int(request.headers.get("content-length", LARGEST_RECORD)) <= LARGEST_BODY:
            packed = await pack(LARGEST_BODY)
        else:
            async with self._large_records.place():
                packed = await pack(LARGEST_RECORD)
        seating, tokens = _seating(packed.bots)
        return seating(await self._matches.add_packed(packed, tokens))

    async def view(self, call: Call) -> object:
        """What the token's seat may know, or else a spectator: now, or just after event `at`."""
        async with self._matches.enter(call["match"]) as live:
            seat = seat_of(call.token, live.tokens)
            if (at := call.count("at")) is None:
                return live.timed.view(seat)
            lane = self._lane_for(live)
        stored = await self._matches.stored(live.name)
        return await until_left(call.request, lane.run(jobs.past_view, stored, seat, at))

    async def apply(self, call: Call) -> object:
        """Send the ticket of the view that you acted on. A retry is applied once."""
        action, ticket = call.body["action"], call.body["ticket"]
        async with self._matches.enter(call["match"]) as live:
            seat = seat_of(call.token, live.tokens)
            if ticket is None:
                raise InputValueError("send the ticket of the view that you acted on")
            sets_bot = (
                seat is TABLE and isinstance(action, dict) and action.get("type") == "set_bot"
            )
            if sets_bot and action.get("bot", "") is None:
                _check_has_token(action.get("seat"), live)
            await self._matches.change(live, partial(live.timed.apply, seat, action, ticket))
            return live.timed.view(seat)

    async def legal_actions(self, call: Call) -> object:
        """What the token's seat may send."""
        async with self._matches.enter(call["match"]) as live:
            return live.match.legal_actions(_own_seat(call, live))

    async def moves(self, call: Call) -> object:
        """The legal actions, each with a label and its points."""
        async with self._matches.enter(call["match"]) as live:
            return live.match.moves(_own_seat(call, live))

    async def events(self, call: Call) -> bytes:
        """The events whose number is above `since`."""
        async with self._matches.enter(call["match"]) as live:
            seat, parts = seat_of(call.token, live.tokens), list[str]()
            for since in range(call.count("since") or 0, live.match.event_count, EVENTS_AT_ONCE):
                if parts:
                    await asyncio.sleep(0)
                parts.append(json.dumps(live.match.events(seat, since, most=EVENTS_AT_ONCE))[1:-1])
        return f"[{','.join(parts)}]".encode()

    async def hint(self, call: Call) -> object:
        """What a strong bot would do."""
        return await self._ask(call, "hint")

    async def advice(self, call: Call) -> object:
        """The seat's moves, best first, each with its value and a reason."""
        return await self._ask(call, "advice")

    async def review(self, call: Call) -> bytes:
        """Each decision's best move and cost, as far as the game has revealed its secrets."""
        async with self._matches.enter(call["match"]) as live:
            lane = self._lane_for(live, LONG_RUN // 2)
        return await lane.run(jobs.review_of, await self._matches.stored(live.name))

    async def record(self, call: Call) -> object:
        """The whole match, once it is over."""
        async with self._matches.enter(call["match"]) as live:
            if not live.match.is_over:
                raise Refusal("forbidden", "the record holds secrets until the match is over")
            if len(live.match.steps) < LONG_RUN:
                return live.match.record()
        return await self._workers.slow.run(jobs.record_of, await self._matches.stored(live.name))

    async def delete(self, call: Call) -> Response:
        """It needs the table's token."""

        def check(tokens: Tokens) -> None:
            if seat_of(call.token, tokens) is not TABLE:
                raise Refusal("forbidden", "only the table's token can delete a match")

        await self._matches.delete(call["match"], check)
        return Response(status_code=204)

    async def _ask(self, call: Call, about: Literal["hint", "advice"]) -> object:
        async with self._matches.enter(call["match"]) as live:
            question = ON_A_MATCH[about].run(live.timed, _own_seat(call, live))
        return await self._workers.quick.run(question.answer)

    def _lane_for(self, live: LiveMatch, long: int = LONG_RUN) -> Lane:
        return self._workers.slow if len(live.match.steps) >= long else self._workers.quick


def _check_has_token(seat: object, live: LiveMatch) -> None:
    if seat in range(len(live.match.bots)) and seat not in live.tokens.values():
        raise Refusal("no_token", f"seat {seat} began as a bot, so nobody has a token to play it")
