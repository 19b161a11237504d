"""What one player stands to win in one turn, and the advice that follows from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Lead, Turn
from dice.farkle.loadout import Roll
from dice.farkle.rules import Rules
from dice.farkle.solver.advice import FORBIDDEN, Advice, Standing, Worth, ranked
from dice.farkle.solver.turn_model import TurnModel, model_at

LEAD_TOLERANCE = 1e-13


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

    def advise(self, roll: Roll, held: int, bonuses: int) -> tuple[Advice, ...]:
        worth = self.worth(held, bonuses)
        return ranked(self.model.loadout, roll, self.standing, held, bonuses, worth)


def followers(model: TurnModel, standings: Sequence[Standing]) -> int:
    """In a last turn: how many roll after the mover, who comes first."""
    others = enumerate(standings[1:])
    return next((place for place, (score, *_) in others if score >= model.book.goal), -1)


def lead_chances(
    chasers: Sequence[tuple[TurnModel, int, bool]], spare: int = 0
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """By the units that a lead is raised: the chance that it holds, and the first chaser's.

    A chaser is (model, units behind, opened), in the order of play.
    """
    length = spare + 1 + max((model.chaser.horizon for model, *_ in chasers), default=0)
    lead, chances = Lead(length, LEAD_TOLERANCE), (np.ones(length), np.zeros(length))
    for model, behind, opened in reversed(chasers):
        least = model.book.least_bank(opened)
        chances = lead.add_chaser(model.chaser, model.chaser.workspace(), behind, least)
    return chances


def still_to_roll(
    rules: Rules, seat: int, standings: Sequence[Standing]
) -> list[tuple[TurnModel, int, bool]]:
    """The mover in a last turn and those who follow, as chasers of the best score."""
    best, count = max(standings)[0], 1 + followers(model_at(rules, seat), standings)
    return [
        (model_at(rules, (seat + place) % len(standings)), best - score, opened)
        for place, (score, opened, _) in enumerate(standings[:count])
    ]


def last_turn(rules: Rules, seat: int, standings: Sequence[Standing]) -> Stakes:
    """In the final round. The mover, who sits at `seat`, comes first."""
    (model, behind, opened), *later = still_to_roll(rules, seat, standings)
    holds = lead_chances(later)[0]
    least, needed = model.book.least_bank(opened), model.book.needed_to_lead(0, behind)

    def banks(held: int, length: int) -> NDArray[np.float64]:
        points = np.arange(held, held + length)[:, None]
        values = holds[np.clip(points - behind, 0, len(holds) - 1)] * (points >= needed)
        if rules.piggyback and later:
            taker, gap, has_opened = later[0]
            to_pass = model.book.needed_to_lead(0, gap - behind + held)
            values = values * taker.chaser.spared(
                to_pass, model.book.least_bank(has_opened), has_opened, held, length
            )
        return np.where(points >= least, values, FORBIDDEN)  # a bank that falls short loses

    def length(held: int, bonuses: int) -> int:
        horizon = model.horizon(bonuses)
        return min(max(needed - held, least - held, 0), 2 * horizon) + horizon * bool(later)

    return Stakes(model, standings[0], banks, length)
