"""What one player stands to win in one turn, and the moves that follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Turn
from dice.farkle.loadout import Roll
from dice.farkle.solver.advice import Move, Worth, ranked
from dice.farkle.solver.position import Standing
from dice.farkle.solver.turn_model import TurnModel


@dataclass(frozen=True)
class Stakes:
    """Points are in units."""

    model: TurnModel
    standing: Standing
    banks: Callable[[int, int], NDArray[np.float64]]
    """As a `Bank`, for (units held, length)."""
    length: Callable[[int, int], int]
    """From (units held, bonuses): the further units after which the player may as well bank."""
    first_bust: float = 0
    bust: float = 0
    kernel: Turn | None = None

    def worth(self, held: int, bonuses: int) -> Worth:
        """For the keeps of the next roll."""
        model = self.model
        top = self.length(held, bonuses) + model.kernel.margin + model.book.bonus_for(1, bonuses)
        cap = model.book.goal - self.standing[0] - held if model.rules.exact_finish else None
        banks = partial(self.banks, held)
        rolls = model.solve(banks, top, self.bust, bonuses, self.kernel, cap)[1]

        def worth(points: int, hand: int, won: int) -> tuple[float, float]:
            if cap is not None and points - held > cap:
                return self.bust, self.bust
            bank = self.banks(points, 1)[0]
            return float(bank[hand % len(bank)]), float(rolls[won - bonuses, points - held, hand])

        return worth

    def rolling(self, held: int, hand: int, bonuses: int = 0, is_first: bool = False) -> float:
        """What it is worth to roll this hand."""
        first = is_first * self.model.farkle[hand] * (self.first_bust - self.bust)
        return self.worth(held, bonuses)(held, hand, bonuses)[1] + first

    def moves(self, roll: Roll, held: int, bonuses: int) -> list[Move]:
        worth = self.worth(held, bonuses)
        return ranked(self.model.loadout, roll, self.standing, held, bonuses, worth)
