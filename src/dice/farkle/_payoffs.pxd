cimport cython
from libc.stdint cimport int32_t

from dice.farkle._turn cimport Sheet, Turn


cdef struct Standing:
    int32_t score
    int32_t least  # the smallest turn that may be banked
    int32_t after_first_farkle
    int32_t after_later_farkle


@cython.final
cdef class Payoffs:
    cdef Turn turn
    cdef const double[:, ::1] win
    cdef const double[::1] chase
    cdef const double[::1] reach
    cdef const int32_t[:, ::1] table
    cdef const Standing* standings
    cdef int floor
    cdef int goal
    cdef bint final_round
    cdef double least_risk
    cdef readonly int highest_top

    cdef double bust(self, int me, int them) noexcept nogil
    cdef double first_bust(self, int me, int them) noexcept nogil
    cdef double bank(self, int me, int them, long long points) noexcept nogil
    cdef int top(self, int me, int them) noexcept nogil
    cdef void fill(self, Sheet sheet, const int* me, const int* them, int count) noexcept nogil
