from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
import strategies
from hypothesis import example, given, settings
from hypothesis import strategies as st

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules, census, reachable
from reference.search import Reference

TARGETS = (*range(40), 120, 541, 719, 720, 997, 5040)


def test_the_24_game():
    result = census(TWENTY_FOUR)
    assert (len(result.hands), result.solvable.sum()) == (1820, 1362)
    assert not reachable([3, 3, 8, 8], 24, replace(TWENTY_FOUR, fractions=False))


def test_each_order_is_a_hand_where_order_counts():
    rules = Rules(
        deck=(1, 2, 2, 5), hand_size=3, targets=tuple(range(12)), max_factorial=None, in_order=True
    )
    draws = list(permutations(rules.deck, 3))
    result = census(rules)
    hands = list(map(tuple, result.hands.tolist()))
    assert list(zip(hands, result.weights.tolist(), strict=True)) == sorted(Counter(draws).items())
    rows = {hand: reachable(hand, rules.targets, rules).tolist() for hand in hands}
    assert rows[1, 2, 5] != rows[2, 1, 5]
    assert result.solvable.tolist() == list(rows.values())
    assert result.chance == pytest.approx(np.mean([rows[draw] for draw in draws]))
    with pytest.raises(ValueError, match="has 1,028,160 hands"):
        census(replace(rules, deck=tuple(range(18)), hand_size=5))


def test_countdown():
    result = census(COUNTDOWN)
    assert (len(result.hands), result.solvable.sum()) == (13_243, 10_871_986)
    assert result.solvable.all(axis=1).sum() == 1226


@pytest.mark.parametrize(
    ("max_factorial", "solvable", "perfect", "chance"),
    [
        pytest.param(None, 11_791_235, 12_915, 0.973112, marks=pytest.mark.slow),
        pytest.param(12, 12_371_446, 30_900, 0.990932, marks=pytest.mark.slow),
        (100, 12_383_770, 31_162, 0.991125),
    ],
)
def test_dzialania(max_factorial, solvable, perfect, chance):
    result = census(replace(DZIALANIA, max_factorial=max_factorial))
    reached = result.solvable.sum(axis=1)
    assert result.solvable.shape == (60_378, 216)
    assert result.weights.sum() == 74_974_368
    assert (reached.sum(), (reached == 216).sum()) == (solvable, perfect)
    assert round(result.chance, 6) == chance
    if max_factorial == 100:
        assert result.hands[reached.argmin()].tolist() == [1, 50, 50, 50, 50, 100]
        assert reached.min() == 22


def with_deck(rules, deck, size, targets=TARGETS):
    return replace(rules, deck=tuple(deck), hand_size=size, targets=targets)


@given(
    strategies.search_rules, st.lists(strategies.cards, min_size=4, max_size=5), st.integers(1, 4)
)
@settings(max_examples=settings.default.max_examples // 2)
def test_small_hands_against_the_reference(rules, deck, size):
    rules = with_deck(replace(rules, max_factorial=rules.max_factorial and 7), deck, size)
    result = census(rules)
    draws = Counter(combinations(sorted(deck), size))
    assert dict(zip(map(tuple, result.hands.tolist()), result.weights, strict=True)) == draws
    for hand, row in zip(result.hands.tolist(), result.solvable, strict=True):
        assert row.tolist() == list(map(Reference(hand, rules).reaches, TARGETS))


@given(
    strategies.search_rules,
    st.lists(strategies.cards, min_size=6, max_size=7),
    st.integers(5, 6),
    st.sampled_from([TARGETS, TARGETS[30:], (720,)]),
)
@example(Rules(multiply=False), [0, 0, 3, 50, 50, 999_999], 6, TARGETS)
@example(Rules(fractions=False), [0, 999_999, 999_998, 999_997, 19, 18], 6, TARGETS)
def test_large_hands_against_the_search(rules, deck, size, targets):
    result = census(with_deck(rules, deck, size, targets), threads=2)
    for hand, row in zip(result.hands, result.solvable, strict=True):
        assert np.array_equal(row, reachable(hand, targets, rules))


@pytest.mark.parametrize("size", [7, 8])
def test_seven_and_eight_cards(size):
    rules = with_deck(
        replace(COUNTDOWN, all_cards="required"),
        [1, 1, 1, 2, 2, 3, 3, 7, 50],
        size,
        tuple(range(3000)),
    )
    result = census(rules)
    for hand, row in zip(result.hands, result.solvable, strict=True):
        assert np.array_equal(row, reachable(hand, rules.targets, rules))


@pytest.mark.parametrize("change", [{"deck": tuple(range(100))}, {"targets": (10**9,)}])
def test_too_large_a_census_is_refused(change):
    with pytest.raises(ValueError, match="limit of a census"):
        census(replace(DZIALANIA, **change))


def test_vector_paths_agree(vector_paths):
    rules = with_deck(DZIALANIA, [1, 3, 50, 50, 50, 60, 70, 90, 100], 6, tuple(range(1500)))
    first, *others = (census(rules) for _ in vector_paths)
    assert all(other == first for other in others)
    for hand, row in zip(first.hands[::9], first.solvable[::9], strict=True):
        assert np.array_equal(row, reachable(hand, rules.targets))
