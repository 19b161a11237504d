"""Threads, forks, Ctrl-C and memory."""

import multiprocessing
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import numgame
from dice import farkle, skullking

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
PRELUDE = """
import numpy as np, numgame
from dataclasses import replace
from dice import farkle, skullking
[getattr(module, name) for module in (numgame, farkle, skullking) for name in module.__all__]
def kilobytes(name):
    return int(open("/proc/self/status").read().split(name + ":")[1].split()[0])
"""


def python(script):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(script)],
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def a_little_of_everything(seed):
    cards, rules = [seed + 1, 3, 7, 25, 50, 90], farkle.Rules(goal=1000 + 50 * seed)
    return (
        [numgame.solve(cards, target) for target in range(600, 630)],
        list(numgame.solutions(cards, 952, numgame.COUNTDOWN)),
        numgame.solve_many([cards] * 50, range(50), threads=2),
        numgame.census(numgame.Rules(deck=(*cards, 2), targets=(541, 666)), 2),
        farkle.solve_duel(rules, 2),
        farkle.simulate(["best-duel", "best-points"], 100, rules, seed),
        skullking.advise_bid(["king", "red"], 3 + seed % 4, seed=seed),
    )


def test_many_threads_and_then_forked_workers():
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(a_little_of_everything, [*range(6)] * 2))
    assert threaded == list(map(a_little_of_everything, range(6))) * 2
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(a_little_of_everything, range(4)).get(200) == threaded[:4]


@pytest.mark.parametrize(
    "job",
    [
        "numgame.census(replace(numgame.DZIALANIA, targets=tuple(range(9000, 12000))))",
        "numgame.solve_many([[3, 4, 97, 98, 99, 100]] * 100_000, 987_654_321)",
        "farkle.solve_duel(replace(farkle.ZILCH, goal=50_000), floor=0)",
        "numgame.rank_decks(2 * [*range(1, 11)], 4, range(11, 101))",
        "numgame.reachable_many(np.random.default_rng(1).integers(1, 99, (99_999, 6)), range(999))",
        "farkle.simulate(['random', 'random'], 10**9)",
        "skullking.advise_bid(['red'] * 8, 4, samples=10**9)",
    ],
    ids=["census", "batch", "duel", "decks", "shards", "simulator", "advice"],
)
def test_ctrl_c_ends_hours_of_work(job):
    """How soon is in the benchmarks."""
    printed = python(f"""
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {job}
        except KeyboardInterrupt:
            print(numgame.solve([2, 3], 6))
    """)
    assert printed == "3 × 2 = 6\n"


@linux
@pytest.mark.counts_memory
@pytest.mark.parametrize(
    "job",
    [
        "numgame.solve([3, 4, 97, 98, 99, 100], 987_654_321)",
        "numgame.solve([3, 7, 19, 25, 50, 75, 100, 997], 987_654_321, numgame.COUNTDOWN)",
        "numgame.solve_many([[3, 4, 97, 98, 99, 100]] * 2, 987_654_321)",
        "numgame.census(replace(numgame.DZIALANIA, targets=tuple(range(5000))))",
        "numgame.rank_decks(2 * [*range(1, 11)], 4, range(11, 41), threads=4)",
        "farkle.solve_duel(farkle.Rules(goal=150_000))",
    ],
    ids=["solve", "eight cards", "batch", "census", "decks", "duel"],
)
def test_a_failed_allocation_is_a_memory_error(job):
    printed = python(f"""
        import resource
        numgame.solve_many([[1, 2]] * 9, 3)
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        for megabytes in (1, 4, 12, 25, 40):
            cap = 1024 * (kilobytes("VmSize") + 1024 * megabytes)
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
            try:
                {job}
            except MemoryError:
                print("refused")
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
        print(numgame.solve([10, 5, 55, 6, 15, 9], 344).value)
    """)
    assert printed.startswith("refused")
    assert printed.endswith("344\n")


@linux
@pytest.mark.counts_memory
def test_a_thread_with_a_stack_and_no_other_room_is_a_memory_error():
    """The second thread gets the first one's stack, which the C library has kept."""
    printed = python("""
        import faulthandler, resource, time
        from dice.support.threads import WorkerPool
        faulthandler.dump_traceback_later(30, exit=True)
        pool, (soft, hard) = WorkerPool(0, 1, None), resource.getrlimit(resource.RLIMIT_AS)
        pool.together([int])
        time.sleep(0.2)
        resource.setrlimit(resource.RLIMIT_AS, (1024 * kilobytes("VmSize"), hard))
        try:
            pool.together([int])
        except MemoryError as error:
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
            print(error)
    """)
    assert printed.startswith("no room for another thread")


@linux
@pytest.mark.counts_memory
@pytest.mark.parametrize("calls", [20_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
def test_memory_stays_flat(calls):
    growth = python(f"""
        def call(number):
            cards = [number % 97 + 1, number % 13, 5, 25]
            best = numgame.solve(cards, number % 500)
            numgame.check(str(best), cards, 1)
            next(numgame.solutions(cards, 30, numgame.COUNTDOWN), None)
            farkle.keeps([number % 6 + 1, number // 6 % 6 + 1, 1])
            skullking.trick_odds(["red", "king"])
            if number % 100 == 0:  # rules that no cache has seen
                farkle.score([1], farkle.Rules(scoring=farkle.Scoring(straight=number)))
                rules = skullking.Rules(trick_points=number // 100 % 1000)
                skullking.advise_bid(["red"], 3, rules=rules, samples=10)
            if number % 1000 == 0:  # more rules than a cache holds, all of a like size
                rules = farkle.Rules(goal=200, minimum_bank=number // 1000 % 20)
                farkle.solve_duel(rules).advise([1])
        for number in range(20_000):
            call(number)
        before = kilobytes("VmRSS")
        for number in range({calls}):
            call(number)
        print(kilobytes("VmRSS") - before)
    """)
    assert int(growth) < 4000


@linux
@pytest.mark.counts_memory
@pytest.mark.parametrize("targets", ["range(10**7)", "np.arange(10**7, dtype=np.int32) * 100"])
@pytest.mark.parametrize("rules", ["COUNTDOWN", "DZIALANIA"])
def test_ten_million_targets_take_little_more_than_their_result(targets, rules):
    growth, same = python(f"""
        cards, targets, rules = [3, 6, 25, 50, 75, 100], {targets}, numgame.{rules}
        numgame.reachable(cards, range(70_000), rules)  # the search's own memory
        before = kilobytes("VmHWM")
        reached = numgame.reachable(cards, targets, rules)
        print(kilobytes("VmHWM") - before)
        some = np.r_[0:999:37, np.flatnonzero(reached)[::4000], 70_000:70_020]
        print((numgame.reachable(cards, [targets[i] for i in some], rules) == reached[some]).all())
    """).split()
    # The result is 10 MB, and far targets take the search 38 more. A copy would add 40 or 80.
    assert (int(growth) < 60_000, same) == (True, "True"), growth


def test_rules_may_change_between_calls():
    """A search object is reused, and must forget the rules before."""
    rules = [numgame.DZIALANIA, numgame.COUNTDOWN, replace(numgame.TWENTY_FOUR, divide=False)]
    assert [numgame.solve([3, 3, 8, 8], 24, r).distance for r in rules * 2] == [0, 0, 1] * 2
