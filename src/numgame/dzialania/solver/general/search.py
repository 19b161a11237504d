"""The general search, as the planner sees it: stages, random tries, and limits on work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, cast

from numgame.dzialania._core.expression import Expression
from numgame.dzialania._core.general_search import TooMuchWork
from numgame.dzialania._core.search import Search
from numgame.dzialania.limits import MOST_TRIES
from numgame.dzialania.rules import Rules, arranged, whole_steps
from numgame.dzialania.solver.general.many_cards import SEARCHED
from numgame.dzialania.solver.general.plan import Plan, too_large
from numgame.dzialania.solver.general.sets import SEEMS_MADE, Sets
from numgame.dzialania.solver.general.stages import Stage
from numgame.dzialania.solver.general.ways import Given
from numgame.dzialania.solver.no_answer import NO_VALUE, Unsettled
from numgame.dzialania.wording import phrase

if TYPE_CHECKING:  # one deal must not load numpy
    import numpy as np
    from numpy.typing import NDArray

_QUICK_TRIES = 100  # before an exhaustive search; also those of a sample, and for the nearest
_MOST_IN_A_SAMPLE = 5_000


class _Outcome(NamedTuple):
    """Of the search for an exact answer."""

    answer: Expression | None = None
    is_plain: bool = False
    refuted: Stage | None = None
    """The widest stage that has been shown to hold none."""
    proof: Sets | None = None
    """The sets of the last stage, if they have shown it."""


class _Reached(NamedTuple):
    sets: Sets
    size: int
    least: int
    ends: tuple[int, int]

    def look_up(self, targets: NDArray[np.int64]) -> NDArray[np.bool_]:
        reached = targets.astype("uint8")
        try:  # another thread cannot take a copy past the ends
            self.sets.reach(targets.clip(*self.ends), self.least, self.ends, reached)
        except TooMuchWork:
            raise too_large(self.size) from None
        return cast("NDArray[np.bool_]", reached.view("bool"))


class GeneralSearch:
    """A `DealSearch` for any rules. Past the exhaustive size, it may raise Unsettled."""

    def __init__(self, stop: bytearray | None = None) -> None:
        self._stop = stop
        self._plan: Plan | None = None
        self._small_search: Search | GeneralSearch | None = None
        self.is_best = True

    @staticmethod
    def accepts(rules: Rules, size: int) -> bool:
        return True

    def clear(self) -> None:
        """Nothing large is kept between calls."""

    def solve(self, cards: Sequence[int], target: int, rules: Rules) -> Expression | None:
        plan, cards = self._follow(rules), arranged(cards, rules)
        self.is_best = True
        answer, _, refuted, proof = self._exact(plan, cards, target)
        if answer is not None:
            return answer
        if proof is not None:
            with suppress(TooMuchWork):
                return self._nearest(plan, cards, target, proof)
        needs_all, proof = proof is None and not plan.is_optional, None
        self.is_best = False
        answer = self._best_found(plan, cards, target, refuted)
        self.is_best = answer.value == target and not (needs_all and len(answer.cards) < len(cards))
        return answer

    def exactness(self, cards: Sequence[int], target: int, rules: Rules) -> tuple[bool, bool]:
        outcome = self._exact(self._follow(rules), arranged(cards, rules), target)
        if outcome.answer is None and outcome.proof is None:
            raise Unsettled(phrase("unsettled", count=len(cards), target=target))
        return outcome.answer is not None, outcome.is_plain

    def expressions(
        self, cards: Sequence[int], target: int, rules: Rules
    ) -> Iterator[Iterator[Expression]]:
        """The exact answers of each stage, with repeats; those in whole steps come first.

        Past the exhaustive size they are a sample, which holds an answer if `solve` finds one.
        """
        plan, cards = self._follow(rules), arranged(cards, rules)
        least = plan.least(len(cards))
        if len(cards) <= plan.exhaustive_size:
            for stage in plan.stages(cards):
                yield plan.sets(stage, cards, target).answers(target, least)
        elif len(cards) <= SEARCHED:
            for stage in plan.stages(cards):
                yield _sample(plan, stage, cards, target)
        elif sample := list(self._tried(plan, cards, target, _QUICK_TRIES)):
            yield iter(sample)
        elif (outcome := self._exact(plan, cards, target)).answer is not None:
            if not outcome.is_plain:
                yield iter(())
            yield iter([outcome.answer])

    def solve_many(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        values: NDArray[np.int64],
    ) -> None:
        for row, (cards, target) in enumerate(zip(hands.tolist(), targets.tolist(), strict=True)):
            answer = self.solve(cards, target, rules)
            values[row] = NO_VALUE if answer is None else answer.value

    def reach_each(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        reached: NDArray[np.uint8],
        none_is_plain: bool = False,
    ) -> None:
        if len(targets):
            ends = int(targets.min()), int(targets.max())
            for cards, row in zip(hands.tolist(), reached, strict=True):
                row[:] = self._reached(cards, len(targets), ends, rules).look_up(targets)

    def reach_all(self, cards: Sequence[int], low: int, high: int, rules: Rules) -> _Reached:
        return self._reached(cards, high - low + 1, (low, high), rules)

    def check_size(self, cards: Sequence[int], targets: int, rules: Rules) -> None:
        """Refuse, by an estimate, to settle so many targets if that is too much."""
        self._follow(rules).settling(cards, targets, 0)

    def reach_states(
        self, states: list[list[Given]], targets: list[int], rules: Rules
    ) -> list[bool]:
        """For legal values. Under wider rules with a leading minus, none of them is negative."""
        plan = self._follow(rules)
        size = max(map(len, states))
        if size > plan.exhaustive_size and len(states) > 1:  # each has its own limit on work
            pairs = zip(states, targets, strict=True)
            return [self.reach_states([state], [target], rules)[0] for state, target in pairs]
        found, rows = [False] * len(states), list(range(len(states)))
        try:
            for stage, hand in plan.state_hands:
                hand.work_left = plan.work(size)
                verdicts = hand.reach_states(states, targets, rows, plan.is_optional)
                for row, verdict in zip(rows, verdicts, strict=True):
                    if verdict == SEEMS_MADE:
                        sets, least = plan.sets(stage, states[row]), plan.least(len(states[row]))
                        verdict = sets.cards_needed(targets[row], least)
                    found[row] = verdict > 0
                rows = [row for row in rows if not found[row]]
        except TooMuchWork:
            raise Unsettled(phrase("unsettled", count=size, target=targets[0])) from None
        return found

    def _follow(self, rules: Rules) -> Plan:
        if self._plan is None or self._plan.rules is not rules:
            self._plan = Plan(rules, self._stop)
        return self._plan

    def _reached(
        self, cards: Sequence[int], targets: int, ends: tuple[int, int], rules: Rules
    ) -> _Reached:
        plan = self._follow(rules)
        return _Reached(
            plan.settling(cards, targets, ends[0]), len(cards), plan.least(len(cards)), ends
        )

    def _exact(self, plan: Plan, cards: list[int], target: int) -> _Outcome:
        size, refuted = len(cards), None
        # A try is no way to the fewest cards, which an exhaustive search owes.
        if size > SEARCHED and not (plan.is_optional and size <= plan.exhaustive_size):
            for answer in self._tried(plan, cards, target, _QUICK_TRIES):
                return _Outcome(answer, True)
        stages = plan.stages(cards)
        for stage in stages:
            with suppress(TooMuchWork):
                sets = plan.sets(stage, cards, target)
                if (found := sets.answer(target, plan.least(size))) is not None:
                    return _Outcome(found, stage is stages[0])
                if stage is stages[-1]:
                    return _Outcome(refuted=refuted, proof=sets)
                refuted = stage
        if refuted is None:
            for answer in self._tried(plan, cards, target, MOST_TRIES):
                return _Outcome(answer, True)
        return _Outcome(refuted=refuted)

    def _nearest(self, plan: Plan, cards: list[int], target: int, sets: Sets) -> Expression | None:
        """The plainest way to the best value of these sets, which hold no exact answer."""
        least = len(cards) if plan.rules.all_cards == "required" else 1
        sets.hand.work_left = plan.work(len(cards))
        value: int | None = target
        if least == plan.least(len(cards)) or not sets.cards_needed(target, least):
            value, sets = _nearest_value(plan, sets, cards, target, least)
        if value is None:
            return None
        for stage in plan.stages(cards)[:-1]:
            with suppress(TooMuchWork):
                if (answer := plan.sets(stage, cards, value).answer(value, least)) is not None:
                    return answer
        return sets.answer(value, least)

    def _best_found(
        self, plan: Plan, cards: list[int], target: int, refuted: Stage | None
    ) -> Expression:
        found = []
        if refuted is not None:
            with suppress(TooMuchWork):
                found.append(self._nearest(plan, cards, target, plan.sets(refuted, cards, target)))
        search, rules = self._search_for_tries(plan), whole_steps(plan.rules)
        for tried in plan.many_cards.tries(cards, target, _QUICK_TRIES):
            if (answer := search.solve(tried.cards, tried.target, rules)) is not None:
                found.append(plan.many_cards.answer(tried, answer))
        if not any(found):
            raise Unsettled(phrase("unsettled.any_value", count=len(cards)))
        return min(filter(None, found), key=lambda each: (abs(each.value - target), each.value))

    def _tried(self, plan: Plan, cards: list[int], target: int, count: int) -> Iterator[Expression]:
        """The exact answers of so many random tries."""
        search, rules = self._search_for_tries(plan), plan.try_rules
        for tried in plan.many_cards.tries(cards, target, count):
            if self._stop is not None and self._stop[0]:
                raise InterruptedError("the work was stopped")
            if search.exactness(tried.cards, tried.target, rules)[0]:
                found = search.solve(tried.cards, tried.target, rules)
                if found is not None and (answer := plan.many_cards.answer(tried, found)):
                    yield answer

    def _search_for_tries(self, plan: Plan) -> Search | GeneralSearch:
        kind = Search if Search.accepts(plan.try_rules, SEARCHED) else GeneralSearch
        if self._small_search is None or type(self._small_search) is not kind:
            self._small_search = kind(self._stop)
        return self._small_search


def _nearest_value(
    plan: Plan, sets: Sets, cards: list[int], target: int, least: int
) -> tuple[int | None, Sets]:
    """With the sets that make it. Those that lack low values are widened until none is nearer."""
    lowest = target - target // 16
    while True:
        if sets.lowest:
            sets = plan.sets(sets.stage, cards, lowest)
        value = sets.nearest(target, least, plan.is_optional)
        lowest = lowest // 16 if value is None else target - abs(value - target)
        if not sets.lowest or lowest >= sets.lowest:
            return value, sets


def _sample(plan: Plan, stage: Stage, cards: list[int], target: int) -> Iterator[Expression]:
    with suppress(TooMuchWork):
        answers = plan.sets(stage, cards, target).answers(target, plan.least(len(cards)))
        yield from islice(answers, _MOST_IN_A_SAMPLE)
