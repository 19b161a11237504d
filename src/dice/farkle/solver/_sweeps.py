"""Runs the duel's kernel until the chance of every position is known."""

from math import log

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.duel import GROUP, Sweep
from dice.farkle.solver._standings import Standings
from dice.support.threads import Progress, WorkerPool, checked_progress

TOLERANCE = 1e-11
_STEPS = 1000
_PAIRS_FOR_A_THREAD = 2 * GROUP


def win_chances(
    standings: Standings, threads: int | None, progress: Progress | None, tolerance: float
) -> NDArray[np.float64]:
    checked_progress(progress)
    pairs, tasks = _schedule(standings)
    scores = standings.table[:, 0].astype(np.float64)
    # Any start will do. One that knows that a lead helps saves a sweep.
    win = 0.5 + 0.5 * np.tanh(np.subtract.outer(scores, scores) * (3 / standings.opened_rows))
    slopes = np.full(win.shape, 0.3, dtype=np.float32)
    payoffs = standings.payoffs(win)
    reported, moved, first = 0, 1.0, True

    def report(*_: int) -> None:
        nonlocal reported
        share = log(moved) / log(tolerance) if standings.penalty else sweep.done / len(tasks)
        reported = max(reported, min(_STEPS, int(_STEPS * share)))
        if progress is not None:
            progress(reported, _STEPS)

    pool = WorkerPool(_STEPS, threads, report)
    workers = min(pool.threads, 1 + standings.rows // _PAIRS_FOR_A_THREAD)
    while moved > tolerance:
        before = win.copy() if standings.penalty else win
        # Small errors in many turns add up, so each pair is settled more finely than the whole.
        fine = max(TOLERANCE, moved * 1e-5 if standings.penalty else tolerance / 100)
        sweep = Sweep(payoffs, win, slopes, pairs, tasks, standings.rows, first, fine, pool.stop)
        pool.together([sweep.work] * workers)
        moved, first = max(tolerance, float(np.abs(win - before).max())), False
    report()
    return win


def _schedule(standings: Standings) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The pairs of rows by falling sum, and their groups."""
    scores = standings.table[: standings.rows, 0]
    pairs = np.column_stack(np.triu_indices(standings.rows)).astype(np.int32)
    sums = -scores[pairs].sum(axis=1)
    order = np.argsort(sums, kind="stable")
    starts = np.unique(sums[order], return_index=True)[1].tolist()
    tasks: list[tuple[int, int, int]] = []
    for start, end in zip(starts, [*starts[1:], len(pairs)], strict=True):
        before = len(tasks)
        tasks += [(first, min(GROUP, end - first), before) for first in range(start, end, GROUP)]
    return pairs[order], np.array(tasks, dtype=np.int64)
