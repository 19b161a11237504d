"""The matches that a referee holds: their locks, their clocks, and keeping the store in step."""

import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import Any, cast
from weakref import WeakValueDictionary

from dice.support.checks import shown, whole
from dice.table import TABLE, IllegalMove
from numgame.referee.errors import Refusal
from numgame.referee.log import opens_a_turn, plain_action
from numgame.referee.match import Match, steps_of
from numgame.referee.messages import MatchView
from numgame.server.store import Store

MOST_MATCHES = 100_000
_KEPT_IN_MEMORY = 1000


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class LiveMatch:
    """One match. All but `lock` is only touched while that is held."""

    match: Match
    tokens: dict[str, int | None]
    _turn_started: float

    def __init__(self, name: str, store: Store, clock: Callable[[], float]) -> None:
        self.lock = Lock()
        self.is_loaded = False
        self._name, self._store, self._clock = name, store, clock

    def load(self) -> None:
        stored = self._store.load(self._name)
        if stored is None:
            raise _no_such_match(self._name)
        self.match = Match.from_record(stored.record)
        self.tokens, self._turn_started, self.is_loaded = stored.tokens, stored.turn_started, True

    @property
    def time_left(self) -> float | None:
        left = self.match.time_left
        return None if left is None else max(0, left - max(0, self._clock() - self._turn_started))

    def keep_time(self) -> None:
        # Time is only recorded once it is up, so that equal actions give equal records.
        if self.time_left == 0:
            self._take(TABLE, {"type": "clock", "seconds": self.match.time_left}, None)

    def view(self, seat: int | None) -> MatchView:
        view = self.match.view(seat)
        left = self.time_left
        return view if left is None else cast(MatchView, {**view, "time_left": left})

    def apply(self, seat: int | None, action: object, ticket: object) -> None:
        plain, due = plain_action(action), self.match.view(seat)["ticket"]
        sent = due if ticket is None else whole("ticket", ticket, 0, 2**53)
        if sent == due:
            self._take(seat, plain, due)
        elif self._store.sent_with(self._name, seat, sent) != plain:
            raise IllegalMove("stale_ticket", "the match has moved on since that view: look again")

    def _take(self, seat: int | None, action: dict[str, Any], ticket: int | None) -> None:
        before = len(steps_of(self.match))
        self.match.apply(seat, action)
        self.is_loaded = False  # if the write fails, the store's match is the true one
        steps = steps_of(self.match)[before:]
        if any(map(opens_a_turn, steps)):
            self._turn_started = self._clock()
        self._store.append(self._name, before, steps, ticket, self._turn_started)
        self.is_loaded = True

    def delete(self) -> None:
        self.is_loaded = False
        self._store.delete(self._name)


class LiveMatches:
    def __init__(
        self, store: Store, most: int = MOST_MATCHES, clock: Callable[[], float] = time.time
    ) -> None:
        self._store, self._most, self._clock = store, most, clock
        self._lock = Lock()
        self._loaded: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveMatch] = OrderedDict()
        self._count = store.count()

    def check_space(self) -> None:
        if self._count >= self._most:
            raise Refusal("too_many_matches", f"the limit is {self._most:,} matches: delete one")

    def add(self, match: Match, tokens: dict[str, int | None] | None = None) -> str:
        name = secrets.token_hex(16)
        hashed = {digest(token): seat for token, seat in (tokens or {}).items()}
        record = match.record()
        with self._lock:
            self.check_space()
            self._count += 1
        try:
            self._store.add(name, record, hashed, self._clock())
        except BaseException:
            self._free_a_place()
            raise
        return name

    def _free_a_place(self) -> None:
        with self._lock:
            self._count -= 1

    def delete(self, name: object) -> None:
        with self.enter(name) as live:
            live.delete()
        self._free_a_place()

    @contextmanager
    def enter(self, name: object) -> Iterator[LiveMatch]:
        """The match, locked and with its clock up to date."""
        if not isinstance(name, str) or not re.fullmatch("[0-9a-f]{32}", name):
            raise _no_such_match(name)
        with self._lock:
            live = self._loaded.get(name)
            if live is None:
                live = self._loaded[name] = LiveMatch(name, self._store, self._clock)
        with live.lock:
            if not live.is_loaded:
                live.load()
            with self._lock:
                self._recent[name] = live
                self._recent.move_to_end(name)
                if len(self._recent) > _KEPT_IN_MEMORY:
                    self._recent.popitem(last=False)
            live.keep_time()
            yield live


def _no_such_match(name: object) -> Refusal:
    return Refusal("no_such_match", f"there is no match {shown(name)}")
