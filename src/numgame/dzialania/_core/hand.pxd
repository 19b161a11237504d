cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic, Goal, u64
from numgame.dzialania._core.combine cimport Stream
from numgame.dzialania._core.meet cimport Meeting
from numgame.dzialania._core.valueset cimport ValueSet

ctypedef uint16_t Mask

cdef enum:
    MOST_CARDS = 8
    MASKS = 256
    MOST_SPLITS = 162

# Ways to make a value, beside the joins of two sides.
cdef enum:
    BY_CARD = -1
    BY_FACTORIAL = -2


cdef struct Split:
    uint8_t small
    uint8_t large


cdef struct LastStep:
    Split split
    Meeting meeting


cdef int size_of(int mask) noexcept nogil


@cython.final
cdef class Hand:
    cdef Arithmetic arithmetic
    cdef Arena arena
    cdef int size
    cdef int everything
    cdef int stored_size
    cdef u64 cards[MOST_CARDS]
    cdef uint8_t canonical[MASKS]
    cdef ValueSet* sets[MASKS]
    cdef const uint8_t* stop

    cdef void deal(self, const u64* cards, int size) noexcept nogil
    cdef int subhands(self, int least, Mask* masks) noexcept nogil
    cdef int splits(self, int mask, Split* splits) noexcept nogil
    cdef u64 card(self, int mask) noexcept nogil
    cdef ValueSet* listed(self, int mask) except NULL nogil
    cdef ValueSet* values(self, int mask) except NULL nogil
    cdef ValueSet* operands(self, int mask) except NULL nogil
    cdef ValueSet* build(self, int mask) except NULL nogil
    cdef int cards_below(self, Split split) noexcept nogil
    cdef void note_lone(self, int mask, Split split, int32_t* ends, int32_t end) noexcept nogil
    cdef int makes(self, int mask, u64 value) except -1 nogil
    cdef int last_step(self, int mask, Goal goal, int kinds, LastStep* step) except -1 nogil
    cdef int work_back(self, int mask, Goal goal, int kinds, LastStep* step) except -1 nogil
    cdef int sweep(self, int mask, Stream* stream) except -1 nogil
    cdef int check_stop(self) except -1 nogil
