"""The two-player game, played to win."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle.die import Die
from dice.farkle.rules import DICE, STANDARD, Rules, with_loadouts
from dice.farkle.solver._standings import Standings
from dice.farkle.solver._sweeps import TOLERANCE
from dice.farkle.solver.advice import Advice, checked_bonuses
from dice.farkle.solver.solved_game import (
    SolvedGame,
    duel_tables,
    floor_notes,
    position_in,
    solved,
    valuer_of,
)
from dice.farkle.solver.turn_model import ApproximationWarning, model_at
from dice.support.checks import items, shown, whole
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress


@dataclass(frozen=True, eq=False, repr=False)
class Duel(ArrayResult):
    """`mine` is the score of the player to move. Pairs give that player first.

    `farkles` count towards the penalty. `opened` is inferred from the scores if it is not given.
    With a final round, `theirs` may be the goal or more: then this is the last turn.
    Where the loadouts differ, `seat` is the mover's, and `places` says which dice roll.
    """

    rules: Rules
    floor: int
    """A penalty takes no score below this."""
    _win: NDArray[np.float64]
    _offers: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))

    @property
    def notes(self) -> tuple[str, ...]:
        """Where the solver departs from the rules."""
        return self._game.notes

    def win_probability(
        self,
        mine: int = 0,
        theirs: int = 0,
        *,
        turn_points: int = 0,
        dice: int = DICE,
        bonuses: int = 0,
        farkles: tuple[int, int] = (0, 0),
        opened: tuple[bool, bool] | None = None,
        seat: int = 0,
        places: Iterable[SupportsIndex] | None = None,
    ) -> float:
        """The chance of the player who is about to roll, if both play their best.

        Six `dice` are all of them, under any rules.

        >>> round(solve_duel(Rules(goal=1000)).win_probability(mine=0, theirs=500), 3)
        0.436
        """
        loadout = model_at(self.rules, whole("seat", seat, 0, 1)).loadout
        count = self.rules.dice if dice == DICE else whole("dice", dice, 1, self.rules.dice)
        listed = None if places is None else items("places", places, 1, count)
        rolled = loadout.checked_places(listed, len(listed) if listed else count)
        bonuses, held = (
            checked_bonuses(bonuses),
            model_at(self.rules, 0).units("turn_points", turn_points),
        )
        if not held and (len(rolled) < self.rules.dice or bonuses):
            raise InputValueError(
                "a turn starts with all the dice and no bonus: give the turn_points"
            )
        if not held:
            scores = mine, theirs
            return self._game.win_probabilities(scores, farkles=farkles, opened=opened, seat=seat)[
                0
            ]
        position = position_in(self._game, (mine, theirs), farkles, opened, seat)
        return valuer_of(self._game).stakes(position).rolling(held, loadout.hand(rolled), bonuses)

    def advise(
        self,
        roll: Iterable[SupportsIndex],
        turn_points: int = 0,
        mine: int = 0,
        theirs: int = 0,
        *,
        bonuses: int = 0,
        farkles: tuple[int, int] = (0, 0),
        opened: tuple[bool, bool] | None = None,
        seat: int = 0,
        places: Iterable[SupportsIndex] | None = None,
    ) -> tuple[Advice, ...]:
        """Every legal move, best first, with its chance to win. Empty if the roll leaves none."""
        return self._game.advise(
            roll,
            turn_points,
            (mine, theirs),
            bonuses=bonuses,
            farkles=farkles,
            opened=opened,
            seat=seat,
            places=places,
        )

    def __repr__(self) -> str:
        return f"<Duel under {self.rules!r}: the first player wins {self.win_probability():.6f}>"

    @cached_property
    def _game(self) -> SolvedGame:
        standings = Standings(self.rules, 2, self.floor)
        sides = len(standings.models)
        win, offers = (
            table.reshape(sides, table.size // sides) for table in (self._win, self._offers)
        )
        third, unsettled = np.empty((sides, 0)), np.empty((0, 4))
        return SolvedGame(
            self.rules, 2, self.floor, win, third, offers, standings.closings(), unsettled
        )


def solve_duel(
    rules: Rules | str = STANDARD,
    threads: int | None = None,
    *,
    floor: int | None = None,
    tolerance: float = TOLERANCE,
    loadouts: Iterable[Iterable[Die] | None] | None = None,
    progress: Progress | None = None,
) -> Duel:
    """Solve every position, or read them from the cache.

    With a penalty and no `floor`, it warns of the floor that it takes. A `tolerance` of up
    to 0.01 gives chances that are within about so much, sooner. `loadouts` has each seat's dice.

    >>> solve_duel()
    <Duel under STANDARD: the first player wins 0.530423>
    """
    if not isinstance(tolerance, Real) or not 0 < float(tolerance) <= 0.01:
        raise InputValueError(f"tolerance must be above 0 and up to 0.01, not {shown(tolerance)}")
    model = model_at(rules := with_loadouts(rules, loadouts), 0)
    lowest = None if floor is None else model.units("floor", floor, -(10**9), 0) * model.unit
    for floor_note in floor_notes(rules) if floor is None else ():
        warnings.warn(str(floor_note), ApproximationWarning, stacklevel=2)
    fine = max(TOLERANCE, float(tolerance))
    game = solved(2, rules, threads, progress, lowest if rules.farkle_penalty else 0, fine)
    for note in game.notes[len(floor_notes(rules)) :]:
        warnings.warn(note, ApproximationWarning, stacklevel=2)
    return Duel(rules, game.floor, *duel_tables(game))
