"""A duel with a penalty, from the duel without it and a correction for each streak of farkles.

Let V be the duel's chances if no penalty ever fell, and r the chance that a turn adds to a streak.
A mover with two farkles running loses the penalty with the chance r, which V can price. One more
sweep, of one pass, gives what that prospect is worth to the other player. With one farkle running
the same comes with the chance r again, and with none it is left out. If only a first roll counts,
r is 0.023 for fair dice, and what is left out is of the order of r².
"""

import numpy as np
from numpy.typing import NDArray

from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, for_seats
from dice.farkle.solver._standings import Standings, Tables
from dice.farkle.solver._sweeps import Sweeper
from dice.farkle.solver.turn import plan_for
from dice.support.threads import Progress

Chances = NDArray[np.float64]
"""By [side, the mover's standing, the other's]."""


def error_of_correction(standings: Standings) -> float:
    """About the most by which `corrected_duel` can be out. Infinite where it is not to be used."""
    rules = standings.rules
    if standings.players > 2 or not rules.farkle_penalty or rules.penalty_counts == "any_roll":
        return np.inf
    if rules.piggyback or rules.exact_finish:
        return np.inf
    sides = range(len(standings.models))
    slowest = min(plan_for(for_seats(rules, side), False, 0).expected_points() for side in sides)
    turns = standings.opened_rows * standings.model.unit / slowest
    risk = max(_streak_risk(rules, side) for side in sides)
    return risk**2 + turns * risk**3


def corrected_duel(
    standings: Standings, threads: int | None, progress: Progress | None, tolerance: float
) -> Tables:
    """For rules with a penalty and no piggyback. `tolerance` is that of the duel without it."""
    rules, rows, sides = standings.rules, standings.rows, len(standings.models)
    sweeper = Sweeper(Standings(rules, 2, standings.lowest, has_streaks=False), threads, progress)
    sweeper.sweep(tolerance / 10, share=0.6, is_first=True)
    clean = sweeper.tables.win.reshape(sides, rows, rows)
    risk = np.array([_streak_risk(rules, side) for side in range(sides)])[:, None, None]
    fined = standings.table[(FARKLES_FOR_PENALTY - 1) * rows :, 3]

    own_two = risk * (_replied(clean)[:, fined] - _replied(clean))
    other_two = sweeper.one_turn_before(clean + own_two).reshape(clean.shape) - clean
    own_one = risk * (_replied(other_two) - 1)
    other_one = np.roll(risk, -1, axis=0) * other_two

    none = np.zeros_like(clean)
    own, other = np.stack([none, own_one, own_two], 1), np.stack([none, other_one, other_two], 2)
    # The axes are side, the mover's streak and row, and the other's streak and row.
    win = clean[:, None, :, None, :] + own[:, :, :, None, :] + other[:, None]
    sweeper.finish()
    return sweeper.tables._replace(win=np.clip(win, 0, 1, out=win).reshape(sides, -1))


def _replied(chances: Chances) -> Chances:
    """The mover's chance once their turn has ended on a standing, and the other is to roll."""
    return 1 - np.roll(chances, -1, axis=0).transpose(0, 2, 1)


def _streak_risk(rules: Rules, side: int) -> float:
    plan = plan_for(for_seats(rules, side), True, 0)
    if rules.penalty_counts == "any_roll":
        return plan.distribution()[0]
    return plan.model.farkle[plan.model.full]
