"""Answers in a fixed order, written from left to right as a person would.

The search splits a hand at any place, and so finds 2 + (3 + 4) and 5 − (−3 + 4). They are written
as 2 + 3 + 4 and 5 + 3 − 4. A sum then has a change of sign only before its first term, so that two
groupings of it can be seen to be one answer.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from numgame.dzialania._core.expression import Calculator, Expression, ForbiddenStep

_SUM, _PRODUCT = ("+", "-"), ("*", "/")
_OPPOSITE = {"+": "-", "-": "+"}


def step_writer(calculator: Calculator, in_order: bool) -> Callable[..., Expression]:
    """As `calculator.step`, for operands that it wrote itself."""
    return partial(_step, calculator) if in_order else calculator.step


def _step(
    calculator: Calculator, sign: str, left: Expression, right: Expression | None = None
) -> Expression:
    with suppress(ForbiddenStep):  # without the bracket, a value may pass `max_value`
        if sign == "neg" and left.operator == "neg":
            return left.operands[0]
        if sign == "neg" and left.operator in _SUM:
            first, last = left.operands
            return _step(calculator, _OPPOSITE[left.operator], _step(calculator, sign, first), last)
        if right is not None and sign in _SUM and right.operator == "neg":
            return _step(calculator, _OPPOSITE[sign], left, *right.operands)
        if right is not None and right.operator and _opens(sign, right):
            first, last = right.operands
            second = _OPPOSITE[right.operator] if sign == "-" else right.operator
            return _step(calculator, second, _step(calculator, sign, left, first), last)
    return calculator.step(sign, left, right)


def _opens(sign: str, bracket: Expression) -> bool:
    """9 − (5 − 4) and 8 ÷ (4 ÷ 2) stay, since they may be what avoids a negative or a fraction."""
    if sign != "-":
        return (sign == "+" and bracket.operator in _SUM) or (
            sign == "*" and bracket.operator in _PRODUCT
        )
    while bracket.operator in _SUM:
        bracket = bracket.operands[0]
    return bracket.operator == "neg"
