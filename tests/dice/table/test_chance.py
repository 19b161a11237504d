import pickle
from collections import Counter
from hashlib import blake2b
from itertools import count, islice

import pytest

from dice.table import Chance


def plain_draws(seed, stream, size):
    for block in count():
        digest = blake2b(f"{seed} {stream} {block}".encode()).digest()
        for start in range(0, 64, 4):
            word = int.from_bytes(digest[start : start + 4])
            if word < 2**32 // size * size:
                yield word % size


@pytest.mark.parametrize("size", [1, 6, 3_000_000_000, 2**32 - 1])
def test_against_the_reference(size):
    chance = Chance(2**64 - 1, "ł")
    assert [chance.below(size) for _ in range(100)] == list(
        islice(plain_draws(2**64 - 1, "ł", size), 100)
    )


def test_every_order_is_as_likely():
    chance = Chance(1)
    orders = Counter(tuple(chance.sample("abc", 3)) for _ in range(6000))
    assert len(orders) == 6
    assert all(880 < times < 1120 for times in orders.values())
    assert 2**60 < max(chance.below(2**64) for _ in range(20)) < 2**64


def test_a_copy_goes_on_alike():
    chance = Chance(1)
    chance.roll(5)
    assert pickle.loads(pickle.dumps(chance)).roll(40) == chance.roll(40)


def test_nothing_to_choose_from():
    for draw in (lambda c: c.below(0), lambda c: c.choice([]), lambda c: c.sample([1], 2)):
        with pytest.raises(ValueError, match=r"count|nothing"):
            draw(Chance(1))
