from libc.stdint cimport uint32_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic, Goal, u64
from numgame.dzialania._core.valueset cimport ValueSet


cdef struct Partners:
    uint32_t* hashes  # NULL lets everything through
    Py_ssize_t count


cdef Py_ssize_t list_partners(
    const Arithmetic* arithmetic, const ValueSet* small, Goal goal, int kinds, u64* values
) noexcept nogil
cdef int pack(Arena* arena, const u64* values, Py_ssize_t count, Partners* into) except -1 nogil
cdef bint may_meet(Partners partners, const ValueSet* large) noexcept nogil
