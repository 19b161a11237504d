"""Which targets one hand reaches."""

from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.arrays import Integers, array_of, bounds_of, integer_array
from dice.support.errors import InputValueError
from dice.support.threads import Progress, checked_progress
from numgame.dzialania._core.search import highest
from numgame.dzialania.limits import LARGEST_TARGET, MOST_TARGETS
from numgame.dzialania.rules import DZIALANIA, Rules, arranged, checked_cards, checked_rules
from numgame.dzialania.solver._one_hand import mark_one, sweep
from numgame.dzialania.solver.planner import borrowed_search

_MOST_COPIED = 1 << 16


def reachable(
    cards: Iterable[SupportsIndex],
    targets: ArrayLike,
    rules: Rules | str = DZIALANIA,
    *,
    progress: Progress | None = None,
) -> NDArray[np.bool_]:
    """Which targets the cards make exactly: with all of them, unless cards are optional.

    >>> reachable([2, 5], [3, 4, 10, 60])
    array([ True, False,  True,  True])
    """
    rules = checked_rules(rules)
    hand, goals = arranged(checked_cards(cards, rules), rules), given_targets(targets)
    checked_progress(progress)
    shape, count = (
        ((len(goals),), len(goals)) if isinstance(goals, range) else (goals.shape, goals.size)
    )
    if count > _MOST_COPIED:
        bounds_of("a target", goals, 0, LARGEST_TARGET)
        reached = np.empty(count, np.bool_)
        with borrowed_search(rules, len(hand)) as search:
            sweep(search, hand, goals, rules, reached)
    else:
        reached = mark_one(hand, *_checked_copy(goals), rules)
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


def _checked_copy(targets: Integers) -> tuple[NDArray[np.int64], int]:
    """A flat copy, which no other thread can change, and the highest of them."""
    if isinstance(targets, range):
        _, high = bounds_of("a target", targets, 0, LARGEST_TARGET)
        return array_of(targets), high
    own = targets.flatten()
    copy = own.astype(np.int64, copy=False)
    # numpy's own least and greatest take a tenth of a hand's time, so they only word the error.
    return copy, highest(copy, LARGEST_TARGET) or bounds_of("a target", own, 0, LARGEST_TARGET)[1]
