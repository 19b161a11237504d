from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from numgame.dzialania._core.expression import Expression
from numgame.dzialania.rules import Rules

_S = TypeVar("_S")

NAMES: tuple[str, ...]
PASSED_AT_ONCE: int

class Effort:
    def __init__(self, weights: Mapping[str, float]) -> None: ...
    def cost(self, expression: Expression, target: float) -> float: ...

class Orders:
    def __init__(
        self, rules: Rules, effort: Effort, target: int = 0, optional: bool = False
    ) -> None: ...
    def answer(self, expression: Expression) -> tuple[float, Expression] | None: ...

def as_solution(kind: type[_S], target: int, answer: tuple[float, Expression]) -> _S: ...
def deal_text(cards: Sequence[int], target: int, keeps_order: bool = False) -> bytes: ...
def is_test(text: bytes) -> bool: ...

class Draws(Iterator[tuple[tuple[int, ...], int] | None]):
    def __init__(
        self,
        draw: Callable[[], Sequence[int]],
        choose: Callable[[], int],
        seen: set[bytes],
        split: str | None,
        keeps_order: bool,
        may_end: bool,
    ) -> None: ...
    def __next__(self) -> tuple[tuple[int, ...], int] | None: ...
