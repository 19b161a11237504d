"""How a turn ends under the play that a workspace has just found: `turn.pyx` run backwards.

Of keeps that are worth the same it takes the most points, and then the fewest dice. It banks
unless rolling is worth more.
"""

cimport cython
from libc.string cimport memset

from dice.farkle._core.outcomes cimport ALONE, UNDOMINATED, Run, spread_outcomes
from dice.farkle._core.turn cimport after_bonus, bank_at, values_of
from dice.farkle._core.turn_rules cimport bonus_for, bonuses_worth, may_bank
from dice.support.vector cimport (
    AVX2,
    AVX512,
    PORTABLE,
    avx2_void,
    avx512_void,
    portable_void,
    vectors,
)

import numpy as np

cdef extern from *:
    const double TOO_RARE "1e-18"


@cython.final
cdef class Ends:
    """For a workspace that is `whole`."""

    def __cinit__(self, TurnWorkspace space):
        cdef size_t length = space.highest_top + space.turn.margin
        assert space.whole
        self.space = space
        self.banked, self.hot = <double*>space.allocate(length), <double*>space.allocate(length)
        self.mass = <double*>space.allocate(length * space.turn.columns)

    def chances(self):
        """After `tabulate`: the chance of a farkle, and of a bank of each number of points."""
        with nogil:
            self.follow()
        cdef int length = self.space.top + self.space.turn.margin
        return self.busted[0], np.array(<double[:length]>self.banked)

    cdef void follow(self) noexcept nogil:
        if self.space.width == 1:
            work_up_alone(self)
        elif vectors() == AVX512:
            work_up_avx512(self)
        elif vectors() == AVX2:
            work_up_avx2(self)
        else:
            work_up_portable(self)


cdef portable_void work_up_alone(Ends ends) noexcept nogil:
    work_up(ends, ends.space, ALONE, 1)


cdef avx512_void work_up_avx512(Ends ends) noexcept nogil:
    work_up(ends, ends.space, AVX512, LANES)


cdef avx2_void work_up_avx2(Ends ends) noexcept nogil:
    work_up(ends, ends.space, AVX2, LANES)


cdef portable_void work_up_portable(Ends ends) noexcept nogil:
    work_up(ends, ends.space, PORTABLE, LANES)


cdef inline void work_up(Ends ends, TurnWorkspace space, int path, int width) noexcept nogil:
    cdef int layer, points, lane, start, full = space.turn.cup.full
    cdef int end = space.top + space.turn.margin, row = space.turn.columns * width
    memset(ends.banked, 0, end * width * sizeof(double))
    for lane in range(width):
        ends.busted[lane], ends.hot[lane] = 0, 1
    # One layer more than the workspace has: there, all is beyond the top.
    for layer in range(space.turn.layers(space.top, space.bonuses) + (space.turn.book.bonus > 0)):
        start = min(bonuses_worth(&space.turn.book, space.bonuses, layer), <long long>space.top)
        for points in range(start, end if layer else 1):
            move(ends.hot + points * width, ends.mass + points * row + full * width, width)
        for points in range(start, space.top):
            follow_row(ends, space, layer, points, path, width)
        for points in range(space.top, end):
            bank_all(ends, space, points, width)


cdef inline void move(double* source, double* to, int width) noexcept nogil:
    cdef double total[LANES]
    cdef int lane
    for lane in range(width):
        total[lane] = source[lane] + to[lane]
    for lane in range(width):
        source[lane] = 0
    for lane in range(width):
        to[lane] = total[lane]


cdef inline void bank_all(Ends ends, TurnWorkspace space, int points, int width) noexcept nogil:
    cdef int column, lane, full = space.turn.cup.full
    cdef double* mass = ends.mass + <size_t>points * space.turn.columns * width
    cdef double wins
    if not may_bank(&space.turn.book, True):
        wins = space.turn.forced_roll(0, 0)
        for lane in range(width):
            ends.busted[lane] += mass[full * width + lane] * (space.turn.forced_roll(0, 1) - wins)
            mass[full * width + lane] *= space.turn.forced_roll(1, 0) - wins
    for column in range(full + 2):
        if column >= full or points <= space.top + space.turn.span[space.turn.cup.sizes[column]]:
            move(mass + column * width, ends.banked + points * width, width)


cdef inline void follow_row(
    Ends ends, TurnWorkspace space, int layer, int points, int path, int width
) noexcept nogil:
    cdef size_t at = <size_t>points * space.turn.columns * width
    cdef const double* values = values_of(space, layer, width) + at
    cdef double* mass = ends.mass + at
    cdef double* banked = ends.banked + points * width
    cdef const double* bank
    cdef double rolling[LANES]
    cdef int hand, lane, full = space.turn.cup.full
    cdef Run** runs = space.turn.runs[space.tiers[<size_t>layer * space.top + points]]
    cdef long long rolls
    cdef bint must_roll
    for hand in range(full + 1):
        bank, rolls = bank_at(space, points, hand, width), 0
        must_roll = hand == full and (not may_bank(&space.turn.book, True) or not (points or layer))
        for lane in range(width):
            rolling[lane] = mass[lane] * ((values[hand * width + lane] > bank[lane]) | must_roll)
            rolls += rolling[lane] > TOO_RARE
        if rolls:
            for lane in range(width):
                mass[lane] -= rolling[lane]
            for lane in range(width):
                ends.busted[lane] += space.turn.farkle[hand] * rolling[lane]
            if bonus_for(&space.turn.book, space.turn.cup.sizes[hand], 0):
                roll_last_die(ends, space, hand, layer, points, rolling, width)
            else:
                spread_outcomes(path, runs[hand], runs[hand + 1], values, rolling, ends.mass + at)
        move(mass, banked, width)
        mass += width
    move(mass, banked, width)


cdef inline void roll_last_die(
    Ends ends, TurnWorkspace space, int hand, int layer, int points, double* rolling, int width
) noexcept nogil:
    cdef Run** runs = space.turn.runs[<int>UNDOMINATED]
    cdef const Run* run = runs[hand]  # one die offers one keep
    cdef double* to
    cdef int index, lane
    for index in range(run.count if run < runs[hand + 1] else 0):
        to = ends.hot + after_bonus(space, layer, points, run.offsets[index]) * width
        for lane in range(width):
            to[lane] += run.chances[index] * rolling[lane]
