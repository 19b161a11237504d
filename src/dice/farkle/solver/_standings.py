"""Numbers all that a player can carry from one turn to the next.

A standing is a score, whether the player has opened, and their farkles towards the penalty. With
a goal of 3 units, a floor of -2, an opening and a penalty of 2, the numbers are:

                  opened, by score       not opened
    farkles     -2  -1   0   1   2        0  -2
       0         0   1   2   3   4        5   6
       1         7   8   9  10  11       12  13
       2        14  15  16  17  18       19  20

Without an opening there is no right part, and without a penalty only the first line. A stored
game holds its chances in this order.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Payoffs
from dice.farkle.limits import MOST_KEEPS_WEIGHED, MOST_OFFERS, MOST_POSITIONS, RAREST_BANK
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, check_seats
from dice.farkle.solver.final_round import lead_chances
from dice.farkle.solver.turn_model import model_at
from dice.farkle.wording import phrase
from dice.farkle.workload import first_alike
from dice.support.errors import InputValueError
from dice.support.threads import Progress


class Tables(NamedTuple):
    """A solved game's values, as `payoffs.pxi` lays them out. The first axis is the side."""

    win: NDArray[np.float64]
    third: NDArray[np.float64]
    offers: NDArray[np.float64]
    closings: NDArray[np.float64]


class Standings:
    """Scores are in units. `table[number]` is that standing's `Outlook`, as in `payoffs.pxi`.

    There is one side if all the players roll alike, and else a side for each seat. Without
    `has_streaks` there is only the first line, so a penalty never falls.
    """

    def __init__(self, rules: Rules, players: int, floor: int, has_streaks: bool = True) -> None:
        check_seats(rules, players)
        alike = not any(first_alike(rules, players))
        self.models = [model_at(rules, seat) for seat in range(1 if alike else players)]
        self.rules, self.players, self.model = rules, players, self.models[0]
        self.lowest = floor  # in points
        self.floor, self.goal = floor // self.model.unit, self.model.book.goal
        self.penalty = rules.farkle_penalty // self.model.unit
        self.streaks = FARKLES_FOR_PENALTY if self.penalty and has_streaks else 1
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
        self.count = len(self.table)
        self._check_work()

    def _unopened_scores(self) -> list[int]:
        """Before the opening only penalties change a score: from 0 down, and at last the floor."""
        _, starts_opened, _ = self.model.book.first_standing()
        if starts_opened:
            return []
        return [*range(0, self.floor, -self.penalty), self.floor] if self.penalty else [0]

    def _offers(self, rows: int) -> int:
        banks = self.opened_rows * (self.opened_rows + 1) // 2
        return self.rules.piggyback * rows * self.streaks * banks * self.model.full

    def _check_size(self, rows: int) -> None:
        name = "duel" if self.players == 2 else "game of three"
        if self.rules.piggyback and self.players > 2:
            raise InputValueError("piggyback is solved for two players, not for three")
        for what, count, most in (
            ("positions", (rows * self.streaks) ** self.players * len(self.models), MOST_POSITIONS),
            ("turns to take over", self._offers(rows), MOST_OFFERS),
        ):
            if count > most:
                raise InputValueError(
                    f"this {name} has {count:,} {what}, which is too many for memory: "
                    f"the limit is {most:,}; lower the goal"
                )

    def _check_work(self) -> None:
        least = self.model.check_length(int(self.table[:, 2].max()))
        if max(model.chances_to_reach(least)[-1, -1] for model in self.models) < RAREST_BANK:
            raise InputValueError(
                f"fewer than one turn in {1 / RAREST_BANK:.0f} can bank under these rules, "
                "which is the solvers' limit"
            )
        top = max(self.opened_rows, least)
        for model in self.models:
            nodes = model.kernel.size * model.kernel.layer_count(top, 0) * top
            if nodes * self.count**self.players * len(
                self.models
            ) > MOST_KEEPS_WEIGHED or not model.fits(top):
                raise InputValueError("this game would take hours to solve: lower the goal")

    def number(self, score: int, opened: bool, farkles: int) -> int:
        """The score is under the goal. Below the floor it counts as the floor."""
        score = max(score, self.floor)
        if opened or not self.unopened:
            row = score - self.floor
        elif score in self.unopened:
            row = self.opened_rows + self.unopened.index(score)
        else:
            raise InputValueError(phrase("bad_points.not_opened", points=score * self.model.unit))
        return farkles % self.streaks * self.rows + row

    def _outlook(self, score: int, opened: bool, farkles: int) -> tuple[int, ...]:
        book, standing = self.model.book, (score, opened, farkles)
        return (
            score,
            opened,
            book.least_bank(opened),
            self.number(*book.after_farkle(standing, first_roll=True)),
            self.number(*book.after_farkle(standing, first_roll=False)),
        )

    def sizes(self) -> list[tuple[int, int]]:
        """The shapes of the first three `Tables`."""
        positions, sides = self.count**self.players, len(self.models)
        third = positions * (self.players == 3)
        return [(sides, positions), (sides, third), (sides, self._offers(self.rows))]

    def _chasers(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """What matters of each `them` in a final round: who has opened, and their gap."""
        scores, opened = self.table[:, 0], self.table[:, 1]
        keys = opened[:, None]
        if self.players == 3:
            second, third = np.divmod(np.arange(self.count**2), self.count)
            keys = np.column_stack([opened[second], opened[third], scores[second] - scores[third]])
        kinds, kind_of = np.unique(keys, axis=0, return_inverse=True)
        return kinds.astype(np.int64), kind_of.astype(np.int32).ravel()

    def closings_size(self) -> tuple[int, int, int, int]:
        if not self.rules.final_round:
            return len(self.models), 0, 2, 0
        length = self.opened_rows + max(model.chaser.horizon for model in self.models)
        return len(self.models), len(self._chasers()[0]), 2, length

    def closings(self, progress: Progress | None = None) -> NDArray[np.float64]:
        """By side; see `Payoffs`."""
        sides, _, _, length = size = self.closings_size()
        chances = []
        for side in range(sides if length else 0):
            second, third = (self.models[(side + place) % sides] for place in (1, 2))
            for opened, *rest in self._chasers()[0].tolist():
                chasers = [(second, 0, opened), *([(third, rest[1], rest[0])] if rest else [])]
                holds, (wins, *_) = lead_chances(chasers, length)
                chances.append((holds[:length], np.maximum(1 - holds - wins, 0)[:length]))
                if progress is not None:
                    progress(0, 0)
        return np.array(chances).reshape(size)

    def payoffs(self, tables: Tables) -> list[Payoffs]:
        """By side."""
        listed = []
        for side, model in enumerate(self.models):
            after = (side + 1) % len(self.models)
            ahead, final_round = tuple(table[after] for table in tables[:3]), None
            if self.rules.final_round:
                kinds, kind_of = self._chasers()
                if len(kinds) != tables.closings.shape[1]:
                    raise InputValueError("this solved game does not fit its rules")
                final_round = (
                    model.chaser,
                    self.models[after].chaser,
                    tables.closings[side],
                    kind_of,
                )
            kernel = model.kernel if self.players == 2 else model.kernel_of_three
            listed.append(Payoffs(kernel, self.table, self.floor, self.rows, ahead, final_round))
        return listed
