"""Which targets a hand reaches, with nothing shared between hands."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dice.support.arrays import Integers, array_of
from numgame.dzialania._core.search import FloatCensus
from numgame.dzialania.rules import Rules
from numgame.dzialania.solver import planner

_CHUNK = 1 << 16


def mark_one(
    cards: list[int], targets: NDArray[np.int64], high: int, rules: Rules
) -> NDArray[np.bool_]:
    """For arranged cards, in the caller's thread."""
    reached = np.zeros(len(targets), np.bool_)
    floats_first = planner.starts_with_floats(rules, cards, len(targets), high)
    if floats_first:
        missing = FloatCensus.mark_one(cards, targets, high, rules, reached.view(np.uint8))
        if not missing or planner.is_plain(rules):
            return reached
    (places,) = (~reached).nonzero()
    with planner.borrowed_search(rules, len(cards)) as search:
        hands = np.array([cards], np.int64)
        reached[places] = mark_each(search, hands, targets[places], rules, floats_first)[0]
    return reached


def mark_each(
    search: planner.DealSearch,
    hands: NDArray[np.int64],
    targets: NDArray[np.int64],
    rules: Rules,
    none_is_plain: bool = False,
) -> NDArray[np.bool_]:
    """For arranged hands."""
    reached = np.zeros((len(hands), len(targets)), np.uint8)
    if planner.works_back(rules, len(targets)):
        search.reach_each(hands, targets, rules, reached, none_is_plain)
    else:
        for cards, row in zip(hands.tolist(), reached, strict=True):
            sweep(search, cards, targets, rules, row.view(np.bool_))
    return reached.view(np.bool_)


def sweep(
    search: planner.DealSearch,
    cards: list[int],
    targets: Integers,
    rules: Rules,
    into: NDArray[np.bool_],
) -> None:
    """One pass over all the hand's values. The targets are read in place, a chunk at a time."""
    ends = (
        (targets[0], targets[-1]) if isinstance(targets, range) else (targets.min(), targets.max())
    )
    reached = search.reach_all(cards, int(min(ends)), int(max(ends)), rules)
    for start, chunk in _chunks(targets):
        into[start : start + _CHUNK] = reached.look_up(chunk)


def _chunks(targets: Integers) -> Iterator[tuple[int, NDArray[np.int64]]]:
    if isinstance(targets, range):
        for start in range(0, len(targets), _CHUNK):
            yield start, array_of(targets[start : start + _CHUNK])
    else:
        for start in range(0, targets.size, _CHUNK):
            yield start, targets.flat[start : start + _CHUNK].astype(np.int64, copy=False)
