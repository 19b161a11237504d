"""The play that makes the most points in one turn."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle.rules import DICE, FARKLES_FOR_PENALTY, STANDARD, Rules
from dice.farkle.scoring import sorted_roll
from dice.farkle.solver.turn_model import (
    FORBIDDEN,
    MOST_BONUSES,
    Advice,
    ApproximationWarning,
    model_of,
)
from dice.support.checks import flag, instance, whole

_TOO_RARE = 1e-18


@dataclass(frozen=True, slots=True)
class TurnStrategy:
    """The play that makes the most points in one turn, and what comes of it."""

    rules: Rules
    opened: bool
    farkles: int
    expected_points: float
    farkle_probability: float
    thresholds: tuple[int | None, ...]
    """With 1 to 6 dice to roll, and no bonus won yet: bank at these points. None is never."""
    distribution: tuple[tuple[int, float], ...] = field(repr=False)
    """(points, chance) for each way that the turn ends; 0 points is a farkle."""
    notes: tuple[str, ...] = field(repr=False)
    """What the solver left out of the rules."""

    def advise(
        self, roll: Iterable[SupportsIndex], turn_points: int = 0, *, bonuses: int = 0
    ) -> tuple[Advice, ...]:
        """Every legal move, best first, with the points that the turn then makes on average.

        Once a keep can take the turn to half of the goal, points past the goal count for nothing,
        unless there is a final round. So a bank that wins comes first.

        >>> print(solve_turn().advise([1, 5, 3], turn_points=300)[0])
        keep 1 5 and bank: 450
        """
        plan = plan_for(self.rules, self.opened, self.farkles)
        held = plan.model.units("turn_points", turn_points)
        dice, model = sorted_roll(roll), plan.model
        most = max((keep.points for keep in model.scorer.keeps(dice)), default=0)
        most += model.unit * model.book.bonus_for(
            len(dice), whole("bonuses", bonuses, 0, MOST_BONUSES)
        )
        is_near = 2 * (held * model.unit + most) >= self.rules.goal and not self.rules.final_round
        worth = plan.worth_up_to_the_goal if is_near else plan.worth
        return model.advise(dice, bonuses, lambda gained, *rest: worth(held + gained, *rest))


class Plan:
    """The values behind a `TurnStrategy`."""

    def __init__(self, rules: Rules, opened: bool, farkles: int) -> None:
        self.model = model_of(replace(rules, six_of_a_kind_wins=False, final_round=False))
        self.least = self.model.book.least_bank(opened)
        self.first_bust, self.bust = (
            self.model.book.after_farkle((0, opened, farkles), first_roll)[0] * self.model.unit
            for first_roll in (True, False)
        )
        self.rolls = self._tabulate(0, 0)

    def bank(self, held: int, length: int) -> NDArray[np.float64]:
        units = np.arange(held, held + length, dtype=np.float64)
        return np.where(units >= self.least, units * self.model.unit, FORBIDDEN)

    def _tabulate(self, held: int, bonuses: int) -> NDArray[np.float64]:
        # Twice the horizon, so that the first half is as exact as a fresh turn.
        top = max(self.least - held, 0) + 2 * self.model.horizon(bonuses)
        return self.model.tabulate(lambda length: self.bank(held, length), top, self.bust, bonuses)

    def worth(self, held: int, dice: int, bonuses: int) -> tuple[float, float]:
        """Of banking, and of rolling."""
        bank = float(held * self.model.unit) if held >= self.least else FORBIDDEN
        if self.model.book.bonuses_worth(bonuses) <= held and 2 * held < self.rolls.shape[1]:
            return bank, float(self.rolls[min(bonuses, len(self.rolls) - 1), held, dice - 1])
        return bank, float(self._tabulate(held, bonuses)[0, 0, dice - 1])

    def worth_up_to_the_goal(self, held: int, dice: int, bonuses: int) -> tuple[float, float]:
        def bank(length: int) -> NDArray[np.float64]:
            return np.minimum(self.bank(held, length), self.model.rules.goal)

        top = min(max(self.model.book.goal, self.least) - held, 2 * self.model.horizon(bonuses))
        rolls = self.model.tabulate(bank, top, self.bust, bonuses)
        return float(bank(1)[0]), float(rolls[0, 0, dice - 1])

    def thresholds(self) -> tuple[int | None, ...]:
        exact = self.rolls.shape[1] // 2
        banks = self.bank(0, exact)[:, None] >= self.rolls[0, :exact]
        return tuple(
            int(column.argmax()) * self.model.unit if column.any() else None for column in banks.T
        )

    def distribution(self) -> dict[int, float]:
        model, rolls = self.model, self.rolls
        ends: dict[int, float] = defaultdict(float)
        rolling: dict[int, dict[tuple[int, int], float]] = defaultdict(lambda: defaultdict(float))
        rolling[0][DICE, 0] = 1.0

        def best(held: int, dice: int, bonuses: int) -> tuple[float, bool, int, int]:
            bank = held * model.unit if held >= self.least else FORBIDDEN
            roll = rolls[bonuses, held, dice - 1] if held < rolls.shape[1] else FORBIDDEN
            return max(bank, roll), bank >= roll, held, dice

        while rolling:
            held = min(rolling)
            for (dice, bonuses), mass in rolling.pop(held).items():
                ends[0] += mass * model.farkle[dice]
                bonus = model.book.bonus_for(dice, bonuses)
                won = bonuses + (bonus > 0)
                for choices, chance in model.rolls[dice].items():
                    _, banks, total, left = max(
                        best(held + points + bonus, left, won) for points, left in choices
                    )
                    if banks:
                        ends[total * model.unit] += mass * chance
                    elif mass * chance > _TOO_RARE:
                        rolling[total][left, won] += mass * chance
        return ends


plan_for = lru_cache(maxsize=16)(Plan)


def solve_turn(rules: Rules = STANDARD, *, opened: bool = True, farkles: int = 0) -> TurnStrategy:
    """For a player who has or has not `opened`, with so many `farkles` towards the penalty.

    >>> round(solve_turn().expected_points, 2)
    562.45
    """
    instance("rules", rules, Rules)
    opened, farkles = flag("opened", opened), whole("farkles", farkles, 0, FARKLES_FOR_PENALTY - 1)
    for note in _notes(rules):
        warnings.warn(note, ApproximationWarning, stacklevel=2)
    return turn_strategy(rules, opened, farkles)


def _notes(rules: Rules) -> tuple[str, ...]:
    notes = []
    if rules.six_of_a_kind_wins:
        notes.append("six of a kind counts for its points here: only solve_duel can value a win")
    if rules.farkle_penalty:
        notes.append("the penalty counts only if it falls in this turn; solve_duel looks ahead")
    return tuple(notes)


@lru_cache(maxsize=16)
def turn_strategy(rules: Rules, opened: bool, farkles: int) -> TurnStrategy:
    plan = plan_for(rules, opened, farkles)
    first_farkle = plan.model.farkle[DICE] * (plan.first_bust - plan.bust)
    ends = plan.distribution()
    return TurnStrategy(
        rules,
        opened,
        farkles,
        float(plan.rolls[0, 0, DICE - 1]) + first_farkle,
        ends[0],
        plan.thresholds(),
        tuple(sorted(ends.items())),
        _notes(rules),
    )
