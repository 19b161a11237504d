"""The points of one deal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import SupportsIndex

from dice.support.checks import items
from dice.support.flat import FlatResult
from numgame.dzialania.checker.check import check
from numgame.dzialania.checker.verdict import Verdict
from numgame.dzialania.effort.grades import grade
from numgame.dzialania.limits import MOST_GRADED_CARDS
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
    exhaustive_size,
)
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.solve import Solution, solve

PERFECT_POINTS = 2
NEAREST_POINTS = 1
COUNTDOWN_POINTS = ((0, 10), (5, 7), (10, 5))  # within this distance, so many points


@dataclass(frozen=True, slots=True)
class DealScore(FlatResult):
    """Each player's verdict and points, and the easiest of the best answers."""

    _columns = "points verdicts.legal verdicts.value verdicts.distance verdicts.message best"

    verdicts: tuple[Verdict, ...]
    points: tuple[int, ...]
    best: Solution | None
    """None if there is no legal answer or, with very many cards, if none turned up."""


def score_deal(
    answers: Iterable[str | None],
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
) -> DealScore:
    """Judge and score the players' answers, given fastest first. None is no answer.

    >>> score_deal(["2 + 3", "2 × 3", None], [2, 3], 6).points
    (0, 2, 0)
    """
    rules = checked_rules(rules)
    cards = checked_cards(cards, rules)
    verdicts = [check(text, cards, target, rules) for text in items("answers", answers, 0, 1000)]
    ranks = {
        player: _rank(verdict.distance, len(verdict.cards_used), len(cards), rules)
        for player, verdict in enumerate(verdicts)
        if verdict.distance is not None
    }
    best = min(ranks.values(), default=None)
    winners = [player for player, rank in ranks.items() if rank == best]
    points = [0] * len(verdicts)
    for player in winners[:1] if rules.ties == "fastest" else winners:
        points[player] = _points(*ranks[player], rules)
    return DealScore(
        tuple(verdicts), tuple(points), best_answer(tuple(cards), checked_target(target), rules)
    )


@lru_cache(maxsize=256)
def best_answer(cards: tuple[int, ...], target: int, rules: Rules) -> Solution | None:
    """Kept, since hints, bots and replays of a match ask for the same deals again."""
    try:
        if len(cards) > MOST_GRADED_CARDS:
            return solve(cards, target, rules)
        return grade(cards, target, rules).solution
    except Unsettled:
        return None


def is_proved(best: Solution | None, size: int, rules: Rules) -> bool:
    """Whether no answer can be better than this result of `best_answer`."""
    return size <= exhaustive_size(rules) if best is None else best.is_best


def points_alone(distance: int | None, used: int, dealt: int, rules: Rules) -> int:
    """What an answer earns if no other beats it. The distance of an illegal one is None."""
    return 0 if distance is None else _points(*_rank(distance, used, dealt, rules), rules)


def _rank(distance: int, used: int, dealt: int, rules: Rules) -> tuple[bool, int]:
    return distance > 0 or (used < dealt and rules.all_cards != "optional"), distance


def _points(imperfect: bool, distance: int, rules: Rules) -> int:
    if rules.scoring == "countdown":
        return next((points for within, points in COUNTDOWN_POINTS if distance <= within), 0)
    return NEAREST_POINTS if imperfect else PERFECT_POINTS
