cimport cython

from dice.farkle._core.cup cimport MOST_HANDS, Cup
from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn_rules cimport Book

cdef enum:
    # Tiers. In tier UNDOMINATED + n, every hand of up to n dice is known to bank.
    EVERY_KEEP = 0
    UNDOMINATED = 1
    TIERS = DICE + 1

cdef enum:
    ALONE = 3  # beside the paths of `vector.pxd`: one position, not sixteen

cdef extern from "dice/farkle/_core/outcome_loops.h" nogil:
    ctypedef struct Run:
        # `count` outcomes of one hand that each offer so many `keeps`. A 1 and a 5 among three dice
        # offer (150, 1 left), (100, 2 left) and (50, 2 left), less what is never best.
        int keeps, count
        # For each keep, gain * columns + column: from the present points' row to where it leads.
        const int* offsets
        const double* chances

    void sum_outcomes(int path, const Run* run, const Run* end, const double* values, double* total)
    void spread_outcomes(
        int path, const Run* run, const Run* end, const double* values, const double* rolling,
        double* mass,
    )
    # Whether any lane of so many entries is more than `slack` above the other's.
    bint exceeds(int path, const double* mine, const double* other, double slack, int entries)
    void keep_larger(int path, double* to, const double* one, const double* other)


@cython.final
cdef class Turn:
    # What one loadout can do under one set of rules. Threads may share it.
    cdef Cup cup
    cdef Book book
    cdef readonly int hands
    cdef int columns  # one for each hand, and a last for "banks, whatever is left"
    cdef list memory
    cdef Run* runs[TIERS][MOST_HANDS + 1]  # a hand's runs end where the next hand's start
    cdef readonly int size  # the keeps that one number of points may need
    cdef bint monotone  # more points never hurt, so the tier EVERY_KEEP is not built
    cdef const double* farkle  # by hand
    cdef double least_risk
    cdef double six_of_a_kind  # the chance that all the dice win outright
    cdef double only_hot  # the chance that they can only be kept all together
    cdef int span[DICE + 1]  # the most that a keep gains if it leaves so many dice
    cdef readonly int margin  # more than any one roll scores

    cdef int layers(self, int top, int bonuses) noexcept nogil
    cdef double forced_roll(self, double bank, double bust) noexcept nogil
