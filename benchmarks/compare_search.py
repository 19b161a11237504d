"""The expression search and its censuses, beside the C++ baselines and a solver from PyPI."""

import contextlib
import io
import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import numpy as np
from compare_growth import time_to_stop
from measure import Row, afresh, baseline, cores, duration, in_turns, timed, typical

import numgame
from dice.support.threads import WorkerPool
from numgame import COUNTDOWN, DZIALANIA
from numgame.dzialania.solver.deck_search import _Search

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
    for name, rules in (("Działania", DZIALANIA), ("Countdown", COUNTDOWN)):
        theirs, reached = plain_census(rules)
        (ours, result, _), (both, on_two, _) = (
            afresh(count, numgame.census, rules, count, runs=3) for count in (1, 2)
        )
        expected = [reached[tuple(hand)] for hand in result.hands.tolist()]
        assert len(expected) == len(reached) and np.array_equal(result.solvable, expected)
        assert on_two == result
        note = f"it shares nothing between hands; we take {duration(both)} on two cores"
        yield Row(f"{name} census", ours, "C++ baseline", theirs, note=note)


def deck_search():
    """Shards of the search for the best four large numbers, taken evenly from all of them."""
    search = _Search(COUNTDOWN.deck[:20], 4, range(11, 101), COUNTDOWN)
    shards = list(search.shards())[50::100]
    with cores(1):
        (ours, totals), (theirs, result) = in_turns(
            lambda: [search.count_solvable(shard, WorkerPool(0, 1, None)) for shard in shards],
            lambda: [numgame.census(COUNTDOWN, 1) for _ in range(20)][-1],
            runs=3,
        )
    chosen = [
        11 + block[0] + shards[-1][:place].count(block) for place, block in enumerate(shards[-1])
    ]
    deck = numgame.census(replace(COUNTDOWN, deck=(*search.keep, *chosen)))
    assert totals[-1][0] == deck.solvable[deck.hands[:, 2] > 10].sum()
    hands = sum(
        len(own) * search.fillings[len(shard)] for shard, own in zip(shards, totals, strict=True)
    )
    note = f"other hands: {hands:,} with larger cards, and only their totals"
    a_hand = theirs / 20 / len(result.hands)
    yield Row("`rank_decks`, one hand", ours / hands, "Countdown census", a_hand, note)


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
            for verdict in filter(None, verdicts):  # it lists padded answers too
                assert any(Counter(hand) <= Counter(verdict.cards_used) for hand in hands)
            assert bool(found) == bool(verdicts)
            counts += len(found), len(verdicts)
    note = f"the two count distinct answers differently: we list {counts[0]:,} to its {counts[1]:,}"
    beside = "countdown-numbers-solver"
    yield Row("`solutions`, Countdown, mean", np.mean(ours), beside, np.mean(theirs), note=note)


def without_end(work, *arguments):
    while True:
        work(*arguments)


def ctrl_c_with_eight_cards():
    """Each job is repeated until it is stopped, so it need not be a long one."""
    cards = [3, 7, 19, 25, 50, 75, 100, 997]
    for work, target in ((numgame.solve, 987_654_321), (numgame.grade, 952)):
        job = partial(without_end, work, cards, target, COUNTDOWN)
        waits = [time_to_stop(job, after) for after in (0.05, 0.1, 0.2, 0.4, 0.7, 1, 1.5)]
        note = f"the slowest of {len(waits)}"
        yield Row(f"Ctrl-C in `{work.__name__}`, eight cards", max(waits), note=note)


COMPARISONS = (censuses, deck_search, all_solutions, ctrl_c_with_eight_cards)
