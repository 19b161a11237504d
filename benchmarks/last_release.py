"""Runs the same work on today's code and on the last release, in an environment of its own.

The work is a function in a `work_*.py` module, which both sides can import. It takes plain
arguments, such as a preset's name, and returns its seconds and its answers.
"""

import operator
import os
import pickle
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
from measure import cores, peak_megabytes

RELEASE = "c5b19f3"
ROOT = Path(__file__).resolve().parent.parent


@cache
def release_python():
    """Built once, under build/, unless NUMGAME_RELEASE_PYTHON names one that has the release."""
    if given := os.environ.get("NUMGAME_RELEASE_PYTHON"):
        return given
    folder = ROOT / "build" / RELEASE
    if not (folder / "bin/numgame").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        source = f"numgame[server] @ git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run(
            [folder / "bin/pip", "install", "-q", source, f"numpy=={np.__version__}"], check=True
        )
    return str(folder / "bin/python")


def beside_release(work, *arguments, runs=3, alike=operator.eq):
    """(seconds, peak MB) for ours and for the release: medians of new processes, taking turns."""
    results = [], []
    with cores(1):
        for _ in range(runs):
            for python, own in zip((sys.executable, release_python()), results, strict=True):
                command = [python, __file__, work.__module__, work.__name__]
                printed = subprocess.check_output(command, input=pickle.dumps(arguments))
                own.append(pickle.loads(printed))
    assert all(alike(answers, results[1][0][1]) for own in results for _, answers, _ in own), work
    return [
        (np.median([r[0] for r in own], axis=0), np.median([r[2] for r in own])) for own in results
    ]


if __name__ == "__main__":
    result = getattr(import_module(sys.argv[1]), sys.argv[2])(*pickle.load(sys.stdin.buffer))
    pickle.dump((*result, peak_megabytes()), sys.stdout.buffer)
