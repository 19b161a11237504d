"""Tables with open seats, which people join by a short code: who may do what, and when."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from dice.table import TABLE, Action
from numgame.referee.errors import Refusal
from numgame.server.guesses import Guesses
from numgame.server.live_matches import LiveMatches
from numgame.server.match_cache import LiveMatch
from numgame.server.tables import Joined, NewTable, Table, TableView
from numgame.server.tokens import digest, new_token, token_from
from numgame.server.wording import phrase

_CODE_LENGTH = 6
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another


class Visit(NamedTuple):
    """A table, locked for one request, and the token that this came with."""

    code: str
    table: Table
    token: str | None

    @property
    def seat(self) -> int | None:
        return None if self.token is None else self.table.tokens.get(digest(self.token))

    def check_is_host(self, refusal: str) -> None:
        if self.seat is not TABLE:
            raise Refusal(phrase(refusal))

    def checked_seat(self, seat: int) -> int:
        if seat >= len(self.table.names):
            raise Refusal(phrase("no_such_guest", seat=seat))
        return seat


class Lobby:
    def __init__(self, matches: LiveMatches, address: str | None = None) -> None:
        self._matches, self._commits, self._address = matches, matches.commits, address
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._guesses, self._count = Guesses(), self._commits.store.table_count

    async def create(self, setup: Mapping[str, Any]) -> NewTable:
        if self._count >= self._matches.most:
            raise Refusal(phrase("too_many_matches.tables", most=self._matches.most))
        token = new_token()
        table = Table({"game": setup["game"]}, [], 0, [], {digest(token): TABLE})
        await self._arrange(table, setup)
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            async with self._lock(code):
                if await self._find(code) is None:
                    view = await self._save(Visit(code, table, None))
                    self._count += 1
                    self._guesses.add_right(code)
                    return {**view, "table_token": token}

    @asynccontextmanager
    async def visit(self, typed: str, token: str | None) -> AsyncIterator[Visit]:
        """Whoever holds one of the table's tokens is not guessing, and is never held back."""
        code = "".join(char for char in typed[:100].upper() if char.isascii() and char.isalnum())
        async with self._lock(code):
            table = await self._find(code)
            if table is None or token is None or digest(token) not in table.tokens:
                self._guesses.check(code)
                if table is None:
                    self._guesses.add_wrong()
                    raise Refusal(phrase("no_such_table", table=code))
                if token is not None:
                    raise Refusal(phrase("bad_token.table"))
            self._guesses.add_right(code)
            yield Visit(code, table, token)

    async def view(self, visit: Visit) -> TableView:
        """Who has joined, what they will play and, once it has started, the table's match."""
        presence = self._matches.presence_at(visit.table.match)
        if visit.token is not None and visit.seat is TABLE:
            presence.see(TABLE)
        return visit.table.view(visit.code, visit.seat, presence, self._address)

    async def change(self, visit: Visit, **changes: Any) -> TableView:
        """Change the next match's seats, bots, rules or options. It needs the table's token."""
        visit.check_is_host("forbidden.change")
        await self._check_not_in_play(visit.table)
        await self._arrange(visit.table, changes)
        return await self._save(visit)

    async def join(self, visit: Visit, name: str, key: str | None = None) -> Joined:
        """Take an open seat. Its token serves in each of the table's matches from now on.

        Asked again with the same secret `key`, it gives the same seat and token.
        """
        token = new_token() if key is None else token_from(key, visit.code)
        visit = visit._replace(token=token)
        if digest(token) in visit.table.tokens:
            return {**await self.view(visit), "token": token}
        visit.table.add(name, digest(token))
        return {**await self._save(visit), "token": token}

    async def rename(self, visit: Visit, seat: int, name: str) -> TableView:
        """Change a person's name. It needs that seat's token, or the table's."""
        await self._check_may_change(visit, seat)
        visit.table.rename(seat, name)
        return await self._save(visit)

    async def remove(self, visit: Visit, seat: int) -> TableView:
        """Free a person's seat; those after it move up. It needs its token, or the table's."""
        await self._check_may_change(visit, seat)
        visit.table.remove(seat)
        return await self._save(visit)

    async def set_bot(self, visit: Visit, seat: int, bot: str | None) -> TableView:
        """Hand a person's seat in the match to a bot, or with null give it back.

        That seat's token and the table's always may. Another seat's may hand over an absent seat.
        """
        seat, asker = visit.checked_seat(seat), visit.seat
        async with self._match_of(visit) as live:
            if asker not in (seat, TABLE):
                if bot is None:
                    raise Refusal(phrase("forbidden.other_seat"))
                if not live.gate.presence.is_absent(seat):
                    raise Refusal(phrase("seat_is_present", name=visit.table.names[seat]))
            if live.state.is_over or live.state.bots[seat] != bot:  # else it is a retry
                await self._act(live, {"type": "set_bot", "seat": seat, "bot": bot})
        return await self.view(visit)

    async def resume(self, visit: Visit) -> TableView:
        """End a pause. The table's token always may, and a seat's may if the host is absent."""
        async with self._match_of(visit) as live:
            if live.state.log.controls.paused:  # else it is a retry
                if visit.seat is not TABLE and not live.gate.presence.is_absent(TABLE):
                    raise Refusal(phrase("host_is_present"))
                await self._act(live, {"type": "resume"})
        return await self.view(visit)

    async def start(self, visit: Visit) -> TableView:
        """Start the match with those who have joined. It needs the table's token."""
        visit.check_is_host("forbidden.start")
        return await (self._start(visit) if visit.table.match is None else self.view(visit))

    async def rematch(self, visit: Visit) -> TableView:
        """Once the match is over, start another at the same table. It needs the table's token."""
        visit.check_is_host("forbidden.start")
        if visit.table.match is None:
            raise Refusal(phrase("match_not_over.unstarted"))
        await self._check_not_in_play(visit.table)
        return await self._start(visit)

    async def expire(self, before: float) -> None:
        self._count = await self._commits.run(lambda store: store.drop_tables(before), True)

    @asynccontextmanager
    async def _match_of(self, visit: Visit) -> AsyncIterator[LiveMatch]:
        if visit.table.match is None:
            raise Refusal(phrase("table_not_started"))
        async with self._matches.enter(visit.table.match) as live:
            live.gate.presence.see(visit.seat)
            yield live

    async def _act(self, live: LiveMatch, action: Action) -> None:
        await self._matches.change(live, partial(live.timed.apply, TABLE, action, None))

    async def _arrange(self, table: Table, changes: Mapping[str, Any]) -> None:
        table.arrange(changes)
        await self._matches.new_state(table.match_setup(table.open_seats))  # a trial

    async def _start(self, visit: Visit) -> TableView:
        """Seats that are still open are left out."""
        table = visit.table
        fewest = max(1, table.entry.players[0] - len(table.bots))
        if len(table.names) < fewest:
            raise Refusal(phrase("too_few_players", fewest=fewest))
        match = await self._matches.add(table.match_setup(), table.tokens)
        table.previous_match, table.match, table.open_seats = table.match, match, 0
        return await self._save(visit)

    async def _check_may_change(self, visit: Visit, seat: int) -> None:
        if visit.checked_seat(seat) != visit.seat:
            visit.check_is_host("forbidden.other_seat")
        await self._check_not_in_play(visit.table)

    async def _check_not_in_play(self, table: Table) -> None:
        if table.match is None:
            return
        try:
            async with self._matches.enter(table.match) as live:
                if not live.state.is_over:
                    raise Refusal(phrase("match_not_over.in_play"))
        except Refusal as error:
            if error.code not in ("no_such_match", "damaged_match"):
                raise

    def _lock(self, code: str) -> asyncio.Lock:
        return self._locks.setdefault(code, asyncio.Lock())

    async def _find(self, code: str) -> Table | None:
        fields = await self._commits.read(lambda store: store.table(code), is_large=False)
        return None if fields is None else Table(**fields)

    async def _save(self, visit: Visit) -> TableView:
        fields, now = vars(visit.table), self._matches.clock()
        await self._commits.run(lambda store: store.put_table(visit.code, fields, now))
        return await self.view(visit)
