"""Marks which values each of many hands makes, with the kernels that the planner chooses."""

from collections.abc import Callable, Iterator
from functools import partial
from math import factorial

import numpy as np
from numpy.typing import NDArray

from dice.support.threads import WorkerPool
from numgame.dzialania._core.search import Subhands, new_table, row_of
from numgame.dzialania.rules import Rules
from numgame.dzialania.solver._one_hand import mark_each
from numgame.dzialania.solver.planner import CensusKernel, censuses_for, search_for

Hands = NDArray[np.int64]
Table = NDArray[np.uint64]
"""A row of words for each hand, with a bit for each value."""
_Join = Callable[[int, int], None]

_FEWEST_FOR_A_THREAD = 1024  # hands, for a light kernel
_PIECES_OF_A_PASS = 256


def mark_hands(hands: Hands, targets: NDArray[np.int64], rules: Rules, pool: WorkerPool) -> Table:
    """For arranged hands, with like ones together. Other values may be marked too."""
    return _Marker(targets, rules, pool).table(hands, len(hands))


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

    def table(self, hands: Hands, worth: float) -> Table:
        table = new_table(len(hands), self._high)
        plan = censuses_for(self._rules, hands.max(axis=0).tolist(), self._high)
        if not plan:
            self._pool.run(partial(self._mark_each, hands, table), len(hands), 256, worth)
            return table
        if self._rules.all_cards == "optional" and not plan[-1][0].is_light:
            smaller, rows = Subhands(hands).one_card_fewer()
            theirs = self.table(smaller, worth / 4)
            for column in rows.T:
                table |= theirs[column]
            worth *= 3 / 4
        for kernel, rules, share in plan:
            self._mark(kernel, rules, hands, table, worth * share)
        for k, value in self._last_steps:
            has_k = table[:, k // 64] >> np.uint64(k % 64) & np.uint64(1)
            table[:, value // 64] |= has_k << np.uint64(value % 64)
        return table

    def _mark_each(self, hands: Hands, table: Table, start: int, stop: int) -> None:
        search = search_for(self._rules, hands.shape[1], self._pool.stop)
        reached = mark_each(search, hands[start:stop], self._goals, self._rules)
        for row, marks in zip(table[start:stop], reached, strict=True):
            row |= row_of(self._goals[marks], self._high)

    def _mark(
        self, kernel: type[CensusKernel], rules: Rules, hands: Hands, table: Table, worth: float
    ) -> None:
        most = kernel.most_subhands(rules, hands.shape[1], self._goals)

        def mark(run: Callable[[_Join, int, float], None], start: int, stop: int) -> None:
            for subhands, marks in _pieces(hands[start:stop], table[start:stop], most):
                census = kernel(subhands, rules, self._goals, marks, self._pool.stop)
                for join, rows, share in census.passes():
                    run(join, rows, worth * share * len(marks) / len(hands))

        if kernel.is_light:
            work = partial(mark, lambda join, rows, _: join(0, rows))
            self._pool.run(work, len(hands), len(hands), worth, least=_FEWEST_FOR_A_THREAD)
        else:
            mark(self._share_out, 0, len(hands))

    def _share_out(self, join: _Join, rows: int, worth: float) -> None:
        self._pool.run(join, rows, -(-rows // _PIECES_OF_A_PASS), worth)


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
