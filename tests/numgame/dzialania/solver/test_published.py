"""Results that others have published for more cards and wider rules."""

from dataclasses import replace

import numpy as np
import pytest

from numgame import MAKE_TEN, YEAR_GAME, Rules, census, reachable

PLAIN = Rules(all_cards="required", max_factorial=None)
WHOLE = replace(PLAIN, all_cards="optional", fractions=False, negatives=False)


def sizes(figures, quick):
    return [
        pytest.param(size, least, marks=[pytest.mark.slow] if size > quick else [])
        for size, least in enumerate(figures, 1)
    ]


def missing(cards, highest, rules):
    return (np.flatnonzero(~reachable(cards, range(1, highest + 1), rules)) + 1).tolist()


@pytest.mark.parametrize(
    ("size", "least"), sizes([2, 4, 10, 29, 76, 284, 1413, 7187, 38103, 231051], 7)
)
def test_oeis_a060315(size, least):
    assert missing(range(1, size + 1), least, WHOLE) == [least]


@pytest.mark.parametrize(("size", "least"), sizes([2, 4, 11, 34, 178, 926, 9434], 6))
def test_oeis_a071794(size, least):
    rules = replace(PLAIN, all_cards="optional", powers=True)
    assert missing(range(1, size + 1), least, rules) == [least]


@pytest.mark.parametrize(
    ("size", "least"), sizes([2, 2, 1, 10, 13, 22, 38, 91, 195, 443, 634, 1121], 12)
)
def test_oeis_a182002(size, least):
    assert missing([size] * size, least, PLAIN) == [least]


@pytest.mark.slow
def test_project_euler_259():
    rules = replace(PLAIN, join=True, in_order=True, leading_minus=False)
    starts = range(1, 123_456_790, 10**7)  # no value is higher than 123456789
    found = np.concatenate(
        [np.flatnonzero(reachable(range(1, 10), range(n, n + 10**7), rules)) + n for n in starts]
    )
    assert (len(found), found.sum()) == (72_585, 20_101_196_798)


def test_four_fours():
    rules = replace(YEAR_GAME, double_factorial=False)
    assert missing([4, 4, 4, 4], 100, rules) == [73, 77, 87]


def test_the_year_2027():
    assert missing([2, 0, 2, 7], 100, YEAR_GAME) == []
    assert len(missing([2, 0, 2, 7], 100, replace(YEAR_GAME, in_order=True))) == 9


def test_make_ten():
    assert (len(census(MAKE_TEN).hands), census(MAKE_TEN).solvable.sum()) == (715, 552)
