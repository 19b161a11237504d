"""What follows for the general search from one set of rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from dice.support.errors import InputValueError
from numgame.dzialania._core.expression import Calculator
from numgame.dzialania._core.general_search import GeneralHand, TooMuchWork
from numgame.dzialania.limits import LARGEST_WHOLE_VALUE, MOST_ESTIMATED_STEPS, MOST_SEARCH_STEPS
from numgame.dzialania.rules import Rules, exhaustive_size, whole_steps
from numgame.dzialania.solver.general.many_cards import ManyCards
from numgame.dzialania.solver.general.sets import Sets
from numgame.dzialania.solver.general.stages import Stage, stages, state_stages
from numgame.dzialania.solver.general.ways import Given
from numgame.dzialania.wording import phrase

_FAR = 10_000  # from this target up, it pays to drop the values that are too small for it
_TRIAL_STEPS = 300_000  # for the sets on which an estimate rests


class Plan:
    """One thread at a time."""

    def __init__(self, rules: Rules, stop: bytearray | None) -> None:
        self.rules, self._stop = rules, stop
        self.exhaustive_size = exhaustive_size(rules)
        self.is_optional = rules.all_cards == "optional"
        self._calculator = Calculator(rules)

    @cached_property
    def _stages(self) -> list[Stage]:
        return stages(self.rules)

    @cached_property
    def state_hands(self) -> list[tuple[Stage, GeneralHand]]:
        return [(stage, GeneralHand(*stage, self._stop)) for stage in state_stages(self.rules)]

    @cached_property
    def try_rules(self) -> Rules:
        """Those of an exact answer in whole steps."""
        all_cards = "optional" if self.is_optional else "required"
        return replace(whole_steps(self.rules), all_cards=all_cards)  # type: ignore[arg-type]

    @cached_property
    def many_cards(self) -> ManyCards:
        return ManyCards(self.try_rules)

    def least(self, size: int) -> int:
        """The fewest cards of an exact answer."""
        return 1 if self.is_optional else size

    def work(self, size: int) -> int:
        """The steps that one search of so many cards may take."""
        return MOST_SEARCH_STEPS if size > self.exhaustive_size else LARGEST_WHOLE_VALUE

    def stages(self, cards: Sequence[int]) -> list[Stage]:
        """Residues cannot keep a fixed order from going negative, so there they come last."""
        if self.rules.negatives or not self.rules.in_order or self._stages[-1].bound:
            return self._stages
        height = 10 ** sum(len(str(card)) for card in cards) << len(cards)
        fits = self.rules.max_factorial is None and height <= LARGEST_WHOLE_VALUE
        return [stage.exact() for stage in self._stages] + ([] if fits else self._stages[-1:])

    def sets(self, stage: Stage, given: Sequence[Given], lowest: int = 0) -> Sets:
        """For values from `lowest` up. Past the exhaustive size they have a limit on work."""
        is_far = lowest >= _FAR and stage is self._stages[0]  # only whole steps gain by it
        sets = Sets(stage, given, self._calculator, self._stop, lowest if is_far else 0)
        sets.hand.work_left = self.work(len(given))
        return sets

    def settling(self, cards: Sequence[int], targets: int, lowest: int) -> Sets:
        """The widest sets, with no limit on work, unless so many targets would take too much."""
        try:
            sets = self.sets(self.stages(cards)[-1], cards, lowest)
            if len(cards) <= self.exhaustive_size:
                return sets
            backward, forward = sets.hand.estimate(self.least(len(cards)), _TRIAL_STEPS)
        except TooMuchWork:
            raise too_large(len(cards)) from None
        if min(backward * targets, forward) > MOST_ESTIMATED_STEPS:
            raise too_large(len(cards))
        sets.hand.work_left = LARGEST_WHOLE_VALUE
        return sets


def too_large(size: int) -> InputValueError:
    return InputValueError(phrase("too_large_to_settle", count=size, most=MOST_ESTIMATED_STEPS))
