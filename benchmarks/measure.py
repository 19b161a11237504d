"""Timing, pinning and the baselines, for the comparisons."""

import os
import subprocess
import tempfile
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

os.environ["NUMGAME_CACHE"] = "off"  # here and in every process that is started

BASELINES = Path(__file__).parent / "baselines"


class Row(NamedTuple):
    work: str
    ours: float | None
    beside: str = ""
    theirs: float | None = None
    note: str = ""


@contextmanager
def cores(count):
    """Pins this thread and those that it starts, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def typical(function, *arguments, runs=5, **options):
    """The median time, and the last result."""
    return in_turns(lambda: function(*arguments, **options), runs=runs)[0]


def in_turns(*functions, runs=5):
    """(median seconds, last result) for each. Taking turns shares out the machine's slow spells."""
    times, results = [[] for _ in functions], [None] * len(functions)
    for _ in range(runs):
        for place, function in enumerate(functions):
            seconds, results[place] = timed(function)
            times[place].append(seconds)
    return list(zip(map(median, times), results, strict=True))


def peak_megabytes():
    # Not getrusage, whose peak a child inherits from its parent.
    status = Path("/proc/self/status")
    if not status.exists():
        return float("nan")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024


def _measure(count, function, arguments):
    with cores(count):
        return *timed(function, *arguments), peak_megabytes()


def afresh(count, function, *arguments, runs=1):
    """(seconds, result, peak MB) of the median run, each in a new process on `count` cores."""
    results = []
    for _ in range(runs):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            results.append(pool.submit(_measure, count, function, arguments).result())
    return sorted(results, key=lambda result: result[0])[runs // 2]


@cache
def baseline(name, *arguments):
    """(seconds, printed lines) of a C++ baseline, built for this processor."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, name)
        flags = ["-O3", "-march=native", "-std=c++17"]
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, *flags, BASELINES / f"{name}.cpp", "-o", program], check=True)
        with cores(1):
            seconds, done = timed(
                subprocess.run, [program, *arguments], capture_output=True, text=True, check=True
            )
    return seconds, done.stdout.splitlines()


def digest(array):
    return zlib.crc32(np.ascontiguousarray(array))


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size or unit == "ns":
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    raise AssertionError(seconds)


def spread(times):
    middle, high, worst = map(duration, np.percentile(times, [50, 99, 100]))
    return f"median {middle}, 99th percentile {high}, worst {worst}"
