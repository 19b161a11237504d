cimport cython
from libc.stdint cimport uint32_t

from numgame.dzialania._core.arithmetic cimport u64


@cython.final
cdef class Reached:
    cdef u64 low, span
    cdef uint32_t* leaf_of  # for each run of LEAF values; leaf 0 stays empty
    cdef u64* leaves
    cdef size_t used, room
    cdef bint failed


cdef void note_reached(void* reached, const u64* values, Py_ssize_t count) noexcept nogil
