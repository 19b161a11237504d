cimport cython

from dice.skullking._core.tactics cimport Tactics
from dice.skullking._core.tricks cimport FREE, MOST_TRICKS, Trick

cdef struct Outlook:
    double points  # those that are expected of the rest of the round
    double counts  # the chance that a bonus will count


cdef struct Prospects:
    Outlook leading
    Outlook following


@cython.final
cdef class Plan:
    cdef Tactics tactics
    cdef int dice, won
    cdef int kinds[MOST_TRICKS]
    cdef unsigned of_kind[FREE + 1]
    cdef unsigned special
    cdef Prospects* prospects  # by the dice held, and the tricks taken since the plan was made

    cdef Prospects* at(self, unsigned held, int taken) noexcept nogil
    cdef Outlook after_playing(
        self, unsigned held, int taken, int place, int index, int after
    ) noexcept nogil
    cdef int best(
        self, unsigned held, int taken, int colour, int index, int after, Outlook* outlook
    ) noexcept nogil
    cdef void foresee(self, unsigned held, int taken) noexcept nogil
    cdef int choose(self, unsigned held, int won, const Trick* trick) noexcept nogil
