"""The duel beside the C++ baseline, and scoring beside a table in numpy."""

from functools import cache, partial
from itertools import product

import numpy as np
import work_farkle
from last_release import beside_release
from measure import Row, afresh, baseline, cores, duration, in_turns, timed

from dice import farkle
from numgame.referee import Match
from reference.farkle import keeps

ALL_SPECIAL = dict.fromkeys(
    ["opening", "farkle_penalty", "last_die_bonus", "six_of_a_kind_wins"], True
)
WEIGHTS = ["601164", "414141", "722224", "111111", "123456", "311113"]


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


def duels_beside_the_release():
    gaps = []

    def alike(ours, theirs):
        gaps.append(np.abs(ours - theirs).max())
        return gaps[-1] < 1e-9

    for rules, runs in (("STANDARD", 5), ("COMMERCIAL", 3), (ALL_SPECIAL, 1), ("ZILCH", 1)):
        gaps.clear()
        (ours, peak), (theirs, _) = beside_release(work_farkle.duel, rules, runs=runs, alike=alike)
        name = "all four special rules" if rules is ALL_SPECIAL else f"`{rules}`"
        note = f"within {max(gaps):.0e}; {peak:.0f} MB"
        yield Row(f"Farkle duel, {name}", ours, "release", theirs, note)


def first_advice(changes):
    Match("farkle", ["Ala"])  # the game is loaded before the clock starts

    def advise():
        match = Match("farkle", ["Ala", "Ola"], changes, seed=1)
        return match.advice(match.to_act[0])

    return timed(advise)


def duel_without_the_penalty():
    return work_farkle.duel(ALL_SPECIAL | {"farkle_penalty": False})[0], None


def special_rules():
    """The slow tests hold the advice to within 2e-4 of the exact duel."""
    runs = [
        (afresh(1, first_advice, ALL_SPECIAL)[1][0], afresh(1, duel_without_the_penalty)[1][0])
        for _ in range(3)
    ]
    ours, theirs = np.median(runs, axis=0)
    work = "First advice under all four special rules, empty cache"
    yield Row(work, ours, "our duel without the penalty", theirs, "an estimate, within 2e-4")
    gaps = []

    def alike(ours, theirs):
        gaps.append(np.abs(ours - theirs).max())
        return gaps[-1] < 2e-3

    (ours, _), (theirs, _) = beside_release(
        work_farkle.rough_duel, ALL_SPECIAL, runs=1, alike=alike
    )
    work = "Farkle duel, all four special rules, `tolerance=1e-3`"
    yield Row(work, ours, "release", theirs, f"within {max(gaps):.0e}")


def best_duel_beside_the_release():
    """Each side's `best-duel` meets the same dice at first, against `best-points` players."""
    rates = []

    def noted(rate, _):
        rates.append(rate)
        return True

    for rules, players, games in (
        ("STANDARD", 6, 60_000),
        ("STANDARD", 4, 60_000),
        ("COMMERCIAL", 4, 20_000),
    ):
        work = work_farkle.best_duel_wins
        beside_release(work, rules, players, games, runs=1, alike=noted)
        ours, theirs = rates[-2:]
        error = 1.96 * (ours * (1 - ours) / games) ** 0.5
        note = f"wins {ours:.2%} ± {error:.2%} of {games:,}; the release's wins {theirs:.2%}"
        yield Row(f"`best-duel` against {players - 1} `best-points`, `{rules}`", None, note=note)


def loaded_turn():
    solve_turn = farkle.solve_turn  # loaded before the clock starts
    dice = [farkle.Die(list(map(int, weights))) for weights in WEIGHTS]
    return timed(solve_turn, farkle.KINGDOM_COME, loadout=dice)


def loaded_dice():
    _, (theirs, _) = beside_release(work_farkle.duel, "KINGDOM_COME", alike=np.allclose)
    ours, strategy = sorted((afresh(1, loaded_turn)[1] for _ in range(5)), key=lambda r: r[0])[2]
    note = f"{strategy.expected_points:.2f} points; the tests check smaller loadouts"
    yield Row("A turn with six different dice", ours, "release's `KINGDOM_COME` duel", theirs, note)


def three_players():
    theirs, duel, _ = afresh(1, farkle.solve_game, 2, farkle.STANDARD, 1, runs=5)
    ours, (chances, gaps), peak = afresh(1, solve_three)
    note = (
        f"{duration(ours)} and {peak:.0f} MB in all; the seats win {chances}; "
        f"{len(gaps):,} positions do not settle, by at most {max(gaps, default=0):.0e}"
    )
    yield Row(
        "Three players, a position",
        ours / 200**3,
        "our duel's",
        theirs / duel._win.size,
        note,
    )


def solve_three():
    game = farkle.solve_game(3, farkle.STANDARD, 1)
    return [round(p, 5) for p in game.win_probabilities()], [gap for _, gap in game.unsettled]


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


COMPARISONS = (
    duels,
    duels_beside_the_release,
    special_rules,
    best_duel_beside_the_release,
    loaded_dice,
    three_players,
    scoring,
)
