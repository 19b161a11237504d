"""Each kernel beside itself: at ten times the work, on each vector path, and when stopped."""

import os
import signal
import time
from dataclasses import replace
from functools import partial
from threading import Timer

import numpy as np
from compare_skullking import HAND
from measure import Row, afresh, cores, duration, in_turns

import numgame
from dice import farkle, skullking
from dice.support import vector
from numgame import COUNTDOWN, DZIALANIA


def solve_many(count):
    batch = numgame.solve_many(*deals(DZIALANIA, count))
    return [batch[row].value for row in range(0, count, 997)] == batch.values[::997].tolist()


def agrees(hands, targets, rules, reached):
    rows = range(0, len(hands), len(hands) // 10)
    return all(
        np.array_equal(numgame.reachable(hands[r], targets, rules), reached[r]) for r in rows
    )


def reachable_many(count):
    hands = np.random.default_rng(1).integers(1, 101, (count, 6))
    return agrees(
        hands,
        range(100, 1000),
        COUNTDOWN,
        numgame.reachable_many(hands, range(100, 1000), COUNTDOWN),
    )


def reachable(count):
    cards = [3, 6, 25, 50, 75, 100]
    reached = numgame.reachable(cards, range(count), COUNTDOWN)
    return np.array_equal(reached[:1000], numgame.reachable(cards, range(1000), COUNTDOWN))


def census(rules, added):
    result = numgame.census(replace(rules, deck=(*rules.deck, *added)))
    return agrees(result.hands, rules.targets, rules, result.solvable)


def duel(goal):
    first = farkle.solve_duel(farkle.Rules(goal=goal)).win_probability(goal - 10_000, goal - 10_000)
    return round(first, 9) == 0.530422761


def rounds(samples):
    shares = skullking.trick_distribution(HAND, 4, samples=samples, seed=1).probabilities
    return np.allclose(
        shares, skullking.trick_distribution(HAND, 4, seed=2).probabilities, atol=0.01
    )


def deals(rules, count):
    generator = np.random.default_rng(1)
    places = generator.integers(0, len(rules.deck), (count, 6))
    return np.array(rules.deck)[places], generator.choice(rules.targets, count)


def growth():
    for name, work, usual, large in (
        ("`solve_many`, Działania, 100,000 deals", solve_many, (10**5,), (10**6,)),
        ("`reachable`, Countdown, 1 million targets", reachable, (10**6,), (10**7,)),
        ("`reachable_many`, 10,000 unrelated hands", reachable_many, (10**4,), (10**5,)),
        ("Countdown census, 13,243 hands", census, (COUNTDOWN, ()), (COUNTDOWN, range(11, 19))),
        ("Działania census, 60,378 hands", census, (DZIALANIA, ()), (DZIALANIA, range(30, 40))),
        ("Farkle duel, 40,000 positions", duel, (10_000,), (31_600,)),
        ("Skull King, 1 million rounds", rounds, (10**6,), (10**7,)),
    ):
        (before, right, less), (after, also, more) = (
            afresh(1, work, *usual),
            afresh(1, work, *large),
        )
        assert right and also, name
        note = f"{less:.0f} MB; at ten times the size, {duration(after)} and {more:.0f} MB"
        yield Row(name, before, note=note)


def on_path(path, work):
    vector.use(path)
    return work()


def vector_paths():
    for name, work in (
        ("Countdown census", lambda: numgame.census(COUNTDOWN).solvable),
        ("Farkle duel", lambda: farkle.solve_duel().win_probability()),
    ):
        with cores(1):
            runs = in_turns(*(partial(on_path, path, work) for path in vector.PATHS), runs=3)
        for path, (seconds, result) in zip(vector.PATHS[1:], runs[1:], strict=True):
            assert np.allclose(result, runs[0][1], rtol=0, atol=1e-9)
            yield Row(f"{name}, {path}", seconds, "portable path", runs[0][0])


def time_to_stop(work, after):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    alarm = Timer(after, os.kill, (os.getpid(), signal.SIGINT))
    start = time.perf_counter()
    alarm.start()
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - start - after
    alarm.cancel()
    raise AssertionError("the work ended without hearing Ctrl-C")


def ctrl_c():
    jobs = (
        lambda: numgame.census(replace(DZIALANIA, targets=tuple(range(1000)))),
        lambda: numgame.rank_decks(COUNTDOWN.deck[:20], 4, range(11, 101)),
        lambda: numgame.solve_many([[3, 4, 97, 98, 99, 100]] * 100_000, 987_654_321),
        lambda: farkle.solve_duel(farkle.ZILCH, floor=0),
    )
    waits = [time_to_stop(job, after) for job in jobs for after in (0.1, 0.4, 0.7, 1, 1.5, 2.5)]
    yield Row(
        "Ctrl-C, the slowest", max(waits), note=f"of {len(waits)}: census, decks, batch, duel"
    )


COMPARISONS = (growth, vector_paths, ctrl_c)
