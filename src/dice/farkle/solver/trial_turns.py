"""Quick bounds on the points that a turn makes, for many loadouts under one set of rules.

Most of the time for a new loadout goes into listing its rolls and keeps. Those depend only on its
shape: how many dice of each kind it has, and which faces are wild. So one turn is built for each
shape, and is then given the chances of each loadout.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

import numpy as np
from numpy.typing import NDArray

from dice.farkle.die import Die, likeness
from dice.farkle.rules import Rules
from dice.farkle.solver.advice import FORBIDDEN
from dice.farkle.solver.turn_model import TurnModel

Kinds = Sequence[tuple[Die, int]]
"""A loadout, as each different die with its count."""
Shape = tuple[tuple[tuple[int, ...], int], ...]

_MOST_DOUBLINGS = 6


def shape_of(kinds: Kinds) -> Shape:
    return tuple(sorted((likeness(die)[1], count) for die, count in kinds))


class TrialTurns:
    """Points past `cap` count for nothing. Ask for loadouts of one shape in a row."""

    def __init__(self, rules: Rules, cap: float = inf) -> None:
        self._rules = replace(
            rules, six_of_a_kind_wins=False, final_round=False, piggyback=False, exact_finish=False
        )
        self._cap, self._model_of = cap, lru_cache(maxsize=1)(self._new_model)

    def bounds(self, kinds: Kinds, tolerance: float) -> tuple[float, float]:
        """The least and the most that the expected points can be.

        The player is made to bank at a top, which is doubled until that gains under `tolerance`.
        The chance to get so far falls geometrically, so all later doublings gain less than that
        one did; twice as much is allowed for. A turn that runs too long has no upper bound.
        """
        model = self._model_of(shape_of(kinds))
        in_order = sorted(kinds, key=lambda kind: shape_of([kind]))
        model.kernel.reload([die.chances for die, _ in in_order])
        least = model.book.least_bank(True)

        def banks(length: int) -> NDArray[np.float64]:
            units = np.arange(length, dtype=np.float64)[:, None]
            return np.where(units >= least, np.minimum(units * model.unit, self._cap), FORBIDDEN)

        if model.kernel.is_stuck:
            return 0, inf
        ahead, points = -(-model.kernel.margin // 2), 0.0
        for _ in range(_MOST_DOUBLINGS):
            if not model.fits(least + ahead):
                break
            before, points = points, float(model.tabulate(banks, least + ahead, 0, 0)[0, 0, -1])
            if (least + ahead) * model.unit >= self._cap:
                return points, points
            if points - before <= tolerance * points:
                return points, points + 2 * abs(points - before)
            ahead *= 2
        return points, inf

    def _new_model(self, shape: Shape) -> TurnModel:
        """Its dice show every face, and differ from kind to kind."""
        dice = [
            Die((1, 1, 1, 1, 1, 2 + kind), wilds=wilds)
            for kind, (wilds, count) in enumerate(shape)
            for _ in range(count)
        ]
        return TurnModel(replace(self._rules, loadouts=(tuple(dice),)))
