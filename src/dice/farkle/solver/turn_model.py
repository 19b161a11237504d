"""A turn with one loadout as the solvers see it: in units of points, with its kernels."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Chaser, Cup, Turn, TurnWorkspace
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.limits import LARGEST_TURN_TABLE, LONGEST_TURN
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import Rules, for_seats, points_unit
from dice.farkle.solver.advice import FORBIDDEN
from dice.farkle.solver.advice import Advice as Advice  # where the release's pickles look for it
from dice.farkle.wording import phrase
from dice.support.checks import whole
from dice.support.errors import InputValueError

_NEGLIGIBLE = 1e-15

Bank = Callable[[int], NDArray[np.float64]]
"""What banking is worth, by [0, 1, 2... more units up to a given length, 1 or the hand left]."""


class ApproximationWarning(UserWarning):
    """A solver is about to treat one of the rules less than exactly."""


class TurnModel:
    """For the first seat of the rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.loadout = rules, loadout_at(rules, 0)
        self.unit, self.full = points_unit(rules), self.loadout.hands - 1
        self.book = Rulebook(rules, self.unit)
        self.cup = Cup(self.loadout.for_the_cup(), self.loadout.scorer.table, self.book, self.unit)
        self._horizons: dict[int, int] = {}

    @cached_property
    def kernel(self) -> Turn:
        # More points are never worth less, unless one of these rules makes them so.
        rules = self.rules
        kernel = Turn(self.cup, not (rules.final_round or rules.piggyback or rules.exact_finish))
        self.check_length(kernel.margin)
        if kernel.is_stuck:
            raise InputValueError(phrase("bad_rules.always_hot"))
        return kernel

    @cached_property
    def kernel_of_three(self) -> Turn:
        """With three players a lead can hurt, since it changes how the others play."""
        is_complete = self.rules.final_round or self.rules.exact_finish
        return self.kernel if is_complete else Turn(self.cup, False)

    @cached_property
    def farkle(self) -> list[float]:
        return self.kernel.farkles

    @cached_property
    def is_endless(self) -> bool:
        return self.kernel.is_endless

    @cached_property
    def chaser(self) -> Chaser:
        top = self.horizon(0)
        return Chaser(self.kernel, self.chances_to_reach(top), self._reach(top))

    def fits(self, units: int) -> bool:
        if units > LONGEST_TURN:
            return False
        rows = self.kernel.layer_count(units, 0) * (units + self.kernel.margin)
        return rows * (self.loadout.hands + 1) <= LARGEST_TURN_TABLE

    def check_fits(self, units: int) -> int:
        if not self.fits(units):
            raise self._too_long()
        return units

    def check_length(self, units: int) -> int:
        if units > LONGEST_TURN:
            raise self._too_long()
        return units

    def _too_long(self) -> InputValueError:
        return InputValueError(phrase("turn_too_long", most=LONGEST_TURN, unit=self.unit))

    def units(self, name: str, points: object, low: int = 0, high: int = 10**9) -> int:
        count, rest = divmod(whole(name, points, low, high), self.unit)
        if rest:
            raise InputValueError(
                phrase(
                    "bad_points.unit", name=name, unit=self.unit, points=count * self.unit + rest
                )
            )
        return count

    def units_to_reach(self, points: int) -> int:
        return -(-points // self.unit)

    def chances_to_reach(self, top: int) -> NDArray[np.float64]:
        """The best chance to make 0, 1, ... `top` more units, by hand; an outright win counts."""
        rolls = self.tabulate(step_at(top), top, 0, 0)[0]
        return np.vstack([np.ones(self.loadout.hands), rolls[::-1]])

    def _reach(self, top: int, bonuses: int = 0) -> NDArray[np.float64]:
        """The same for a fresh turn, in which an outright win does not count."""
        scale = 1e100  # beside which the 1 of a win is nothing
        rolls = self.tabulate(
            lambda length: np.maximum(step_at(top)(length), 0) * scale, top, 0, bonuses
        )
        return np.append(1.0, rolls[0, ::-1, self.full] / scale)

    def horizon(self, bonuses: int) -> int:
        """Units that a turn is too unlikely to add for it to matter. If endless, the goal."""
        if self.is_endless:
            return self.book.goal
        if bonuses not in self._horizons:
            top = 512
            while (chances := self._reach(top, bonuses))[-1] > _NEGLIGIBLE:
                top *= 2
            self._horizons[bonuses] = int(np.argmax(chances <= _NEGLIGIBLE))
        return self._horizons[bonuses]

    def tabulate(self, bank: Bank, top: int, bust: float, bonuses: int) -> NDArray[np.float64]:
        """What rolling is worth, by [further bonuses, further units, hand]."""
        return self.solve(bank, top, bust, bonuses)[1]

    def solve(
        self,
        bank: Bank,
        top: int,
        bust: float,
        bonuses: int,
        kernel: Turn | None = None,
        cap: int | None = None,
    ) -> tuple[TurnWorkspace, NDArray[np.float64]]:
        """Units past `cap` are a farkle."""
        top = self.check_fits(max(top, 1))
        banks = bank(top + self.kernel.margin)
        space = TurnWorkspace(kernel or self.kernel, top, 1, True, banks.shape[1] > 1)
        return space, space.tabulate(banks, bust, bonuses, cap)


_model = lru_cache(maxsize=8)(TurnModel)


def model_at(rules: Rules, seat: int) -> TurnModel:
    return _model(for_seats(rules, seat))


def step_at(needed: int) -> Bank:
    """Banking wins from `needed` units on, and is no use before."""
    return lambda length: np.where(np.arange(length) >= needed, 1.0, FORBIDDEN)[:, None]
