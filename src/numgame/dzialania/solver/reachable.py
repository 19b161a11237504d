"""Which targets one hand reaches."""

from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.arrays import Integers, array_of, bounds_of, integer_array
from dice.support.errors import InputValueError
from dice.support.threads import Progress, WorkerPool, checked_progress
from numgame.dzialania.rules import DZIALANIA, LARGEST_TARGET, MOST_CARDS, Rules, checked_cards
from numgame.dzialania.solver._one_hand import is_few, mark_each, plain_marks, sweep
from numgame.dzialania.solver.solve import borrowed_search

MOST_TARGETS = 10_000_000
_MOST_COPIED = 1 << 16
_QUICK = 256  # so few targets of six cards end before anyone could miss Ctrl-C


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
    hand, goals = sorted(checked_cards(cards, rules)), given_targets(targets)
    checked_progress(progress)
    shape, count = (
        ((len(goals),), len(goals)) if isinstance(goals, range) else (goals.shape, goals.size)
    )
    if count > _MOST_COPIED:
        bounds_of("a target", goals, 0, LARGEST_TARGET)
        reached, pool = np.empty(count, np.bool_), WorkerPool(1, 1, None)
        pool.together([lambda: sweep(hand, goals, rules, pool.stop, reached)])
    else:
        goals = goals if isinstance(goals, range) else goals.copy()  # no other thread can change it
        _, high = bounds_of("a target", goals, 0, LARGEST_TARGET)
        reached = _reach(hand, array_of(goals).reshape(-1), high, rules)
    if progress is not None:
        progress(1, 1)
    return reached.reshape(shape)


def given_targets(targets: object) -> Integers:
    """Within the limit on their number. A range or an array is neither read nor copied."""
    if isinstance(targets, range) and not targets[MOST_TARGETS:]:
        return targets
    if not isinstance(targets, range):
        goals = integer_array("a target", targets, 0, LARGEST_TARGET)
        if goals.size <= MOST_TARGETS:
            return goals
    raise InputValueError(f"too many targets: the limit is {MOST_TARGETS:,}")


def _reach(
    hand: list[int], targets: NDArray[np.int64], high: int, rules: Rules
) -> NDArray[np.bool_]:
    reached = plain_marks(hand, targets, high, rules)
    none_is_plain = reached is not None
    if reached is None:
        reached = np.zeros(len(targets), np.bool_)
    elif not rules.fractions and rules.max_factorial is None:
        return reached
    missing = np.flatnonzero(~reached)
    if not len(missing):
        return reached
    hands, left = np.array([hand], np.int64), targets[missing]
    if len(hand) <= MOST_CARDS and len(left) <= _QUICK and is_few(len(left), rules):
        found = np.zeros((1, len(left)), np.uint8)
        with borrowed_search() as search:
            search.reach_each(hands, left, rules, found, none_is_plain)
        reached[missing] = found[0]
    else:
        pool = WorkerPool(1, 1, None)
        pool.together([lambda: reached.put(missing, mark_each(hands, left, rules, pool.stop))])
    return reached
