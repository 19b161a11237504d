"""The float kernels against plain integers, on each vector path, up to the edge of their bound."""

import random
from dataclasses import replace

import numpy as np
import pytest

from numgame import COUNTDOWN, reachable, reachable_many, solve
from numgame.dzialania._core.search import FloatCensus
from reference.search import Reference, plain_sizes

REQUIRED = replace(COUNTDOWN, all_cards="required")
# Each is just inside the bound, by the product beside it; the second hand is just outside.
EDGES = [
    (([95, 96, 97, 98, 99, 100], 1694), ([95, 96, 97, 98, 99, 100], 1695)),  # 1694 × 99 × 100
    (([2, 3, 251, 253, 255, 257], 255), ([2, 3, 251, 253, 255, 257], 257)),  # 255 × 255 × 257
    (([2, 3, 2046, 2047, 2049], 4), ([2, 3, 2046, 2048, 2049], 4)),  # 4 × 2047 × 2049
    (([4093, 4094, 4095, 4096], 4), ([4093, 4094, 4096, 4097], 4)),  # 4095 × 4096
]
HANDS = [
    *(inside for inside, _ in EDGES),
    ([3, 6, 25, 50, 75, 100], 999),
    ([1, 1, 1, 2, 2, 1], 100),
    ([0, 0, 7, 50, 99, 100], 999),
    ([0, 60, 70, 80, 90, 100], 300),
    ([9, 9, 50, 50, 71, 97], 1500),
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
    assert all(FloatCensus.accepts(COUNTDOWN, sorted(cards), high) for cards, high in HANDS)
    assert not any(FloatCensus.accepts(COUNTDOWN, *outside) for _, outside in EDGES)
    assert not FloatCensus.accepts(COUNTDOWN, [1] * 7, 100)


def test_an_answer_that_floats_cannot_hold():
    """4097 × 4099 − 4093 × 4103 is the only way to 24, and neither product is a float."""
    cards = [4093, 4097, 4099, 4103]
    assert not Reference(cards, replace(REQUIRED, max_value=2**24)).reaches(24)
    assert reachable(cards, range(30), REQUIRED)[24]
    assert reachable_many([cards], range(30), REQUIRED)[0, 24]
    assert solve(cards, 24, REQUIRED).distance == 0


def test_past_the_bound_integers_take_over():
    for cards in ([257, 259, 263, 258, 260, 261], [4097, 4099, 4098, 4098, 2], [3, 5, 7, 999_999]):
        made = [value for value, sizes in plain_sizes(cards).items() if len(cards) in sizes]
        expected = np.isin(range(3000), made)
        assert np.array_equal(reachable(cards, range(3000), REQUIRED), expected)
        assert np.array_equal(reachable_many([cards], range(3000), REQUIRED)[0], expected)
