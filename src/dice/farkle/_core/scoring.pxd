cpdef enum:
    DICE = 6

cdef enum:
    ROLLS = 924  # the sorted rolls of one to six dice, and the empty one


cdef int roll_index(const int* dice, int count) noexcept nogil
