"""Reads a step that starts with an operation, as in "70 × 6 = 420, + 6", from the last result.

A minus may also be the sign of a number. Only one of its two readings can ever come to a stated
target, so copying the target gives no second guess.
"""

from numgame.dzialania.checker._parser import LAST_RESULT, Side, Statement, parse
from numgame.dzialania.checker._steps import (
    Value,
    claim_comes_first,
    literal,
    runs_on,
    stated_value,
)
from numgame.dzialania.checker._tokens import tokenize
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase
from numgame.dzialania.rules import Rules


def statements_in(spelling: str, cards: int, rules: Rules) -> list[Statement]:
    """Each is complete: it starts with the result that it goes on from."""
    statements: list[Statement] = []
    for statement in parse(tokenize(spelling, rules), len(spelling), cards, rules):
        if (start := statement[0][0]).kind == LAST_RESULT:
            before, anew = statements[-1], start.detail
            result = before[0 if claim_comes_first(before, rules) else -1]
            side = [token._replace(position=start.position) for token in result] + statement[0][1:]
            if anew and _starts_anew(anew, side, statement[1:], statements):
                side = anew
            elif len(before) == 1:  # with no stated result, the two are one step
                side = statements.pop()[0] + statement[0][1:]
            statement[0] = side
        statements.append(statement)
    return statements


def _starts_anew(anew: Side, going_on: Side, stated: list[Side], earlier: list[Statement]) -> bool:
    """Whether a step's first minus is the sign of a number. It raises if nothing tells."""
    value, is_one_number = _value(anew), literal(anew) is not None
    if value is None or _is_borne_out(value, stated):
        return True
    numbers = _numbers(anew)
    results = {abs(_value(side) or 0) for statement in earlier for side in statement}
    is_rooted = not numbers.isdisjoint(results) or (
        not is_one_number and numbers >= _numbers(earlier[0][0])  # it restates the working
    )
    if stated and (is_one_number or _is_borne_out(_value(going_on), stated)):
        is_rooted = False
    if is_rooted and not is_one_number:
        return True
    if is_rooted or (value >= 0 and not is_one_number):
        raise Fault(phrase("ambiguous.minus"), min(token.position for token in anew))
    return False


def _is_borne_out(value: Value | None, stated: list[Side]) -> bool:
    if value is None or not stated:
        return False
    return _value(stated[0]) == value or runs_on(stated[0], value)


def _numbers(side: Side) -> set[Value]:
    return {token.detail for token in side if token.kind == "n"}


def _value(side: Side) -> Value | None:
    """None if it has none. Its fault is reported when the steps are worked out."""
    try:
        return stated_value(side)
    except Fault:
        return None
