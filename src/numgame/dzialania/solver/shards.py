"""Which targets many hands reach. The hands are cut into shards that share their sub-hands."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.arrays import array_of, bounds_of
from dice.support.errors import InputValueError
from dice.support.executors import as_finished, checked_executor
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania._core.search import read_marks
from numgame.dzialania.limits import LARGEST_TARGET, MOST_VERDICTS
from numgame.dzialania.rules import DZIALANIA, Rules, checked_rules, exhaustive_size
from numgame.dzialania.solver._marks import Hands, mark_hands
from numgame.dzialania.solver._one_hand import mark_each
from numgame.dzialania.solver.batches import checked_hands
from numgame.dzialania.solver.planner import general_search, search_for, shares_subhands
from numgame.dzialania.solver.reachable import given_targets

_MOST_IN_A_SHARD = 1 << 18
_MOST_MARKS = 1 << 28  # bits in a shard's table
_FEWEST_TO_SEND = 2048
_SHARDS_TO_SEND = 16


def reachable_many(
    hands: ArrayLike,
    targets: ArrayLike,
    rules: Rules | str = DZIALANIA,
    threads: int | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> NDArray[np.bool_]:
    """`reachable` for a hand in each row: a row for each hand and a column for each target.

    With an `executor` the work is sent to it in shards, and `threads`, 1 by default, is for each.

    >>> reachable_many([[2, 5], [3, 4]], [7, 10, 12])
    array([[ True,  True, False],
           [ True,  True,  True]])
    """
    rules = checked_rules(rules)
    cards, given = checked_hands(hands, rules), given_targets(targets)
    bounds_of("a target", given, 0, LARGEST_TARGET)
    goals = np.atleast_1d(array_of(given))
    if goals.ndim != 1:
        raise InputValueError(f"targets must be one list for all hands, not shape {goals.shape}")
    if len(cards) * len(goals) > MOST_VERDICTS:
        raise InputValueError(
            f"{len(cards):,} hands × {len(goals):,} targets is too much: "
            f"the limit is {MOST_VERDICTS:,} verdicts"
        )
    pool, executor = WorkerPool(len(cards), threads, progress), checked_executor(executor)
    reached = np.zeros((len(cards), len(goals)), np.uint8)
    if reached.size:
        if not rules.in_order:
            cards.sort(axis=1)
        if cards.shape[1] > exhaustive_size(rules):  # refuse before any hand is searched
            hardest = max(cards.tolist(), key=lambda hand: (len(set(hand)), sum(hand)))
            general_search()().check_size(hardest, len(goals), rules)
        shards = _cut(cards, shard_size(int(goals.max())), executor is not None)
        if executor is None:
            for rows in shards:
                _reach(cards[rows], goals, rules, pool, rows, reached)
        else:
            work = partial(_reach_packed, goals, rules, threads or 1)
            for number, packed in as_finished(executor, work, (cards[rows] for rows in shards)):
                reached[shards[number]] = np.unpackbits(packed, axis=1, count=len(goals))
                pool.advance(len(packed))
    pool.finish()
    return reached.view(np.bool_)


def shard_size(high: int) -> int:
    """The most hands that are marked together."""
    return max(1, min(_MOST_IN_A_SHARD, _MOST_MARKS // (high + 1)))


def _cut(hands: Hands, most: int, to_send: bool) -> list[NDArray[np.int64]]:
    """The rows of each shard."""
    if to_send:  # enough shards to keep workers busy, but none too small to share much
        most = min(most, max(_FEWEST_TO_SEND, -(-len(hands) // _SHARDS_TO_SEND)))
    return np.array_split(_z_order(hands), -(-len(hands) // most))


def _z_order(hands: Hands) -> NDArray[np.int64]:
    """By the cards' ranks, their bits interleaved: any run of hands is alike in every place."""
    size, held = hands.shape[1], np.zeros(int(hands.max()) + 1, np.bool_)
    held[hands] = True
    ranks = np.cumsum(held) - 1
    bits = int(ranks[-1]).bit_length()
    kept = min(bits, 63 // size)
    spread = np.zeros_like(ranks)
    for bit in range(kept):
        spread |= (ranks >> (bits - kept + bit) & 1) << (bit * size)
    keys = np.zeros(len(hands), np.int64)
    for place in range(size):
        keys |= spread[hands[:, place]] << place
    return np.argsort(keys, kind="stable").astype(np.int64, copy=False)


def _reach(
    hands: Hands,
    targets: NDArray[np.int64],
    rules: Rules,
    pool: WorkerPool,
    rows: NDArray[np.int64],
    into: NDArray[np.uint8],
) -> None:
    def one_by_one(start: int, stop: int) -> None:
        search = search_for(rules, hands.shape[1], pool.stop)
        into[rows[start:stop]] = mark_each(search, hands[start:stop], targets, rules)

    if shares_subhands(len(targets), int(targets.max())):
        read_marks(mark_hands(hands, targets, rules, pool), targets, rows, into)
    else:
        pool.run(one_by_one, len(hands), 256)


def _reach_packed(
    targets: NDArray[np.int64], rules: Rules, threads: int, hands: Hands
) -> NDArray[np.uint8]:
    reached, rows = (
        np.zeros((len(hands), len(targets)), np.uint8),
        np.arange(len(hands), dtype=np.int64),
    )
    _reach(hands, targets, rules, WorkerPool(len(hands), threads, None), rows, reached)
    return np.packbits(reached, axis=1)
