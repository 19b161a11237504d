import random
from dataclasses import replace
from fractions import Fraction
from math import factorial

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from numgame import COUNTDOWN, COUNTDOWN_TASKS, YEAR_GAME, can_reach, can_reach_many
from reference.any_puzzle import AnyPuzzle
from reference.search import Reference, legal

values = st.builds(Fraction, st.integers(-9, 12), st.sampled_from([1, 1, 1, 2, 3]))


@given(st.lists(values, min_size=1, max_size=4), st.integers(0, 24), strategies.search_rules)
def test_against_the_reference(state, target, rules):
    rules = replace(rules, max_value=None, max_factorial=rules.max_factorial and 4)
    expected = all(legal(v, rules) for v in state) and Reference(state, rules).reaches(target)
    assert can_reach(state, target, rules) == expected


@given(st.lists(values | st.integers(0, 9), min_size=1, max_size=2), strategies.any_rules)
def test_wider_rules_against_the_reference(state, rules):
    if not (rules.join or rules.decimal_point):
        state = [int(v) if v >= 0 and v.denominator == 1 else v for v in state]
    reference = AnyPuzzle(state, replace(rules, leading_minus=False))
    is_legal = all(type(value) is int or reference.legal(value) for value in state)
    expected = [is_legal and target in reference.exact() for target in range(30)]
    assert can_reach_many([state] * 30, range(30), rules, 1).tolist() == expected


def test_only_cards_are_joined():
    assert can_reach([2, 6], 26, YEAR_GAME) and not can_reach([2, Fraction(6)], 26, YEAR_GAME)


def test_values_past_any_word():
    assert can_reach([-100, -1, 99], 100) and can_reach([Fraction(1, factorial(99)), 100], 100)
    assert not can_reach([Fraction(1, factorial(99)), 100], 100, COUNTDOWN_TASKS)


def test_many_states_give_what_each_gives():
    draw = random.Random(1)
    pool = [-7, -2, "8/3", Fraction(1, 2), *range(10)]
    states = [draw.choices(pool, k=draw.randint(1, 6)) for _ in range(150)]
    targets = [draw.randrange(60) for _ in states]
    for rules in ("dzialania", "countdown", "countdown_tasks"):
        expected = [can_reach(*deal, rules) for deal in zip(states, targets, strict=True)]
        assert 0 < sum(expected) < len(states)
        for threads in (1, 3):
            assert can_reach_many(states, targets, rules, threads).tolist() == expected
    assert can_reach_many([], 24).shape == (0,)
    with pytest.raises(ValueError, match=r"states\[1\]: '1/0' is not an exact number"):
        can_reach_many([[1], ["1/0"]], 24)


def test_many_values():
    assert can_reach([-3, "1/2", *range(2, 9)], 1000, COUNTDOWN_TASKS)
    assert not can_reach(12 * [-1], 1000, COUNTDOWN_TASKS)
    with pytest.raises(ValueError, match="too many to prove"):
        can_reach(range(-20, 0), 1000, COUNTDOWN_TASKS)


def test_five_values():
    state = [Fraction(7, 2), -3, 0, 11, 5]
    expected = list(map(Reference(state, COUNTDOWN_TASKS).reaches, range(0, 400, 7)))
    assert [can_reach(state, goal, COUNTDOWN_TASKS) for goal in range(0, 400, 7)] == expected
    assert set(expected) == {True, False}


def test_values_as_people_write_them():
    assert can_reach(["1/4", 6.0], 24) and can_reach([0.25, "6"], 24)
    assert can_reach(["−4", -6], 24) and can_reach([24_000_000, 10**6], 24, COUNTDOWN)


@pytest.mark.parametrize("state", [[], [8 / 3], ["1/0"], [float("nan")], [None], [True], 65 * [-1]])
def test_bad_states(state):
    with pytest.raises((TypeError, ValueError)):
        can_reach(state, 24, COUNTDOWN)
