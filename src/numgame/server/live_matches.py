"""The matches in memory: their locks, their bots, and keeping the store in step."""

import asyncio
import json
import re
import secrets
import sqlite3
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from anyio import to_thread

from dice.support.errors import InputError
from dice.table import IllegalMove
from numgame.referee.errors import Refusal
from numgame.referee.limits import MOST_MATCHES
from numgame.referee.operations import no_such_match, too_many_matches
from numgame.referee.questions import BotMove, Pending, Prepare, StandIn
from numgame.referee.state import MatchState, replayed
from numgame.referee.timed_match import Tickets, TimedMatch
from numgame.server import jobs
from numgame.server.commits import Commits
from numgame.server.store import Store, Stored, Tokens
from numgame.server.workers import Workers, over_budget

T = TypeVar("T")

MOST_IN_MEMORY = 400
MOST_BYTES = 64_000_000
MOST_FINISHED = 32  # of those; they are only looked at for a little longer
LONG_RUN = 2000  # steps, from which a match's work takes turns with that of other long ones
_BYTES_FOR_AN_ITEM = 250  # a step or an event, beside its text
_LONG_BYTES = 2_000_000
_SLICE_SECONDS = 0.001
_ROWS_AT_ONCE = 1000


class LiveMatch:
    """All but `lock` and `changed` is only touched while the lock is held."""

    timed: TimedMatch
    tokens: Tokens

    def __init__(self, name: str) -> None:
        self.name, self.lock, self.changed = name, asyncio.Lock(), asyncio.Event()
        self.is_loaded, self.text_bytes, self.counted_bytes = False, 0, 0

    @property
    def match(self) -> MatchState:
        return self.timed.state

    def size(self) -> int:
        log = self.match.log
        return _BYTES_FOR_AN_ITEM * (40 + len(log.steps) + len(log.events)) + self.text_bytes

    def announce(self) -> None:
        """Wakes the match's streams."""
        self.changed.set()
        self.changed = asyncio.Event()


class Pace:
    """Lets other requests in during a long piece of work, and ends it at the budget."""

    def __init__(self, workers: Workers, stack: AsyncExitStack) -> None:
        self._workers, self._stack = workers, stack
        self._began = self._rested = time.monotonic()
        self._steps = 0

    async def step(self) -> None:
        self._steps += 1
        if self._steps == LONG_RUN:
            await self._stack.enter_async_context(self._workers.long_matches.place())
            self._began = time.monotonic()
        if (now := time.monotonic()) - self._began > self._workers.budget:
            raise over_budget(self._workers.budget)
        if now - self._rested > _SLICE_SECONDS:
            await asyncio.sleep(0)
            self._rested = time.monotonic()


