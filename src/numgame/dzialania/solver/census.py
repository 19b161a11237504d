"""Which targets every hand of a deck can reach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import comb, factorial

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import instance
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania._core.modular_census import ModularCensus
from numgame.dzialania._core.subhands import Subhands
from numgame.dzialania._core.whole_census import WholeCensus
from numgame.dzialania.rules import DZIALANIA, Rules
from numgame.dzialania.solver.batches import mark_reachable
from numgame.dzialania.solver.decks import Deck

MOST_HANDS = 1_000_000
MOST_CELLS = 1_000_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Census(ArrayResult):
    """`solvable[h, t]` says whether `hands[h]` reaches `targets[t]`, as `reachable` would."""

    hands: NDArray[np.int64]
    targets: NDArray[np.int64]
    solvable: NDArray[np.bool_]
    weights: NDArray[np.int64]
    """In how many ways the deck deals each hand."""
    rules: Rules

    @property
    def chance_by_target(self) -> NDArray[np.float64]:
        """The chance that a hand dealt from the shuffled deck reaches each target."""
        shares = self.weights / self.weights.sum(dtype=np.float64)
        chances: NDArray[np.float64] = np.einsum("h,ht->t", shares, self.solvable)
        return chances

    @property
    def chance(self) -> float:
        """The chance that a real deal is solvable."""
        return float(self.chance_by_target.mean())

    def __repr__(self) -> str:
        return (
            f"<Census of {len(self.hands):,} hands × {len(self.targets):,} targets, "
            f"{np.count_nonzero(self.solvable):,} solvable>"
        )


def census(
    rules: Rules = DZIALANIA, threads: int | None = None, *, progress: Progress | None = None
) -> Census:
    """Try every distinct hand of the rules' deck against every one of their targets.

    >>> from numgame import TWENTY_FOUR
    >>> census(TWENTY_FOUR)
    <Census of 1,820 hands × 1 targets, 1,362 solvable>
    """
    instance("rules", rules, Rules)
    deck = Deck(rules.deck)
    _check_size(deck, rules)
    deck.list_hands(rules.hand_size)
    sizes = range(1 if rules.all_cards == "optional" else rules.hand_size, rules.hand_size + 1)
    pool = WorkerPool(sum(_work(deck, size, rules) for size in sizes), threads, progress)
    goals = _goals(rules)
    exact = replace(rules, all_cards="required", targets=rules.targets[-1:])
    table = np.zeros((0, 0), dtype=np.uint8)
    for size in sizes:
        smaller = table
        table = np.zeros((len(deck.hands(size)), goals[-1] + 2), dtype=np.uint8)
        if size > sizes[0]:
            for rows in deck.rows_without_one_card(size):
                table |= smaller[rows]
        fill = _fill_by_hand if _by_hand(size, rules) else _fill_by_splits
        fill(table, deck, size, goals, exact, pool)
    targets = np.array(rules.targets, dtype=np.int64)
    hands = deck.cards[deck.hands(rules.hand_size)]
    solvable = np.take(table, targets, axis=1).view(np.bool_)
    return Census(hands, targets, solvable, deck.weights(rules.hand_size), rules)


def _check_size(deck: Deck, rules: Rules) -> None:
    hands = max(deck.count_hands(size) for size in range(1, rules.hand_size + 1))
    if hands > MOST_HANDS:
        raise InputValueError(
            f"this deck has {hands:,} hands; the limit of a census is {MOST_HANDS:,}"
        )
    if hands * (rules.targets[-1] + 1) > MOST_CELLS:
        raise InputValueError(
            f"{hands:,} hands × the highest target, {rules.targets[-1]:,}, is too much: "
            f"the limit of a census is {MOST_CELLS:,}"
        )
    if comb(len(rules.deck), rules.hand_size) >= 2**63:
        raise InputValueError("this deck has too many draws: the limit of a census is 2**63")


def _final_factorials(rules: Rules) -> list[tuple[int, int]]:
    """Each (k, k!) that could end an answer, in rising order."""
    limit = -1 if rules.max_factorial is None else rules.max_factorial
    pairs = [(k, factorial(k)) for k in range(limit + 1)]
    return [(k, value) for k, value in pairs if value <= _highest_result(rules) and k != value]


def _highest_result(rules: Rules) -> int:
    if rules.fractions or rules.max_value is None:
        return rules.targets[-1]
    return min(rules.targets[-1], rules.max_value)


def _goals(rules: Rules) -> NDArray[np.int64]:
    """The targets, and the values whose factorials they are."""
    goals = set(rules.targets)
    for k, value in reversed(_final_factorials(rules)):
        if value in goals:
            goals.add(k)
    return np.array(sorted(goals), dtype=np.int64)


def _large_sides(size: int) -> list[int]:
    # All but two cards first: for its cost, it leaves the fewest targets missing.
    return sorted(range(size - 1, (size - 1) // 2, -1), key=lambda side: side != size - 2)


def _by_hand(size: int, rules: Rules) -> bool:
    """Whether the hands are too small for the census kernels."""
    return size < (5 if rules.fractions else 2)


def _work(deck: Deck, size: int, rules: Rules) -> int:
    if _by_hand(size, rules):
        return len(deck.hands(size))
    return (1 + rules.fractions) * sum(len(deck.hands(side)) for side in _large_sides(size))


def _fill_by_hand(
    table: NDArray[np.uint8],
    deck: Deck,
    size: int,
    goals: NDArray[np.int64],
    rules: Rules,
    pool: WorkerPool,
) -> None:
    hands = deck.cards[deck.hands(size)]

    def work(start: int, stop: int) -> None:
        reached = np.zeros((stop - start, len(goals)), dtype=np.uint8)
        for cards, row in zip(hands[start:stop].tolist(), reached, strict=True):
            mark_reachable(cards, goals, rules, row, pool.stop)
        table[start:stop, goals] |= reached

    pool.run(work, len(hands), chunk=256)


def _fill_by_splits(
    table: NDArray[np.uint8],
    deck: Deck,
    size: int,
    goals: NDArray[np.int64],
    rules: Rules,
    pool: WorkerPool,
) -> None:
    kinds = [deck.hands(cards) for cards in range(1, size + 1)]

    def subhands(rules: Rules) -> Subhands:
        return Subhands(deck.cards, kinds, deck.ranks, rules, pool.stop)

    def run(join: Callable[[int, int, int], None]) -> None:
        for side in _large_sides(size):
            pool.run(partial(join, side), len(deck.hands(side)), chunk=64)

    plain = replace(rules, fractions=False, max_factorial=None, max_value=None)
    whole = WholeCensus(
        subhands(plain if rules.fractions else rules), table, goals[0], _highest_result(rules)
    )
    run(whole.join)
    whole.finish()
    if rules.fractions:
        run(ModularCensus(subhands(rules), table, goals).join)
    for k, value in _final_factorials(rules):
        table[:, value] |= table[:, k]
