"""Whether a half-finished deal can still be completed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import factorial
from numbers import Rational
from typing import SupportsIndex

from dice.support.checks import is_integer, items, shown, whole
from dice.support.errors import InputTypeError, InputValueError
from numgame.dzialania.limits import LARGEST_CARD, LARGEST_FACTORIAL, LARGEST_WHOLE_VALUE
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    check_card_count,
    checked_rules,
    checked_target,
    is_bounded,
    is_wider,
)
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.planner import general_search, give_back, take
from numgame.dzialania.solver.solve import exactness

Value = SupportsIndex | Fraction | float | str
State = list[int | tuple[int, int]]
"""Cards, and the numerators and denominators of results."""

_LARGEST = factorial(LARGEST_FACTORIAL) ** 2


def can_reach(
    values: Iterable[Value], target: SupportsIndex, rules: Rules | str = DZIALANIA
) -> bool:
    """Whether steps on these values can make the target: with all, unless cards are optional.

    A value may be negative, a `Fraction` or text such as "8/3". Changing a sign is not a step. A
    value that the rules forbid is a dead end. A whole number that could be a card counts as one,
    and may be joined; to say that it is a result, give it as a `Fraction`.

    >>> can_reach([8, 3, "8/3"], 24), can_reach([-4, 6], 24)
    (True, False)
    """
    rules, target = checked_rules(rules), checked_target(target)
    state = checked_state(values, rules)
    return state is not None and _reaches(state, target, keeping_signs(rules))


def is_solvable(values: Iterable[int | Fraction], target: int, rules: Rules) -> bool | None:
    """For cards and legal results: whether any ending that the referee accepts is exact.

    So here a sign may be changed, if the rules say so. None if the values are too many to settle.
    """
    if rules.negatives and rules.leading_minus:
        values = map(abs, values)  # type: ignore[arg-type]
    state: State = [
        value if type(value) is int and 0 <= value <= LARGEST_CARD else value.as_integer_ratio()
        for value in values
    ]
    try:
        return _reaches(state, target, rules)
    except Unsettled:
        return None


def _reaches(state: State, target: int, rules: Rules) -> bool:
    if (cards := cards_of(state)) is not None:
        return exactness(cards, target, rules)[0]
    search = take(general_search())
    found = search.reach_states([state], [target], rules)[0]
    give_back(search)
    return found


def checked_state(values: object, rules: Rules) -> State | None:
    """None for a dead end."""
    spells = rules.join or rules.decimal_point
    state = [
        value if type(value) is int and 0 <= value <= LARGEST_CARD else _read(value, spells)
        for value in items("values", values, 0, 1000)
    ]
    check_card_count(len(state))
    if rules.negatives and not is_bounded(rules):
        return state
    return state if all(isinstance(v, int) or _is_legal(*v, rules) for v in state) else None


def cards_of(state: State) -> list[int] | None:
    """The state, if it has cards alone."""
    cards = [value for value in state if isinstance(value, int)]
    return cards if len(cards) == len(state) else None


def keeping_signs(rules: Rules) -> Rules:
    """Only under the wider rules does a leading minus reach anything new."""
    return _without_leading_minus(rules) if is_wider(rules) else rules


@lru_cache(maxsize=8)
def _without_leading_minus(rules: Rules) -> Rules:
    return replace(rules, leading_minus=False)


def _is_legal(top: int, bottom: int, rules: Rules) -> bool:
    if (top < 0 and not rules.negatives) or (bottom > 1 and not rules.fractions):
        return False
    return not is_bounded(rules) or max(abs(top), bottom) <= (
        rules.max_value or LARGEST_WHOLE_VALUE
    )


def _read(given: object, spells: bool) -> int | tuple[int, int]:
    if type(given) is int:
        top, bottom = given, 1
    elif type(given) is Fraction:
        top, bottom = given.as_integer_ratio()
    elif is_integer(given):
        top, bottom = whole("a value", given, -_LARGEST, _LARGEST), 1
    elif isinstance(given, Rational):
        top, bottom = int(given.numerator), int(given.denominator)
    else:
        top, bottom = _typed(given).as_integer_ratio()
    top = whole("a value" if bottom == 1 else "a numerator", top, -_LARGEST, _LARGEST)
    bottom = whole("a denominator", bottom, 1, _LARGEST)
    if bottom == 1 and 0 <= top <= LARGEST_CARD and not (spells and isinstance(given, Fraction)):
        return top
    return top, bottom


def _typed(given: object) -> Fraction:
    if not isinstance(given, float | str):
        raise InputTypeError(f"a value must be a number, not {shown(given)}")
    text = str(given).replace("−", "-").replace(" ", "")
    # Longer decimals are roundings, from which nothing exact follows.
    if not re.fullmatch(r"[-+]?[0-9]{1,300}(?:\.[0-9]{1,9}|/0{0,9}[1-9][0-9]{0,300})?", text):
        raise InputValueError(f'{shown(given)} is not an exact number: write it as in "8/3"')
    return Fraction(text)
