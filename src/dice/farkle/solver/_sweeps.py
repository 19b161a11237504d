"""Runs the sweep's kernel until the chance of every position is known."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import GROUP, Sweep
from dice.farkle.solver._standings import Standings, Tables
from dice.support.threads import Progress, WorkerPool, checked_progress

TOLERANCE = 1e-9
_FINEST = 1e-11
_MOST_PASSES = 1 << 30
_PASSES_OF_THREE = 12  # then the players' best replies go round in a circle
_MOST_LEAPS = 30  # then plain sweeps, which are sure to settle
_STEPS = 1000
_ROWS_FOR_A_THREAD = 2 * GROUP
_SWEEPS_WITHOUT_GAIN = 5

Unsettled = list[tuple[int, int, int, float]]
"""The positions that still move, as (side, me, them, by how much)."""


class Sweeper:
    """Holds one game's tables, and sweeps over them."""

    def __init__(
        self, standings: Standings, threads: int | None, progress: Progress | None
    ) -> None:
        self._standings, self._progress = standings, checked_progress(progress)
        self._sweep: Sweep | None = None
        self._done = self._aim = 0.0  # shares of all the work
        self._pool = WorkerPool(_STEPS, threads, self._report)
        self._groups, self._tasks = _schedule(standings)
        win, third, offers = map(np.zeros, standings.sizes())
        self.tables = Tables(win, third, offers, standings.closings(self._report))
        _guess(standings, self.tables)
        self._slopes = np.full((len(win), 0 if third.size else win.shape[1]), 0.3, np.float32)

    def sweep(self, tolerance: float, share: float, is_first: bool) -> Unsettled:
        """It counts as this `share` of the work that is left."""
        passes = _PASSES_OF_THREE if self._standings.players == 3 else _MOST_PASSES
        return self._run(self.tables, self.tables, is_first, passes, tolerance, share)

    def one_turn_before(self, chances: NDArray[np.float64]) -> NDArray[np.float64]:
        """A duel's chances, if after the mover's turn these others hold."""
        shape = self.tables.win.shape
        ahead, now = (
            self.tables._replace(win=w) for w in (chances.reshape(shape), np.zeros(shape))
        )
        self._run(ahead, now, False, 1, 1, 1)
        return now.win

    def finish(self) -> None:
        self._done = self._aim = 1
        self._report()

    def _run(
        self, ahead: Tables, now: Tables, is_first: bool, passes: int, fine: float, share: float
    ) -> Unsettled:
        standings, pool = self._standings, self._pool
        sides = list(zip(standings.payoffs(ahead), *now[:3], self._slopes, strict=True))
        self._done, self._aim = self._aim, self._aim + (1 - self._aim) * share
        self._sweep = Sweep(
            sides, self._groups, self._tasks, is_first, passes, max(_FINEST, fine), pool.stop
        )
        busy = 1 + standings.rows ** (standings.players - 1) // _ROWS_FOR_A_THREAD
        pool.together([self._sweep.work] * min(pool.threads, busy))
        return self._sweep.unsettled

    def _report(self, *_: int) -> None:
        share = self._sweep.done / len(self._tasks) if self._sweep else 0
        if self._progress is not None:
            self._progress(int(_STEPS * (self._done + share * (self._aim - self._done))), _STEPS)


def solve_positions(
    standings: Standings, threads: int | None, progress: Progress | None, tolerance: float
) -> tuple[Tables, Unsettled]:
    sweeper = Sweeper(standings, threads, progress)
    if standings.penalty:
        unsettled = _sweep_until_settled(sweeper, standings, tolerance)
    else:  # small errors in many turns add up, so each group is settled more finely than the whole
        unsettled = sweeper.sweep(tolerance / 100, share=1, is_first=True)
    _share_endless_games(standings, sweeper.tables)
    sweeper.finish()
    return sweeper.tables, sorted(unsettled)


