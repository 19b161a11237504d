"""Each kernel beside itself: at ten times the work, on each vector path, and when stopped."""

import os
import signal
import time
from dataclasses import replace
from functools import partial
from threading import Timer

import numpy as np
from compare_search import draw_deals
from compare_skullking import HAND
from measure import Row, afresh, cores, duration, in_turns

import numgame
from dice import farkle, skullking
from dice.support import vector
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
        ("Działania census, 1,554 to 12,727 hands", census, (DZIALANIA, 9), (DZIALANIA, 13)),
        ("Countdown census, 1,554 to 12,727 hands", census, (COUNTDOWN, 9), (COUNTDOWN, 13)),
        ("Farkle duel, goal 10,000 to 31,600", duel, (10_000,), (31_600,)),
        ("Skull King rounds, 1 to 10 million", rounds, (10**6,), (10**7,)),
    ):
        (before, _, less), (after, _, more) = afresh(1, work, *small), afresh(1, work, *large)
        note = f"{after / before:.1f} times {duration(before)}; {less:.0f} MB to {more:.0f} MB"
        yield Row(f"Growth: {name}", after, note=note)


def on_path(path, work):
    vector.use(path)
    work()


def vector_paths():
    for name, work in (("Farkle duel", lambda: duel(10_000)), ("Działania census", numgame.census)):
        with cores(1):
            runs = in_turns(*(partial(on_path, path, work) for path in vector.PATHS), runs=3)
        for path, (seconds, _) in zip(vector.PATHS[1:], runs[1:], strict=True):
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
    return 0


def ctrl_c():
    jobs = (
        numgame.census,
        lambda: numgame.solve_many([[3, 4, 97, 98, 99, 100]] * 1000, 987_654_321),
        lambda: farkle.solve_duel(farkle.ZILCH, floor=0),
    )
    waits = [time_to_stop(job, after) for job in jobs for after in (0.1, 0.4, 0.7, 1, 1.5, 2.5)]
    yield Row("Ctrl-C in a census, a batch or a duel, slowest of 18", max(waits))


COMPARISONS = (growth, vector_paths, ctrl_c)
