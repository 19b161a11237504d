"""The play that makes the most points in one turn."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Ends
from dice.farkle.die import Die
from dice.farkle.loadout import Roll
from dice.farkle.rules import FARKLES_FOR_PENALTY, STANDARD, Rules, for_seats, with_loadouts
from dice.farkle.solver.advice import FORBIDDEN, Advice, Move, as_advice, checked_bonuses, ranked
from dice.farkle.solver.stakes import Stakes
from dice.farkle.solver.turn_model import ApproximationWarning, model_at
from dice.farkle.wording import phrase
from dice.support.checks import flag, whole
from dice.support.flat import FlatResult
from dice.support.phrases import Phrase

_TOO_RARE = 1e-18
_SHORTEST_PLAN = 1024  # units


@dataclass(frozen=True, slots=True)
class TurnStrategy(FlatResult):
    """The play that makes the most points in one turn, and what comes of it."""

    rules: Rules
    opened: bool
    farkles: int
    expected_points: float
    farkle_probability: float
    thresholds: tuple[int | None, ...]
    """With 1, 2, ... dice to roll, whichever they are, and no bonus won yet: bank at these points.

    None is never.
    """
    distribution: tuple[tuple[int, float], ...] = field(repr=False)
    """(points, chance) for each way that the turn ends; 0 points is a farkle."""
    notes: tuple[str, ...] = field(repr=False)
    """What the solver left out of the rules."""

    def advise(
        self,
        roll: Iterable[SupportsIndex],
        turn_points: int = 0,
        *,
        bonuses: int = 0,
        places: Iterable[SupportsIndex] | None = None,
    ) -> tuple[Advice, ...]:
        """Every legal move, best first, with the points that the turn then makes on average.

        Once a keep can take the turn to half of the goal, points past the goal count for nothing,
        unless there is a final round. So a bank that wins comes first. Where the dice differ,
        `places` says which of the loadout show the roll; all of them, in order, by default.

        >>> print(solve_turn().advise([1, 5, 3], turn_points=300)[0])
        keep 1 5 and bank: 450
        """
        plan = plan_for(self.rules, self.opened, self.farkles)
        model, bonuses = plan.model, checked_bonuses(bonuses)
        held, dice = (
            model.units("turn_points", turn_points),
            model.loadout.checked_roll(roll, places),
        )
        enough = None if self.rules.final_round else self.rules.goal
        return as_advice(plan.moves(dice, held, bonuses, enough))


class Plan:
    """The values behind a `TurnStrategy`, for the first seat of the rules."""

    def __init__(self, rules: Rules, opened: bool, farkles: int) -> None:
        self._alone = replace(rules, six_of_a_kind_wins=False, final_round=False, piggyback=False)
        self.model = model = model_at(replace(self._alone, exact_finish=False), 0)
        self._standing = 0, opened, farkles
        self.least = model.book.least_bank(opened)
        self.first_bust, self.bust = (
            model.book.after_farkle(self._standing, first_roll)[0] * model.unit
            for first_roll in (True, False)
        )
        self._cap, self._length = np.inf, _SHORTEST_PLAN
        self.stops_at_the_goal = model.is_endless or not self._lengthen()
        if self.stops_at_the_goal:
            self._cap, self._length = rules.goal, model.book.goal + 1
            self._tabulate()
        self.stakes = self.up_to(self._cap)

    def _lengthen(self) -> bool:
        """Double the table until that changes nothing. Then its first half is exact."""
        self._tabulate()
        while self.model.fits(self.least + 2 * self._length):
            shorter = self.rolls[0, : self._length // 2]
            self._length *= 2
            self._tabulate()
            if np.allclose(shorter, self.rolls[0, : len(shorter)], rtol=1e-13, atol=0):
                return True
        return False

    def _tabulate(self) -> None:
        banks, top = self.up_to(self._cap).banks, self.least + self._length
        self._space, self.rolls = self.model.solve(lambda n: banks(0, n), top, self.bust, 0)

    def up_to(self, cap: float) -> Stakes:
        """With points past the cap counting for nothing."""

        def banks(held: int, length: int) -> NDArray[np.float64]:
            units = np.arange(held, held + length, dtype=np.float64)[:, None]
            return np.where(
                units >= self.least, np.minimum(units * self.model.unit, cap), FORBIDDEN
            )

        def length(held: int, bonuses: int) -> int:
            ahead = min(self._length, max(cap / self.model.unit + 1 - held, 0))
            return max(self.least - held, int(ahead), 0)

        return Stakes(self.model, self._standing, banks, length, self.first_bust, self.bust)

    def towards(self, enough: int) -> Stakes:
        """For a player whom so many points take to the goal."""
        stakes, model = self.up_to(enough), model_at(self._alone, 0)
        if not self._alone.exact_finish:
            return stakes
        cap = enough // model.unit

        def banks(held: int, length: int) -> NDArray[np.float64]:
            is_past = np.arange(held, held + length)[:, None] > cap
            return np.where(is_past, self.bust, stakes.banks(held, length))

        standing = model.book.goal - cap, *self._standing[1:]
        return replace(stakes, model=model, standing=standing, banks=banks)

    def worth(self, held: int, hand: int, bonuses: int) -> tuple[float, float]:
        """Of banking, and of rolling."""
        if self.model.book.bonuses_worth(bonuses) > held or 2 * held >= self.rolls.shape[1]:
            return self.stakes.worth(held, bonuses)(held, hand, bonuses)
        bank = min(float(held * self.model.unit), self._cap) if held >= self.least else FORBIDDEN
        return bank, float(self.rolls[min(bonuses, len(self.rolls) - 1), held, hand])

    def moves(self, roll: Roll, held: int, bonuses: int, enough: int | None) -> list[Move]:
        """From half of `enough` on, points past it count for nothing."""
        model = self.model
        most = max((choice.keep.points for choice in model.loadout.choices(roll)), default=0)
        most += model.unit * (held + model.book.bonus_for(len(roll.faces), bonuses))
        if enough is not None and 2 * most >= enough:
            return self.towards(enough).moves(roll, held, bonuses)
        return ranked(model.loadout, roll, self._standing, held, bonuses, self.worth)

    def expected_points(self) -> float:
        full = self.model.full
        return float(self.rolls[0, 0, full]) + self.model.farkle[full] * (
            self.first_bust - self.bust
        )

    def thresholds(self) -> list[int | None]:
        """By hand."""
        exact = self.rolls.shape[1] // (1 if self.stops_at_the_goal else 2)
        banks = self.stakes.banks(0, exact) >= self.rolls[0, :exact]
        if self.stops_at_the_goal:  # a roll that cannot fail is worth the goal too, to rounding
            banks[max(self.model.book.goal, self.least) :] = True
        banks[:, -1] &= self.model.book.may_bank(True)
        return [int(own.argmax()) * self.model.unit if own.any() else None for own in banks.T]

    def distribution(self) -> dict[int, float]:
        busted, banked = Ends(self._space).chances()
        ends = {0: busted}
        for units in np.flatnonzero(banked[self.least :] > _TOO_RARE) + self.least:
            points = int(min(float(units * self.model.unit), self._cap))
            ends[points] = ends.get(points, 0) + float(banked[units])
        return ends


_plan = lru_cache(maxsize=16)(Plan)


def plan_for(rules: Rules, opened: bool, farkles: int) -> Plan:
    """Standings that the rules do not tell apart share a plan."""
    is_at_risk = rules.farkle_penalty and farkles == FARKLES_FOR_PENALTY - 1
    return _plan(rules, opened or not rules.opening, farkles if is_at_risk else 0)


def solve_turn(
    rules: Rules | str = STANDARD,
    *,
    opened: bool = True,
    farkles: int = 0,
    loadout: Iterable[Die] | None = None,
) -> TurnStrategy:
    """For a player who has or has not `opened`, with so many `farkles` towards the penalty.

    >>> round(solve_turn().expected_points, 2)
    562.45
    """
    rules = for_seats(with_loadouts(rules, None if loadout is None else [loadout]), 0)
    opened, farkles = flag("opened", opened), whole("farkles", farkles, 0, FARKLES_FOR_PENALTY - 1)
    strategy = turn_strategy(rules, opened, farkles)
    for note in strategy.notes:
        warnings.warn(note, ApproximationWarning, stacklevel=2)
    return strategy


def turn_notes(rules: Rules, plan: Plan) -> list[Phrase]:
    """What playing for points leaves out of the rules."""
    notes = [
        phrase(f"for_points.{rule}")
        for rule, applies in (
            ("six_of_a_kind", rules.six_of_a_kind_wins),
            ("penalty", rules.farkle_penalty),
            ("piggyback", rules.piggyback),
            ("exact_finish", rules.exact_finish),
        )
        if applies
    ]
    if plan.stops_at_the_goal:
        why = "endless" if plan.model.is_endless else "long"
        notes.append(phrase(f"turn_is_cut.{why}", goal=rules.goal))
    return notes


@lru_cache(maxsize=16)
def turn_strategy(rules: Rules, opened: bool, farkles: int) -> TurnStrategy:
    plan = plan_for(rules, opened, farkles)
    ends = plan.distribution()
    by_count: list[list[int | None]] = [[] for _ in range(rules.dice)]
    for hand, points in enumerate(plan.thresholds()):
        by_count[len(plan.model.loadout.places_of(hand)) - 1].append(points)
    return TurnStrategy(
        rules,
        opened,
        farkles,
        plan.expected_points(),
        ends[0],
        tuple(None if None in own else max(filter(None, own)) for own in by_count),
        tuple(sorted(ends.items())),
        tuple(map(str, turn_notes(rules, plan))),
    )
