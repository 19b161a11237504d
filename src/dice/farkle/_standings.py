"""Numbers all that a player in a duel can carry from one turn to the next."""

import numpy as np
from numpy.typing import NDArray

from dice.farkle._payoffs import Payoffs
from dice.farkle.rules import FARKLES_FOR_PENALTY, least_bank
from dice.farkle.turn_model import TurnModel

MOST_POSITIONS = 16_000_000


class Standings:
    """A row for each score from the floor up, then a row for each score of a player who has not
    opened; and all of them again for each number of farkles towards the penalty."""

    def __init__(self, model: TurnModel, floor: int) -> None:
        rules = model.rules
        self.model = model
        self.floor = floor // model.unit
        self.goal = model.units_to_reach(rules.goal)
        self.penalty = rules.farkle_penalty // model.unit
        self.streaks = FARKLES_FOR_PENALTY if self.penalty else 1
        self.opened_rows = self.goal - self.floor
        self._check_size(self.opened_rows)
        self.unopened = [*range(0, self.floor, -self.penalty or -1), self.floor][
            : None if rules.opening else 0
        ]
        self.rows = self.opened_rows + len(self.unopened)
        self._check_size(self.rows)
        self.table = np.array(
            [
                self._describe(streak, row)
                for streak in range(self.streaks)
                for row in range(self.rows)
            ],
            dtype=np.int32,
        )
        model.check_length(int(self.table[:, 1].max()))

    def _check_size(self, rows: int) -> None:
        if (positions := (rows * self.streaks) ** 2) > MOST_POSITIONS:
            raise ValueError(
                f"this duel has {positions:,} positions, which is too many for memory: "
                f"the limit is {MOST_POSITIONS:,}; lower the goal"
            )

    def number(self, score: int, opened: bool, farkles: int) -> int:
        """The score is in units, and under the goal. Below the floor it counts as the floor."""
        score = max(score, self.floor)
        if opened or not self.unopened:
            row = score - self.floor
        elif score in self.unopened:
            row = self.opened_rows + self.unopened.index(score)
        else:
            raise ValueError(f"a player who has not opened cannot have {score * self.model.unit}")
        return farkles % self.streaks * self.rows + row

    def _describe(self, streak: int, row: int) -> tuple[int, int, int, int]:
        rules, opened = self.model.rules, row < self.opened_rows
        score = row + self.floor if opened else self.unopened[row - self.opened_rows]
        after_first = self.number(score, opened, streak + 1)
        if streak + 1 == FARKLES_FOR_PENALTY:
            after_first = self.number(score - self.penalty, opened, 0)
        after_later = after_first if rules.penalty_counts == "any_roll" else row
        return score, self.model.units_to_reach(least_bank(rules, opened)), after_first, after_later

    def payoffs(self, win: NDArray[np.float64]) -> Payoffs:
        model, chase, reach = self.model, None, None
        if model.rules.final_round:
            chase, reach = (model.chances_to_reach(model.horizon(0), worth) for worth in (1, 0))
        return Payoffs(model.kernel, self.table, win, self.floor, self.goal, chase, reach)
