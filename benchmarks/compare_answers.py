"""Listing, grading and making puzzles: beside the last release, and as the work grows."""

import os
import signal
import tempfile
import threading
from pathlib import Path
from time import perf_counter

import numpy as np
import work_answers
from last_release import beside_release
from measure import Row, afresh, digest, peak_megabytes

import numgame

GAMES = {"COUNTDOWN": "Countdown", "DZIALANIA": "Działania"}


def answers_beside_release(deals=1000):
    def row(work, function, preset, count, *more):
        (ours, _), (theirs, _) = beside_release(function, preset, count, *more)
        return Row(work, ours / count, "release", theirs / count, f"mean of {count:,}")

    yield row("`solutions` as text, Countdown", work_answers.solutions, "COUNTDOWN", deals)
    for preset, game in GAMES.items():
        yield row(f"`grade`, {game}", work_answers.grade, preset, deals)
    for preset, count in ("COUNTDOWN", deals), ("COUNTDOWN_TASKS", 3 * deals):
        for split in "train", "test":
            work = f"`generate`, `{preset}`, {split}"
            yield row(work, work_answers.generate, preset, count, split)


def _grade_many(count):
    chance = np.random.default_rng(1)
    hands, targets = chance.integers(1, 101, (count, 4)), chance.integers(10, 101, count)
    return digest(numgame.grade_many(hands, targets, numgame.COUNTDOWN_TASKS).scores)


def _generate_command(count):
    from numgame.cli.app import app

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tasks.csv")
        arguments = f"generate {count} --rules countdown-tasks --seed 1 --output".split()
        app([*arguments, str(file)], standalone_mode=False)
        peak, rows = peak_megabytes(), np.fromfile(file, np.uint8)
    assert np.count_nonzero(rows == ord("\n")) == count + 1
    return digest(rows), peak


def answers_at_scale(most=2_000_000):
    """A tenth of the work on one core and on two, whose results must agree; then all of it."""
    tenth = most // 10
    (one, first, _), (two, second, peak) = (afresh(n, _grade_many, tenth) for n in (1, 2))
    assert first == second
    yield Row(f"`grade_many`, {tenth:,} tasks, two cores", two, "one core", one, f"{peak:.0f} MB")
    seconds, _, peak = afresh(2, _grade_many, most)
    yield Row(
        f"`grade_many`, {most:,} tasks", seconds, "ten times that", 10 * two, f"{peak:.0f} MB"
    )
    (one, first, _), (two, second, _) = (afresh(n, _generate_command, tenth) for n in (1, 2))
    assert first[0] == second[0]
    work = "`numgame generate`, {:,} tasks to CSV"
    yield Row(f"{work.format(tenth)}, two cores", two, "one core", one, f"{second[1]:.0f} MB")
    seconds, (_, peak), _ = afresh(2, _generate_command, most)
    yield Row(work.format(most), seconds, "ten times that", 10 * two, f"{peak:.0f} MB")


def grade_hears_ctrl_c():
    """A deal with no exact answer, so that the signal comes in the midst of a long search."""
    deal, waits = ([3, 7, 19, 25, 50, 75, 100, 997], 987_654_321, numgame.COUNTDOWN_TASKS), []
    for after in 0.05, 0.2, 0.5, 1.0:
        timer = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
        start = perf_counter()
        try:
            timer.start()
            while True:
                numgame.grade(*deal)
        except KeyboardInterrupt:
            waits.append(perf_counter() - start - after)
    yield Row(
        "`grade` of eight cards, from Ctrl-C to its end", max(waits), note="the worst of four"
    )


COMPARISONS = (answers_beside_release, answers_at_scale, grade_hears_ctrl_c)
