cimport cython
from libc.stdint cimport int32_t, uint32_t

from numgame.dzialania._core.arena cimport Arena

cdef enum:
    LEVELS = 9  # by the number of cards


cdef struct Completion:
    int32_t hand
    int32_t rest  # the row of the hand's other cards, in their level


cdef struct Level:
    Py_ssize_t count
    uint32_t* cards  # count × size, each row sorted
    int32_t* without  # beside each card: the row, one level down, of the others
    # After `list_completions`: row r's are completions[starts[r]:starts[r + 1]].
    int32_t* starts
    Completion* completions


@cython.final
cdef class Subhands:
    cdef Arena arena
    cdef readonly int size
    cdef Level levels[LEVELS]

    cdef int descend(self, int size) except -1 nogil
    cdef void find_parts(self, int size, Py_ssize_t row, int32_t* rows) noexcept nogil
    cdef int list_completions(self, int least, int most) except -1 nogil


cdef inline unsigned repeats_in(const Level* level, int size, Py_ssize_t row) noexcept nogil:
    """A bit for each card that equals the one before it."""
    cdef const uint32_t* cards = level.cards + row * size
    cdef unsigned repeats = 0
    cdef int place
    for place in range(1, size):
        repeats |= <unsigned>(cards[place] == cards[place - 1]) << place
    return repeats


cdef inline bint is_canonical(unsigned mask, unsigned repeats) noexcept nogil:
    """Whether of equal cards the mask holds the first ones."""
    return not (mask & repeats) >> 1 & ~mask
