"""How answers are written and told apart when the cards keep their order."""

from dataclasses import replace
from itertools import product

import pytest

from numgame import MAKE_TEN, check, grade, solutions, solve

IN_ORDER = replace(MAKE_TEN, in_order=True)
SUMS = replace(IN_ORDER, multiply=False, divide=False)


def needless_brackets(part):
    found = [each for operand in part.operands for each in needless_brackets(operand)]
    needless = {"+": ("+", "-", "neg"), "-": ("neg",), "*": ("*", "/"), "neg": ("+", "-", "neg")}
    if part.operands and part.operands[-1].operator in needless.get(part.operator, ()):
        found.append(part.format())
    return found


@pytest.mark.parametrize("target", [1, 5, 9, 17])
def test_each_choice_of_signs_is_one_answer(target):
    cards = [1, 2, 3, 4, 5, 6]
    totals = [sum(signed) for signed in product(*((card, -card) for card in cards))]
    assert len(list(solutions(cards, target, SUMS))) == totals.count(target) > 0


def test_the_nine_digits_make_100_in_twelve_ways():
    found = [str(each) for each in solutions(range(1, 10), 100, replace(SUMS, join=True))]
    assert len(found) == 12 and "−1 + 2 − 3 + 4 + 5 + 6 + 78 + 9 = 100" in found


@pytest.mark.parametrize(
    ("target", "written"), [(9, "2 + 3 + 4 = 9"), (3, "2 − 3 + 4 = 3"), (5, "−2 + 3 + 4 = 5")]
)
def test_a_sum_is_written_from_left_to_right(target, written):
    assert str(solve([2, 3, 4], target, SUMS)) == written
    assert str(grade([2, 3, 4], target, SUMS).solution) == written


@pytest.mark.parametrize("cards", [[3, 1, 4, 1, 5], [2, 7, 1, 8, 2, 8] * 5])
def test_no_answer_has_a_needless_bracket(cards):
    for target in (7, 24, 60):
        for answer in [solve(cards, target, IN_ORDER), *solutions(cards, target, IN_ORDER)]:
            assert not needless_brackets(answer.expression)
            assert check(str(answer), cards, target, IN_ORDER).exact


@pytest.mark.parametrize(
    ("cards", "target", "changes", "written"),
    [
        ([8, 7, 6], 9, {"max_value": 10}, "8 + (7 − 6) = 9"),
        ([3, 5, 4], 2, {"negatives": False}, "3 − (5 − 4) = 2"),
    ],
)
def test_a_bracket_that_the_rules_need_stays(cards, target, changes, written):
    assert str(solve(cards, target, replace(SUMS, fractions=False, **changes))) == written
