"""Solve one deal: its best answer, as fast as it can be found."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypedDict, cast

from dice.support.deferred import DeferredDataclass
from numgame.dzialania._core.expression import Expression as Expression
from numgame.dzialania._core.search import clean_cards
from numgame.dzialania.limits import LARGEST_CARD, LARGEST_TARGET, MOST_CARDS
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_rules, checked_target
from numgame.dzialania.solver.planner import give_back, search_kind, take


class SolutionData(TypedDict):
    expression: str
    ascii: str
    value: int
    distance: int
    cards_used: list[int]
    steps: list[str]
    is_best: bool


class Solution(DeferredDataclass):
    """An answer, evaluated in exact arithmetic."""

    __slots__ = ("expression", "target")
    expression: Expression
    target: int

    def __init__(self, expression: Expression, target: int) -> None:
        object.__setattr__(self, "expression", expression)
        object.__setattr__(self, "target", target)

    def __getstate__(self) -> list[Any]:
        return [self.expression, self.target]

    def __setstate__(self, state: list[Any]) -> None:
        Solution.__init__(self, *state)

    @property
    def value(self) -> int:
        """What the answer comes to."""
        return cast(int, self.expression.value)

    @property
    def distance(self) -> int:
        """How far the value is from the target; 0 is exact."""
        return abs(self.value - self.target)

    @property
    def cards_used(self) -> tuple[int, ...]:
        """The cards in the answer, sorted."""
        return self.expression.cards

    @property
    def steps(self) -> tuple[str, ...]:
        """Each step as a line of text, such as "55 × 6 = 330"."""
        return self.expression.steps()

    @property
    def is_best(self) -> bool:
        """False if the search ran out of work, so that a better answer may exist."""
        return True

    def format(self, *, ascii: bool = False, steps: bool = False) -> str:
        """The answer and its value on one line, or as numbered steps.

        >>> print(solve([2, 3, 4], 14).format(ascii=True, steps=True))
        1. 4 * 3 = 12
        2. 12 + 2 = 14
        """
        if steps and (lines := self.expression.steps(ascii=ascii)):
            return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
        return f"{self.expression.format(ascii=ascii)} = {self.expression.value}"

    def to_json(self) -> SolutionData:
        """The answer in plain JSON values."""
        return {
            "expression": self.expression.format(),
            "ascii": self.expression.format(ascii=True),
            "value": self.value,
            "distance": self.distance,
            "cards_used": list(self.cards_used),
            "steps": list(self.steps),
            "is_best": self.is_best,
        }

    def __str__(self) -> str:
        return f"{self.expression!s} = {self.expression.value}"

    def __repr__(self) -> str:
        return f"<Solution {self}, {f'{self.distance} away' if self.distance else 'exact'}>"


class BestFound(Solution):
    """The best answer that turned up before the work ran out."""

    __slots__ = ()

    @property
    def is_best(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, the best found>"


def solve(
    cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules | str = DZIALANIA
) -> Solution | None:
    """The best answer, or None if the rules leave no whole value.

    It takes up to 64 cards. With very many, see the answer's `is_best`.

    >>> solve([3, 3, 8, 8], 24, Rules(max_factorial=None))
    <Solution 8 ÷ (3 − 8 ÷ 3) = 24, exact>
    """
    rules = rules if type(rules) is Rules else checked_rules(rules)
    hand = clean_cards(cards, MOST_CARDS, LARGEST_CARD) or checked_cards(cards, rules)
    if type(target) is not int or not 0 <= target <= LARGEST_TARGET:
        target = checked_target(target)
    search = take(search_kind(rules, len(hand)))
    expression = search.solve(hand, target, rules)
    kind = Solution if search.is_best else BestFound
    give_back(search)
    return None if expression is None else kind(expression, target)


def exactness(cards: Sequence[int], target: int, rules: Rules) -> tuple[bool, bool]:
    """For checked arguments: is there an exact answer, and one in whole steps without factorial?"""
    search = take(search_kind(rules, len(cards)))
    found = search.exactness(cards, target, rules)
    give_back(search)
    return found
