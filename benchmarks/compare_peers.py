"""Countdown beside the fastest public programs.

Each is given by a variable that holds the path of a built copy, and is skipped without it.

- NUMGAME_HKNRX: the solver of hknrx/Numbers, as a shared library
- NUMGAME_RANDOMDUDE999: the program of randomdude999/countdown
- NUMGAME_PANZI: the program of panzi/numbers
"""

import ctypes
import os
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial, wraps
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np
from compare_search import draw_deals
from measure import Row, cores, in_turns

import numgame
from numgame import COUNTDOWN

SMALL_CARDS = COUNTDOWN.deck[:20]


def given(variable):
    """The comparison gets the path in this variable, and runs on one core."""

    def decorate(comparison):
        @wraps(comparison)
        def run():
            if variable not in os.environ:
                print(f"{comparison.__name__} is skipped: set {variable}", file=sys.stderr)
                return []
            with cores(1):
                return list(comparison(os.environ[variable]))

        return run

    return decorate


def printed_lines(*command):
    return subprocess.check_output(list(map(str, command)), text=True).splitlines()


class Tiles(ctypes.Structure):
    _fields_ = (("count", ctypes.c_uint32), ("values", ctypes.POINTER(ctypes.c_uint32)))


def hknrx_solver(path):
    """A function of (tiles, target) that gives the nearest value."""
    library, solver = ctypes.CDLL(path), ctypes.c_void_p()
    assert library.NumbersInitialize(25_000, 15_000, ctypes.byref(solver)) == 0  # as it advises
    steps, value = (ctypes.c_uint8 * 6)(), ctypes.c_uint32()
    solve, result = library.NumbersSolve, ctypes.byref(value)

    def nearest(tiles, target):
        assert solve(solver, ctypes.c_uint32(target), tiles, None, steps, result) == 0
        return value.value

    return nearest


@given("NUMGAME_HKNRX")
def hknrx(path):
    nearest, beside, chance = hknrx_solver(path), "hknrx/Numbers", random.Random(1)
    hands = numgame.census(COUNTDOWN).hands.tolist()
    tiles = [ctypes.pointer(Tiles(6, (ctypes.c_uint32 * 6)(*hand))) for hand in hands]
    targets = [chance.choice(COUNTDOWN.targets) for _ in hands]
    (ours, solved), (theirs, values) = in_turns(
        lambda: list(map(partial(numgame.solve, rules=COUNTDOWN), hands, targets)),
        lambda: list(map(nearest, tiles, targets)),
        runs=3,
    )
    assert [each.distance for each in solved] == np.abs(np.subtract(values, targets)).tolist()
    note = "a random target for each of the 13,243 hands; both are called from Python"
    yield Row("One Countdown deal, mean", ours / len(hands), beside, theirs / len(hands), note)

    (singly, rows), (together, census), (theirs, _) = in_turns(
        lambda: [numgame.reachable(hand, COUNTDOWN.targets, COUNTDOWN) for hand in hands],
        lambda: numgame.census(COUNTDOWN, 1),
        lambda: [nearest(each, 2**32 - 1) for each in tiles],
        runs=3,
    )
    assert np.array_equal(rows, census.solvable)
    asked = census.solvable[np.arange(len(hands)), np.subtract(targets, 100)]
    assert np.array_equal(asked, np.equal(values, targets))
    note = (
        "it visits every value on the way to an impossible target, but lists none; "
        "we mark the 900 targets, of which one for each hand is compared"
    )
    yield Row("All the values of one hand", singly / len(hands), beside, theirs / len(hands), note)
    note = "the same work for every hand; it shares nothing between hands"
    yield Row("The Countdown census", together, beside, theirs, note)


def deck_totals(large):
    """Solvable deals with one to four of these large cards."""
    census = numgame.census(replace(COUNTDOWN, deck=(*SMALL_CARDS, *large)), 1)
    drawn, solved = (census.hands > 10).sum(axis=1), census.solvable.sum(axis=1)
    return {(count, large): int(solved[drawn == count].sum()) for count in range(1, 5)}


