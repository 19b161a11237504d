cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn_rules cimport Book

cdef enum:
    MOST_HANDS = 63  # of six different dice
    MOST_KEEPS = 63


cdef struct Keep:
    int32_t gain  # in units
    int32_t hand  # what is rolled next; the whole loadout after hot dice


cdef struct Kind:
    # Dice that are alike.
    int count
    int stride  # in a roll's number
    bint fair
    uint32_t bounds[6]  # a draw below bounds[face - 1] shows that face, or a lower one


@cython.final
cdef class Cup:
    cdef Book book
    cdef Kind kinds[DICE]
    cdef int kind_count
    cdef readonly int hands
    cdef int full  # the hand of all the dice
    cdef int sizes[MOST_HANDS]
    cdef uint8_t counts[MOST_HANDS][DICE]  # of each kind
    cdef double miss[MOST_HANDS]  # the chance that a roll has no score
    cdef double farkle[MOST_HANDS]  # that every try has none

    # By roll.
    cdef int32_t[::1] hand_of
    cdef double[::1] chance  # given its hand
    cdef uint8_t[::1] wins
    cdef int32_t[::1] starts  # of its keeps: most points first, then fewest dice
    cdef Keep* keeps

    cdef int throw(self, int hand, uint64_t* random) noexcept nogil
