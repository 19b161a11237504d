"""Which of the dice that a player owns make the most points."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from dice.farkle.die import Die, dice_from, likeness
from dice.farkle.rules import STANDARD, Rules
from dice.farkle.solver.turn import Plan
from dice.farkle.solver.turn_model import ApproximationWarning
from dice.support.checks import instance
from dice.support.errors import InputValueError
from dice.support.threads import Progress, checked_progress

MOST_KINDS = 60
MOST_TRIED = 2000  # loadouts; every choice from 13 different dice is fewer

Picks = tuple[int, ...]
"""Sorted indices of kinds of dice."""


def best_loadout(
    inventory: Iterable[Die], rules: Rules = STANDARD, *, progress: Progress | None = None
) -> tuple[Die, ...]:
    """The dice that make the most points a turn. List a die as often as it is owned.

    Up to 2,000 distinct choices it tries them all. Beyond that it warns, and swaps one die at a
    time until no swap gains.

    >>> fives, fair = Die([1, 1, 1, 1, 5, 1], name="fives"), Die([1] * 6, name="fair")
    >>> [die.name for die in best_loadout([fair] * 6 + [fives] * 2)].count("fives")
    2
    """
    size, report = instance("rules", rules, Rules).dice, checked_progress(progress)
    kinds: dict[object, list[Die]] = {}
    for die in dice_from("the inventory", inventory):
        kinds.setdefault(likeness(die), []).append(die)
    owned, done = list(kinds.values()), 0
    counts = [min(len(dice), size) for dice in owned]
    if sum(counts) < size:
        raise InputValueError(f"the inventory has {sum(counts)} dice, and {size} are needed")
    if len(owned) > MOST_KINDS:
        raise InputValueError(f"the limit is {MOST_KINDS} kinds of dice, not {len(owned)}")

    def dice_of(picks: Picks) -> tuple[Die, ...]:
        return tuple(die for kind, count in Counter(picks).items() for die in owned[kind][:count])

    @cache
    def worth(picks: Picks) -> tuple[bool, float]:
        plan = Plan(replace(rules, loadouts=(dice_of(picks),)), True, 0)
        return plan.stops_at_the_goal, plan.expected_points()

    def best_of(choices: list[Picks]) -> Picks:
        nonlocal done
        total = done + len(choices)
        for picks in choices:
            worth(picks)
            done += 1
            if report is not None:
                report(done, total)
        return max(choices, key=worth)

    choices = list(islice(_choices(counts, size, 0), MOST_TRIED + 1))
    if len(choices) <= MOST_TRIED:
        return dice_of(best_of(choices))
    note = f"there are over {MOST_TRIED:,} choices, so this is one that no single swap improves"
    warnings.warn(note, ApproximationWarning, stacklevel=2)
    # Dice help their like, so each kind gets a start with as many of it as are owned.
    listed = [kind for kind, count in enumerate(counts) for _ in range(count)]
    starts = [sorted(listed, key=lambda kind: kind != first)[:size] for first in range(len(owned))]
    best = best_of([tuple(sorted(start)) for start in starts])
    while (better := best_of([best, *_swaps(best, counts)])) != best:
        best = better
    return dice_of(best)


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
