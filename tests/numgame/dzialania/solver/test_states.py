from dataclasses import replace
from fractions import Fraction

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from numgame import COUNTDOWN, COUNTDOWN_TASKS, can_reach
from reference.search import Reference, legal

values = st.builds(Fraction, st.integers(-9, 12), st.sampled_from([1, 1, 1, 2, 3]))


@given(st.lists(values, min_size=1, max_size=4), st.integers(0, 24), strategies.search_rules)
def test_against_the_reference(state, target, rules):
    rules = replace(rules, max_value=None, max_factorial=rules.max_factorial and 4)
    expected = all(legal(v, rules) for v in state) and Reference(state, rules).reaches(target)
    assert can_reach(state, target, rules) == expected


def test_five_values():
    state = [Fraction(7, 2), -3, 0, 11, 5]
    expected = list(map(Reference(state, COUNTDOWN_TASKS).reaches, range(0, 400, 7)))
    assert [can_reach(state, goal, COUNTDOWN_TASKS) for goal in range(0, 400, 7)] == expected
    assert set(expected) == {True, False}


def test_values_as_people_write_them():
    assert can_reach(["1/4", 6.0], 24) and can_reach([0.25, "6"], 24)
    assert can_reach(["−4", -6], 24) and can_reach([24_000_000, 10**6], 24, COUNTDOWN)


@pytest.mark.parametrize("state", [[], [8 / 3], ["1/0"], [float("nan")], [None], [True], 7 * [-1]])
def test_bad_states(state):
    with pytest.raises((TypeError, ValueError)):
        can_reach(state, 24, COUNTDOWN)
