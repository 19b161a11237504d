from collections.abc import Sequence
from typing import Any, TypeAlias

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

class Lead:
    def __init__(self, length: int, tolerance: float) -> None: ...
    def add_chaser(
        self, chaser: Chaser, ends: Ends | None, behind: int, least: int
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...

class Payoffs:
    highest_top: int
    def __init__(
        self,
        turn: Turn,
        table: NDArray[np.int32],
        floor: int,
        rows: int,
        ahead: tuple[NDArray[np.float64], ...],
        final_round: tuple[Chaser, Chaser, NDArray[np.float64], NDArray[np.int32]] | None,
    ) -> None: ...

GROUP: int

class Sweep:
    done: int
    unsettled: list[tuple[int, int, int, float]]
    def __init__(
        self,
        sides: list[tuple[Any, ...]],
        groups: NDArray[np.int32],
        tasks: NDArray[np.int64],
        first: bool,
        passes: int,
        tolerance: float,
        stop: bytearray,
    ) -> None: ...
    def work(self) -> None: ...

_Position: TypeAlias = tuple[int, tuple[tuple[int, bool, int], ...], int]

class Estimate:
    def __init__(
        self,
        rulebook: Rulebook,
        duels: list[list[Payoffs | None]],
        paces: list[tuple[float, float]],
        gains: NDArray[np.float64] | None,
    ) -> None: ...

class Valuation:
    bust: float
    first_bust: float
    def __init__(
        self,
        rulebook: Rulebook,
        games: list[Payoffs],
        estimate: Estimate | None,
        chasers: list[tuple[Chaser, Ends | None]],
        tolerance: float,
    ) -> None: ...
    def look_at(self, position: _Position, cup: Cup, closes: bool) -> None: ...
    def banks(self, held: int, length: int) -> NDArray[np.float64]: ...
    def weights(self, position: _Position) -> list[float]: ...

class SolvedTurns:
    def __init__(self, payoffs: Payoffs, most_bytes: int) -> None: ...

NAMES: tuple[str, ...]

class Player:
    def __init__(
        self,
        cup: Cup,
        bot: int,
        unit: int,
        threshold: int,
        plans: list[tuple[NDArray[np.float64], int, int]],
        valuation: Valuation | None,
        space: TurnWorkspace | None,
        solved: SolvedTurns | None = None,
    ) -> None: ...
    def move(
        self, position: _Position, held: int, bonuses: int, roll: int, seed: int
    ) -> tuple[int, bool]: ...
    def accepts(self, position: _Position, points: int, hand: int, seed: int) -> bool: ...

def play(
    players: list[Player],
    seed: int,
    first: int,
    stop: bytearray,
    winners: NDArray[np.int64],
    scores: NDArray[np.int64],
) -> None: ...

class Episodes:
    def __init__(
        self, players: list[Player], learner: int, setup: Any, first: int, outputs: Any
    ) -> None: ...
    def step(self, orders: NDArray[np.int64], seed: int) -> None: ...
