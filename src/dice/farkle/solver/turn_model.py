"""A turn as the solvers see it: in units of points, with the rolls merged by their choices."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import factorial, prod
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.scoring import SORTED_ROLLS
from dice.farkle._core.turn import Turn
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.rules import DICE, Rules
from dice.farkle.scoring import Keep, points_unit, scorer_for, sorted_roll
from dice.support.checks import whole
from dice.support.errors import InputValueError

LONGEST_TURN = 1 << 16  # in units
MOST_BONUSES = 50
FORBIDDEN = -float(np.finfo(np.float64).max)
_NEGLIGIBLE = 1e-15

Choices = frozenset[tuple[int, int]]
"""What a roll offers, as (points in units, dice left)."""
Bank = Callable[[int], NDArray[np.float64]]
"""What banking is worth after 0, 1, 2... more units, for a given length."""


class ApproximationWarning(UserWarning):
    """A solver is about to treat one of the rules less than exactly."""


@dataclass(frozen=True, slots=True)
class Advice:
    """One legal move: the dice to keep, and whether to bank or roll."""

    keep: Keep
    action: Literal["bank", "roll"]
    value: float
    """Expected points for a turn strategy, or the chance to win for a duel."""

    def __str__(self) -> str:
        return f"keep {' '.join(map(str, self.keep.dice))} and {self.action}: {self.value:.6g}"


class TurnModel:
    """`rolls[n]` has the chance of each set of choices that n dice offer."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.scorer = scorer_for(rules)
        self.unit = points_unit(rules)
        self.book = Rulebook(rules, self.unit)
        self.rolls: list[dict[Choices, float]] = [defaultdict(float) for _ in range(DICE + 1)]
        outright = 0.0
        for roll in SORTED_ROLLS[1:]:
            orders = factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))
            if self.book.wins_outright(roll):
                outright += orders / 6 ** len(roll)
            else:
                self.rolls[len(roll)][self._choices(roll)] += orders / 6 ** len(roll)
        self.farkle = [rolls.pop(frozenset(), 0.0) for rolls in self.rolls]
        for dice, miss in enumerate(self.farkle):
            tries = self.book.tries(dice)
            for choices in self.rolls[dice]:
                self.rolls[dice][choices] *= sum(miss**before for before in range(tries))
            self.farkle[dice] = miss**tries
        self.kernel = Turn(list(map(_tree, self.rolls)), self.farkle, outright, self.book)
        self.check_length(self.kernel.margin)
        self._horizons: dict[int, int] = {}

    def _choices(self, roll: tuple[int, ...]) -> Choices:
        offered = [
            (keep.points // self.unit, self.book.dice_after(len(roll), len(keep.dice)))
            for keep in self.scorer.keeps(roll)
        ]
        # More points never hurt, unless a player would rather not start the final round.
        if self.rules.final_round:
            return frozenset(offered)
        return frozenset({left: (points, left) for points, left in sorted(offered)}.values())

    def check_length(self, units: int) -> int:
        if units > LONGEST_TURN:
            raise InputValueError(
                f"a turn under these rules can run past {LONGEST_TURN:,} steps of {self.unit} "
                "points, the solvers' limit: farkles are too rare, or the points too fine"
            )
        return units

    def units(self, name: str, points: object, low: int = 0, high: int = 10**9) -> int:
        count, rest = divmod(whole(name, points, low, high), self.unit)
        if rest:
            raise InputValueError(f"{name} must be a multiple of {self.unit} here, not {points}")
        return count

    def units_to_reach(self, points: int) -> int:
        return -(-points // self.unit)

    def chances_to_reach(self, top: int, outright: float, bonuses: int = 0) -> NDArray[np.float64]:
        """The best chance that a fresh turn makes at least 0, 1, ... `top` units."""
        bank = step_at(top)(self.check_length(top) + self.kernel.margin)
        rolls = self.kernel.tabulate(bank, 0, outright, bonuses)
        return np.append(1.0, rolls[0, ::-1, DICE - 1])

    def horizon(self, bonuses: int) -> int:
        """A number of units that a turn is too unlikely to add for it to matter."""
        if bonuses not in self._horizons:
            top = 512
            while (chances := self.chances_to_reach(top, 0, bonuses))[-1] > _NEGLIGIBLE:
                top *= 2
            self._horizons[bonuses] = int(np.argmax(chances <= _NEGLIGIBLE))
        return self._horizons[bonuses]

    def tabulate(self, bank: Bank, top: int, bust: float, bonuses: int) -> NDArray[np.float64]:
        """What rolling is worth, by [further bonuses, further units, dice - 1]."""
        length = self.check_length(max(top, 1)) + self.kernel.margin
        return self.kernel.tabulate(bank(length), bust, 1, bonuses)

    def advise(
        self,
        roll: object,
        bonuses: int,
        worth: Callable[[int, int, int], tuple[float, float]],
    ) -> tuple[Advice, ...]:
        """`worth(units gained, dice left, bonuses)` values banking and rolling after a keep."""
        dice = sorted_roll(roll)
        bonus = self.book.bonus_for(len(dice), whole("bonuses", bonuses, 0, MOST_BONUSES))
        advice = []
        for keep in () if self.book.wins_outright(dice) else self.scorer.keeps(dice):
            gained, left = (
                keep.points // self.unit + bonus,
                self.book.dice_after(len(dice), len(keep.dice)),
            )
            bank, roll_on = worth(gained, left, bonuses + (bonus > 0))
            if bank != FORBIDDEN:
                advice.append(Advice(keep, "bank", bank))
            advice.append(Advice(keep, "roll", roll_on))
        return tuple(sorted(advice, key=lambda option: (-option.value, option.action)))


model_of = lru_cache(maxsize=8)(TurnModel)


def step_at(needed: int) -> Bank:
    """Banking wins from `needed` units on, and is no use before."""
    return lambda length: np.where(np.arange(length) >= needed, 1.0, FORBIDDEN)


def _tree(rolls: dict[Choices, float]) -> list[tuple[int, int, int, float]]:
    """With the commonest choices first, rolls share most of their path from the root."""
    uses = Counter(choice for choices in rolls for choice in choices)
    numbers: dict[tuple[int, int, int], int] = {}
    chances: dict[int, float] = defaultdict(float)
    for choices, chance in rolls.items():
        node = 0
        for choice in sorted(choices, key=lambda choice: (-uses[choice], choice)):
            node = numbers.setdefault((node, *choice), len(numbers) + 1)
        chances[node] += chance
    return [(*node, chances[number]) for node, number in numbers.items()]
