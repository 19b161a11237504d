# The hash table of answers.pxd: open addressing, at most half full, in a power of two of entries.

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset


cdef int grow(Table* table) except -1 nogil:
    cdef Table old = table[0]
    cdef size_t index, size = max(2 * old.size, <size_t>64)
    cdef Entry* entries = <Entry*>calloc(size, sizeof(Entry))
    if entries == NULL:
        with gil:
            raise MemoryError("there is no room to list more answers")
    table[0] = Table(entries, size, 0, old.age)
    for index in range(old.size):
        if old.entries[index].age == old.age:
            entry_for(table, old.entries[index].key, old.entries[index].tag)[0] = old.entries[index]
    table.count = old.count
    free(old.entries)
    return 0


cdef void empty(Table* table) noexcept nogil:
    table.age += 1
    table.count = 0
    if not table.age:  # the ages start again, so the old ones must go
        memset(table.entries, 0, table.size * sizeof(Entry))
        table.age = 1
