"""Many deals at once: numpy arrays in and out."""

import operator
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.arrays import whole_array
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania.limits import LARGEST_CARD, LARGEST_TARGET
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    check_card_count,
    checked_rules,
    exhaustive_size,
)
from numgame.dzialania.solver.no_answer import NO_VALUE, Unsettled
from numgame.dzialania.solver.planner import search_for
from numgame.dzialania.solver.solve import Solution, solve


@dataclass(frozen=True, eq=False, repr=False)
class Batch(ArrayResult):
    """The best value of each deal. Value and distance are -1 where there is no answer."""

    hands: NDArray[np.int64]
    targets: NDArray[np.int64]
    values: NDArray[np.int64]
    distances: NDArray[np.int64]
    rules: Rules
    is_best: NDArray[np.bool_] = None  # type: ignore[assignment]  # old pickles have none
    """False where the search ran out of work, so that a better answer may exist."""

    def __post_init__(self) -> None:
        if self.is_best is None:
            object.__setattr__(self, "is_best", np.ones(len(self.values), np.bool_))
        super().__post_init__()

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: SupportsIndex) -> Solution | None:
        """What `solve` gives for that deal. It is written out on demand, to keep batches small."""
        row = operator.index(index)
        if self.distances[row] < 0:
            return None
        return solve(self.hands[row].tolist(), self.targets[row], self.rules)

    def __iter__(self) -> Iterator[Solution | None]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} deals, {np.count_nonzero(self.distances == 0):,} exact>"


def solve_many(
    hands: ArrayLike,
    targets: ArrayLike,
    rules: Rules | str = DZIALANIA,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> Batch:
    """Solve a hand in each row, with a target for each or one for all.

    >>> solve_many([[1, 2], [5, 6]], [3, 29]).values
    array([ 3, 30])
    """
    rules = checked_rules(rules)
    cards = checked_hands(hands, rules)
    goals = checked_targets(targets, len(cards), "hands")
    values, is_best = np.full(len(cards), NO_VALUE), np.ones(len(cards), np.bool_)
    pool = WorkerPool(len(cards), threads, progress)

    def work(start: int, stop: int) -> None:
        rows = slice(start, stop)
        dealt = cards[rows] if rules.in_order else np.sort(cards[rows])
        search = search_for(rules, cards.shape[1], pool.stop)
        if cards.shape[1] <= exhaustive_size(rules):
            search.solve_many(dealt, goals[rows], rules, values[rows])
            return
        for place, row in enumerate(range(start, stop)):
            with suppress(Unsettled):
                search.solve_many(dealt[place : place + 1], goals[row:][:1], rules, values[row:])
            is_best[row] = search.is_best

    pool.run(work, len(cards), chunk=1024)
    distances, unsolved = np.abs(values - goals), values == NO_VALUE
    values[unsolved] = distances[unsolved] = -1
    return Batch(cards, goals, values, distances, rules, is_best)


def checked_targets(targets: ArrayLike, count: int, of: str) -> NDArray[np.int64]:
    """One for each of so many rows."""
    goals = whole_array("a target", targets, 0, LARGEST_TARGET)
    if goals.ndim == 0:
        goals = np.full(count, goals)
    if goals.shape != (count,):
        raise InputValueError(
            f"{count:,} {of} need one target each or one for all, not shape {goals.shape}"
        )
    return goals


def checked_hands(hands: ArrayLike, rules: Rules) -> NDArray[np.int64]:
    cards = whole_array("a card", hands, 0, LARGEST_CARD)
    if cards.shape == (0,):
        cards = cards.reshape(0, rules.hand_size)
    if cards.ndim != 2:
        raise InputValueError(
            f"hands must be a table with a hand in each row, not shape {cards.shape}"
        )
    check_card_count(cards.shape[1])
    return cards
