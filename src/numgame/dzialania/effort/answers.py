"""A deal's distinct answers, each in the order of steps that costs a person least."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Literal, SupportsIndex

from dice.support.checks import one_of
from numgame.dzialania.effort.weighing import EVERY_WAY, Answer, answers_for, cost_of
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
    exhaustive_size,
)
from numgame.dzialania.solver.solve import Solution

SORTED_AT_ONCE = 5_000


class Solutions(chain[Solution]):
    """An iterator of answers."""

    is_complete: bool
    """False if there are too many cards to search in full, so that the answers are a sample."""


def solutions(
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
    *,
    order: Literal["found", "easiest"] = "found",
) -> Solutions:
    """Each distinct exact answer, lazily. They use all the cards, unless cards are optional.

    With `order="easiest"` they are sorted by effort, 5,000 at a time. With too many cards to
    search in full they are a sample, and the iterator's `is_complete` is False.

    >>> from numgame import TWENTY_FOUR
    >>> [str(found) for found in solutions([1, 2, 3, 4], 24, TWENTY_FOUR, order="easiest")]
    ['4 × 3 × 2 × 1 = 24', '(3 + 2 + 1) × 4 = 24', '(4 + 2) × (3 + 1) = 24']
    """
    rules = checked_rules(rules)
    cards, goal = checked_cards(cards, rules), checked_target(target)
    answers = _every(cards, goal, rules)
    if one_of("order", order, ("found", "easiest")) == "easiest":
        answers = _easiest_first(answers)
    found = Solutions(Solution(expression, goal) for _, expression in answers)
    found.is_complete = len(cards) <= exhaustive_size(rules)
    return found


def _every(cards: list[int], target: int, rules: Rules) -> Iterator[Answer]:
    with answers_for(rules, len(cards), rules.all_cards == "optional", EVERY_WAY) as answers:
        yield from answers.of(cards, target)


def _easiest_first(answers: Iterator[Answer]) -> Iterator[Answer]:
    while batch := sorted(islice(answers, SORTED_AT_ONCE), key=cost_of):
        yield from batch
