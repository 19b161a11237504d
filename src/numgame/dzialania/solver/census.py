"""Which targets every hand of a deck can reach."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.text import counted
from dice.support.threads import Progress
from numgame.dzialania.limits import MOST_CENSUS_CELLS, MOST_HANDS
from numgame.dzialania.rules import DZIALANIA, Rules, checked_rules
from numgame.dzialania.solver.decks import Deck, OrderedDeck
from numgame.dzialania.solver.shards import reachable_many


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
        hands, targets = counted(len(self.hands), "hand"), counted(len(self.targets), "target")
        return f"<Census of {hands} × {targets}, {np.count_nonzero(self.solvable):,} solvable>"


def census(
    rules: Rules | str = DZIALANIA,
    threads: int | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Census:
    """Try every distinct hand of the rules' deck against every one of their targets.

    Under `in_order`, each order of the cards is a hand of its own. `threads` and `executor` are
    as for `reachable_many`.

    >>> from numgame import TWENTY_FOUR
    >>> census(TWENTY_FOUR)
    <Census of 1,820 hands × 1 target, 1,362 solvable>
    """
    rules = checked_rules(rules)
    deck = OrderedDeck(rules.deck) if rules.in_order else Deck(rules.deck)
    _check_size(deck, rules)
    hands, targets = deck.hands(rules.hand_size), np.array(rules.targets, dtype=np.int64)
    solvable = reachable_many(hands, targets, rules, threads, executor=executor, progress=progress)
    return Census(hands, targets, solvable, deck.weights(hands), rules)


def _check_size(deck: Deck, rules: Rules) -> None:
    hands = max(deck.count_hands(size) for size in range(1, rules.hand_size + 1))
    if hands > MOST_HANDS:
        raise InputValueError(
            f"this deck has {hands:,} hands; the limit of a census is {MOST_HANDS:,}"
        )
    if hands * (rules.targets[-1] + 1) > MOST_CENSUS_CELLS:
        raise InputValueError(
            f"{hands:,} hands × the highest target, {rules.targets[-1]:,}, is too much: "
            f"the limit of a census is {MOST_CENSUS_CELLS:,}"
        )
    if deck.count_draws(rules.hand_size) >= 2**63:
        raise InputValueError("this deck has too many draws: the limit of a census is 2**63")
