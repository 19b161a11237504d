import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules, census, reachable, reachable_many
from numgame.dzialania._core.search import FloatCensus, ModularCensus, Subhands, WholeCensus
from numgame.dzialania.solver.shards import shard_size
from reference.search import Reference

TARGETS = [720, 0, 7, 7, 1, 541, 24, 6, 119]


def dealt(rules, count, size=6):
    generator = np.random.default_rng(1)
    return np.array([generator.choice(rules.deck, size, replace=False) for _ in range(count)])


def one_by_one(hands, targets, rules):
    return np.array([reachable(hand, targets, rules) for hand in hands])


@given(strategies.search_rules, st.integers(1, 4), st.data())
@settings(max_examples=settings.default.max_examples // 2)
def test_small_hands_against_the_reference(rules, size, data):
    rules = replace(rules, max_factorial=rules.max_factorial and 7)
    hand = st.lists(strategies.cards, min_size=size, max_size=size)
    hands = data.draw(st.lists(hand, min_size=1, max_size=3))
    expected = [list(map(Reference(cards, rules).reaches, TARGETS)) for cards in hands]
    assert reachable_many(hands * 2, TARGETS, rules).tolist() == expected * 2


@pytest.mark.parametrize("size", [5, 6])
@pytest.mark.parametrize(
    "rules",
    [DZIALANIA, COUNTDOWN, Rules(fractions=False), Rules(all_cards="optional", divide=False)],
    ids=repr,
)
def test_threads_change_nothing(rules, size):
    hands, targets = dealt(DZIALANIA, 30, size), [*TARGETS, *range(601, 667)]
    expected, calls = one_by_one(hands, targets, rules), []
    assert np.array_equal(reachable_many(hands, targets, rules, 1), expected)
    found = reachable_many(hands, targets, rules, 3, progress=lambda *call: calls.append(call))
    assert np.array_equal(found, expected)
    assert calls == sorted(calls)
    assert calls[-1] == (30, 30)


@pytest.mark.parametrize(
    ("rules", "shape", "top", "kernel"),
    [
        (COUNTDOWN, (5000, 6), 100, FloatCensus),
        (Rules(fractions=False, max_factorial=5), (800, 5), 200, WholeCensus),
        (Rules(max_factorial=None), (800, 5), 200, ModularCensus),
    ],
)
def test_more_sub_hands_than_a_kernel_holds(rules, shape, top, kernel):
    hands, targets = np.random.default_rng(1).integers(1, top + 1, shape), np.arange(960, 1000)
    subhands = Subhands(np.sort(hands))
    most = kernel.most_subhands(rules, shape[1], targets)
    assert any(subhands.count(size) > most[size] for size in most)
    found = reachable_many(hands, targets, rules, 1)
    assert np.array_equal(found[::7], one_by_one(hands[::7], targets, rules))


def test_more_hands_than_a_shard_holds():
    hands, targets = dealt(COUNTDOWN, 600, 4), [*range(60), 10**6]
    assert shard_size(10**6) < len(hands) / 2
    expected = one_by_one(hands, targets, COUNTDOWN)
    assert np.array_equal(reachable_many(hands, targets, COUNTDOWN), expected)


def test_more_sub_hands_than_one_index_holds():
    hands = np.random.default_rng(1).integers(20, 101, (90, 6))
    expected = one_by_one(hands, range(640, 667), DZIALANIA)
    assert (
        0 < (~expected).sum() < (~one_by_one(hands, range(640, 667), Rules(fractions=False))).sum()
    )
    assert np.array_equal(reachable_many(hands, range(640, 667)), expected)


@pytest.mark.parametrize(
    "cards", [[1, 7, 50, 50, 60, 100], [3, 25, 55, 70, 90, 90], [0, 1, 50, 100, 100]]
)
def test_working_back_misses_nothing_that_a_sweep_finds(cards):
    """The sweep goes forward, and knows none of the shortcuts of working back."""
    swept = reachable(cards, range(70_000))[:900]
    assert np.array_equal(reachable(cards, range(900)), swept)
    assert np.array_equal(reachable_many([cards], range(900))[0], swept)


def test_a_few_high_targets():
    hands, targets = [[1000, 1000, 1000, 1], [2, 3, 4, 5]], [10**9, 10**9 - 2, 999_000_000, 14]
    assert reachable_many(hands, targets, COUNTDOWN).tolist() == [[1, 0, 1, 0], [0, 0, 0, 1]]


def test_shapes_and_mistakes():
    assert reachable_many([], range(5)).shape == (0, 5)
    assert reachable_many([[1, 2]], []).shape == (1, 0)
    assert reachable_many([[3, 3, 8, 8]], 24, TWENTY_FOUR).tolist() == [[True]]
    hands = np.array([[9, 1]])
    assert reachable_many(hands, [8]).dtype == np.bool_
    assert hands.tolist() == [[9, 1]]
    for call, error, words in [
        (lambda: reachable_many([1, 2], [3]), ValueError, "a hand in each row"),
        (lambda: reachable_many([[1, 2]], [[3], [4]]), ValueError, "one list for all hands"),
        (lambda: reachable_many([[1, 2]], [-1]), ValueError, "a target must be"),
        (lambda: reachable_many([[1, 2]], [1.0]), TypeError, "whole number"),
        (lambda: reachable_many([[1]] * 2000, range(10**7)), ValueError, "limit is"),
        (lambda: reachable_many([[1, 2]], [3], executor=4), TypeError, "Executor"),
        (lambda: census(TWENTY_FOUR, 0), ValueError, "threads"),
    ]:
        with pytest.raises(error, match=words):
            call()


class Pickling(Executor):
    def __init__(self):
        self.sizes = []

    def submit(self, *call):
        work, shard = pickle.loads(pickle.dumps(call))
        self.sizes.append(len(shard))
        future = Future()
        future.set_result(work(shard))
        return future


def test_any_executor():
    expected, calls = census(COUNTDOWN), []
    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, get_context("spawn")) as processes,
    ):
        for executor in (threads, processes, pickling := Pickling()):
            assert (
                census(COUNTDOWN, executor=executor, progress=lambda *c: calls.append(c))
                == expected
            )
    assert len(pickling.sizes) > 3
    assert sum(pickling.sizes) == 13_243
    assert calls[-1] == (13_243, 13_243)


def test_a_failure_cancels_the_shards_that_wait():
    class Stuck(Executor):
        def submit(self, *call):
            futures.append(Future())
            if len(futures) == 2:
                futures[-1].set_exception(OSError("gone"))
            return futures[-1]

    futures = []
    with pytest.raises(OSError, match="gone"):
        census(COUNTDOWN, executor=Stuck())
    assert [future.cancelled() for future in futures[:3]] == [True, False, True]
