"""Marks which values each of many hands makes, with the kernel that suits the rules."""

from collections.abc import Callable, Iterator
from functools import partial
from math import factorial

import numpy as np
from numpy.typing import NDArray

from dice.support.threads import WorkerPool
from numgame.dzialania._core.search import (
    HOLDERS,
    ModularCensus,
    SharedSets,
    Subhands,
    WholeCensus,
    is_exact,
    mark_plain,
    new_table,
    row_of,
)
from numgame.dzialania.rules import Rules, whole_steps
from numgame.dzialania.solver._one_hand import allows_floats, mark_each

Hands = NDArray[np.int64]
Table = NDArray[np.uint64]
"""A row of words for each hand, with a bit for each value."""

# What is kept at one time, which bounds the memory: about 60 MB of each.
_MOST_LISTS = 40_000
_MOST_SETS = 6_000
_MOST_NEEDS = 150_000  # distinct cards × targets
_FEWEST_FOR_A_THREAD = 1024


def mark_hands(hands: Hands, targets: NDArray[np.int64], rules: Rules, pool: WorkerPool) -> Table:
    """For sorted hands, with like ones together. Other values may be marked too."""
    return _Marker(targets, rules, pool).table(hands, len(hands))


def is_light(hands: Hands, high: int, rules: Rules) -> bool:
    """Whether floats do all the work. Threads then share the hands, and not their parts."""
    is_plain = not rules.fractions and rules.max_factorial is None
    return is_plain and _suits_floats(hands, high, rules)


def _suits_floats(hands: Hands, high: int, rules: Rules) -> bool:
    return allows_floats(rules) and is_exact(hands.max(axis=0).tolist(), high)


class _Marker:
    """Each method is given its `worth`: how far it moves the pool's progress, in hands."""

    def __init__(self, targets: NDArray[np.int64], rules: Rules, pool: WorkerPool) -> None:
        self._rules, self._pool = rules, pool
        self._high = self._highest_result = int(targets.max())
        if not rules.fractions and rules.max_value is not None:
            self._highest_result = min(self._high, rules.max_value)
        limit = -1 if rules.max_factorial is None else rules.max_factorial
        pairs = [(k, factorial(k)) for k in range(min(limit, 13) + 1)]
        # Each (k, k!) that could end an answer, in rising order. Such a k is looked for too.
        self._last_steps = [(k, v) for k, v in pairs if k != v and v <= self._highest_result]
        goals = set(targets.tolist())
        for k, value in reversed(self._last_steps):
            if value in goals:
                goals.add(k)
        self._goals = np.array(sorted(goals), dtype=np.int64)
        self._wanted = row_of(self._goals, self._high)

    def table(self, hands: Hands, worth: float) -> Table:
        rules, size, table = self._rules, hands.shape[1], new_table(len(hands), self._high)
        if is_light(hands, self._high, rules):
            self._mark_plain(hands, table, worth)
            return table
        if size < (5 if rules.fractions else 2):  # too small to have parts worth sharing
            self._pool.run(partial(self._mark_each, hands, table), len(hands), 256, worth)
            return table
        if rules.all_cards == "optional":
            smaller, rows = Subhands(hands).one_card_fewer()
            theirs = self.table(smaller, worth / 4)
            for column in rows.T:
                table |= theirs[column]
            worth *= 3 / 4
        if not rules.fractions:
            self._mark_whole(hands, table, rules, worth)
        else:
            if _suits_floats(hands, self._high, rules):
                self._mark_plain(hands, table, worth / 5)
            else:
                self._mark_whole(hands, table, whole_steps(rules), worth / 5)
            self._mark_modular(hands, table, worth * 4 / 5)
        for k, value in self._last_steps:
            has_k = table[:, k // 64] >> np.uint64(k % 64) & np.uint64(1)
            table[:, value // 64] |= has_k << np.uint64(value % 64)
        return table

    def _mark_each(self, hands: Hands, table: Table, start: int, stop: int) -> None:
        reached = mark_each(hands[start:stop], self._goals, self._rules, self._pool.stop)
        for row, marks in zip(table[start:stop], reached, strict=True):
            row |= row_of(self._goals[marks], self._high)

    def _mark_plain(self, hands: Hands, table: Table, worth: float) -> None:
        optional, listed = self._rules.all_cards == "optional", max(1, hands.shape[1] - 2)
        most = _MOST_LISTS * 1024 // (1024 + 8 * table.shape[1] * optional)

        def work(start: int, stop: int) -> None:
            for subhands, marks in _pieces(hands[start:stop], table[start:stop], {listed: most}):
                mark_plain(subhands, self._wanted, optional, marks, self._pool.stop)

        self._pool.run(work, len(hands), len(hands), worth, least=_FEWEST_FOR_A_THREAD)

    def _mark_whole(self, hands: Hands, table: Table, rules: Rules, worth: float) -> None:
        size = hands.shape[1]
        sides = range((size + 1) // 2, size)
        for subhands, marks in _pieces(hands, table, {sides[0]: _MOST_SETS}):
            shared = SharedSets(subhands, rules, self._pool.stop)
            census = WholeCensus(shared, marks, int(self._goals[0]), self._highest_result)
            for side in sides:
                share = worth * len(marks) / len(hands) / len(sides)
                self._run(partial(census.join, side), subhands.count(side), share)

    def _mark_modular(self, hands: Hands, table: Table, worth: float) -> None:
        size = hands.shape[1]
        limits = {3: _MOST_SETS, 1: max(size, _MOST_NEEDS // len(self._goals))}
        for subhands, marks in _pieces(hands, table, limits):
            shared = SharedSets(subhands, self._rules, self._pool.stop)
            census = ModularCensus(shared, marks, self._goals, self._wanted)
            half, firsts = (
                worth * len(marks) / len(hands) / 2,
                range(0, subhands.count(size - 3), HOLDERS),
            )
            for first in firsts:
                census.index_holders(first)
                self._run(census.join_threes, subhands.count(3), half / len(firsts))
            census.list_pairs()
            self._run(census.join_pairs, subhands.count(size - 2), half)

    def _run(self, join: Callable[[int, int], None], rows: int, worth: float) -> None:
        self._pool.run(join, rows, 32, worth)


def _pieces(hands: Hands, table: Table, most: dict[int, int]) -> Iterator[tuple[Subhands, Table]]:
    """Runs of hands with their rows, each with at most `most[size]` sub-hands of that size."""
    subhands = Subhands(hands)
    parts = min(len(hands), max(-(-subhands.count(size) // most[size]) for size in most))
    if parts == 1:
        yield subhands, table
        return
    del subhands
    for some, rows in zip(np.array_split(hands, parts), np.array_split(table, parts), strict=True):
        yield from _pieces(some, rows, most)
