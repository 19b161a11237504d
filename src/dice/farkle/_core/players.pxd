cimport cython
from libc.stdint cimport int32_t, uint64_t

from dice.farkle._core.payoffs cimport Payoffs
from dice.farkle._core.turn cimport TurnWorkspace
from dice.farkle._core.turn_rules cimport Book, Standing

cdef enum:
    MOST_PLAYERS = 32


cdef struct Position:
    # Points are in units.
    int players
    int seat
    Standing standings[MOST_PLAYERS]
    bint last_turn
    long long held
    int dice
    int bonuses


cdef struct Move:
    int keep
    long long held
    int dice
    int bonuses
    bint banks


cdef struct Rolls:
    const double* values
    Py_ssize_t top


@cython.final
cdef class Players:
    cdef const int32_t[::1] starts
    cdef const int32_t[:, ::1] keeps
    cdef Book book
    cdef long long unit, threshold
    cdef list owners
    cdef Rolls plans[2][2]
    cdef Payoffs payoffs
    cdef TurnWorkspace space
    cdef double[::1] duel_rolls
    cdef int rows, streaks
    cdef int me, them

    cdef Move choose(
        self, int bot, const Position* position, int roll, uint64_t* random
    ) noexcept nogil
    cdef Move after(self, const Position* position, int keep) noexcept nogil
    cdef int number_of(self, Standing standing) noexcept nogil
    cdef double lead_holds(self, const Position* position, long long points) noexcept nogil
    cdef void study(self, const Position* position) noexcept nogil
    cdef void study_last_turn(self, const Position* position, long long needed) noexcept nogil
