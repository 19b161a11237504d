"""The float kernels against plain integers, on each vector path, up to the edge of their bound."""

import random
from dataclasses import replace

import numpy as np
import pytest

from numgame import COUNTDOWN, reachable, reachable_many, solve
from numgame.dzialania._core.search import FloatCensus
from reference.search import plain_sizes

REQUIRED = replace(COUNTDOWN, all_cards="required")
HANDS = [
    ([3, 6, 25, 50, 75, 100], 999),
    ([95, 96, 97, 98, 99, 100], 1694),  # 1694 × 99 × 100 is just under 2**24
    ([1, 1, 1, 2, 2, 1], 100),
    ([0, 0, 7, 50, 99, 100], 999),
    ([0, 60, 70, 80, 90, 100], 300),
    ([9, 9, 50, 50, 71, 97], 1500),
    ([2, 3, 251, 253, 255, 257], 255),  # 257 × 255 × 253 is just under too
    ([4093, 4095, 4096, 2, 3], 4),
    ([7, 13, 900, 1021, 4000], 4),
    ([5, 17, 700, 1000], 4000),
    ([3, 64, 128], 9000),
    ([8, 3], 40),
]


def random_hand(seed):
    chance = random.Random(seed)
    top = chance.choice([4, 12, 40, 100])
    return [
        chance.randint(0 if seed % 4 == 0 else 1, top) for _ in range(chance.choice([5, 6, 6]))
    ], 1200


@pytest.mark.parametrize(
    ("cards", "high"),
    [
        *HANDS,
        *map(random_hand, range(12)),
        *(pytest.param(*random_hand(n), marks=pytest.mark.slow) for n in range(12, 300)),
    ],
    ids=str,
)
def test_against_plain_integers(cards, high, vector_paths):
    sizes, targets = plain_sizes(cards), range(high + 1)
    some = [*random.Random(1).sample(targets, min(high, 150)), *cards[:3], sum(cards[:2]), high]
    for _ in vector_paths:
        for rules, least in ((COUNTDOWN, 1), (REQUIRED, len(cards))):
            made = {value for value in sizes if max(sizes[value]) >= least}
            for low in (0, high // 9):
                assert reachable(cards, targets[low:], rules).tolist() == [
                    t in made for t in targets[low:]
                ]
            values = np.array(sorted(made))
            for target in some:
                found, nearest = solve(cards, target, rules), abs(values - target).min()
                ranked = [
                    (max(least, min(sizes[value])), value)
                    for value in {target - nearest, target + nearest} & made
                ]
                assert (len(found.cards_used), found.value) == min(ranked)


def test_the_bound():
    assert all(FloatCensus.accepts(COUNTDOWN, sorted(cards), high) for cards, high in HANDS if high > 4)
    assert not FloatCensus.accepts(COUNTDOWN, [95, 96, 97, 98, 99, 100], 1695)
    assert not FloatCensus.accepts(COUNTDOWN, [2, 3, 255, 256, 257, 258], 255)
    assert not FloatCensus.accepts(COUNTDOWN, [1] * 7, 100)


def test_past_the_bound_integers_take_over():
    """As a float, 4097 × 4099 is 16,793,604, and 257 × 259 × 263 is 17,506,068."""
    assert reachable([4097, 4099, 4098, 4098], range(5), REQUIRED)[1]
    for cards in ([257, 259, 263, 258, 260, 261], [4097, 4099, 4098, 4098, 2], [3, 5, 7, 999_999]):
        made = [value for value, sizes in plain_sizes(cards).items() if len(cards) in sizes]
        expected = np.isin(range(3000), made)
        assert np.array_equal(reachable(cards, range(3000), REQUIRED), expected)
        assert np.array_equal(reachable_many([cards], range(3000), REQUIRED)[0], expected)
