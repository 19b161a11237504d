from collections.abc import Mapping

from numgame.dzialania._core.expression import Expression
from numgame.dzialania.rules import Rules

NAMES: tuple[str, ...]

class Effort:
    def __init__(self, weights: Mapping[str, float]) -> None: ...
    def cost(self, expression: Expression, target: float) -> float: ...

class Orders:
    def __init__(
        self, rules: Rules, effort: Effort, target: int = 0, optional: bool = False
    ) -> None: ...
    def answer(self, expression: Expression) -> tuple[float, Expression] | None: ...
