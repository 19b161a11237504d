"""One sweep over all positions of the duel, backwards by the sum of the scores.

A bank only raises the sum, so the positions of one pair of scores depend on higher sums and on
each other, through farkles. A turn's value is piecewise linear in what a farkle leaves, so
secant steps settle a pair in about four evaluations. Pairs with the same sum are independent:
they fill the lanes and the threads. A penalty leads to a lower sum, which holds the last sweep's
value, so with one the sweeps repeat until nothing moves.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from dice.farkle._core.payoffs cimport Payoffs
from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn cimport LANES, TurnWorkspace

cdef extern from "<sched.h>" nogil:
    int sched_yield()
    const int ORDERED "__ATOMIC_SEQ_CST"
    int64_t atomic_add "__atomic_fetch_add"(int64_t* number, int64_t amount, int order)
    int64_t atomic_load "__atomic_load_n"(int64_t* number, int order)

cdef enum:
    MOST_CASES = 18  # who moves, and each player's farkles running
    MOST_RELAXATIONS = 1000
    SECANT_PASSES = 12  # then plain iteration, which is slow but cannot cycle

GROUP = LANES


cdef struct Case:
    # A turn's value is about value + slope × (bust now - bust).
    int me[LANES]
    int them[LANES]
    double value[LANES]
    double bust[LANES]
    double slope[LANES]
    bint echo[LANES]  # a pair of equal rows has each position twice; only one may write it
    int twin  # the case with the same turn after its first roll; often this one


@cython.final
cdef class Sweep:
    """`tasks` holds (first pair, pairs, tasks that must be done before) for each group of pairs."""

    cdef Payoffs payoffs
    cdef double[:, ::1] win
    cdef float[:, ::1] slopes
    cdef const int32_t[:, ::1] pairs
    cdef const int64_t[:, ::1] tasks
    cdef const uint8_t[::1] stop
    cdef int rows, streaks
    cdef bint first
    cdef double tolerance
    cdef int64_t taken, finished

    def __cinit__(self, payoffs, win, slopes, pairs, tasks, rows, first, tolerance, stop):
        self.payoffs, self.win, self.slopes, self.pairs = payoffs, win, slopes, pairs
        self.tasks, self.rows, self.streaks = tasks, rows, len(win) // rows
        self.first, self.tolerance, self.stop = first, tolerance, stop

    @property
    def done(self):
        return atomic_load(&self.finished, ORDERED)

    def work(self):
        """Any number of threads may call this. Each takes the next task, and waits its turn."""
        cdef TurnWorkspace space = TurnWorkspace(self.payoffs.turn, self.payoffs.highest_top)
        cdef int64_t task, before
        with nogil:
            while not self.stop[0]:
                task = atomic_add(&self.taken, 1, ORDERED)
                if task >= self.tasks.shape[0]:
                    break
                before = self.tasks[task, 2]
                while atomic_load(&self.finished, ORDERED) < before and not self.stop[0]:
                    sched_yield()
                self.settle(space, self.tasks[task, 0], self.tasks[task, 1])
                atomic_add(&self.finished, 1, ORDERED)

    cdef void settle(self, TurnWorkspace space, int64_t start, int lanes) noexcept nogil:
        cdef Case cases[MOST_CASES]
        cdef int index, lane, _, passes = 0, count = self.list_cases(cases, start, lanes)
        cdef Case* case
        cdef double stale = 1
        while stale > self.tolerance and not self.stop[0]:
            for index in range(count):
                if cases[index].twin == index:
                    self.evaluate(space, &cases[index], lanes, passes)
                    self.update(&cases[index], &cases[index], lanes)
            for _ in range(MOST_RELAXATIONS):
                if self.relax(cases, count, lanes) <= self.tolerance / 100:
                    break
            stale = 0
            for index in range(count):
                case = &cases[cases[index].twin]
                for lane in range(lanes):
                    self.slopes[case.me[lane], case.them[lane]] = case.slope[lane]
                    stale = max(
                        stale,
                        fabs(self.payoffs.bust(case.me[lane], case.them[lane]) - case.bust[lane]),
                    )
            passes += 1

    cdef int list_cases(self, Case* cases, int64_t start, int lanes) noexcept nogil:
        """Longest streaks first, which is the order in which farkles lead to them backwards."""
        cdef int total, mine, side, lane, index, other, count = 0
        cdef Case* case
        for total in range(2 * self.streaks - 2, -1, -1):
            for mine in range(max(0, total - self.streaks + 1), min(total, self.streaks - 1) + 1):
                for side in range(2):
                    case = &cases[count]
                    count += 1
                    memset(case, 0, sizeof(Case))
                    for lane in range(lanes):
                        case.me[lane] = mine * self.rows + self.pairs[start + lane, side]
                        case.them[lane] = (
                            (total - mine) * self.rows + self.pairs[start + lane, 1 - side]
                        )
                        case.echo[lane] = side and (
                            self.pairs[start + lane, 0] == self.pairs[start + lane, 1]
                        )
                        if self.first:
                            self.guess(case.me[lane], case.them[lane])
                        case.slope[lane] = self.slopes[case.me[lane], case.them[lane]]
        for index in range(count):
            for other in range(index, count, 2):
                if cases[other].them[0] == cases[index].them[0] and (
                    self.payoffs.standings[cases[other].me[0]].after_later_farkle
                    == self.payoffs.standings[cases[index].me[0]].after_later_farkle
                ):
                    cases[index].twin = other
        return count

    cdef void guess(self, int me, int them) noexcept nogil:
        """Carry on the plane through the three positions one unit further."""
        cdef int last = self.payoffs.book.goal - self.payoffs.floor - 1
        if me % self.rows < last and them % self.rows < last:
            self.slopes[me, them] = self.slopes[me + 1, them + 1]
            self.win[me, them] = min(1.0, max(
                0.0, self.win[me + 1, them] + self.win[me, them + 1] - self.win[me + 1, them + 1]
            ))

    cdef void evaluate(
        self, TurnWorkspace space, Case* case, int lanes, int passes
    ) noexcept nogil:
        cdef double moved, least = self.payoffs.turn.farkle[<int>DICE]
        cdef int lane
        self.payoffs.fill(space, case.me, case.them, lanes)
        space.evaluate()
        for lane in range(lanes):
            moved = space.bust.at[lane] - case.bust[lane]
            if passes and fabs(moved) > 1e-10:  # less, and rounding would spoil the slope
                case.slope[lane] = (space.fresh.at[lane] - case.value[lane]) / moved
            if passes >= SECANT_PASSES:
                case.slope[lane] = least
            case.slope[lane] = min(max(case.slope[lane], least), max(least, 0.999))
            case.value[lane], case.bust[lane] = space.fresh.at[lane], space.bust.at[lane]

    cdef double update(self, const Case* case, const Case* turn, int lanes) noexcept nogil:
        cdef double bust, value, moved = 0, farkle = self.payoffs.turn.farkle[<int>DICE]
        cdef int lane, me, them
        for lane in range(lanes):
            if case.echo[lane]:
                continue
            me, them = case.me[lane], case.them[lane]
            bust = self.payoffs.bust(me, them)
            value = turn.value[lane] + turn.slope[lane] * (bust - turn.bust[lane])
            value += farkle * (self.payoffs.first_bust(me, them) - bust)
            value = min(max(value, 0.0), 1.0)
            moved = max(moved, fabs(value - self.win[me, them]))
            self.win[me, them] = value
        return moved

    cdef double relax(self, const Case* cases, int count, int lanes) noexcept nogil:
        cdef double moved = 0
        cdef int index
        for index in range(count):
            moved = max(moved, self.update(&cases[index], &cases[cases[index].twin], lanes))
        return moved
