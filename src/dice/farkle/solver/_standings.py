"""Numbers all that a player in a duel can carry from one turn to the next.

A standing is a score, whether the player has opened, and their farkles towards the penalty. With
a goal of 3 units, a floor of -2, an opening and a penalty of 2, the numbers are:

                  opened, by score       not opened
    farkles     -2  -1   0   1   2        0  -2
       0         0   1   2   3   4        5   6
       1         7   8   9  10  11       12  13
       2        14  15  16  17  18       19  20

Without an opening there is no right part, and without a penalty only the first line. A stored
`Duel` holds its chances in this order.
"""

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.payoffs import Payoffs
from dice.farkle.rules import FARKLES_FOR_PENALTY
from dice.farkle.solver.turn_model import TurnModel
from dice.support.errors import InputValueError

MOST_POSITIONS = 16_000_000


class Standings:
    """Scores are in units. `table[number]` is that standing's `Outlook`, as in `payoffs.pxd`."""

    def __init__(self, model: TurnModel, floor: int) -> None:
        rules = model.rules
        self.model = model
        self.floor = floor // model.unit
        self.goal = model.book.goal
        self.penalty = rules.farkle_penalty // model.unit
        self.streaks = FARKLES_FOR_PENALTY if self.penalty else 1
        self.opened_rows = self.goal - self.floor
        self._check_size(self.opened_rows)
        self.unopened = self._unopened_scores()
        self.rows = self.opened_rows + len(self.unopened)
        self._check_size(self.rows)
        line = [(score, True) for score in range(self.floor, self.goal)]
        line += [(score, False) for score in self.unopened]
        self.table = np.array(
            [self._outlook(*entry, farkles) for farkles in range(self.streaks) for entry in line],
            dtype=np.int32,
        )
        model.check_length(int(self.table[:, 1].max()))

    def _unopened_scores(self) -> list[int]:
        """Before the opening only penalties change a score: from 0 down, and at last the floor."""
        _, starts_opened, _ = self.model.book.first_standing()
        if starts_opened:
            return []
        return [*range(0, self.floor, -self.penalty), self.floor] if self.penalty else [0]

    def _check_size(self, rows: int) -> None:
        if (positions := (rows * self.streaks) ** 2) > MOST_POSITIONS:
            raise InputValueError(
                f"this duel has {positions:,} positions, which is too many for memory: "
                f"the limit is {MOST_POSITIONS:,}; lower the goal"
            )

    def number(self, score: int, opened: bool, farkles: int) -> int:
        """The score is under the goal. Below the floor it counts as the floor."""
        score = max(score, self.floor)
        if opened or not self.unopened:
            row = score - self.floor
        elif score in self.unopened:
            row = self.opened_rows + self.unopened.index(score)
        else:
            raise InputValueError(
                f"a player who has not opened cannot have {score * self.model.unit}"
            )
        return farkles % self.streaks * self.rows + row

    def _outlook(self, score: int, opened: bool, farkles: int) -> tuple[int, int, int, int]:
        book, standing = self.model.book, (score, opened, farkles)
        return (
            score,
            book.least_bank(opened),
            self.number(*book.after_farkle(standing, first_roll=True)),
            self.number(*book.after_farkle(standing, first_roll=False)),
        )

    def payoffs(self, win: NDArray[np.float64]) -> Payoffs:
        model, chase, reach = self.model, None, None
        if model.rules.final_round:
            chase, reach = (model.chances_to_reach(model.horizon(0), worth) for worth in (1, 0))
        return Payoffs(model.kernel, self.table, win, self.floor, chase, reach)