class LiveMatches:
    def __init__(
        self,
        commits: Commits,
        workers: Workers,
        most: int = MOST_MATCHES,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.commits, self.workers, self.most, self.clock = commits, workers, most, clock
        self._in_use: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveMatch] = OrderedDict()
        self._finished: dict[str, LiveMatch] = {}
        self._count, self._bytes = commits.store.match_count, 0

    def check_space(self) -> None:
        if self._count >= self.most:
            raise too_many_matches(self.most)

    async def add(self, match: MatchState, tokens: Tokens) -> str:
        """For a driven match that has taken no step."""
        self.check_space()
        jobs.check_work(match.entry, match.setup.rules, {"bots": match.bots})
        header = jobs.header_of(match)
        await self._advance(match)
        match.check_not_cut_short()
        rows = await self._rows(match, 0, {})
        live = self._live(await self._insert(header, rows, match.is_over, tokens))
        live.timed, live.tokens, live.is_loaded = TimedMatch(match, self.clock), tokens, True
        live.text_bytes = len(rows)
        self._remember(live)
        return live.name

    async def add_packed(self, packed: jobs.Packed, tokens: Tokens) -> str:
        return await self._insert(packed.header, packed.rows, packed.is_over, tokens)

    async def _insert(self, header: str, rows: str, is_over: bool, tokens: Tokens) -> str:
        name, now = secrets.token_hex(16), self.clock()

        def write(store: Store) -> None:
            store.add(name, header, tokens, now, is_over)
            store.append(name, rows, now, is_over)

        self.check_space()
        self._count += 1
        try:
            await self.commits.run(write, _is_large(rows))
        except Exception:
            self._count -= 1
            raise
        return name

    async def delete(self, name: str, check: Callable[[Tokens], object]) -> None:
        """It needs no replay, so a damaged match can go too."""
        live = self._live(name)
        async with live.lock:
            if (tokens := await self._read(name, lambda store: store.tokens(name))) is None:
                raise no_such_match(name)
            check(tokens)
            self._forget(live)
            await self.commits.run(lambda store: store.delete(name), is_large=True)
            self._count -= 1
        live.announce()

    async def stored(self, name: str) -> Stored:
        if (stored := await self._read(name, lambda store: store.load(name))) is None:
            raise no_such_match(name)
        return stored

    async def _read(self, name: str, read: Callable[[Store], T]) -> T:
        try:
            return await self.commits.run(read, is_large=True)
        except (ValueError, TypeError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.OperationalError) and "decode" not in str(error):
                raise
            raise _damaged(error) from None

    @asynccontextmanager
    async def enter(self, name: str) -> AsyncIterator[LiveMatch]:
        """The match, locked and with its clock up to date."""
        live = self._live(name)
        async with live.lock:
            if not live.is_loaded:
                await self._load(live)
            if live.timed.time_left == 0:
                await self.change(live, live.timed.keep_time)
            self._remember(live)
            yield live

    async def change(self, live: LiveMatch, act: Callable[[], object]) -> None:
        """Take a step and all that follow it, and store them. Any error leaves all as it was."""
        timed, match = live.timed, live.match
        before = len(match.steps)
        try:
            await self._take(match, act)
            await self._advance(match)
            if len(match.steps) == before:
                return
            timed.wind()
            timed.started = self.clock() if match.is_over else timed.started
            rows, facts = (
                await self._rows(match, before, timed.tickets),
                (timed.started, match.is_over),
            )
            await self.commits.run(
                lambda store: store.append(live.name, rows, *facts), _is_large(rows)
            )
        except BaseException as error:
            if len(match.steps) != before or not isinstance(error, IllegalMove):
                self._forget(live)  # the store's match is the true one
            raise
        live.text_bytes += len(rows)
        self._remember(live)
        live.announce()

    async def expire(self, before: float) -> None:
        """Delete the matches that were over by then."""
        for name, is_over in await self.commits.run(
            lambda store: store.maybe_finished(before), True
        ):
            with suppress(InputError):
                if not is_over:
                    async with self.enter(name) as live:
                        is_over = live.match.is_over and live.timed.started < before
                if is_over:
                    await self.delete(name, lambda tokens: None)

    def wake_all(self) -> None:
        for live in list(self._in_use.values()):
            live.announce()

    def _live(self, name: str) -> LiveMatch:
        if (live := self._in_use.get(name)) is None:
            if not re.fullmatch("[0-9a-f]{32}", name):
                raise no_such_match(name)
            live = self._in_use[name] = LiveMatch(name)
        return live

    async def _load(self, live: LiveMatch) -> None:
        stored, tickets = await self.stored(live.name), Tickets()
        try:
            match = replayed({**json.loads(stored.header), "steps": []})
            async with AsyncExitStack() as stack:
                pace, take = Pace(self.workers, stack), match.take
                for number, seat, action, ticket in stored.rows():
                    await self._take(match, partial(take, seat, action))
                    if ticket is not None:
                        tickets[number] = ticket
                    await pace.step()
        except Refusal:
            raise
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _damaged(error) from None
        match.is_prepared = True
        live.timed = TimedMatch(match, self.clock, stored.turn_started, tickets)
        live.tokens, live.text_bytes, live.is_loaded = stored.tokens, len(stored.steps), True
        if stored.is_over is None:
            facts = stored.turn_started, match.is_over
            with suppress(sqlite3.Error):  # it only spares a later replay
                await self.commits.run(lambda store: store.append(live.name, "[]", *facts))
        await self.change(live, lambda: None)  # a record may end where a bot or chance is due

    async def _take(self, match: MatchState, act: Callable[[], T]) -> T:
        entry, game = match.entry, match.log.game
        # In the other games, a step that ends a round may search, which frees the interpreter.
        if entry.has_quick_steps or not game.to_act:
            return act()
        return await to_thread.run_sync(act, limiter=self.workers.threads)

    async def _advance(self, match: MatchState) -> None:
        if (question := match.pending()) is None:
            return
        async with AsyncExitStack() as stack:
            pace = Pace(self.workers, stack)
            while question is not None:
                answer = await self._think(match, question)
                await pace.step()
                await self._take(match, partial(match.settle, question, answer))
                question = match.pending()

    async def _think(self, match: MatchState, question: Pending) -> Any:
        entry, rules, lane = match.entry, match.setup.rules, self.workers.bots
        bots: Sequence[str | None] = ()
        if isinstance(question, Prepare):
            bots = question.bots
        elif isinstance(question, BotMove | StandIn):
            bots = [question.bot if isinstance(question, BotMove) else "stand-in"]
        if all(entry.is_quick(rules, bot) for bot in bots if bot):
            return question.answer()
        if isinstance(question, Prepare):
            jobs.check_work(entry, rules, {"bots": bots})
            lane = self.workers.slow if entry.is_slow(rules, {"bots": bots}) else self.workers.quick
        return await lane.run(question.answer)

    async def _rows(self, match: MatchState, before: int, tickets: Tickets) -> str:
        steps, parts = match.steps, list[str]()
        for start in range(before, len(steps), _ROWS_AT_ONCE):
            if parts:
                await asyncio.sleep(0)
            parts.append(jobs.rows_of(steps[start : start + _ROWS_AT_ONCE], start, tickets)[1:-1])
        return f"[{','.join(parts)}]"

    def _remember(self, live: LiveMatch) -> None:
        self._recent[live.name] = live
        self._recent.move_to_end(live.name)
        self._bytes += (size := live.size()) - live.counted_bytes
        live.counted_bytes = size
        self._finished.pop(live.name, None)
        if live.match.is_over:
            if size > _LONG_BYTES:  # one long one at a time
                self._drop([o for o in self._finished.values() if o.counted_bytes > _LONG_BYTES])
            self._finished[live.name] = live
            self._drop(list(self._finished.values())[:-MOST_FINISHED])
        while len(self._recent) > 1 and (
            self._bytes > MOST_BYTES or len(self._recent) > MOST_IN_MEMORY
        ):
            # One long match must not push out hundreds of short ones.
            others = list(self._recent.values())[:-1]
            leaving = max(others, key=lambda other: other.counted_bytes)
            if leaving.counted_bytes < _LONG_BYTES:
                leaving = others[0]
            self._drop([leaving])

    def _drop(self, leaving: list[LiveMatch]) -> None:
        for live in leaving:
            self._forget(live, is_in_use=live.lock.locked())

    def _forget(self, live: LiveMatch, is_in_use: bool = False) -> None:
        self._recent.pop(live.name, None)
        self._finished.pop(live.name, None)
        self._bytes -= live.counted_bytes
        live.counted_bytes = 0
        if not is_in_use and live.is_loaded:
            live.is_loaded = False
            del live.timed  # a stream may keep the rest


def _is_large(rows: str) -> bool:
    return len(rows) > 50_000


def _damaged(error: Exception) -> Refusal:
    cause = str(error)[:200]
    return Refusal("damaged_match", f"this match cannot be replayed, but can be deleted: {cause}")
