cimport cython
from libc.stdint cimport uint8_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic
from numgame.dzialania._core.hand cimport Hand
from numgame.dzialania._core.subhands cimport LEVELS, Subhands
from numgame.dzialania._core.valueset cimport ValueSet


@cython.final
cdef class SharedSets:
    cdef Subhands subhands
    cdef Arithmetic arithmetic
    cdef Arena arena
    cdef ValueSet** sets[LEVELS]  # by size, then row; NULL for the sizes that are not shared
    cdef const uint8_t[::1] stop

    cdef Hand new_hand(self)
    cdef int deal(self, Hand hand, int size, Py_ssize_t row) except -1 nogil
    cdef int share(self, Hand hand, int size) except -1 nogil
