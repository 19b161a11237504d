"""Which targets a hand reaches, with nothing shared between hands."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dice.support.arrays import Integers, array_of
from numgame.dzialania._core.search import (
    EXACT_BELOW,
    PRIME,
    SECOND_PRIME,
    Search,
    Subhands,
    is_exact,
    mark_plain,
    new_table,
    read_marks,
    row_of,
)
from numgame.dzialania.rules import Rules

# Up to so many targets, working back from each costs less than finding all values.
_FEW_FOR_FLOATS = 3
_FEW_WHOLE = 32
_FEW_MODULAR = 1024
_CHUNK = 1 << 16
_FIRST_ROW = np.zeros(1, np.int64)
_NEVER = bytearray(1)


def allows_floats(rules: Rules) -> bool:
    """Whether the rules allow every step that the float kernel takes."""
    bound = None if rules.fractions else rules.max_value
    return rules.multiply and rules.divide and (bound is None or bound >= EXACT_BELOW)


def is_few(targets: int, rules: Rules) -> bool:
    return targets <= (_FEW_MODULAR if rules.fractions else _FEW_WHOLE)


def plain_marks(
    cards: list[int], targets: NDArray[np.int64], high: int, rules: Rules
) -> NDArray[np.bool_] | None:
    """What whole steps without factorial reach, if floats can tell. The cards are sorted."""
    if len(targets) <= _FEW_FOR_FLOATS or not (allows_floats(rules) and is_exact(cards, high)):
        return None
    table, reached = new_table(1, high), np.empty((1, len(targets)), np.uint8)
    subhands = Subhands(np.array([cards], np.int64))
    mark_plain(subhands, row_of(targets, high), rules.all_cards == "optional", table, _NEVER)
    read_marks(table, targets, _FIRST_ROW, reached)
    return reached.view(np.bool_).reshape(-1)


def mark_each(
    hands: NDArray[np.int64], targets: NDArray[np.int64], rules: Rules, stop: bytearray
) -> NDArray[np.bool_]:
    """For sorted hands."""
    reached = np.zeros((len(hands), len(targets)), np.uint8)
    if is_few(len(targets), rules):
        Search(PRIME, stop).reach_each(hands, targets, rules, reached)
    else:
        for cards, row in zip(hands.tolist(), reached, strict=True):
            sweep(cards, targets, rules, stop, row.view(np.bool_))
    return reached.view(np.bool_)


def sweep(
    cards: list[int], targets: Integers, rules: Rules, stop: bytearray, into: NDArray[np.bool_]
) -> None:
    """One pass over all the hand's values. The targets are read in place, a chunk at a time."""
    ends = (
        (targets[0], targets[-1]) if isinstance(targets, range) else (targets.min(), targets.max())
    )
    into[:] = True
    # There are too many matches to confirm one by one, so a false one must fool two primes.
    for prime in (PRIME, SECOND_PRIME) if rules.fractions else (PRIME,):
        reached = Search(prime, stop).reach_all(cards, int(min(ends)), int(max(ends)), rules)
        for start, chunk in _chunks(targets):
            into[start : start + _CHUNK] &= reached.look_up(chunk)
        del reached


def _chunks(targets: Integers) -> Iterator[tuple[int, NDArray[np.int64]]]:
    if isinstance(targets, range):
        for start in range(0, len(targets), _CHUNK):
            yield start, array_of(targets[start : start + _CHUNK])
    else:
        for start in range(0, targets.size, _CHUNK):
            yield start, targets.flat[start : start + _CHUNK].astype(np.int64, copy=False)
