"""Marks an answer against the best one that its deal has."""

from functools import lru_cache

from numgame.dzialania.checker.verdict import Verdict
from numgame.dzialania.limits import MOST_MARKED_CARDS
from numgame.dzialania.rules import Rules, exhaustive_size
from numgame.dzialania.solver.solve import solve

WITH_FEWER_CARDS = 90
HALVED_AT = 4
"""An answer that is this much further from the target than the best one gets half marks."""


def percent_of_best(
    verdict: Verdict, cards: tuple[int, ...], target: int, rules: Rules
) -> int | None:
    """From 0 to 100. None if that takes a search of more cards than can be searched quickly.

    >>> from numgame import DZIALANIA, check
    >>> deal = (10, 5, 55, 6, 15, 9), 344, DZIALANIA
    >>> [percent_of_best(check(text, *deal), *deal) for text in ("55 × 6 + 15", "55 × 6", "5")]
    [80, 22, 1]
    """
    if verdict.distance is None:
        return 0
    spares_cards = rules.all_cards == "preferred" and len(verdict.cards_used) < len(cards)
    if verdict.exact and not spares_cards:
        return 100
    if len(cards) > min(MOST_MARKED_CARDS, exhaustive_size(rules)):
        return None
    distance, used = _best(cards, target, rules)
    if verdict.exact and used == len(cards):
        return WITH_FEWER_CARDS
    return round(100 * HALVED_AT / (HALVED_AT + verdict.distance - distance))


@lru_cache(maxsize=1024)
def _best(cards: tuple[int, ...], target: int, rules: Rules) -> tuple[int, int]:
    best = solve(cards, target, rules)
    assert best is not None  # since the answer that is being marked is legal
    return best.distance, len(best.cards_used)
