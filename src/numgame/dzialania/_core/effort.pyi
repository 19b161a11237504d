from collections.abc import Mapping

from numgame.dzialania._core.expression import Expression

NAMES: tuple[str, ...]

class Effort:
    def __init__(self, weights: Mapping[str, float]) -> None: ...

def features_of(expression: Expression, target: float) -> list[float]: ...
