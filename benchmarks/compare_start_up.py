"""Whole programs and commands, and the build, beside the last release's."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from last_release import RELEASE, ROOT, release_python
from measure import Row, cores, duration, in_turns, timed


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
            yield Row(work, ours, "release", theirs, f"Python alone takes {duration(python)}")


def build_wheel(commit):
    """Seconds to build a wheel from a fresh clone, as `pip install` does."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        run(["git", "checkout", commit])
        seconds, _ = timed(run, [sys.executable, "-m", "pip", "wheel", "--no-deps", "."])
        assert list(Path(folder).glob("numgame-*.whl"))
    return seconds


def build():
    note = "the last commit, on all cores"
    yield Row("Building the wheel", build_wheel("HEAD"), "release", build_wheel(RELEASE), note)


COMPARISONS = (start_up, build)
