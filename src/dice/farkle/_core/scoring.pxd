cimport cython
from libc.stdint cimport int32_t

cpdef enum:
    DICE = 6
    WILD = 0  # in place of a face
    ROLLS = 924  # the sorted rolls of one to six dice, and the empty one

cdef enum:
    WITH_WILDS = ROLLS * (DICE + 1)  # each wild adds ROLLS to the index of the plain faces


cdef int roll_index(const int* dice, int count) noexcept nogil
cdef int index_parts(int roll, int* parts)


@cython.final
cdef class ScoreTable:
    cdef int32_t points[WITH_WILDS]  # as one combination
    cdef int32_t worth[WITH_WILDS]  # if every die must score
    cdef int32_t most[WITH_WILDS]  # of any part
    cdef int first[WITH_WILDS]  # a best partition is this combination, then the best of the rest
    cdef int rest[WITH_WILDS]

    cdef void solve(self, int roll)
