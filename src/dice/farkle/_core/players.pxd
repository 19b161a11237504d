cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

from dice.farkle._core.cup cimport Cup
from dice.farkle._core.ends cimport Ends
from dice.farkle._core.final_round cimport Chaser, Lead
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
    int hand
    int bonuses


cdef struct Move:
    int keep
    long long held
    int hand
    int bonuses
    bint banks


cdef struct Rolls:
    # What rolling is worth, by [bonuses, points below top, hand].
    const double* values
    Py_ssize_t top
    double bust
    double first_bust


@cython.final
cdef class Seat:
    cdef Cup cup
    cdef int bot
    cdef list owners
    cdef Rolls plans[2][2]
    cdef PyObject* games[MOST_PLAYERS]  # the payoffs against each rival
    cdef Chaser chaser
    cdef Ends chase_space

    # The turn that `best-duel` studied last.
    cdef TurnWorkspace space
    cdef PyObject* payoffs  # NULL for a last turn
    cdef int me, them
    cdef Rolls studied


@cython.final
cdef class Players:
    cdef list owners
    cdef PyObject* seats[MOST_PLAYERS]
    cdef Book book
    cdef long long unit, threshold
    cdef int rows

    # The last turn that was studied.
    cdef Lead lead
    cdef Position led_from
    cdef long long behind

    cdef Move choose(
        self, Seat seat, const Position* position, int roll, uint64_t* random
    ) noexcept nogil
    cdef bint takes_over(self, Seat seat, const Position* position, uint64_t* random) noexcept nogil
    cdef Move after(self, Seat seat, const Position* position, int keep) noexcept nogil
    cdef Rolls rolls_for(self, Seat seat, const Position* position) noexcept nogil
    cdef double bank_value(
        self, Seat seat, const Position* position, long long points, int hand
    ) noexcept nogil
    cdef double roll_value(
        self, Seat seat, const Position* position, Rolls rolls, Move move
    ) noexcept nogil
    cdef long long least_worth_banking(self, const Position* position) noexcept nogil
    cdef int number_of(self, Payoffs payoffs, Standing standing) noexcept nogil
    cdef void study(self, Seat seat, const Position* position) noexcept nogil
    cdef void study_last_turn(self, Seat seat, const Position* position) noexcept nogil
