"""Many targets or many deals at once: numpy arrays in and out."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.checks import instance, whole_array
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania._core.arithmetic import PRIME, SECOND_PRIME
from numgame.dzialania._core.search import Search
from numgame.dzialania.rules import (
    DZIALANIA,
    LARGEST_CARD,
    LARGEST_TARGET,
    Rules,
    check_card_count,
    checked_cards,
)
from numgame.dzialania.solver.solve import Solution, solve

MOST_TARGETS = 10_000_000
# Beyond so many targets, one sweep over all values costs less than working back from each.
_FEW_TARGETS_WHOLE = 32
_FEW_TARGETS_MODULAR = 1024


@dataclass(frozen=True, eq=False, repr=False)
class Batch(ArrayResult):
    """The best value of each deal. Value and distance are -1 where no whole value is legal."""

    hands: NDArray[np.int64]
    targets: NDArray[np.int64]
    values: NDArray[np.int64]
    distances: NDArray[np.int64]
    rules: Rules

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: SupportsIndex) -> Solution | None:
        """What `solve` gives for that deal. It is written out on demand, to keep batches small."""
        row = operator.index(index)
        return solve(self.hands[row].tolist(), self.targets[row], self.rules)

    def __iter__(self) -> Iterator[Solution | None]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} deals, {np.count_nonzero(self.distances == 0):,} exact>"


def solve_many(
    hands: ArrayLike,
    targets: ArrayLike,
    rules: Rules = DZIALANIA,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> Batch:
    """Solve a hand in each row, with a target for each or one for all.

    >>> solve_many([[1, 2], [5, 6]], [3, 29]).values
    array([ 3, 30])
    """
    instance("rules", rules, Rules)
    cards = whole_array("a card", hands, 0, LARGEST_CARD)
    goals = whole_array("a target", targets, 0, LARGEST_TARGET)
    if cards.shape == (0,):
        cards = cards.reshape(0, rules.hand_size)
    if cards.ndim != 2:
        raise InputValueError(
            f"hands must be a table with a hand in each row, not shape {cards.shape}"
        )
    check_card_count(cards.shape[1], rules)
    if goals.ndim == 0:
        goals = np.full(len(cards), goals)
    if goals.shape != (len(cards),):
        raise InputValueError(
            f"{len(cards):,} hands need one target each or one for all, not shape {goals.shape}"
        )
    values = np.empty(len(cards), dtype=np.int64)
    pool = WorkerPool(len(cards), threads, progress)

    def work(start: int, stop: int) -> None:
        rows = slice(start, stop)
        Search(PRIME, pool.stop).solve_many(np.sort(cards[rows]), goals[rows], rules, values[rows])

    pool.run(work, len(cards), chunk=1024)
    distances = np.where(values < 0, -1, np.abs(values - goals))
    return Batch(cards, goals, values, distances, rules)


def reachable(
    cards: Iterable[SupportsIndex],
    targets: ArrayLike,
    rules: Rules = DZIALANIA,
    *,
    progress: Progress | None = None,
) -> NDArray[np.bool_]:
    """Which targets the cards make exactly: with all of them, unless cards are optional.

    >>> reachable([2, 5], [3, 4, 10, 60])
    array([ True, False,  True,  True])
    """
    hand = checked_cards(cards, rules)
    if isinstance(targets, range) and targets[MOST_TARGETS:]:
        raise InputValueError(f"too many targets: the limit is {MOST_TARGETS:,}")
    goals = whole_array("a target", targets, 0, LARGEST_TARGET)
    if goals.size > MOST_TARGETS:
        raise InputValueError(f"too many targets: the limit is {MOST_TARGETS:,}")
    reached = np.zeros(goals.size, dtype=np.uint8)
    pool = WorkerPool(1, 1, progress)
    pool.run(lambda *_: mark_reachable(hand, goals.ravel(), rules, reached, pool.stop), 1, 1)
    return reached.view(np.bool_).reshape(goals.shape)


def mark_reachable(
    cards: list[int],
    targets: NDArray[np.int64],
    rules: Rules,
    reached: NDArray[np.uint8],
    stop: bytearray,
) -> None:
    search = Search(PRIME, stop)
    if len(targets) <= (_FEW_TARGETS_MODULAR if rules.fractions else _FEW_TARGETS_WHOLE):
        search.reach_each(cards, targets, rules, reached)
        return
    search.reach_all(cards, targets, rules, reached)
    if rules.fractions:
        # Too many to confirm one by one; a false match would have to fool both primes.
        again = np.zeros_like(reached)
        Search(SECOND_PRIME, stop).reach_all(cards, targets, rules, again)
        reached &= again
