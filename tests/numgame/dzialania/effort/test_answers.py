"""The list of answers, their orders and their costs, against the plain reference."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

import pytest
import strategies
from hypothesis import example, given
from hypothesis import strategies as st

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules, grade, solutions, solve
from numgame.dzialania._core.answers import NAMES, Effort
from numgame.dzialania.effort.model import FITTED, JUDGED
from reference import effort
from reference.search import Reference, evaluate

WEIGHTS = FITTED | JUDGED
COUNTERS = [Effort({name: name == counted for name in NAMES}) for counted in NAMES]


def rank(tree, target):
    return effort.fractions(tree), effort.odd_sums(tree), effort.cost(tree, target, WEIGHTS)


def assert_listed(cards, target, rules):
    orders = defaultdict(list)
    for hand in Reference(cards, rules).exact_hands():
        for tree in effort.trees(hand, rules):
            if tree[0] == target:
                orders[effort.shape(tree)].append(tree)
    effort.trees.cache_clear()
    found = list(solutions(cards, target, rules))
    assert bool(found) == bool(orders)
    assert all(evaluate(answer.expression, rules, []) == target for answer in found)
    listed = {effort.shape(tree): tree for tree in (effort.tree_of(a.expression) for a in found)}
    assert len(listed) == len(found)
    assert listed.keys() <= orders.keys()
    for shape, trees in orders.items():
        if rules.all_cards == "optional" and any(map(effort.is_padded, trees)):
            # Without ×, 3 ÷ (3 ÷ 2) is not recognised as 2 ÷ (3 ÷ 3), which has an idle step.
            assert shape not in listed or not (rules.multiply or effort.is_padded(listed[shape]))
        elif not any(map(effort.has_a_one, trees)):
            least = min(rank(tree, target) for tree in trees)
            assert rank(listed[shape], target) == pytest.approx(least)
    for answer in found:
        plain = effort.features(effort.tree_of(answer.expression), target)
        counted = [each.cost(answer.expression, target) for each in COUNTERS]
        assert counted == pytest.approx([plain[n] for n in NAMES])


@given(strategies.hands(4), st.integers(0, 24), strategies.search_rules)
@example([0, 3, 5], 0, DZIALANIA)
@example([0, 0, 0], 1, Rules(max_factorial=5))
@example([0, 0, 0], 0, Rules(fractions=False, negatives=False, max_factorial=None))
@example([0, 2, 2, 2], 2, Rules(fractions=False, negatives=False, max_factorial=None))
@example([2, 2, 2, 2], 0, Rules(max_factorial=None))
@example([1, 2, 3, 4], 24, Rules(max_factorial=4))
@example([3, 3, 8, 8], 24, TWENTY_FOUR)
def test_each_answer_is_there_once_in_its_easiest_order(cards, target, rules):
    if (rules.max_factorial or 0) > 3:
        rules = replace(rules, max_factorial=3 if len(cards) == 4 else 5)
    assert_listed(cards, target, rules)


@pytest.mark.parametrize(("cards", "target"), [([1, 2, 2, 5, 6], 12), ([3, 7, 8, 25, 60], 245)])
def test_five_cards(cards, target):
    assert_listed(cards, target, COUNTDOWN)


@pytest.mark.parametrize(
    ("cards", "target", "rules", "count"),
    [
        ([1, 2, 3, 4], 24, TWENTY_FOUR, 3),
        ([1, 1, 4, 6], 24, TWENTY_FOUR, 4),
        ([1, 5, 9], 14, TWENTY_FOUR, 1),
        ([7, 9, 6, 50, 1, 6], 479, COUNTDOWN, 2),
        ([25, 50, 75, 100, 3, 6], 952, COUNTDOWN, 2),
    ],
)
def test_padding_is_not_counted(cards, target, rules, count):
    assert (
        len(list(solutions(cards, target, rules))) == grade(cards, target, rules).answers == count
    )


def test_fewest_cards():
    answers = solve([3, 1, 3], 6, COUNTDOWN), grade([3, 1, 3], 6, COUNTDOWN).solution
    assert list(map(str, answers)) == 2 * ["3 + 3 = 6"]


def test_easiest_first():
    deal = [25, 8, 7, 4, 2, 100], 300, COUNTDOWN
    found = list(solutions(*deal, order="easiest"))
    costs = [effort.cost(effort.tree_of(answer.expression), 300, WEIGHTS) for answer in found]
    assert costs == pytest.approx(sorted(costs))
    assert found[0] == grade(*deal).solution
    assert found != list(solutions(*deal))
    assert set(found) == set(solutions(*deal))
    with pytest.raises(ValueError, match="order must be one of"):
        solutions(*deal, order="hardest")


@pytest.mark.parametrize("order", ["found", "easiest"])
def test_solutions_are_lazy(order):
    # Zero times any of hundreds of millions of expressions.
    first = list(islice(solutions([0, 3, 4, 5, 6, 7], 0, order=order), 50))
    assert len({str(answer) for answer in first}) == 50