def their_totals(path, *arguments):
    lines = (map(int, re.findall(r"\d+", line)) for line in printed_lines(path, *arguments))
    return {(count, (a, b, c, d)): total for count, a, b, c, d, total, *_ in lines}


@given("NUMGAME_RANDOMDUDE999")
def randomdude999(path):
    beside, decks = "randomdude999/countdown", [(97, 69, 31, last) for last in range(11, 31)]
    (ours, totals), (theirs, expected) = in_turns(
        lambda: {key: total for deck in decks for key, total in deck_totals(deck).items()},
        partial(their_totals, path, 97, 69, 31),
        runs=1,
    )
    assert totals == expected
    note = "totals compared; we also settle the hands with no large card"
    yield Row("The censuses of 20 decks", ours, beside, theirs, note)

    decks = [(100, 75, *pair) for pair in combinations(range(74, 10, -1), 2)]
    pairs = list(combinations_with_replacement(range(1, 11), 2))
    hands = np.array([deck + pair for deck in decks for pair in pairs])
    (ours, reached), (theirs, expected) = in_turns(
        partial(numgame.reachable_many, hands, COUNTDOWN.targets, COUNTDOWN, 1),
        partial(their_totals, path, "4only", 100, 75),
        runs=1,
    )
    assert reached.reshape(len(decks), -1).sum(axis=1).tolist() == [expected[4, d] for d in decks]
    yield Row(
        f"{len(hands):,} hands with four large cards", ours, beside, theirs, "totals compared"
    )


def assert_same_cards_suffice(ours, theirs, cards, target):
    """The two tell answers apart differently, so compare which cards the answers use."""
    verdicts = [numgame.check(line, cards, target, COUNTDOWN) for line in (*ours, *theirs)]
    assert all(verdict.exact for verdict in verdicts)
    used = [verdict.cards_used for verdict in verdicts]
    mine, other = (list(map(Counter, set(part))) for part in (used[: len(ours)], used[len(ours) :]))
    for some, others in ((mine, other), (other, mine)):
        assert all(any(fewer <= hand for fewer in others) for hand in some)


@given("NUMGAME_PANZI")
def panzi(path):
    beside, deals = "panzi/numbers", draw_deals(COUNTDOWN, 200)
    # Without --paren it writes 7 − (10 − 7) as 7 − 10 − 7.
    listing = partial(printed_lines, path, "--threads=1", "--paren")
    (ours, found), (theirs, listed), (starting, _) = in_turns(
        lambda: [list(map(str, numgame.solutions(*deal, COUNTDOWN))) for deal in deals],
        lambda: [listing(target, *cards) for cards, target in deals],
        lambda: [listing(1, 1) for _ in deals],
    )
    for mine, other, deal in zip(found, listed, deals, strict=True):
        assert_same_cards_suffice(mine, other, *deal)
    note = (
        f"mean of {len(deals)} deals, less the start of its process; it counts more answers as "
        f"distinct: {sum(map(len, listed)):,} to our {sum(map(len, found)):,}"
    )
    means = ours / len(deals), beside, (theirs - starting) / len(deals)
    yield Row("All the answers of a deal, as text", *means, note)

    cards, command = [25, 50, 75, 100, 3, 6], Path(sys.executable).with_name("numgame")
    options = "--target", 952, "--rules", "countdown", "--all"
    (ours, mine), (theirs, other) = in_turns(
        partial(printed_lines, command, "solve", *cards, *options),
        partial(listing, 952, *cards),
        runs=31,
    )
    assert_same_cards_suffice(mine[:-1], other, cards, 952)
    note = "nearly all of ours is starting Python and importing"
    yield Row("The whole command, for all the answers of one deal", ours, beside, theirs, note)


COMPARISONS = (hknrx, randomdude999, panzi)
