"""Which of the dice that a player owns make the most points, or win most often."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from math import inf

from dice.farkle.die import Die, dice_from, likeness
from dice.farkle.limits import MOST_KINDS_OWNED, MOST_LOADOUT_DUELS, MOST_LOADOUTS_TRIED
from dice.farkle.rules import STANDARD, Rules, checked_rules, with_loadouts
from dice.farkle.solver.duel import solve_duel
from dice.farkle.solver.trial_turns import Kinds, TrialTurns, shape_of
from dice.farkle.solver.turn import Plan
from dice.farkle.solver.turn_model import ApproximationWarning
from dice.support.errors import InputValueError
from dice.support.threads import Progress, checked_progress

_DUEL_TOLERANCE = 1e-4
_ROUGH, _FINE = 0.1, 1e-5  # the tolerances of two rounds of trials
_ROUNDING = 1 + 1e-9

Picks = tuple[int, ...]
"""Sorted indices of kinds of dice."""


def best_loadout(
    inventory: Iterable[Die],
    rules: Rules | str = STANDARD,
    *,
    against: Iterable[Die] | None = None,
    progress: Progress | None = None,
) -> tuple[Die, ...]:
    """The dice that make the most points a turn. List a die as often as it is owned.

    Up to 2,000 distinct choices it tries them all. Beyond that it warns, and swaps one die at a
    time until no swap gains.

    With the loadout of an opponent as `against`, it takes the best chance to win a duel to the
    goal. Of more than eight choices it warns, and solves the duel only for the eight that make the
    most points up to the goal.

    >>> fives, fair = Die([1, 1, 1, 1, 5, 1], name="fives"), Die([1] * 6, name="fair")
    >>> [die.name for die in best_loadout([fair] * 6 + [fives] * 2)].count("fives")
    2
    """
    rules, report = checked_rules(rules), checked_progress(progress)
    theirs = None if against is None else with_loadouts(rules, [against]).loadouts[0]
    if theirs is not None and rules.piggyback:
        raise InputValueError("with piggyback the dice pass on, so none are played against others")
    search = _Search(inventory, rules, inf if theirs is None else rules.goal, report)
    choices = list(islice(_choices(search.counts, rules.dice, 0), MOST_LOADOUTS_TRIED + 1))
    if len(choices) > MOST_LOADOUTS_TRIED:
        _warn(
            f"there are over {MOST_LOADOUTS_TRIED:,} choices, "
            "so this is one that no single swap improves"
        )
        choices = search.climb()
    if theirs is None:
        return search.dice_of(search.most_points(choices))
    if len(choices) > MOST_LOADOUT_DUELS:
        _warn(
            f"duels are solved only for the {MOST_LOADOUT_DUELS} choices that make the most points"
        )
    finalists = search.counted(search.contenders(choices, MOST_LOADOUT_DUELS)[:MOST_LOADOUT_DUELS])
    return max(map(search.dice_of, finalists), key=lambda mine: chance_against(mine, theirs, rules))


@lru_cache(maxsize=MOST_LOADOUT_DUELS)
def chance_against(mine: tuple[Die, ...], theirs: tuple[Die, ...], rules: Rules) -> float:
    """To win a duel in which each is as likely to start, and both play their best."""
    duel = solve_duel(rules, loadouts=[mine, theirs], tolerance=_DUEL_TOLERANCE)
    return (duel.win_probability(seat=0) + 1 - duel.win_probability(seat=1)) / 2


def _warn(note: str) -> None:
    warnings.warn(note, ApproximationWarning, stacklevel=3)


class _Search:
    """Among the loadouts of one inventory. Points past `cap` count for nothing."""

    def __init__(
        self, inventory: object, rules: Rules, cap: float, report: Progress | None
    ) -> None:
        kinds: dict[object, list[Die]] = {}
        for die in dice_from("the inventory", inventory):
            kinds.setdefault(likeness(die), []).append(die)
        self._owned, self._rules, self._cap = list(kinds.values()), rules, cap
        self.counts = [min(len(dice), rules.dice) for dice in self._owned]
        if (total := sum(self.counts)) < rules.dice:
            raise InputValueError(
                f"the inventory has {total} dice, and {rules.dice} are needed: "
                "list your fair dice too"
            )
        if len(kinds) > MOST_KINDS_OWNED:
            raise InputValueError(
                f"the limit is {MOST_KINDS_OWNED} kinds of dice, not {len(kinds)}"
            )
        self._trials, self._report, self._done = TrialTurns(rules, cap), report, 0
        self._bounds, self._worth = cache(self._try), cache(self._solve)

    def dice_of(self, picks: Picks) -> tuple[Die, ...]:
        counts = Counter(picks).items()
        return tuple(die for kind, count in counts for die in self._owned[kind][:count])

    def most_points(self, choices: list[Picks]) -> Picks:
        """Of equals, the first."""
        contenders = sorted(self.contenders(choices, 1), key=choices.index)
        return max(contenders, key=self._worth) if contenders[1:] else contenders[0]

    def contenders(self, choices: list[Picks], places: int) -> list[Picks]:
        """Those that may be among the best so many, the likeliest first."""
        choices = sorted(choices, key=lambda picks: shape_of(self._kinds(picks)))
        for tolerance in (_ROUGH, _FINE):
            tried = self.counted(choices) if tolerance == _ROUGH else choices
            bounds = {picks: self._bounds(picks, tolerance) for picks in tried}
            needed = sorted(low for low, _ in bounds.values())[-places:][0]
            choices = [picks for picks in choices if bounds[picks][1] * _ROUNDING >= needed]
        return sorted(choices, key=lambda picks: -bounds[picks][0])

    def climb(self) -> list[Picks]:
        """A choice that no single swap improves, and then its swaps."""
        # Dice help their like, so each kind gets a start with as many of it as are owned.
        listed = [kind for kind, count in enumerate(self.counts) for _ in range(count)]
        starts = [
            tuple(sorted(sorted(listed, key=lambda kind: kind != first)[: self._rules.dice]))
            for first in range(len(self.counts))
        ]
        best = self.most_points(starts)
        while (better := self.most_points(near := [best, *_swaps(best, self.counts)])) != best:
            best = better
        return list(dict.fromkeys(near))

    def counted(self, choices: list[Picks]) -> Iterator[Picks]:
        """Reports the progress through them."""
        total = self._done + len(choices)
        for picks in choices:
            yield picks
            self._done += 1
            if self._report is not None:
                self._report(self._done, total)

    def _kinds(self, picks: Picks) -> Kinds:
        return [(self._owned[kind][0], count) for kind, count in Counter(picks).items()]

    def _try(self, picks: Picks, tolerance: float) -> tuple[float, float]:
        return self._trials.bounds(self._kinds(picks), tolerance)

    def _solve(self, picks: Picks) -> tuple[bool, float]:
        """A turn that need never end beats any other."""
        if self._cap < inf:
            return False, self._bounds(picks, _FINE)[0]
        plan = Plan(replace(self._rules, loadouts=(self.dice_of(picks),)), True, 0)
        return plan.stops_at_the_goal, plan.expected_points()


def _choices(counts: list[int], size: int, kind: int) -> Iterator[Picks]:
    if not size:
        yield ()
    elif sum(counts[kind:]) >= size:
        for count in range(min(counts[kind], size), -1, -1):
            for rest in _choices(counts, size - count, kind + 1):
                yield (kind,) * count + rest


def _swaps(picks: Picks, counts: list[int]) -> list[Picks]:
    swapped = {
        tuple(sorted((*picks[:place], kind, *picks[place + 1 :])))
        for place in range(len(picks))
        for kind, count in enumerate(counts)
        if picks.count(kind) < count
    }
    return sorted(swapped)
