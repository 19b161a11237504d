from fractions import Fraction

from numgame.dzialania._core.exact import Calculator

def plain_answer(
    text: str, cards: list[int], calculator: Calculator
) -> tuple[int | Fraction, tuple[int, ...], int, int | None, int] | None: ...
