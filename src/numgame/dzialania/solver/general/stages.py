"""The arithmetics under which a deal is tried, from the plainest to all that its rules allow."""

from dataclasses import replace
from typing import NamedTuple

from numgame.dzialania.limits import LARGEST_WHOLE_VALUE
from numgame.dzialania.rules import Rules, is_bounded, is_wider, whole_steps

_SMALL_FACTORIAL = 6


class Stage(NamedTuple):
    """The arguments of a `GeneralHand`."""

    rules: Rules
    bound: int
    """On exact fractions. With 0, values are residues and may be of any size."""
    negatives: bool
    """Whether negative values can make anything that their sizes cannot."""
    changes_signs: bool

    def exact(self) -> "Stage":
        """The same steps on exact fractions. It is slower, and misses values past its bound."""
        return self._replace(bound=self.bound or LARGEST_WHOLE_VALUE)


def stages(rules: Rules) -> list[Stage]:
    """For dealt cards. Each stage allows more than the one before."""
    plain = whole_steps(rules)
    largest = rules.max_factorial
    narrowed = [
        plain,
        replace(plain, fractions=rules.fractions),
        replace(rules, max_factorial=None, square_roots=False, double_factorial=False),
        replace(rules, max_factorial=largest and min(largest, _SMALL_FACTORIAL)),
        rules,
    ]
    changes_signs = rules.negatives and rules.leading_minus
    found = []
    for each in dict.fromkeys(replace(each, max_value=None) for each in narrowed):
        # Only a power or a fixed order can tell a negative value from its size.
        negatives = rules.negatives and not changes_signs and (each.powers or each.in_order)
        found.append(Stage(each, _bound(each, rules), negatives, changes_signs))
    return found


def state_stages(rules: Rules) -> list[Stage]:
    """For values that may be negative, unless the wider rules let signs be changed.

    A match without factorials is usually its own proof, so those are left out at first.
    """
    narrowed = dict.fromkeys([replace(rules, max_factorial=None), rules])
    changes_signs = rules.negatives and rules.leading_minus and is_wider(rules)
    negatives = rules.negatives and not changes_signs
    return [Stage(each, _bound(each, rules), negatives, changes_signs) for each in narrowed]


def _bound(narrowed: Rules, rules: Rules) -> int:
    if is_bounded(rules):
        return rules.max_value or LARGEST_WHOLE_VALUE
    return 0 if narrowed.fractions else LARGEST_WHOLE_VALUE
