"""The duel beside the C++ baseline, and scoring beside a table in numpy."""

from functools import cache, partial
from itertools import product

import numpy as np
from measure import Row, afresh, baseline, cores, duration, in_turns

from dice import farkle
from reference.farkle import keeps

ALL_SPECIAL = farkle.Rules(
    opening=True, farkle_penalty=True, last_die_bonus=True, six_of_a_kind_wins=True
)


def solve(rules, threads):
    return farkle.solve_duel(rules, threads, floor=-4 * rules.farkle_penalty)


def duels():
    for rules in (farkle.SIMPLE, farkle.STANDARD):
        theirs, lines = baseline("farkle_duel", repr(rules).lower(), "10000")
        scores = range(0, 10_000, 50)
        (ours, duel, _), (both, on_two, _) = (afresh(n, solve, rules, n, runs=3) for n in (1, 2))
        chances = [[duel.win_probability(mine, other) for other in scores] for mine in scores]
        gap = np.abs(chances - np.loadtxt(lines)).max()
        assert gap < 1e-9 and on_two == duel
        note = f"within {gap:.0e}; we take {duration(both)} on two cores"
        yield Row(f"Farkle duel, `{rules!r}`", ours, "C++ baseline", theirs, note=note)


def other_duels():
    for rules in (farkle.KINGDOM_COME, farkle.COMMERCIAL, farkle.ZILCH, ALL_SPECIAL):
        seconds, duel, peak = afresh(2, solve, rules, 2)
        name = "all four special rules" if rules is ALL_SPECIAL else f"`{rules!r}`"
        note = f"unchecked; the first player wins {duel.win_probability():.6f}; {peak:.0f} MB"
        yield Row(f"Farkle duel, {name}, 2 cores", seconds, note=note)


def scoring():
    rolls = np.random.default_rng(1).integers(1, 7, (10_000_000, 6))
    with cores(1):
        (ours, scores), (theirs, looked_up) = in_turns(
            partial(farkle.score_many, rolls), partial(look_up, rolls)
        )
    assert np.array_equal(scores, looked_up)
    yield Row("`score_many`, 10 million rolls", ours, "a table of all rolls in numpy", theirs)


@cache
def every_score():
    rolls = product(range(1, 7), repeat=6)
    return np.array(
        [max(keeps(tuple(sorted(r)), farkle.Scoring()).values(), default=0) for r in rolls]
    )


def look_up(rolls):
    places = 6 ** np.arange(5, -1, -1)
    return every_score()[rolls @ places - places.sum()]


COMPARISONS = (duels, other_duels, scoring)
