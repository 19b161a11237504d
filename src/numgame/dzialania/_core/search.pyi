from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.expression import Expression
from numgame.dzialania._core.orders import Orders
from numgame.dzialania._core.reached import Reached
from numgame.dzialania.rules import Rules

class Search:
    def __init__(self, prime: int = ..., stop: bytearray | None = None) -> None: ...
    def solve(self, cards: Sequence[int], target: int, rules: Rules) -> Expression | None: ...
    def start(self, cards: Sequence[int], rules: Rules) -> range: ...
    def answers(
        self, stage: int, value: int, orders: Orders, most: int = -1
    ) -> Iterator[tuple[float, Expression]]: ...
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
