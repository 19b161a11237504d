cimport cython
from libc.stdint cimport int32_t

from dice.farkle._core.turn cimport Turn, TurnWorkspace
from dice.farkle._core.turn_rules cimport Book


cdef struct Outlook:
    # What lies ahead of a player with one standing. The last two are numbers of standings.
    int32_t score
    int32_t least  # the smallest turn that may be banked
    int32_t after_first_farkle
    int32_t after_later_farkle


@cython.final
cdef class Payoffs:
    cdef Turn turn
    cdef Book book
    cdef const double[:, ::1] win
    cdef const double[::1] chase
    cdef const double[::1] reach
    cdef const int32_t[:, ::1] table
    cdef const Outlook* standings
    cdef int floor
    cdef double least_risk
    cdef readonly int highest_top

    cdef double bust(self, int me, int them) noexcept nogil
    cdef double first_bust(self, int me, int them) noexcept nogil
    cdef double bank(self, int me, int them, long long points) noexcept nogil
    cdef double passes(self, long long score, long long least, long long best) noexcept nogil
    cdef int top(self, int me, int them) noexcept nogil
    cdef void fill(
        self, TurnWorkspace space, const int* me, const int* them, int count
    ) noexcept nogil
