cimport cython
from libc.stdint cimport int32_t

from dice.farkle._core.final_round cimport Chaser
from dice.farkle._core.outcomes cimport Turn
from dice.farkle._core.turn cimport TurnWorkspace
from dice.farkle._core.turn_rules cimport Book


cdef struct Outlook:
    # What lies ahead of a player with one standing. The last two are numbers of standings.
    int32_t score
    int32_t opened
    int32_t least  # the smallest turn that may be banked
    int32_t after_first_farkle
    int32_t after_later_farkle


@cython.final
cdef class Payoffs:
    cdef Turn turn
    cdef Book book
    cdef const int32_t[:, ::1] table
    cdef const Outlook* standings
    cdef int floor, count, others
    cdef bint three

    # Of the player who moves next.
    cdef const double[::1] win, third, offers
    cdef Chaser next_chaser

    # With a final round.
    cdef const double[::1] reach
    cdef const double[:, :, ::1] closings
    cdef const int32_t[::1] closing_of

    cdef readonly int highest_top

    cdef inline const Outlook* second(self, int them) noexcept nogil
    cdef double after(self, int me, int them, bint of_third) noexcept nogil
    cdef double bust(self, int me, int them, bint of_third) noexcept nogil
    cdef double first_bust(self, int me, int them, bint of_third) noexcept nogil
    cdef double bank(self, int me, int them, long long points, bint of_third) noexcept nogil
    cdef double bank_leaving(self, int me, int them, long long points, int hand) noexcept nogil
    cdef size_t offer_at(self, int taker, int row, int points) noexcept nogil
    cdef int top(self, int me, int them) noexcept nogil
    cdef void fill(
        self, TurnWorkspace space, const int* me, const int* them, int count
    ) noexcept nogil
