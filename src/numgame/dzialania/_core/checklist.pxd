from libc.stdint cimport uint8_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport u64
from numgame.dzialania._core.valueset cimport ValueSet, slot_of


cdef struct Checklist:
    ValueSet* wanted
    uint8_t* ticks  # beside the set's slots


cdef Checklist* new_checklist(Arena* arena, const u64* values, Py_ssize_t count) except NULL nogil
cdef void tick(void* checklist, const u64* values, Py_ssize_t count) noexcept nogil


cdef inline bint ticked(const Checklist* checklist, u64 value) noexcept nogil:
    return checklist.ticks[slot_of(checklist.wanted, value)]
