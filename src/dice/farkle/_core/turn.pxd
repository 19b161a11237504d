cimport cython
from libc.stdint cimport uint8_t

from dice.farkle._core.outcomes cimport Turn
from dice.farkle._core.turn_rules cimport bonus_for

cdef extern from "<float.h>":
    const double FORBIDDEN "(-DBL_MAX)"  # what banking is worth where it is not allowed

cdef enum:
    LANES = 16


@cython.final
cdef class TurnWorkspace:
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

    # The answer.
    cdef double fresh[LANES]  # the value of rolling all the dice with no points
    cdef double* rolls  # the value of rolling, by [layer, points below top, hand]
    cdef double* values  # the better of banking and rolling, by [layer, points, column]
    cdef uint8_t* tiers  # which served, by [layer, points below top]

    # Scratch.
    cdef double* hot  # the value of all the dice in the layer above, where a bonus leads
    cdef double* total  # one entry
    cdef uint8_t* notes  # by points: bit n if a hand of n dice rolls, bit 0 if more points hurt

    cdef void* allocate(self, size_t count) except NULL
    cdef void evaluate(self) noexcept nogil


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
