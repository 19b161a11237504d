"""A deal's distinct answers, each in the order of steps that costs a person least."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import exp, log
from typing import Literal, NamedTuple, SupportsIndex

from dice.support.checks import one_of
from numgame.dzialania._core.effort import Effort
from numgame.dzialania._core.orders import Orders
from numgame.dzialania.effort.model import EFFORT
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_target
from numgame.dzialania.solver.planner import borrowed_search
from numgame.dzialania.solver.solve import Expression, Solution, solve

SORTED_AT_ONCE = 5_000
MOST_WAYS = 5_000
MOST_FACTORIAL_WAYS = 100
FEW_CARDS = 4  # with no more, factorials add few enough answers to weigh them all

Answer = tuple[float, Expression]


class Weighed(NamedTuple):
    answers: list[Answer]
    """Each with its cost, the easiest first."""
    has_plain: bool

    def score(self) -> float:
        """-log of the sum of exp(-cost): the least cost, less what the other answers add."""
        least = self.answers[0][0]
        return least - log(sum(exp(least - cost) for cost, _ in self.answers))


def weigh(
    cards: Sequence[int],
    value: int,
    rules: Rules,
    any_cards: bool,
    most_ways: int = MOST_WAYS,
    effort: Effort = EFFORT,
) -> Weighed:
    """The answers that a person might find, with bounded work. The arguments are checked ones."""
    countless = rules.max_factorial is not None and len(cards) > FEW_CARDS
    orders = Orders(rules, effort, value, any_cards)
    with borrowed_search(rules, len(cards)) as search:
        plain, *wider = search.start(cards, rules)
        found = list(search.answers(plain, value, orders, most_ways))
        has_plain = bool(found)
        for stage in wider:
            if found and countless:
                break
            found += search.answers(
                stage,
                value,
                orders,
                min(most_ways, MOST_FACTORIAL_WAYS) if countless else most_ways,
            )
    return Weighed(sorted(found, key=_cost), has_plain)


def weigh_exact(cards: Sequence[int], target: int, rules: Rules) -> Weighed:
    return weigh(cards, target, rules, rules.all_cards == "optional")


def easiest_nearest(cards: Sequence[int], target: int, rules: Rules) -> Solution | None:
    """For a deal with no exact answer: the easiest way to the best value."""
    best = solve(cards, target, rules)
    if best is None:
        return None
    answers = weigh(cards, best.value, rules, rules.all_cards != "required").answers
    return Solution(answers[0][1], target) if answers else best


def solutions(
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules = DZIALANIA,
    *,
    order: Literal["found", "easiest"] = "found",
) -> Iterator[Solution]:
    """Each distinct exact answer, lazily. They use all the cards, unless cards are optional.

    With `order="easiest"` they are sorted by effort, 5,000 at a time.

    >>> from numgame import TWENTY_FOUR
    >>> [str(found) for found in solutions([1, 2, 3, 4], 24, TWENTY_FOUR, order="easiest")]
    ['4 × 3 × 2 × 1 = 24', '(3 + 2 + 1) × 4 = 24', '(4 + 2) × (3 + 1) = 24']
    """
    cards, goal = checked_cards(cards, rules), checked_target(target)
    sort = one_of("order", order, ("found", "easiest")) == "easiest"
    answers = (_easiest_first if sort else _every)(cards, goal, rules)
    return (Solution(expression, goal) for _, expression in answers)


def _every(cards: list[int], target: int, rules: Rules) -> Iterator[Answer]:
    orders = Orders(rules, EFFORT, target, rules.all_cards == "optional")
    with borrowed_search(rules, len(cards)) as search:
        for stage in search.start(cards, rules):
            yield from search.answers(stage, target, orders)


def _easiest_first(cards: list[int], target: int, rules: Rules) -> Iterator[Answer]:
    answers = _every(cards, target, rules)
    while batch := sorted(islice(answers, SORTED_AT_ONCE), key=_cost):
        yield from batch


def _cost(answer: Answer) -> float:
    return round(answer[0], 9)  # so that the order of a sum's terms breaks no tie
