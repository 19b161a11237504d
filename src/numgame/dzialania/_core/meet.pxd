from numgame.dzialania._core.arithmetic cimport Arithmetic, Goal, u64
from numgame.dzialania._core.valueset cimport ValueSet

# The kinds of last step to try, as bits.
cdef enum:
    SUMS = 1
    PRODUCTS = 2
    ANY_STEP = 3


cdef struct Meeting:
    int join
    u64 a
    u64 b


cdef bint meet(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    ValueSet* large,
    const Goal* goal,
    int kinds,
    Meeting* meeting,
) noexcept nogil
cdef int kinds_after(const Arithmetic* arithmetic, int join, u64 partner) noexcept nogil
