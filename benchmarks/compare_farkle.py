"""The duel beside the C++ baseline, and scoring beside numpy."""

from functools import partial

import numpy as np
from measure import Row, afresh, baseline, cores, in_turns

from dice import farkle

ALL_SPECIAL = farkle.Rules(
    opening=True, farkle_penalty=True, last_die_bonus=True, six_of_a_kind_wins=True
)


def solve(rules, threads):
    return farkle.solve_duel(rules, threads, floor=-4 * rules.farkle_penalty)


def duels():
    for rules in (farkle.SIMPLE, farkle.STANDARD):
        theirs, lines = baseline("farkle_duel", repr(rules).lower(), "10000")
        scores = range(0, 10_000, 50)
        for count, goal in ((1, 18), (2, 30)):
            ours, duel, peak = afresh(count, solve, rules, count, runs=3)
            chances = [[duel.win_probability(mine, other) for other in scores] for mine in scores]
            gap = np.abs(chances - np.loadtxt(lines)).max()
            assert gap < 1e-9
            work = f"Farkle duel, `{rules!r}`, {count} core{'s' * (count > 1)}"
            yield Row(work, ours, "C++ baseline", theirs, goal, f"within {gap:.0e}; {peak:.0f} MB")


def other_duels():
    for rules in (farkle.KINGDOM_COME, farkle.COMMERCIAL, farkle.ZILCH, ALL_SPECIAL):
        seconds, duel, peak = afresh(2, solve, rules, 2)
        name = "all four special rules" if rules is ALL_SPECIAL else f"`{rules!r}`"
        note = f"the first player wins {duel.win_probability():.6f}; {peak:.0f} MB"
        yield Row(f"Farkle duel, {name}, 2 cores", seconds, note=note)


def scoring():
    for dtype in (np.int64, np.uint8):
        rolls = np.random.default_rng(1).integers(1, 7, (10_000_000, 6), dtype=dtype)
        with cores(1):
            (ours, scores), (theirs, _) = in_turns(
                partial(farkle.score_many, rolls), partial(rolls.sum, axis=1)
            )
        assert scores[::1000].tolist() == list(map(farkle.score, rolls[::1000]))
        work = f"`score_many`, 10 million rolls, {dtype.__name__}"
        yield Row(work, ours, "numpy `sum(axis=1)`", theirs, 1 / 3)


COMPARISONS = (duels, other_duels, scoring)
