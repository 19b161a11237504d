"""The two-player game, played to win."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache, partial
from numbers import Real
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.payoffs import Payoffs
from dice.farkle.rules import DICE, FARKLES_FOR_PENALTY, STANDARD, Rules
from dice.farkle.solver._standings import Standings
from dice.farkle.solver._sweeps import TOLERANCE, win_chances
from dice.farkle.solver.turn_model import (
    FORBIDDEN,
    MOST_BONUSES,
    Advice,
    ApproximationWarning,
    model_of,
    step_at,
)
from dice.support import cache
from dice.support.checks import flag, instance, items, shown, whole
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress

PENALTIES_BELOW_ZERO = 4
CACHE_VERSION = 1  # raise it with any change to a duel's values or their order

_Worth = Callable[[int, int, int], tuple[float, float]]


@dataclass(frozen=True, eq=False, repr=False)
class Duel(ArrayResult):
    """`mine` is the score of the player to move. Pairs give that player first.

    `farkles` count towards the penalty. `opened` is inferred from the scores if it is not given.
    With a final round, `theirs` may be the goal or more: then this is the last turn.
    """

    rules: Rules
    floor: int
    """A penalty takes no score below this."""
    _win: NDArray[np.float64]

    @property
    def notes(self) -> tuple[str, ...]:
        """Where the solver departs from the rules."""
        return duel_notes(self.rules, self.floor)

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
    ) -> float:
        """The chance of the player who is about to roll, if both play their best.

        >>> round(solve_duel(Rules(goal=1000)).win_probability(mine=0, theirs=500), 3)
        0.436
        """
        whole("dice", dice, 1, DICE)
        whole("bonuses", bonuses, 0, MOST_BONUSES)
        me, them, needed = self._position(mine, theirs, farkles, opened)
        held = self._standings.model.units("turn_points", turn_points)
        if not held and (dice != DICE or bonuses):
            raise InputValueError("a turn starts with six dice and no bonus: give the turn_points")
        if not held and needed is None:
            return float(self._win[me, them])
        return self._worth(me, them, needed, held)(0, dice, bonuses)[1]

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
    ) -> tuple[Advice, ...]:
        """Every legal move, best first, with its chance to win. Empty if the roll leaves none."""
        model = self._standings.model
        position = self._position(mine, theirs, farkles, opened)
        worth = self._worth(*position, model.units("turn_points", turn_points))
        return model.advise(roll, bonuses, worth)

    def __repr__(self) -> str:
        return f"<Duel under {self.rules!r}: the first player wins {self.win_probability():.6f}>"

    @cached_property
    def _standings(self) -> Standings:
        return Standings(model_of(self.rules), self.floor)

    @cached_property
    def _payoffs(self) -> Payoffs:
        return self._standings.payoffs(self._win)

    def _position(
        self, mine: object, theirs: object, farkles: object, opened: object
    ) -> tuple[int, int, int | None]:
        """Both standings and, in the last turn, the units that it needs."""
        standings, rules = self._standings, self.rules
        highest = 10**9 if rules.final_round else rules.goal - 1
        scores = (
            standings.model.units("mine", mine, self.floor, rules.goal - 1),
            standings.model.units("theirs", theirs, self.floor, highest),
        )
        streaks = [
            whole("farkles", count, 0, FARKLES_FOR_PENALTY - 1)
            for count in items("farkles", farkles, 2, 2)
        ]
        if opened is None:
            has_opened = [seems_opened(self, score * standings.model.unit) for score in scores]
        else:
            has_opened = [flag("opened", value) for value in items("opened", opened, 2, 2)]
        me = standings.number(scores[0], has_opened[0], streaks[0])
        if scores[1] >= standings.goal:
            return me, 0, standings.model.book.needed_to_lead(*scores)
        return me, standings.number(scores[1], has_opened[1], streaks[1]), None

    def _worth(self, me: int, them: int, needed: int | None, held: int) -> _Worth:
        standings, model = self._standings, self._standings.model
        score, least = standings.table[me, :2].tolist()
        bust = 0.0 if needed else self._payoffs.busts(me, them)[1]

        def worth(gained: int, dice: int, bonuses: int) -> tuple[float, float]:
            total = held + gained
            if needed:
                top = max(needed, least) - total
                top = min(top, 2 * model.horizon(bonuses))
                rolls = model.tabulate(step_at(top), top, bust, bonuses)
                # A bank that falls short is legal, and loses.
                bank = float(total >= needed) if total >= least else FORBIDDEN
            else:
                top = max(standings.goal - score - total, least - total, 0)
                top += model.horizon(bonuses) if self.rules.final_round else 0
                banks = partial(self._payoffs.banks, me, them, total)
                rolls, bank = model.tabulate(banks, top, bust, bonuses), float(banks(1)[0])
            return bank, float(rolls[0, 0, dice - 1])

        return worth


def payoffs_of(duel: Duel) -> tuple[Payoffs, int]:
    """What a native player needs of a duel: its payoffs, and its standings for each streak."""
    return duel._payoffs, duel._standings.rows


def seems_opened(duel: Duel, score: int) -> bool:
    """What the duel takes for granted of a player with this score."""
    return score // duel._standings.model.unit not in duel._standings.unopened


def duel_notes(rules: Rules, floor: int | None = None) -> tuple[str, ...]:
    floor = _usual_floor(rules) if floor is None else floor
    return (f"a penalty takes no score below {floor:,} here",) if rules.farkle_penalty else ()


def _usual_floor(rules: Rules) -> int:
    return -PENALTIES_BELOW_ZERO * rules.farkle_penalty


def solve_duel(
    rules: Rules = STANDARD,
    threads: int | None = None,
    *,
    floor: int | None = None,
    tolerance: float = TOLERANCE,
    progress: Progress | None = None,
) -> Duel:
    """Solve every position. With a penalty and no `floor`, it warns of the floor that it takes.

    A `tolerance` of up to 0.01 gives chances that are within about so much, sooner.

    >>> solve_duel()
    <Duel under STANDARD: the first player wins 0.530423>
    """
    if not isinstance(tolerance, Real) or not 0 < float(tolerance) <= 0.01:
        raise InputValueError(f"tolerance must be above 0 and up to 0.01, not {shown(tolerance)}")
    model = model_of(instance("rules", rules, Rules))
    lowest = (
        _usual_floor(rules)
        if floor is None
        else model.units("floor", floor, -(10**9), 0) * model.unit
    )
    standings = Standings(model, lowest if rules.farkle_penalty else 0)
    for note in duel_notes(rules) if floor is None else ():
        warnings.warn(note, ApproximationWarning, stacklevel=2)
    win = win_chances(standings, threads, progress, max(TOLERANCE, float(tolerance)))
    return Duel(rules, standings.floor * model.unit, win)


@lru_cache(maxsize=4)
def _solved(rules: Rules) -> list[Duel]:
    return []


def usual_duel(rules: Rules, progress: Progress | None = None) -> Duel:
    """The duel with the usual floor, kept in memory and on disk for the bots and the helpers."""
    kept, floor = _solved(rules), _usual_floor(rules)
    if not kept and (win := cache.load(_key(rules))) is not None:
        size = len(Standings(model_of(rules), floor).table)
        if win.shape == (size, size) and win.dtype == np.float64:  # the kernels trust these
            kept[:] = [Duel(rules, floor, np.ascontiguousarray(win))]
    if not kept:
        kept[:] = [solve_duel(rules, floor=floor, progress=progress)]
        cache.store(_key(rules), kept[0]._win)
    return kept[0]


def is_solved(rules: Rules) -> bool:
    return cache.is_cached(_key(rules))


def _key(rules: Rules) -> str:
    return f"duel {CACHE_VERSION} {astuple(rules)}"
