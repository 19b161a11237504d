"""A deal's distinct answers, each in the order of steps that costs a person least."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Literal, SupportsIndex

from dice.support.checks import one_of
from numgame.dzialania._core.answers import as_solution
from numgame.dzialania.effort.weighing import EVERY_WAY, Answer, answers_for, easiest_first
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

    With `order="easiest"` they are sorted by effort, 5,000 at a time, with the plain ones first.
    With too many cards to search in full they are a sample, and `is_complete` is False.

    >>> from numgame import TWENTY_FOUR
    >>> [str(found) for found in solutions([1, 2, 3, 4], 24, TWENTY_FOUR, order="easiest")]
    ['4 × 3 × 2 × 1 = 24', '(3 + 2 + 1) × 4 = 24', '(4 + 2) × (3 + 1) = 24']
    """
    rules = checked_rules(rules)
    cards, goal = checked_cards(cards, rules), checked_target(target)
    is_sorted = one_of("order", order, ("found", "easiest")) == "easiest"
    answers = _every(cards, goal, rules, is_sorted)
    found = Solutions(map(partial(as_solution, Solution, goal), answers))
    found.is_complete = len(cards) <= exhaustive_size(rules)
    return found


def _every(cards: list[int], target: int, rules: Rules, is_sorted: bool) -> Iterator[Answer]:
    with answers_for(rules, len(cards), rules.all_cards == "optional", EVERY_WAY) as answers:
        found = answers.of(cards, target)
        if not is_sorted:
            yield from found
            return
        while batch := easiest_first(answers, islice(found, SORTED_AT_ONCE)).answers:
            yield from batch
