"""A deal's distinct answers and their costs, from whichever search serves the deal.

The tuned search lists and weighs them natively, in `DealAnswers`. `GeneralAnswers` gives the same
methods to the general search, whose expressions are put in order one at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, islice
from math import exp, log
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from numgame.dzialania._core.answers import Effort, Orders
from numgame.dzialania._core.expression import Expression
from numgame.dzialania._core.search import FEW_CARDS, MOST_WIDER_WAYS, DealAnswers, Search
from numgame.dzialania.effort.model import EFFORT
from numgame.dzialania.rules import Rules, arranged, exhaustive_size, whole_steps
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.planner import give_back, search_kind, take

if TYPE_CHECKING:  # the tuned rules must not load it
    from numgame.dzialania.solver.general.search import GeneralSearch

MOST_WAYS = 5_000
EVERY_WAY = -1

Answer = tuple[float, Expression]
Deal = tuple[Sequence[int], int]
Tally = tuple[int, bool, float, Expression, int]
"""How many answers there are, whether one is plain, their score, the easiest, the fewest steps."""


class Weighed(NamedTuple):
    answers: list[Answer]
    """Each with its cost, the easiest first."""
    has_plain: bool

    def score(self) -> float:
        """-log of the sum of exp(-cost): the least cost, less what the other answers add."""
        least = min(cost for cost, _ in self.answers)
        return least - log(sum(exp(least - cost) for cost, _ in self.answers))

    def tally(self) -> Tally | None:
        if not self.answers:
            return None
        steps = min(len(expression.steps()) for _, expression in self.answers)
        return len(self.answers), self.has_plain, self.score(), self.answers[0][1], steps


class GeneralAnswers:
    """As `DealAnswers`. Past the exhaustive size, the answers are a sample."""

    def __init__(
        self,
        search: "GeneralSearch",
        rules: Rules,
        effort: Effort,
        any_cards: bool,
        most_ways: int,
        stop: bytearray | None,
    ) -> None:
        self._search, self._rules = search, _using(rules, any_cards)
        self._effort, self._any_cards, self._most_ways = effort, any_cards, most_ways
        self._stop = stop
        self.is_plain = False

    def of(self, cards: Sequence[int], value: int) -> Iterator[Answer]:
        orders, count = Orders(self._rules, self._effort, value, self._any_cards), 0
        is_countless = self._most_ways != EVERY_WAY and len(cards) > FEW_CARDS
        padded = None
        for stage, expressions in enumerate(self._stages(cards, value)):
            most = self._most_ways
            if stage and is_countless:
                most = min(most, MOST_WIDER_WAYS)
            for expression in islice(expressions, None if most == EVERY_WAY else most):
                if (answer := orders.answer(expression)) is None:
                    padded = padded or (stage, expression)
                    continue
                count, self.is_plain = count + 1, not stage
                yield answer
            if count and is_countless:
                return
        if padded and not count:  # a sample may lack the same answer without its idle step
            self.is_plain = not padded[0]
            yield self._effort.cost(padded[1], value), padded[1]

    def exactness(self, deals: list[Deal]) -> list[tuple[bool, bool] | None]:
        """None for a deal that has neither an answer nor a proof."""
        return [self._exactness(*deal) for deal in deals]

    def weigh(self, deals: list[Deal]) -> list[Tally | None]:
        return [easiest_first(self, self.of(*deal)).tally() for deal in deals]

    def _exactness(self, cards: Sequence[int], target: int) -> tuple[bool, bool] | None:
        try:
            return self._search.exactness(cards, target, self._rules)
        except Unsettled:
            return None

    def _stages(self, cards: Sequence[int], value: int) -> Iterator[Iterable[Expression]]:
        """Those in whole steps are listed as under rules that allow no more, to weigh the same."""
        plain = whole_steps(self._rules)
        if len(cards) <= FEW_CARDS or plain == self._rules:
            stages = self._search.expressions(cards, value, self._rules)
            first = next(stages, ())
            is_sample = len(cards) > exhaustive_size(plain)
            yield (
                chain(self._short(cards, value), first) if is_sample and self._any_cards else first
            )
            yield from stages
            return
        yield self._listed(cards, value, plain, self._any_cards)
        stages = self._search.expressions(cards, value, self._rules)
        yield from islice(stages, 1, None)

    def _short(self, cards: Sequence[int], value: int) -> Iterator[Expression]:
        """Every answer of few cards in whole steps: the easiest ones, which a sample misses."""
        plain = whole_steps(self._rules)
        for size in range(1, FEW_CARDS + 1):
            hands = dict.fromkeys(combinations(arranged(cards, plain), size))
            with answers_for(plain, size, False, stop=self._stop) as answers:
                found = answers.exactness([(hand, value) for hand in hands])
            for hand, is_exact in zip(hands, found, strict=True):
                if is_exact and is_exact[0]:
                    yield from self._listed(hand, value, plain, False)

    def _listed(
        self, cards: Sequence[int], value: int, rules: Rules, any_cards: bool
    ) -> Iterator[Expression]:
        limits = self._most_ways, self._effort, self._stop
        with answers_for(rules, len(cards), any_cards, *limits) as answers:
            yield from (expression for _, expression in answers.of(cards, value))


@lru_cache(maxsize=16)
def _using(rules: Rules, any_cards: bool) -> Rules:
    all_cards: Any = "optional" if any_cards else "required"
    return replace(rules, all_cards=all_cards)


class answers_for:  # a class, since a generator's context costs more
    """Lends the answers of checked deals of so many cards. A stage stops after `most_ways`."""

    _latest: ClassVar[tuple[Search, Rules, tuple[Effort, bool, int], DealAnswers] | None] = None

    def __init__(
        self,
        rules: Rules,
        size: int,
        any_cards: bool,
        most_ways: int = MOST_WAYS,
        effort: Effort = EFFORT,
        stop: bytearray | None = None,
    ) -> None:
        self._rules, self._size, self._stop = rules, size, stop
        self._settings = effort, any_cards, most_ways

    def __enter__(self) -> DealAnswers | GeneralAnswers:
        rules, settings, stop = self._rules, self._settings, self._stop
        kind = search_kind(rules, self._size)
        search = self._search = take(kind) if stop is None else kind(stop)
        if type(search) is not Search:
            return GeneralAnswers(cast("GeneralSearch", search), rules, *settings, stop)
        # Whoever has the search may use the tables that were last made for it.
        kept = answers_for._latest
        is_same = kept and kept[0] is search and kept[1] is rules and kept[2] == settings
        if kept and is_same and kept[3].resume(rules):
            return kept[3]
        answers = DealAnswers(search, rules, *settings)
        if stop is None:
            answers_for._latest = search, rules, settings, answers
        return answers

    def __exit__(self, *error: object) -> None:
        if self._stop is None:
            self._search.clear()
            give_back(self._search)


def weigh(
    cards: Sequence[int],
    value: int,
    rules: Rules,
    any_cards: bool,
    most_ways: int = MOST_WAYS,
    effort: Effort = EFFORT,
) -> Weighed:
    """The answers that a person might find, with bounded work. The arguments are checked ones."""
    with answers_for(rules, len(cards), any_cards, most_ways, effort) as answers:
        return easiest_first(answers, answers.of(cards, value))


def easiest_first(answers: DealAnswers | GeneralAnswers, some: Iterator[Answer]) -> Weighed:
    """`some` are read from `answers`. A plain answer goes before any other, whatever they cost."""
    plain: list[Answer] = []
    others: list[Answer] = []
    for answer in some:
        (plain if answers.is_plain else others).append(answer)
    return Weighed(sorted(plain, key=_cost_of) + sorted(others, key=_cost_of), bool(plain))


def _cost_of(answer: Answer) -> float:
    return round(answer[0], 9)  # so that the order of a sum's terms breaks no tie


def deals_at_once(rules: Rules, size: int) -> int:
    """So many take a thread tens of milliseconds, beside which its wait for the GIL is short."""
    if size > 6 or not Search.accepts(rules, size):
        return 4
    return 2048 if size <= FEW_CARDS else 256
