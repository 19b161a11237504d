from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.scoring import ScoreTable
from dice.farkle._core.turn_rules import Rulebook

class Cup:
    hands: int
    def __init__(
        self,
        kinds: list[tuple[int, Sequence[float], Sequence[int] | None, Sequence[int]]],
        table: ScoreTable,
        rulebook: Rulebook,
        unit: int,
    ) -> None: ...

class Turn:
    hands: int
    margin: int
    farkles: list[float]
    size: int
    is_stuck: bool
    is_endless: bool
    def __init__(self, cup: Cup, monotone: bool) -> None: ...
    def reload(self, chances: list[Sequence[float]]) -> None: ...
    def layer_count(self, top: int, bonuses: int) -> int: ...

class TurnWorkspace:
    def __init__(
        self, turn: Turn, highest_top: int, width: int, whole: bool, by_hand: bool
    ) -> None: ...
    def tabulate(
        self, bank: NDArray[np.float64], bust: float, bonuses: int, cap: int | None
    ) -> NDArray[np.float64]: ...

class Ends:
    def __init__(self, space: TurnWorkspace) -> None: ...
    def chances(self) -> tuple[float, NDArray[np.float64]]: ...

class Chaser:
    horizon: int
    def __init__(
        self, turn: Turn, chase: NDArray[np.float64], reach: NDArray[np.float64]
    ) -> None: ...
    def workspace(self) -> Ends: ...
    def spared(
        self, needed: int, least: int, opened: bool, points: int, length: int
    ) -> NDArray[np.float64]: ...

class Lead:
    def __init__(self, length: int, tolerance: float) -> None: ...
    def add_chaser(
        self, chaser: Chaser, ends: Ends, behind: int, least: int
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...

class Payoffs:
    highest_top: int
    def __init__(
        self,
        turn: Turn,
        table: NDArray[np.int32],
        floor: int,
        ahead: tuple[NDArray[np.float64], ...],
        final_round: tuple[Chaser, Chaser, NDArray[np.float64], NDArray[np.int32]] | None,
    ) -> None: ...
    def busts(self, me: int, them: int) -> tuple[float, float]: ...
    def banks(self, me: int, them: int, held: int, length: int) -> NDArray[np.float64]: ...

GROUP: int

class Sweep:
    done: int
    unsettled: list[tuple[int, int, int, float]]
    def __init__(
        self,
        sides: list[tuple[Any, ...]],
        groups: NDArray[np.int32],
        tasks: NDArray[np.int64],
        rows: int,
        first: bool,
        passes: int,
        tolerance: float,
        stop: bytearray,
    ) -> None: ...
    def work(self) -> None: ...

NAMES: tuple[str, ...]

class Seat:
    def __init__(
        self,
        cup: Cup,
        bot: int,
        plans: list[tuple[NDArray[np.float64], int, int]],
        games: list[Payoffs],
        chaser: Chaser | None,
        is_chased: bool,
    ) -> None: ...

class Players:
    def __init__(
        self,
        seats: list[Seat],
        rulebook: Rulebook,
        unit: int,
        threshold: int,
        rows: int,
        lead: Lead | None,
    ) -> None: ...
    def move(self, view: dict[str, Any], roll: int, seed: int) -> tuple[int, bool]: ...
    def accepts(self, view: dict[str, Any], seed: int) -> bool: ...

def play(
    players: Players,
    seed: int,
    first: int,
    stop: bytearray,
    winners: NDArray[np.int64],
    scores: NDArray[np.int64],
) -> None: ...
