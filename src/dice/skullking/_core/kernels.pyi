from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

CHARACTERS: dict[str, int]
CODES: dict[int | str, int]
LIMITS: dict[str, int]
BLOCK: int
STEPS_IN_A_TRICK: int
STRENGTH_STEPS: int
WIN: int

class Rulebook:
    def __init__(self, rules: Any) -> None: ...
    def judge(self, faces: Iterable[int]) -> tuple[int, int]: ...
    def colour(self, played: Iterable[int]) -> int | None: ...
    def legal(self, hand: list[int], played: Iterable[int]) -> list[int]: ...
    def score(self, bid: int, won: int, size: int, bonuses: int) -> int: ...
    def wins(self, dice: list[int]) -> list[int]: ...

class Tactics:
    def __init__(self, rulebook: Rulebook, players: int) -> None: ...
    def bid(self, hand: list[int]) -> int: ...
    def play(self, hand: list[int], dice: list[int], faces: list[int], needed: int) -> int: ...

class Plan:
    def __init__(self, tactics: Tactics, position: Any, bid: int) -> None: ...
    def play(
        self, hand: list[int], dice: list[int], faces: list[int], won: int
    ) -> tuple[int, float]: ...

class Rounds:
    def __init__(
        self, tactics: Tactics, position: Any, pool: list[int], plans: dict[int, Plan]
    ) -> None: ...
    def run(
        self,
        options: NDArray[np.int64],
        at_random: bool,
        seed: int,
        first: int,
        end: int,
        stop: bytearray,
        tallies: NDArray[np.int64],
    ) -> None: ...

class Episodes:
    def __init__(
        self, tactics: Tactics, bots: list[str | None], rounds: int, first: int, outputs: Any
    ) -> None: ...
    def step(self, orders: NDArray[np.int64], seed: int) -> None: ...
