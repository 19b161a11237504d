cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic
from numgame.dzialania._core.hand cimport MOST_CARDS, Hand
from numgame.dzialania._core.valueset cimport ValueSet


cdef struct Level:
    Py_ssize_t count
    const int32_t* kinds  # count × size, each row sorted
    int32_t* row_by_rank  # -1 where the deck cannot deal it
    ValueSet** sets  # only for sizes up to half a hand


@cython.final
cdef class Subhands:
    cdef Arithmetic arithmetic
    cdef Arena arena
    cdef int size
    cdef Level levels[MOST_CARDS + 1]
    cdef const int64_t[::1] cards
    cdef const int64_t[:, ::1] ranks
    cdef const uint8_t[::1] stop
    cdef list owners

    cdef Hand new_hand(self)
    cdef int deal(self, Hand hand, int size, Py_ssize_t row) except -1 nogil
    cdef Py_ssize_t union_row(self, int size, Py_ssize_t row, Py_ssize_t other) noexcept nogil
