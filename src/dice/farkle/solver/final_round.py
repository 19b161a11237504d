"""Who wins a final round. `_core/final_round.pxi` has the method."""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Lead
from dice.farkle.solver.position import Position
from dice.farkle.solver.turn_model import TurnModel

FINEST_LEAD = 1e-13  # of a win


def lead_chances(
    chasers: Sequence[tuple[TurnModel, int, bool]], spare: int = 0, tolerance: float = FINEST_LEAD
) -> tuple[NDArray[np.float64], list[NDArray[np.float64]]]:
    """By the units that a lead is raised: the chance that it holds, and each chaser's chance.

    A chaser is (model, units behind, opened), in the order of play. Their chance is for the case
    that nobody before them has passed.
    """
    length = spare + 1 + max(model.chaser.horizon for model, *_ in chasers)
    lead, wins = Lead(length, tolerance), list[NDArray[np.float64]]()
    for model, behind, opened in reversed(chasers):
        space = model.chaser.workspace() if wins and tolerance < inf else None
        holds, own = lead.add_chaser(model.chaser, space, behind, model.book.least_bank(opened))
        wins.insert(0, own)
    return holds, wins


def last_turn_chances(
    models: Sequence[TurnModel], position: Position, tolerance: float = FINEST_LEAD
) -> list[float]:
    """By seat. The mover's and the leader's are exact, so all are if at most one more is to roll.

    The others share the rest by how they would fare against today's lead.
    """
    order, standings, best = position.order(), position.standings, position.best
    to_roll, done = order[: 1 + position.followers], order[1 + position.followers :]
    chasers = [(models[seat], best - standings[seat][0], standings[seat][1]) for seat in to_roll]
    holds, (own, *later) = lead_chances(chasers, 0, tolerance)
    chances = [0.0] * len(order)
    chances[position.seat] = float(own[0])
    leader = next(seat for seat in done if standings[seat][0] == best)  # of equals, the earlier
    chances[leader] = float(holds[0])
    rest, shares = max(0.0, 1 - sum(chances)), [float(wins[0]) + 1e-300 for wins in later]
    for seat, share in zip(to_roll[1:], shares, strict=True):
        chances[seat] = rest * share / sum(shares)
    return chances
