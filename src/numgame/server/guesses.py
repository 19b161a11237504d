"""Holds back an address that guesses at table codes."""

import math
import time

from cachetools import LRUCache

from numgame.server import limits
from numgame.server.errors import Later
from numgame.server.lanes import CLIENT
from numgame.server.wording import phrase

_REMEMBERED = 10_000


class Guesses:
    """Counts each address's wrong codes, a minute at a time.

    A class or a family shares one address, so a code that it has had right is never held back.
    """

    def __init__(self) -> None:
        self._wrong: LRUCache[str, tuple[float, int]] = LRUCache(_REMEMBERED)
        self._right: LRUCache[tuple[str, str], bool] = LRUCache(_REMEMBERED)

    def check(self, code: str) -> None:
        ends, count = self._wrong.get(CLIENT.get(), (0, 0))
        left = math.ceil(ends - time.monotonic())
        if (
            count >= limits.MOST_WRONG_CODES
            and left > 0
            and (CLIENT.get(), code) not in self._right
        ):
            raise Later(phrase("too_many_guesses", seconds=left), left)

    def add_right(self, code: str) -> None:
        self._right[CLIENT.get(), code] = True

    def add_wrong(self) -> None:
        (ends, count), now = self._wrong.get(CLIENT.get(), (0, 0)), time.monotonic()
        self._wrong[CLIENT.get()] = (ends, count + 1) if ends > now else (now + 60, 1)
