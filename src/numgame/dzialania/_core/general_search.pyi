from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, Generic, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from numgame.dzialania.rules import Rules

_Given: TypeAlias = int | tuple[int, int]
_Node: TypeAlias = tuple[int, int, int]
_Event = TypeVar("_Event")

MODULUS: int

class TooMuchWork(Exception): ...

@final
class GeneralHand:
    work_left: int
    def __init__(
        self,
        rules: Rules,
        bound: int,
        negatives: bool,
        changes_signs: bool,
        stop: bytearray | None = None,
    ) -> None: ...
    def deal(self, values: list[_Given], lowest: int) -> None: ...
    def sizes(self) -> list[int]: ...
    def estimate(self, least: int, trial: float) -> tuple[float, float]: ...
    def reach(
        self, targets: NDArray[np.int64], least: int, low: int, high: int, out: NDArray[np.uint8]
    ) -> None: ...
    def reach_states(
        self, states: list[list[_Given]], targets: list[int], chosen: list[int], optional: bool
    ) -> bytearray: ...
    def next_distance(
        self, target: int, distance: int, least: int, below_zero: bool
    ) -> int | None: ...
    def node(self, part: int, value: int) -> _Node | None: ...
    def leaves(
        self, part: int, top: int, bottom: int
    ) -> list[int | tuple[tuple[int, ...], int | None]]: ...
    def last_steps(
        self, part: int, top: int, bottom: int
    ) -> Iterator[tuple[str, bool, tuple[_Node, ...]]]: ...

@final
class Guide:
    def __init__(self, target: int, rules: Rules, seed: int) -> None: ...
    def take_up(self, values: tuple[int | Fraction, ...]) -> None: ...
    def look(self, result: int | Fraction, first: int, last: int) -> float: ...
    def whole_moves(self) -> list[tuple[float, str, tuple[int, ...]]]: ...

@final
class Tracer(Generic[_Event]):
    def __init__(
        self,
        moves: object,
        label: Callable[[Any, int, Rules], bool | None],
        event: type[_Event],
        target: int,
        rules: Rules,
        most: int,
    ) -> None: ...
    def run(
        self, cards: tuple[int | Fraction, ...], solvable: bool | None, is_beam: bool
    ) -> tuple[list[_Event], list[tuple[float, str, tuple[int, ...]]] | None]: ...
