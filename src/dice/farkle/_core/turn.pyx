"""The value of one turn under best play, for one position or sixteen at once.

Given what banking t points is worth, and what a farkle is, the value of having t points and a
hand follows from the values at higher t. From `top` on the player banks. Points are in units.
Each last-die bonus opens a layer of its own, since the next is larger.

On the way down it notes which hands roll, and takes the highest tier that is exact for that.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memcpy

from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.outcomes cimport (
    ALONE,
    EVERY_KEEP,
    UNDOMINATED,
    Run,
    exceeds,
    keep_larger,
    sum_outcomes,
)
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

cdef double ROUNDING = 1e-14

cdef enum:
    ALIGNMENT = 128
    NEVER = 1 << 30
    HURTS = 1  # in a note


@cython.final
cdef class TurnWorkspace:
    """One thread's memory for solving turns. `turn.pxd` says what to fill in and what to read."""

    def __cinit__(self, Turn turn, int highest_top, int width, bint whole, bint by_hand):
        cdef size_t length = highest_top + turn.margin
        cdef size_t layers = turn.layers(highest_top, 0) if whole else 1
        self.turn, self.highest_top, self.width, self.whole = turn, highest_top, width, whole
        self.bank_columns, self.memory = turn.hands if by_hand else 1, []
        self.bank = <double*>self.allocate(length * self.bank_columns)
        self.rolls = <double*>self.allocate(layers * highest_top * turn.hands * whole)
        self.values = <double*>self.allocate(layers * length * turn.columns)
        self.tiers = <uint8_t*>self.allocate(layers * length // (8 * width) + 1)
        self.notes = <uint8_t*>self.allocate(length // (8 * width) + 1)
        self.hot = <double*>self.allocate(length)
        self.total = <double*>self.allocate(1)

    cdef void* allocate(self, size_t count) except NULL:
        """Zeroed room for so many entries, which lasts as long as the workspace."""
        cdef uint8_t[::1] block = np.zeros(count * self.width * 8 + ALIGNMENT, np.uint8)
        self.memory.append(block)
        return <void*>((<size_t>&block[0] // ALIGNMENT + 1) * ALIGNMENT)

    def tabulate(self, const double[:, ::1] bank, double bust, int bonuses):
        """What rolling is worth, by [bonuses, points, hand]. `bank` has top + margin rows."""
        assert self.width == 1 and self.whole and bank.shape[1] == self.bank_columns
        self.top, self.bonuses, self.bust[0] = bank.shape[0] - self.turn.margin, bonuses, bust
        assert 0 < self.top <= self.highest_top
        memcpy(self.bank, &bank[0, 0], bank.size * sizeof(double))
        self.listens = True
        with nogil:
            self.evaluate()
        if self.interruption is not None:
            raise self.interruption
        cdef int layers = self.turn.layers(self.top, bonuses)
        return np.array(<double[:layers, :self.top, :self.turn.hands]>self.rolls)

    cdef void evaluate(self) noexcept nogil:
        if self.width == 1:
            work_down_alone(self)
        elif vectors() == AVX512:
            work_down_avx512(self)
        elif vectors() == AVX2:
            work_down_avx2(self)
        else:
            work_down_portable(self)


cdef portable_void work_down_alone(TurnWorkspace space) noexcept nogil:
    work_down(space, ALONE, 1)


cdef avx512_void work_down_avx512(TurnWorkspace space) noexcept nogil:
    work_down(space, AVX512, LANES)


cdef avx2_void work_down_avx2(TurnWorkspace space) noexcept nogil:
    work_down(space, AVX2, LANES)


cdef portable_void work_down_portable(TurnWorkspace space) noexcept nogil:
    work_down(space, PORTABLE, LANES)


cdef inline void work_down(TurnWorkspace space, int path, int width) noexcept nogil:
    cdef int top = space.top, end = top + space.turn.margin, row = space.turn.columns * width
    cdef int layers = space.turn.layers(top, space.bonuses), full = space.turn.cup.full
    cdef int layer, points, size, tier, above, start = top
    cdef int noted_at[DICE + 1]  # the lowest points so far with each bit of a note
    cdef double* values = values_of(space, layers - 1, width)
    cdef bint hurts = fill_top(space, values, path, width), as_above
    for layer in range(layers - 1, -1, -1):
        if space.turn.book.bonus:
            for points in range(start, end):
                copy(space.hot + points * width, values + points * row + full * width, width)
        if space.whole and layer < layers - 1:
            values = values_of(space, layer, width)
            fill_top(space, values, path, width)
        above, start = start, bonuses_worth(&space.turn.book, space.bonuses, layer)
        for size in range(DICE + 1):
            noted_at[size] = top if hurts and not size else NEVER
        as_above = not space.whole
        for points in range(top - 1, start - 1, -1):
            # Layers differ only from where a last die is first worth rolling.
            if as_above:
                as_above = points >= above and last_dice_stay(space, layer, points, path, width)
            if not as_above:
                tier = tier_at(space, noted_at, points)
                space.tiers[<size_t>layer * space.whole * top + points] = tier
                space.notes[points] = solve_row(space, values, layer, points, tier, path, width)
            for size in range(DICE):
                if space.notes[points] >> size & 1:
                    noted_at[size] = points
            if space.listens and points % 1024 == 1023 and hears_ctrl_c(space):
                return


cdef bint hears_ctrl_c(TurnWorkspace space) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:  # whatever the signal's handler raised
        space.interruption = error
        return True
    return False


cdef inline bint fill_top(TurnWorkspace space, double* values, int path, int width) noexcept nogil:
    """The values that a keep can reach from below the top. Says whether more points hurt there."""
    cdef int points, hand, lane, full = space.turn.cup.full, row = space.turn.columns * width
    cdef double* at
    cdef bint hurts = False
    for hand in range(full):
        for points in range(space.top, space.top + space.turn.span[space.turn.cup.sizes[hand]] + 1):
            at = values + points * row + hand * width
            copy(at, bank_at(space, points, hand, width), width)
            if space.bank_columns > 1 and points > space.top:
                hurts |= exceeds(path, at - row, at, ROUNDING, 1)
    for points in range(space.top, space.top + space.turn.margin):
        at = values + points * row + full * width
        copy(at, bank_at(space, points, full, width), width)
        copy(at + width, at, width)
        if not space.turn.monotone and points > space.top:
            hurts |= exceeds(path, at + width - row, at, ROUNDING, 1)
        if not may_bank(&space.turn.book, True):
            for lane in range(width):
                at[lane] = space.turn.forced_roll(at[lane], space.bust[lane])
    return hurts


cdef inline int tier_at(TurnWorkspace space, const int* noted_at, int points) noexcept nogil:
    cdef int size = 1
    if not space.turn.monotone and noted_at[0] <= points + space.turn.margin:
        return EVERY_KEEP
    while (
        space.bank_columns == 1
        and size < space.turn.book.dice
        and noted_at[size] > points + space.turn.span[size]
    ):
        size += 1
    return UNDOMINATED + size - 1


cdef inline int solve_row(
    TurnWorkspace space, double* values, int layer, int points, int tier, int path, int width
) noexcept nogil:
    """Returns the row's note."""
    cdef int hand, size, note = 0, full = space.turn.cup.full
    cdef int row = space.turn.columns * width
    cdef double* roll = space.total
    cdef double* here = values + <size_t>points * row
    cdef const double* bank
    cdef Run** runs = space.turn.runs[tier]
    for hand in range(full + 1):
        size, bank = space.turn.cup.sizes[hand], bank_at(space, points, hand, width)
        set_to_farkle(space, hand, roll, width)
        if bonus_for(&space.turn.book, size, 0):
            add_last_die(space, hand, layer, points, roll, path, width)
        else:
            sum_outcomes(path, runs[hand], runs[hand + 1], here, roll)
        if hand == full:
            copy(space.fresh, roll, width)
            copy(here + row - width, bank, width)
        else:
            note |= exceeds(path, roll, bank, 0, 1) << size
        if space.whole:
            copy(roll_at(space, layer, points, hand, width), roll, width)
        if not may_bank(&space.turn.book, hand == full):
            bank = roll
        keep_larger(path, here + hand * width, roll, bank)
    if not space.turn.monotone and exceeds(path, here, here + row, ROUNDING, space.turn.columns):
        note |= HURTS
    return note


cdef inline bint last_dice_stay(
    TurnWorkspace space, int layer, int points, int path, int width
) noexcept nogil:
    """Whether each single die banks, in this layer and the one above."""
    cdef double* roll = space.total
    cdef int hand
    if space.notes[points] >> 1 & 1:
        return False
    for hand in range(space.turn.hands):
        if space.turn.cup.sizes[hand] == 1:
            set_to_farkle(space, hand, roll, width)
            add_last_die(space, hand, layer, points, roll, path, width)
            if exceeds(path, roll, bank_at(space, points, hand, width), 0, 1):
                return False
    return True


cdef inline void copy(double* to, const double* source, int width) noexcept nogil:
    memcpy(to, source, width * sizeof(double))


cdef inline void set_to_farkle(
    TurnWorkspace space, int hand, double* roll, int width
) noexcept nogil:
    """What the rolls with no keep add to a hand's value."""
    cdef double values[LANES]
    cdef double outright = space.turn.six_of_a_kind if hand == space.turn.cup.full else 0
    cdef int lane
    for lane in range(width):
        values[lane] = space.turn.farkle[hand] * space.bust[lane] + outright
    copy(roll, values, width)


cdef inline void add_last_die(
    TurnWorkspace space, int hand, int layer, int points, double* roll, int path, int width
) noexcept nogil:
    cdef Run** runs = space.turn.runs[<int>UNDOMINATED]
    cdef int offsets[6]
    cdef int index
    if runs[hand] == runs[hand + 1]:
        return
    cdef Run run = runs[hand][0]  # one die offers one keep
    for index in range(run.count):
        offsets[index] = after_bonus(space, layer, points, run.offsets[index])
    run.offsets = offsets
    sum_outcomes(path, &run, &run + 1, space.hot, roll)
