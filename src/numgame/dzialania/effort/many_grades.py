"""Grades many deals at once: numpy arrays in and out."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.results import ArrayResult
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania.effort.grades import Grade, check_graded_size, grade, grade_each
from numgame.dzialania.effort.weighing import deals_at_once
from numgame.dzialania.rules import DZIALANIA, Rules, checked_rules
from numgame.dzialania.solver.batches import checked_hands, checked_targets


@dataclass(frozen=True, eq=False, repr=False)
class Grades(ArrayResult):
    """The fields of each deal's `Grade`, as arrays."""

    hands: NDArray[np.int64]
    targets: NDArray[np.int64]
    scores: NDArray[np.float64]
    difficulties: NDArray[np.str_]
    answers: NDArray[np.int64]
    is_estimate: NDArray[np.bool_]
    rules: Rules

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, index: SupportsIndex) -> Grade:
        """What `grade` gives for that deal. It is worked out on demand, to keep batches small."""
        row = operator.index(index)
        return grade(self.hands[row].tolist(), self.targets[row], self.rules)

    def __iter__(self) -> Iterator[Grade]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Grades of {len(self):,} deals, {np.count_nonzero(self.answers):,} exact>"


def grade_many(
    hands: ArrayLike,
    targets: ArrayLike,
    rules: Rules | str = DZIALANIA,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> Grades:
    """Grade a hand in each row, with a target for each or one for all.

    >>> grade_many([[8, 6, 2], [1, 1, 1]], 16).difficulties.tolist()
    ['easy', 'impossible']
    """
    rules = checked_rules(rules)
    cards = checked_hands(hands, rules)
    count, size = cards.shape
    check_graded_size(size)
    goals = checked_targets(targets, count, "hands")
    scores, answers = np.empty(count), np.empty(count, np.int64)
    difficulties, is_estimate = np.full(count, "impossible"), np.empty(count, np.bool_)
    pool = WorkerPool(count, threads, progress)

    def work(start: int, stop: int) -> None:
        rows = slice(start, stop)
        deals = list(zip(cards[rows].tolist(), goals[rows].tolist(), strict=True))
        grades = grade_each(deals, rules, pool.stop, seeks_nearest=False)
        scores[rows] = [each.score for each in grades]
        difficulties[rows] = [each.difficulty for each in grades]
        answers[rows] = [each.answers for each in grades]
        is_estimate[rows] = [each.is_estimate for each in grades]

    pool.run(work, count, chunk=deals_at_once(rules, size))
    return Grades(cards, goals, scores, difficulties, answers, is_estimate, rules)
