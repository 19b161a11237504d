# The memory in which a turn is solved: the question, the answer and the scratch between them.
#
# Points are in units. Every table is flat, and its last index is the lane: sixteen positions with
# the same dice lie side by side, so that one vector instruction serves them all. With fair dice a
# row of `values` has seven columns, for the hands of one to six dice and for "banks". So lane 3's
# value of holding 10 units with two dice to roll is at (10 × 7 + 1) × 16 + 3.
#
# Rows go on for `margin` past `top`, since one roll from below the top can land there.

cdef extern from "<float.h>":
    const double FORBIDDEN "(-DBL_MAX)"  # what banking is worth where it is not allowed

cdef enum:
    LANES = 16
    ALIGNMENT = 128  # bytes


@cython.final
cdef class TurnWorkspace:
    """One thread's memory for solving turns."""

    # Every table holds `width` numbers for each entry: one for each position that is solved.
    cdef Turn turn
    cdef int width  # 1 or LANES
    cdef int highest_top
    cdef int bank_columns  # 1, or with piggyback one for each hand that a bank can leave
    cdef bint whole  # keeps `rolls`, and each layer's `values` and `tiers`
    cdef bint listens  # for Ctrl-C
    cdef object interruption
    cdef list memory

    # The question, which the caller fills in. An outright win is worth 1.
    cdef double* bank  # what banking is worth, by [points below top + margin, bank column]
    cdef double bust[LANES]  # what a farkle is worth
    cdef int top  # from these points on the player banks
    cdef int bonuses  # already won in this turn
    cdef bint capped  # by an exact finish: points past `cap` are a farkle, and `top` is past it
    cdef long long cap[LANES]

    # The answer.
    cdef double fresh[LANES]  # the value of rolling all the dice with no points
    cdef double* rolls  # the value of rolling, by [layer, points below top, hand]
    cdef double* values  # the better of banking and rolling, by [layer, points, column]
    cdef uint8_t* tiers  # which served, by [layer, points below top]

    # Scratch.
    cdef double* hot  # the value of all the dice in the layer above, where a bonus leads
    cdef double* total  # one entry
    cdef uint8_t* facts  # by points; see `turn.pxi`

    def __cinit__(self, Turn turn, int highest_top, int width, bint whole, bint by_hand):
        cdef size_t length = highest_top + turn.margin
        cdef size_t layers = turn.layers(highest_top, 0) if whole else 1
        self.turn, self.highest_top, self.width, self.whole = turn, highest_top, width, whole
        self.bank_columns, self.memory = turn.hands if by_hand else 1, []
        self.bank = <double*>self.allocate(length * self.bank_columns)
        self.rolls = <double*>self.allocate(layers * highest_top * turn.hands * whole)
        self.values = <double*>self.allocate(layers * length * turn.columns)
        self.tiers = <uint8_t*>self.allocate(layers * length // (8 * width) + 1)
        self.facts = <uint8_t*>self.allocate(length // (8 * width) + 1)
        self.hot = <double*>self.allocate(length)
        self.total = <double*>self.allocate(1)

    cdef void* allocate(self, size_t count) except NULL:
        """Zeroed room for so many entries, which lasts as long as the workspace."""
        cdef uint8_t[::1] block = np.zeros(count * self.width * 8 + ALIGNMENT, np.uint8)
        self.memory.append(block)
        return <void*>((<size_t>&block[0] // ALIGNMENT + 1) * ALIGNMENT)

    def tabulate(self, const double[:, ::1] bank, double bust, int bonuses, cap):
        """What rolling is worth, by [bonuses, points, hand]. `bank` has top + margin rows."""
        assert self.width == 1 and self.whole and bank.shape[1] == self.bank_columns
        self.top, self.bonuses, self.bust[0] = bank.shape[0] - self.turn.margin, bonuses, bust
        assert 0 < self.top <= self.highest_top
        memcpy(self.bank, &bank[0, 0], bank.shape[0] * bank.shape[1] * sizeof(double))
        self.listens, self.capped, self.cap[0] = True, cap is not None, cap or 0
        with nogil:
            self.evaluate()
        if self.interruption is not None:
            raise self.interruption
        cdef int layers = self.turn.layers(self.top, bonuses)
        return np.array(<double[:layers, :self.top, :self.turn.hands]>self.rolls)

    cdef void evaluate(self) noexcept nogil:
        if self.width == 1:
            work_down_alone(<void*>self)
        else:
            work_down_in_lanes(vectors(), <void*>self)


cdef inline double* bank_at(TurnWorkspace space, int points, int hand, int width) noexcept nogil:
    if space.bank_columns == 1:
        return space.bank + <size_t>points * width
    return space.bank + (<size_t>points * space.bank_columns + hand) * width


cdef inline double* values_of(TurnWorkspace space, int layer, int width) noexcept nogil:
    cdef size_t rows = <size_t>layer * space.whole * (space.top + space.turn.margin)
    return space.values + rows * space.turn.columns * width


cdef inline double* roll_at(
    TurnWorkspace space, int layer, int points, int hand, int width
) noexcept nogil:
    return space.rolls + ((<size_t>layer * space.top + points) * space.turn.hands + hand) * width


cdef inline size_t after_bonus(
    TurnWorkspace space, int layer, int points, int offset
) noexcept nogil:
    """The points in the layer above to which a last die's node leads."""
    cdef long long bonus = bonus_for(&space.turn.book, 1, space.bonuses + layer)
    return min(points + offset // space.turn.columns + bonus, space.top + space.turn.margin - 1)
