cimport cython

from dice.farkle._core.ends cimport Ends
from dice.farkle._core.outcomes cimport Turn


@cython.final
cdef class Chaser:
    cdef Turn turn
    cdef const double[:, ::1] chase
    cdef const double[::1] reach

    cdef double passes(self, long long needed, int hand) noexcept nogil
    cdef double spares(
        self, long long needed, bint opened, long long points, int hand
    ) noexcept nogil


@cython.final
cdef class Lead:
    cdef double[::1] holds  # by the units that the lead is raised: the chance that nobody passes
    cdef double[::1] wins  # by the same: the chance of the chaser who was added last
    cdef double tolerance
    cdef int chasers

    cdef void reset(self) noexcept nogil
    cdef double holds_at(self, long long raised) noexcept nogil
    cdef int top(self, Chaser chaser, long long behind, long long needed) noexcept nogil
    cdef void add(
        self, Chaser chaser, Ends ends, long long behind, long long least
    ) noexcept nogil
