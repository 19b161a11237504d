# The values from `low` to `high` that a sweep has made, as bits in leaves that are made on demand.
#
# Its memory goes with the values that the cards make, not with the number of targets.

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint8_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

cdef enum:
    WORDS = 4
    LEAF = 64 * WORDS
    FIRST_ROOM = 64


@cython.final
cdef class Reached:
    cdef u64 low, span
    cdef uint32_t* leaf_of  # for each run of LEAF values; leaf 0 stays empty
    cdef u64* leaves
    cdef size_t used, room
    cdef bint failed
    cdef Reached also  # another sweep, which must agree

    def __cinit__(self, u64 low, u64 high):
        self.low, self.span, self.used, self.room = low, high - low, 1, FIRST_ROOM
        self.leaf_of = <uint32_t*>calloc(self.span // LEAF + 1, sizeof(uint32_t))
        self.leaves = <u64*>calloc(self.room * WORDS, sizeof(u64))
        if self.leaf_of == NULL or self.leaves == NULL:
            raise MemoryError("no room for the values that the cards make")

    def __dealloc__(self):
        free(self.leaf_of)
        free(self.leaves)

    def look_up(self, const int64_t[::1] targets):
        import numpy as np

        if self.failed:
            raise MemoryError("no room for the values that the cards make")
        result = np.zeros(targets.shape[0], np.uint8)
        cdef uint8_t[::1] found = result
        cdef Py_ssize_t index
        cdef u64 offset
        with nogil:
            for index in range(targets.shape[0]):
                offset = targets[index] - self.low
                if offset <= self.span:
                    found[index] = word_of(self, offset)[0] >> (offset & 63) & 1
        if self.also is not None:
            result &= self.also.look_up(targets)
        return result.view(np.bool_)


cdef inline u64* word_of(Reached reached, u64 offset) noexcept nogil:
    return reached.leaves + <size_t>reached.leaf_of[offset // LEAF] * WORDS + offset // 64 % WORDS


cdef bint add_leaf(Reached reached, u64 offset) noexcept nogil:
    cdef void* grown
    if reached.used == reached.room:
        grown = realloc(reached.leaves, 2 * reached.room * WORDS * sizeof(u64))
        if grown == NULL:
            reached.failed = True
            return False
        reached.leaves, reached.room = <u64*>grown, 2 * reached.room
    memset(reached.leaves + reached.used * WORDS, 0, WORDS * sizeof(u64))
    reached.leaf_of[offset // LEAF] = reached.used
    reached.used += 1
    return True


cdef void note_reached(void* reached, const u64* values, Py_ssize_t count) noexcept nogil:
    cdef u64 value, offset, low = (<Reached>reached).low, span = (<Reached>reached).span
    for value in values[:count]:
        offset = value - low
        if offset <= span and (
            (<Reached>reached).leaf_of[offset // LEAF] or add_leaf(<Reached>reached, offset)
        ):
            word_of(<Reached>reached, offset)[0] |= <u64>1 << (offset & 63)
