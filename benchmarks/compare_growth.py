"""Each kernel beside itself: at ten times the work, and on each vector path."""

from dataclasses import replace

import numpy as np
from compare_search import draw_deals
from compare_skullking import HAND
from measure import Row, afresh, cores, duration, typical

import numgame
from dice import _vector, farkle, skullking
from numgame import COUNTDOWN, DZIALANIA


def solve_many(hands, targets):
    numgame.solve_many(hands, targets)


def census(rules, kinds):
    numgame.census(replace(rules, deck=2 * sorted(set(rules.deck))[:kinds]))


def duel(goal):
    farkle.solve_duel(farkle.Rules(goal=goal))


def rounds(samples):
    skullking.trick_distribution(HAND, 4, samples=samples, seed=1)


def deals(count):
    return tuple(map(np.array, zip(*draw_deals(DZIALANIA, count), strict=True)))


def growth():
    for name, work, small, large in (
        ("`solve_many`, 10,000 to 100,000 deals", solve_many, deals(10_000), deals(100_000)),
        ("Działania census, 1,554 to 15,106 hands", census, (DZIALANIA, 9), (DZIALANIA, 13)),
        ("Countdown census, 1,554 to 15,106 hands", census, (COUNTDOWN, 9), (COUNTDOWN, 13)),
        ("Farkle duel, goal 10,000 to 31,600", duel, (10_000,), (31_600,)),
        ("Skull King rounds, 1 to 10 million", rounds, (10**6,), (10**7,)),
    ):
        (before, _, less), (after, _, more) = afresh(1, work, *small), afresh(1, work, *large)
        note = f"{after / before:.1f} times {duration(before)}; {less:.0f} MB to {more:.0f} MB"
        yield Row(f"Growth: {name}", after, note=note)


def vector_paths():
    for name, work in (("Farkle duel", lambda: duel(10_000)),):
        times = {}
        for path in _vector.PATHS:
            _vector.use(path)
            with cores(1):
                times[path], _ = typical(work, runs=3)
        for path in _vector.PATHS[1:]:
            yield Row(f"{name}, {path}", times[path], "portable path", times["portable"])


COMPARISONS = (growth, vector_paths)
