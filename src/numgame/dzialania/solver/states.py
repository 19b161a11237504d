"""Whether a half-finished deal can still be completed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import factorial
from numbers import Rational
from typing import SupportsIndex

from dice.support.checks import instance, is_integer, items, shown, whole
from dice.support.errors import InputTypeError, InputValueError
from numgame.dzialania._core.expression import Calculator, ForbiddenStep
from numgame.dzialania.rules import (
    DZIALANIA,
    LARGEST_CARD,
    LARGEST_FACTORIAL,
    MOST_CARDS,
    Rules,
    check_card_count,
    checked_target,
)
from numgame.dzialania.solver.solve import exactness

Value = int | Fraction
State = tuple[Value, ...]

_LARGEST = factorial(LARGEST_FACTORIAL) ** 2
_FACTORIAL_OF: dict[Value, int] = {factorial(k): k for k in range(LARGEST_FACTORIAL + 1) if k != 1}
del _FACTORIAL_OF[2]
_LISTED = 3  # so many values list all that they make; more work back from what is wanted


def can_reach(
    values: Iterable[SupportsIndex | Fraction | float | str],
    target: SupportsIndex,
    rules: Rules = DZIALANIA,
) -> bool:
    """Whether steps on these values can make the target: with all, unless cards are optional.

    A value may be negative, a `Fraction` or text such as "8/3". Changing a sign is not a step. A
    value that the rules forbid is a dead end.

    >>> can_reach([8, 3, "8/3"], 24), can_reach([-4, 6], 24)
    (True, False)
    """
    calculator, target = Calculator(instance("rules", rules, Rules)), checked_target(target)
    state = tuple(sorted(map(_value, items("values", values, 0, 1000))))
    check_card_count(len(state), rules)
    cards = [value for value in state if isinstance(value, int) and 0 <= value <= LARGEST_CARD]
    if len(cards) == len(state):
        return exactness(cards, target, rules)[0]
    if len(state) > MOST_CARDS:
        raise InputValueError(f"the limit is {MOST_CARDS} values, unless all could be cards")
    search = _Search(calculator)
    if any(value not in cards and search.step("+", value, 0) is None for value in state):
        return False
    sizes = range(1 if rules.all_cards == "optional" else len(state), len(state) + 1)
    return any(search.makes(part, target) for size in sizes for part in combinations(state, size))


def _value(given: object) -> Value:
    if is_integer(given):
        return whole("a value", given, -_LARGEST, _LARGEST)
    if not isinstance(given, Rational | float | str):
        raise InputTypeError(f"a value must be a number, not {shown(given)}")
    if not isinstance(given, Rational):
        text = str(given).replace("−", "-").replace(" ", "")
        # Longer decimals are roundings, from which nothing exact follows.
        if not re.fullmatch(r"[-+]?[0-9]{1,300}(?:\.[0-9]{1,9}|/0{0,9}[1-9][0-9]{0,300})?", text):
            raise InputValueError(f'{shown(given)} is not an exact number: write it as in "8/3"')
        given = Fraction(text)
    top = whole("a numerator", given.numerator, -_LARGEST, _LARGEST)
    bottom = whole("a denominator", given.denominator, 1, _LARGEST)
    return top if bottom == 1 else Fraction(top, bottom)


class _Search:
    """The native search takes cards alone, which have no sign."""

    def __init__(self, calculator: Calculator) -> None:
        self._calculator = calculator
        self.makes, self._values = cache(self._makes), cache(self._list)

    def step(self, operator: str, a: Value, b: Value | None = None) -> Value | None:
        with suppress(ForbiddenStep):
            return self._calculator.apply(operator, a, b)
        return None

    def _steps(self, a: Value, b: Value) -> set[Value | None]:
        one_way = {self.step(operator, a, b) for operator in "+-*/"}
        return one_way | {self.step("-", b, a), self.step("/", b, a)}

    def _list(self, state: State) -> set[Value]:
        made: set[Value | None] = set(state if len(state) == 1 else ())
        for small, large in _splits(state):
            for a in self._values(small):
                for b in self._values(large):
                    made |= self._steps(a, b)
        values: set[Value] = set()
        for value in made:
            while value is not None and value not in values:
                values.add(value)
                value = self.step("!", value)
        return values

    def _makes(self, state: State, wanted: Value) -> bool:
        if len(state) <= _LISTED:
            return wanted in self._values(state)
        k = _FACTORIAL_OF.get(wanted)
        if k is not None and self.step("!", k) is not None and self.makes(state, k):
            return True
        for small, large in _splits(state):
            for a in self._values(small):
                for b in self._values(large) if a == wanted == 0 else _partners(a, wanted):
                    if self.makes(large, b) and wanted in self._steps(a, b):
                        return True
        return False


def _splits(state: State) -> set[tuple[State, State]]:
    places = range(len(state))
    return {
        (tuple(state[i] for i in some), tuple(state[i] for i in places if i not in some))
        for size in range(1, len(state) // 2 + 1)
        for some in combinations(places, size)
    }


def _partners(a: Value, wanted: Value) -> Iterator[Value]:
    """Each value that might make `wanted` in one step with `a`."""
    partners = [wanted - a, wanted + a, a - wanted, wanted * a]
    partners += [Fraction(top, bottom) for top, bottom in ((wanted, a), (a, wanted)) if bottom]
    return (value.numerator if value.denominator == 1 else value for value in partners)
