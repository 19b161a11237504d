"""The matches that are kept in memory. The others are replayed from the database."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakSet, WeakValueDictionary

from cachetools import LRUCache

from numgame.referee.state import MatchState
from numgame.referee.timed_match import TimedMatch
from numgame.server import limits
from numgame.server.presence import Presence
from numgame.server.stored import Tally, Tokens

# The tests hold these against what matches really take.
_BYTES_FOR_A_MATCH = 12_000
_BYTES_FOR_A_HEADER_BYTE = 10  # such as a target: "100, " becomes an int, in a tuple, and a copy
_BYTES_FOR_AN_ITEM = 400  # a step or an event, beside its text
_BYTES_TO_UNDO_A_STEP = 1000  # with real dice or cards
_SHARED_BYTES_FOR_A_STEP = 2500  # what a game works out once for its rules, such as a roll's keeps


class Gate:
    """What a match's requests and streams share. They keep it while the match leaves memory."""

    def __init__(self) -> None:
        self.lock, self.changed = asyncio.Lock(), asyncio.Event()
        self.presence = Presence()

    def announce(self) -> None:
        """Wakes the match's streams."""
        self.changed.set()
        self.changed = asyncio.Event()


@dataclass(eq=False)
class LiveMatch:
    """It is only touched while its gate is locked."""

    name: str
    gate: Gate
    timed: TimedMatch
    tokens: Tokens
    tally: Tally
    """Of the steps that are stored."""
    header_bytes: int
    step_bytes: int
    alike: WeakSet["LiveMatch"] = field(default_factory=WeakSet)
    """The matches in memory that have the same rules, once it is in the cache."""

    @property
    def state(self) -> MatchState:
        return self.timed.state

    def size(self) -> int:
        """An estimate of the memory that it takes, in bytes."""
        steps, can_undo = len(self.state.steps), self.state.setup.chance == "frontend"
        return (
            _BYTES_FOR_A_MATCH
            + _BYTES_FOR_A_HEADER_BYTE * self.header_bytes
            + _BYTES_FOR_AN_ITEM * (steps + self.state.event_count)
            + _BYTES_TO_UNDO_A_STEP * steps * can_undo
            + _SHARED_BYTES_FOR_A_STEP * steps // (len(self.alike) or 1)
            + self.step_bytes
        )


class MatchCache:
    """Large matches and finished ones have room of their own, so they push out no others.

    A match that is larger than all the room for large ones has that room to itself.
    """

    def __init__(self) -> None:
        rooms = limits.BYTES_IN_PLAY, limits.BYTES_FINISHED, limits.BYTES_LARGE
        self._caches = self._in_play, self._finished, self._large = [
            LRUCache[str, LiveMatch](room, partial(_size_within, room)) for room in rooms
        ]
        self._by_rules: WeakValueDictionary[object, WeakSet[LiveMatch]] = WeakValueDictionary()
        self.without_hints: WeakSet[LiveMatch] = WeakSet()

    def get(self, name: str) -> LiveMatch | None:
        for cache in self._caches:
            if name in cache:
                return cache[name]
        return None

    def keep(self, live: LiveMatch) -> None:
        """Also after each change, since its size has grown."""
        if not live.alike:
            live.alike = self._by_rules.setdefault(live.state.setup.rules, live.alike)
            live.alike.add(live)
            if not live.state.setup.options["hints"]:
                self.without_hints.add(live)
        cache = self._finished if live.state.is_over else self._in_play
        if live.size() > limits.LARGE_MATCH_BYTES:
            cache = self._large
        if live.name not in cache:
            self.forget(live.name)
        cache[live.name] = live

    def forget(self, name: str) -> None:
        for cache in self._caches:
            cache.pop(name, None)


def _size_within(room: int, live: LiveMatch) -> int:
    return min(room, live.size())