def _sweep_until_settled(sweeper: Sweeper, standings: Standings, tolerance: float) -> Unsettled:
    win, three, moves = sweeper.tables.win, standings.players == 3, list[float]()
    recent: deque[tuple[NDArray[np.float64], NDArray[np.float64]]] = deque(maxlen=3)
    # Where only a first roll counts, penalties are rare, so a sweep gains far more digits.
    gain = 1e-3 if standings.rules.penalty_counts == "first_roll" else 0.1
    while True:
        before = win.copy()
        unsettled = sweeper.sweep(gain * (moves[-1] if moves else 0.1), 0.25, not moves)
        moves.append(float(np.abs(change := win - before).max()))
        rate = max(moves[-1] / moves[-2], moves[-2] / moves[-3]) if len(moves) > 2 else 1
        if moves[-1] * min(1, max(2 * rate, 0.1)) <= tolerance:  # about what is still to come
            return unsettled
        if three and len(moves) - np.argmin(moves) > _SWEEPS_WITHOUT_GAIN:
            return [
                (side, *divmod(at, standings.count**2), abs(change[side, at]))
                for side, at in np.argwhere(np.abs(change) > tolerance).tolist()
            ]
        if not three and 2 < len(moves) < _MOST_LEAPS and gain > 0.01:
            recent.append((win.copy(), change))
            win -= _leap(recent)


def _share_endless_games(standings: Standings, tables: Tables) -> None:
    """Where all are stranded short of an exact finish nobody can win, so any chances would fit."""
    rules, book = standings.rules, standings.model.book
    if rules.exact_finish and not rules.farkle_penalty and not rules.six_of_a_kind_wins:
        stranded = np.flatnonzero([book.is_stranded(score) for score in standings.table[:, 0]])
        axes, shape = np.ix_(*[stranded] * standings.players), [standings.count] * standings.players
        for table in tables[: standings.players - 1]:
            table[:, np.ravel_multi_index(axes, shape).ravel()] = 1 / standings.players


def _leap(recent: Sequence[tuple[NDArray[np.float64], NDArray[np.float64]]]) -> NDArray[np.float64]:
    """Anderson's method: from the last sweeps' (chances, change), the mix whose change is least."""
    *earlier, (win, change) = recent
    if not earlier:
        return np.zeros(1)
    changes = np.array([(change - other).ravel() for _, other in earlier])
    weights = np.linalg.lstsq(changes @ changes.T, changes @ change.ravel(), rcond=None)[0]
    return np.tensordot(weights, np.array([win - other for other, _ in earlier]), 1)


def _guess(standings: Standings, tables: Tables) -> None:
    """Any start will do. One that knows that a lead helps saves a sweep."""
    if standings.players == 3:
        tables.win[:] = tables.third[:] = 1 / 3
        return
    scores = standings.table[:, 0].astype(np.float64)
    leads = np.subtract.outer(scores, scores).ravel()
    tables.win[:] = 0.5 + 0.5 * np.tanh(leads * (3 / standings.opened_rows))


def _schedule(standings: Standings) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The groups of rows by falling sum, and their batches."""
    scores, groups = standings.table[: standings.rows, 0], _groups(standings)
    sums = -scores[groups].sum(axis=1, dtype=np.int32)
    order = np.argsort(sums, kind="stable")
    ends = np.cumsum(np.unique(sums, return_counts=True)[1]).tolist()
    tasks: list[NDArray[np.int64]] = []
    before = 0
    for start, end in zip([0, *ends], ends, strict=False):
        firsts = np.arange(start, end, GROUP)
        counts = np.minimum(GROUP, end - firsts)
        tasks.append(np.column_stack([firsts, counts, np.full(len(firsts), before)]))
        before += len(firsts)
    return groups[order], np.concatenate(tasks).astype(np.int64)


def _groups(standings: Standings) -> NDArray[np.int32]:
    """A row for each seat. Where all roll alike, one turn of the table stands for the others."""
    rest = np.indices((standings.rows,) * (standings.players - 1), np.int32)
    rest = rest.reshape(len(rest), -1).T
    groups = []
    for first in range(standings.rows):
        fits = rest
        if len(standings.models) == 1:  # the lowest leads; of two lowest, the one before the other
            second, last = rest[:, 0], rest[:, -1]
            fits = rest[
                (second >= first) & ((last > first) | ((last == first) & (second == first)))
            ]
        groups.append(np.column_stack([np.full(len(fits), first, np.int32), fits]))
    return np.concatenate(groups)
