"""Who is following a match, and from where."""

import time
from collections import Counter

from numgame.server import limits
from numgame.server.lanes import CLIENT

SPECTATOR = -1


class Presence:
    """By seat, where None is the table's token and SPECTATOR is anyone without a token.

    It is not stored. When it begins, as after a restart, everyone counts as just seen.
    """

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._seen: dict[int | None, tuple[float, str]] = {}
        self._streams: Counter[int | None] = Counter()

    def see(self, seat: int | None) -> None:
        """For the request in hand."""
        self._seen[seat] = time.monotonic(), CLIENT.get()

    def count_stream(self, seat: int | None, change: int) -> None:
        self._streams[seat] += change
        self.see(seat)

    def is_absent(self, seat: int | None) -> bool:
        last = self._seen[seat][0] if seat in self._seen else self._began
        return not self._streams[seat] and time.monotonic() - last >= limits.ABSENT_SECONDS

    def includes_the_client(self) -> bool:
        client = CLIENT.get()
        return any(address == client for _, address in self._seen.values())
