"""Adds, opens, changes and deletes matches, and keeps the store in step with each."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from dice.support.errors import InputError
from numgame.referee.errors import Refusal
from numgame.referee.match_setup import Setup
from numgame.referee.operations import no_such_match, too_many_matches
from numgame.referee.state import MatchState
from numgame.referee.timed_match import TimedMatch
from numgame.server import limits
from numgame.server.admission import check_setup
from numgame.server.commits import Commits
from numgame.server.driver import Driver, steps_since
from numgame.server.match_cache import Gate, LiveMatch, MatchCache
from numgame.server.presence import Presence
from numgame.server.store import Store
from numgame.server.stored import NewSteps, Tally, Tokens
from numgame.server.wording import phrase
from numgame.server.workers import Workers

_LARGE_WRITE = 50_000  # bytes, from which it is done in a thread


class LiveMatches:
    def __init__(
        self, commits: Commits, workers: Workers, most: int, clock: Callable[[], float] = time.time
    ) -> None:
        self.commits, self.workers, self.most, self.clock = commits, workers, most, clock
        self._driver, self._cache = Driver(workers), MatchCache()
        self._gates: WeakValueDictionary[str, Gate] = WeakValueDictionary()
        self._count = commits.store.match_count

    def check_space(self) -> None:
        if self._count >= self.most:
            raise too_many_matches(self.most)

    async def new_state(self, setup: Setup) -> MatchState:
        """Refuses a match that this server would not play."""
        check_setup(setup, setup.bots, self.workers.budget)
        return await self._driver.new_state(setup)

    async def add(self, setup: Setup, tokens: Tokens) -> str:
        """Starts a match, and returns its id."""
        self.check_space()
        state = await self.new_state(setup)
        await self._driver.advance(state)
        state.check_not_cut_short()
        header, steps = json.dumps(state.header()), await steps_since(Tally(), state, {})
        name = await self.insert(header, steps, state.is_over, tokens)
        timed, sizes = TimedMatch(state, self.clock), (len(header), len(steps.rows))
        self._cache.keep(LiveMatch(name, self._gate(name), timed, tokens, steps.tally, *sizes))
        return name

    async def insert(self, header: str, steps: NewSteps, is_over: bool, tokens: Tokens) -> str:
        """Stores a match that has been checked, and returns its id."""
        name, now = secrets.token_hex(16), self.clock()

        def write(store: Store) -> None:
            store.add(name, header, tokens)
            store.append(name, steps, now, is_over)

        self.check_space()
        self._count += 1
        try:
            await self.commits.run(write, len(steps.rows) > _LARGE_WRITE)
        except Exception:
            self._count -= 1
            raise
        return name

    @asynccontextmanager
    async def enter(self, name: str) -> AsyncIterator[LiveMatch]:
        """The match, locked and with its clock up to date."""
        gate = self._gate(name)
        async with gate.lock:
            live = self._cache.get(name) or await self._load(name, gate)
            if live.timed.time_left == 0:
                await self.change(live, live.timed.keep_time, must_fit=False)
            yield live

    async def change(
        self, live: LiveMatch, act: Callable[[], object] | None, must_fit: bool = True
    ) -> None:
        """Take a step and all that follow it, and store them. Any error leaves all as it was.

        With `must_fit`, it is refused if they do not fit the limits on a match's length.
        """
        timed, state = live.timed, live.state
        try:
            if act is not None:
                await self._driver.take(state, act)
            await self._driver.advance(state)
            if len(state.steps) == live.tally.steps:
                return
            steps = await steps_since(live.tally, state, timed.tickets)
            if must_fit:
                state.check_not_cut_short()
                if live.step_bytes + len(steps.rows) > limits.LARGEST_MATCH and not state.is_over:
                    raise Refusal(phrase("match_too_long.bytes", most=limits.LARGEST_MATCH))
            timed.wind()
            if state.is_over:
                timed.started = self.clock()  # which --keep-days counts from
            await self._store(live, steps)
        except BaseException as error:
            if len(state.steps) != live.tally.steps or not isinstance(error, InputError):
                self._cache.forget(live.name)  # the store's match is the true one
            raise
        self._cache.keep(live)
        live.gate.announce()

    async def delete(self, name: str, check: Callable[[Tokens], object]) -> None:
        """It needs no replay, so a damaged match can go too."""
        gate = self._gate(name)
        async with gate.lock:
            if tokens := await self.commits.read(lambda store: store.keys_to_delete(name)):
                check(tokens)
            self._cache.forget(name)
            await self.commits.run(lambda store: store.delete(name), is_large=True)
            self._count -= 1
        gate.announce()

    async def expire(self, before: float) -> None:
        """Delete the matches that were over by then. A damaged one may not be, so it stays."""
        for name in await self.commits.read(lambda store: store.maybe_finished(before)):
            with suppress(InputError):
                stored = await self.commits.read(partial(Store.load, match=name))
                is_due = stored.is_over and stored.turn_started < before
                if stored.is_over is None:
                    async with self.enter(name) as live:
                        is_due = live.state.is_over and live.timed.started < before
                if is_due:
                    await self.delete(name, lambda tokens: None)

    def presence_at(self, name: str | None) -> Presence:
        """Unless the match is in memory and in play, it is a new one, in which nobody is absent."""
        live = None if name is None else self._cache.get(name)
        return Presence() if live is None or live.state.is_over else live.gate.presence

    def views_without_hints(self, game: str) -> Iterator[Mapping[str, Any]]:
        """A spectator's, of each such match in play that the client in hand is following."""
        for live in self._cache.without_hints:
            if live.state.setup.game == game and live.gate.presence.includes_the_client():
                state = live.state
                if not state.is_over and live.timed.time_left != 0:
                    yield state.log.game.view(None)

    def _gate(self, name: str) -> Gate:
        if (gate := self._gates.get(name)) is None:
            if not re.fullmatch("[0-9a-f]{32}", name):
                raise no_such_match(name)
            gate = self._gates[name] = Gate()
        return gate

    async def _load(self, name: str, gate: Gate) -> LiveMatch:
        stored = await self.commits.read(lambda store: store.load(name))
        state, tickets = await self._driver.replay(stored)
        timed = TimedMatch(state, self.clock, stored.turn_started, tickets)
        sizes = len(stored.header), len(stored.lines)
        live = LiveMatch(name, gate, timed, stored.tokens, stored.tally, *sizes)
        if stored.is_over is None:
            with suppress(sqlite3.Error):  # it only spares a later replay
                await self._store(live, NewSteps("[]", live.tally))
        await self.change(live, None, must_fit=False)  # a record may end where a bot is due
        self._cache.keep(live)
        return live

    async def _store(self, live: LiveMatch, steps: NewSteps) -> None:
        facts = live.timed.started, live.state.is_over
        await self.commits.run(
            lambda store: store.append(live.name, steps, *facts), len(steps.rows) > _LARGE_WRITE
        )
        live.tally = steps.tally
        live.step_bytes += len(steps.rows)
