from fractions import Fraction

from numgame.dzialania.rules import Rules

LARGEST_WHOLE_VALUE: int

class ForbiddenStep(Exception): ...

class Calculator:
    def __init__(self, rules: Rules) -> None: ...
    def apply(
        self, operator: str, a: int | Fraction, b: int | Fraction | None = None
    ) -> int | Fraction: ...
