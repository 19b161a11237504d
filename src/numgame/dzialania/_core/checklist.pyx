"""Wanted values, ticked off as a stream of values goes by."""

from libc.string cimport memset

from numgame.dzialania._core.arena cimport take
from numgame.dzialania._core.valueset cimport add_all, holds, new_set, slot_count

cdef enum:
    SPARSENESS = 2  # a roomier set lets fewer strangers through its sieve


cdef Checklist* new_checklist(Arena* arena, const u64* values, Py_ssize_t count) except NULL nogil:
    cdef Checklist* checklist = <Checklist*>take(arena, sizeof(Checklist))
    checklist.wanted = new_set(arena, SPARSENESS * count, 0)
    add_all(checklist.wanted, values, count)
    checklist.ticks = <uint8_t*>take(arena, slot_count(checklist.wanted))
    memset(checklist.ticks, 0, slot_count(checklist.wanted))
    return checklist


cdef void tick(void* checklist, const u64* values, Py_ssize_t count) noexcept nogil:
    cdef ValueSet wanted = (<Checklist*>checklist).wanted[0]
    cdef uint8_t* ticks = (<Checklist*>checklist).ticks
    cdef u64 value
    for value in values[:count]:
        if holds(&wanted, value):
            ticks[slot_of(&wanted, value)] = True
