"""The expression search and its censuses, beside the C++ baselines and a solver from PyPI."""

import contextlib
import io
import random
from functools import cache

import numpy as np
from measure import Row, afresh, baseline, cores, spread, timed, typical

import numgame
from numgame import COUNTDOWN, DZIALANIA

DEALS = 10_000
LISTED_DEALS = 30


@cache
def plain_census(rules):
    """The baseline's seconds, and for each hand which of the rules' targets it reaches."""
    if rules == COUNTDOWN:
        seconds, lines = baseline("countdown_census")
    else:
        seconds, lines = baseline("dzialania_census", "100")
    reached = {}
    for *cards, marks in map(str.split, lines):
        bits = marks[::-1][100:] if rules == COUNTDOWN else f"{int(marks, 16):0216b}"
        reached[tuple(map(int, cards))] = np.frombuffer(bits.encode(), np.uint8) == ord("1")
    return seconds, reached


def draw_deals(rules, count):
    chance = random.Random(1)
    return [(chance.sample(rules.deck, 6), chance.choice(rules.targets)) for _ in range(count)]


def censuses():
    for name, rules, goals in (
        ("Działania", DZIALANIA, (3, 5)),
        ("Countdown", COUNTDOWN, (20, 35)),
    ):
        theirs, reached = plain_census(rules)
        for count, goal in enumerate(goals, 1):
            ours, result, peak = afresh(count, numgame.census, rules, count, runs=3)
            expected = [reached[tuple(hand)] for hand in result.hands.tolist()]
            assert len(expected) == len(reached) and np.array_equal(result.solvable, expected)
            work = f"{name} census, {count} core{'s' * (count > 1)}"
            yield Row(work, ours, "C++ baseline", theirs, goal, f"{peak:.0f} MB")


def solve_each(deals, rules):
    return [timed(numgame.solve, cards, target, rules) for cards, target in deals]


def single_deals():
    for name, rules, goal in (("Countdown", COUNTDOWN, 15), ("Działania", DZIALANIA, 8)):
        seconds, reached = plain_census(rules)
        deals, a_hand = draw_deals(rules, DEALS), seconds / len(reached)
        _, results, peak = afresh(1, solve_each, deals, rules, runs=3)
        for (cards, target), (_, found) in zip(deals, results, strict=True):
            exact = not found.distance and (rules == COUNTDOWN or len(found.cards_used) == 6)
            assert exact == reached[tuple(sorted(cards))][rules.targets.index(target)]
        times = [taken for taken, _ in results]
        beside, note = "baseline, one hand", f"{spread(times)}; {peak:.0f} MB"
        yield Row(f"`solve`, {name}, mean", np.mean(times), beside, a_hand, goal, note)
        if rules == DZIALANIA:
            yield Row(f"`solve`, {name}, slowest", max(times), beside, a_hand, 1 / 20)


def list_solutions(cards, target):
    return [str(found) for found in numgame.solutions(cards, target, COUNTDOWN)]


def all_solutions():
    import countdown_numbers_solver

    ours, theirs, counts = [], [], np.zeros(2, dtype=int)
    with cores(1):
        for cards, target in draw_deals(COUNTDOWN, LISTED_DEALS):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                theirs.append(timed(countdown_numbers_solver.solve, cards, target)[0])
            seconds, found = typical(list_solutions, cards, target, runs=3)
            ours.append(seconds)
            listed = [line for line in printed.getvalue().splitlines() if "Total" not in line]
            verdicts = [numgame.check(line, cards, target, COUNTDOWN) for line in listed if line]
            hands = {numgame.check(line, cards, target, COUNTDOWN).cards_used for line in found}
            # The two count "distinct" differently, so compare which cards the answers use.
            assert {verdict.cards_used for verdict in verdicts if verdict} <= hands
            assert bool(found) == bool(verdicts)
            counts += len(found), len(verdicts)
    note = f"{spread(ours)}; {counts[0]:,} answers to its {counts[1]:,}"
    beside = "countdown-numbers-solver"
    yield Row("`solutions`, Countdown, mean", np.mean(ours), beside, np.mean(theirs), 200, note)


COMPARISONS = (censuses, single_deals, all_solutions)
