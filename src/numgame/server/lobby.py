"""Tables with open seats, which people join by a short code."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, TypedDict
from weakref import WeakValueDictionary

from cachetools import LRUCache

from dice.support.checks import items, one_of, shown, whole
from dice.table import TABLE
from dice.table.players import checked_name
from numgame.referee.errors import Refusal
from numgame.referee.match_setup import Setup
from numgame.referee.operations import checked_setup
from numgame.referee.registry import entry_for
from numgame.server import limits
from numgame.server.errors import Later
from numgame.server.lanes import CLIENT
from numgame.server.live_matches import LiveMatches
from numgame.server.stored import Tokens
from numgame.server.tokens import digest, new_token, token_from
from numgame.server.wording import phrase

_CODE_LENGTH = 6
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
_MOST_ADDRESSES = 10_000


class TableView(TypedDict):
    code: str
    game: str
    names: list[str]
    """Of the people, in the order in which they joined and will sit."""
    open_seats: int
    bots: list[str]
    match: str | None
    seat: int | None
    """That of the token, if it is a seat's."""


class NewTable(TableView):
    table_token: str


class Joined(TableView):
    token: str


class _Table(TypedDict):
    setup: dict[str, Any]
    """What `checked_setup` takes, but for the players and the bots."""
    names: list[str]
    open_seats: int
    bots: list[str]
    tokens: Tokens
    match: str | None


class Misses:
    """Counts each address's wrong codes, a minute at a time."""

    def __init__(self) -> None:
        self._counts: LRUCache[str, tuple[float, int]] = LRUCache(_MOST_ADDRESSES)

    def check(self) -> None:
        ends, count = self._counts.get(CLIENT.get(), (0, 0))
        if count >= limits.MOST_WRONG_CODES and (left := math.ceil(ends - time.monotonic())) > 0:
            raise Later(phrase("too_many_guesses", seconds=left), left)

    def add(self) -> None:
        (ends, count), now = self._counts.get(CLIENT.get(), (0, 0)), time.monotonic()
        self._counts[CLIENT.get()] = (ends, count + 1) if ends > now else (now + 60, 1)


class Lobby:
    def __init__(self, matches: LiveMatches) -> None:
        self._matches, self._commits, self._misses = matches, matches.commits, Misses()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._count = self._commits.store.table_count

    async def create(self, setup: Mapping[str, Any]) -> NewTable:
        if self._count >= self._matches.most:
            raise Refusal(phrase("too_many_matches.tables", most=self._matches.most))
        rest, entry, token = dict(setup), entry_for(setup["game"]), new_token()
        seats, most = rest.pop("open_seats"), entry.players[-1]
        bots = [
            one_of("a bot", bot, entry.bots) for bot in items("bots", rest.pop("bots", []), 0, most)
        ]
        table = _Table(
            setup=rest | {"game": entry.name},
            names=[],
            open_seats=whole("open_seats", seats, 1, most),
            bots=bots,
            tokens={digest(token): TABLE},
            match=None,
        )
        await self._matches.new_state(_match_at(table, ["?"] * table["open_seats"]))  # a trial
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            async with self._lock(code):
                if await self._find(code) is None:
                    await self._save(code, table)
                    self._count += 1
                    return {**_view(code, table, None), "table_token": token}

    async def view(self, code: str, token: str | None) -> TableView:
        async with self._enter(code, token) as (code, table):
            return _view(code, table, token)

    async def join(self, code: str, name: object, key: object) -> Joined:
        async with self._enter(code, None) as (code, table):
            own = checked_name(name).strip()
            token = new_token() if key is None else token_from(key, code)
            if digest(token) in table["tokens"]:
                return {**_view(code, table, token), "token": token}
            if table["match"] is not None:
                raise Refusal(phrase("table_started"))
            if not table["open_seats"]:
                raise Refusal(phrase("table_full"))
            if own.casefold() in (other.casefold() for other in table["names"]):
                raise Refusal(phrase("name_taken", name=shown(own)))
            table["tokens"][digest(token)] = len(table["names"])
            table["names"].append(own)
            table["open_seats"] -= 1
            await self._save(code, table)
            return {**_view(code, table, token), "token": token}

    async def start(self, code: str, token: str, again: bool) -> TableView:
        """Seats that are still open are left out. Asked twice, it starts one match."""
        async with self._enter(code, token) as (code, table):
            if table["tokens"][digest(token)] is not TABLE:
                raise Refusal(phrase("forbidden.start"))
            if table["match"] is None and again:
                raise Refusal(phrase("match_not_over.unstarted"))
            if table["match"] is not None:
                if not again:
                    return _view(code, table, token)
                await self._check_over(table["match"])
            fewest = max(1, entry_for(table["setup"]["game"]).players[0] - len(table["bots"]))
            if len(table["names"]) < fewest:
                raise Refusal(phrase("too_few_players", fewest=fewest))
            table["match"] = await self._matches.add(
                _match_at(table, table["names"]), table["tokens"]
            )
            table["open_seats"] = 0
            await self._save(code, table)
            return _view(code, table, token)

    async def expire(self, before: float) -> None:
        self._count = await self._commits.run(lambda store: store.drop_tables(before), True)

    async def _check_over(self, match: str) -> None:
        try:
            async with self._matches.enter(match) as live:
                if not live.state.is_over:
                    raise Refusal(phrase("match_not_over.in_play"))
        except Refusal as error:
            if error.code not in ("no_such_match", "damaged_match"):
                raise

    def _lock(self, code: str) -> asyncio.Lock:
        return self._locks.setdefault(code, asyncio.Lock())

    async def _find(self, code: str) -> _Table | None:
        table: _Table | None = await self._commits.run(lambda store: store.table(code))
        return table

    async def _save(self, code: str, table: _Table) -> None:
        await self._commits.run(lambda store: store.put_table(code, table, self._matches.clock()))

    @asynccontextmanager
    async def _enter(self, typed: str, token: str | None) -> AsyncIterator[tuple[str, _Table]]:
        """Whoever holds one of the table's tokens is not guessing, and is never held back."""
        code = "".join(char for char in typed[:100].upper() if char.isascii() and char.isalnum())
        async with self._lock(code):
            table = await self._find(code)
            if table is None or token is None or digest(token) not in table["tokens"]:
                self._misses.check()
                if table is None:
                    self._misses.add()
                    raise Refusal(phrase("no_such_table", table=shown(code)))
                if token is not None:
                    raise Refusal(phrase("bad_token.table"))
            yield code, table


def _match_at(table: _Table, names: list[str]) -> Setup:
    players = [*names, *(f"Bot {number}" for number in range(1, len(table["bots"]) + 1))]
    bots = [*(None for _ in names), *table["bots"]]
    return checked_setup(players=players, bots=bots, **table["setup"])


def _view(code: str, table: _Table, token: str | None) -> TableView:
    return {
        "code": code,
        "game": table["setup"]["game"],
        "names": table["names"],
        "open_seats": table["open_seats"],
        "bots": table["bots"],
        "match": table["match"],
        "seat": None if token is None else table["tokens"][digest(token)],
    }
