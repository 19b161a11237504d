from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.answers import Effort
from numgame.dzialania._core.expression import Expression
from numgame.dzialania.rules import Rules

PRIMES: tuple[int, int]
FEW_CARDS: int
MOST_WIDER_WAYS: int

class Reached:
    def look_up(self, targets: NDArray[np.int64]) -> NDArray[np.bool_]: ...

def new_table(hands: int, high: int) -> NDArray[np.uint64]: ...
def row_of(values: NDArray[np.int64], high: int) -> NDArray[np.uint64]: ...
def read_marks(
    table: NDArray[np.uint64],
    values: NDArray[np.int64],
    rows: NDArray[np.int64],
    into: NDArray[np.uint8],
) -> None: ...
def count_marks(table: NDArray[np.uint64], wanted: NDArray[np.uint64]) -> NDArray[np.int64]: ...

class Subhands:
    def __init__(self, hands: NDArray[np.int64]) -> None: ...
    @property
    def size(self) -> int: ...
    def count(self, size: int) -> int: ...
    def one_card_fewer(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...

class CensusKernel:
    is_light: ClassVar[bool]
    def __init__(
        self,
        subhands: Subhands,
        rules: Rules,
        targets: NDArray[np.int64],
        table: NDArray[np.uint64],
        stop: bytearray,
    ) -> None: ...
    @staticmethod
    def accepts(rules: Rules, largest_cards: Sequence[int], high: int) -> bool: ...
    @staticmethod
    def most_subhands(rules: Rules, size: int, targets: NDArray[np.int64]) -> dict[int, int]: ...
    def passes(self) -> list[tuple[Callable[[int, int], None], int, float]]: ...

class WholeCensus(CensusKernel): ...
class ModularCensus(CensusKernel): ...

class FloatCensus(CensusKernel):
    @staticmethod
    def fits(rules: Rules, largest_cards: Sequence[int], high: int) -> bool: ...
    @staticmethod
    def mark_one(
        hand: Sequence[int],
        targets: NDArray[np.int64],
        high: int,
        rules: Rules,
        reached: NDArray[np.uint8],
    ) -> int: ...

class Search:
    is_best: bool
    def __init__(self, stop: bytearray | None = None, primes: tuple[int, int] = ...) -> None: ...
    @staticmethod
    def accepts(rules: Rules, size: int) -> bool: ...
    def solve(self, cards: Sequence[int], target: int, rules: Rules) -> Expression | None: ...
    def exactness(self, cards: Sequence[int], target: int, rules: Rules) -> tuple[bool, bool]: ...
    def clear(self) -> None: ...
    def solve_many(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        values: NDArray[np.int64],
    ) -> None: ...
    def reach_each(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        reached: NDArray[np.uint8],
        none_is_plain: bool = False,
    ) -> None: ...
    def reach_all(self, cards: Sequence[int], low: int, high: int, rules: Rules) -> Reached: ...

class DealAnswers:
    def __init__(
        self, search: Search, rules: Rules, effort: Effort, any_cards: bool, most_ways: int = -1
    ) -> None: ...
    @property
    def is_plain(self) -> bool: ...
    def of(self, cards: Sequence[int], value: int) -> Iterator[tuple[float, Expression]]: ...
    def exactness(self, deals: list[tuple[Sequence[int], int]]) -> list[tuple[bool, bool]]: ...
    def weigh(
        self, deals: list[tuple[Sequence[int], int]]
    ) -> list[tuple[int, bool, float, Expression, int] | None]: ...
