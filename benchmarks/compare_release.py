"""Today's code beside release ac2f195, which is built in an environment of its own."""

import operator
import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from compare_search import draw_deals
from measure import Row, cores, duration, in_turns, spread, typical

import numgame

RELEASE = "ac2f195"
HERE = Path(__file__).parent
GAMES = {"COUNTDOWN": "Countdown", "DZIALANIA": "Działania"}


@cache
def release_python():
    """Built once, under build/, unless NUMGAME_RELEASE_PYTHON names one that has the release."""
    if given := os.environ.get("NUMGAME_RELEASE_PYTHON"):
        return given
    folder = HERE.parent / "build" / RELEASE
    if not (folder / "bin/numgame").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        source = f"numgame[server] @ git+{HERE.parent.resolve().as_uri()}@{RELEASE}"
        subprocess.run(
            [folder / "bin/pip", "install", "-q", source, f"numpy=={np.__version__}"], check=True
        )
    return str(folder / "bin/python")


def beside_release(work, *arguments, runs=5, alike=operator.eq):
    """(seconds, peak MB) for ours and for the release: medians of new processes, taking turns."""
    results = [], []
    with cores(1):
        for _ in range(runs):
            for python, own in zip((sys.executable, release_python()), results, strict=True):
                command = [python, HERE / "release_work.py", work]
                printed = subprocess.check_output(command, input=pickle.dumps(arguments))
                own.append(pickle.loads(printed))
    assert all(alike(answers, results[1][0][1]) for own in results for _, answers, _ in own), work
    return [
        (np.median([r[0] for r in own], axis=0), np.median([r[2] for r in own])) for own in results
    ]


def one_hand():
    for preset, count, goal in (("COUNTDOWN", 2000, 6), ("DZIALANIA", 500, 3)):
        rules = getattr(numgame, preset)
        listed = numgame.census(
            replace(numgame.COUNTDOWN, deck=rules.deck, targets=(1,))
        ).hands.tolist()
        samples = {"distinct hands": random.Random(1).sample(listed, count)}
        if preset == "DZIALANIA":  # its hardest hands are seldom dealt
            samples["dealt hands"] = [cards for cards, _ in draw_deals(rules, count)]
        for name, hands in samples.items():
            (ours, _), (theirs, _) = beside_release("reachable", preset, hands)
            work = f"`reachable`, {GAMES[preset]}, {len(rules.targets)} targets"
            yield Row(work, ours, "release", theirs, goal, f"mean of {count:,} {name}")


def release_censuses():
    for preset, goal, runs in (("COUNTDOWN", 2.5, 7), ("DZIALANIA", 2, 3)):
        (ours, peak), (theirs, their_peak) = beside_release("census", preset, runs=runs)
        note = f"{peak:.0f} MB to its {their_peak:.0f} MB"
        yield Row(f"{GAMES[preset]} census", ours, "release", theirs, goal, note)


def single_deals():
    for preset, game in GAMES.items():
        deals = draw_deals(getattr(numgame, preset), 10_000)
        (ours, _), (theirs, _) = beside_release("solve", preset, deals)
        note = f"10,000 dealt; median {duration(np.median(ours))}, worst {duration(ours.max())}"
        yield Row(f"`solve`, {game}, mean", ours.mean(), "release", theirs.mean(), 1.5, note)
    ours, theirs = np.percentile([ours, theirs], 99, axis=1)
    yield Row("`solve`, Działania, 99th percentile", ours, "release", theirs, 2)


def grades():
    deals = draw_deals(numgame.COUNTDOWN, 2000)
    (ours, _), (theirs, _) = beside_release("weigh", "COUNTDOWN", deals)
    listing = "release, `solutions`"
    yield Row("`grade`, Countdown, mean", ours.mean(), listing, theirs.mean(), 1 / 3, spread(ours))
    with cores(1):
        countdown, dzialania = (
            [typical(numgame.grade, *deal, rules, runs=3)[0] for deal in draw_deals(rules, 2000)]
            for rules in (numgame.COUNTDOWN, numgame.DZIALANIA)
        )
    means = np.mean(dzialania), "`grade`, Countdown", np.mean(countdown)
    yield Row("`grade`, Działania, mean", *means, 0.1, spread(dzialania))


def checks():
    for preset, game in (("COUNTDOWN", "Countdown"), ("TWENTY_FOUR", "24")):
        rules = getattr(numgame, preset)
        hands, targets = zip(*draw_deals(rules, 20_000), strict=True)
        near = [target + place % 2 for place, target in enumerate(targets)]
        texts = [each.format(ascii=True) for each in numgame.solve_many(hands, near, rules)]
        (ours, _), (theirs, _) = beside_release("check", preset, texts, hands, targets)
        note = "20,000 legal answers, half of them off the target"
        yield Row(f"`check_many`, {game}, one answer", ours, "release, `check`", theirs, 5, note)


def many_targets():
    arguments = "DZIALANIA", [3, 6, 25, 50, 75, 100], 10**7
    (ours, peak), (theirs, their_peak) = beside_release("many_targets", *arguments, runs=1)
    note = f"{peak:.0f} MB to its {their_peak:.0f} MB"
    yield Row("`reachable`, Działania, 10 million targets", ours, "release", theirs, note=note)


def start_up():
    solving = "import numgame; print(numgame.solve([10, 5, 55, 6, 15, 9], 344).value)"
    scoring = "from dice import farkle; print(farkle.score([1, 1, 5, 2, 3, 4]))"
    command = "solve 25 50 75 100 3 6 --target 952 --rules countdown"
    pythons = sys.executable, release_python()
    with cores(1):
        for work, calls in (
            (
                "A whole program that solves one deal",
                [[python, "-c", solving] for python in pythons],
            ),
            (
                "A whole program that scores one roll",
                [[python, "-c", scoring] for python in pythons],
            ),
            (
                "The whole command `numgame solve`",
                [[Path(python).with_name("numgame"), *command.split()] for python in pythons],
            ),
        ):
            bare = [sys.executable, "-c", "pass"]
            (ours, mine), (theirs, other), (python, _) = in_turns(
                *(partial(subprocess.check_output, call) for call in (*calls, bare)), runs=31
            )
            assert mine.splitlines()[0].split()[-1] == other.splitlines()[0].split()[-1]
            yield Row(work, ours, "release", theirs, 3, f"Python alone takes {duration(python)}")


COMPARISONS = (one_hand, release_censuses, single_deals, grades, checks, many_targets, start_up)
