from libc.stdint cimport uint32_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic, Goal, u64

cdef extern from "<stdint.h>":
    const u64 EMPTY "UINT64_MAX"
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"

cdef enum:
    SIEVE_BITS = 4  # the sieve has 2**4 bits for each slot


cdef struct ValueSet:
    u64* values  # sums and differences, then products and quotients, then the rest
    u64* inverses  # scaled, beside `values`; NULL until `add_inverses`
    u64* slots
    uint32_t* sieve
    Py_ssize_t count
    Py_ssize_t sums_end
    Py_ssize_t products_end
    int shift
    int cards


cdef struct Meeting:
    int join
    u64 a
    u64 b


cdef ValueSet* new_set(Arena* arena, Py_ssize_t capacity, int cards) except NULL nogil
cdef void add_all(void* into, const u64* values, Py_ssize_t count) noexcept nogil
cdef void add_factorials(ValueSet* into, const Arithmetic* arithmetic) noexcept nogil
cdef int add_inverses(ValueSet* into, const Arithmetic* arithmetic, Arena* arena) except -1 nogil
cdef bint meet(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    const Goal* goal,
    Meeting* meeting,
) noexcept nogil


cdef inline Py_ssize_t slot_count(const ValueSet* values) noexcept nogil:
    return <Py_ssize_t>1 << (64 - values.shift)


cdef inline u64 slot_of(const ValueSet* values, u64 value) noexcept nogil:
    """Where the value is, or would go."""
    cdef u64 slot = value * GOLDEN >> values.shift
    while min(values.slots[slot] ^ value, ~values.slots[slot]):
        slot = (slot + 1) & (EMPTY >> values.shift)
    return slot


cdef inline bint may_hold(const ValueSet* values, u64 value) noexcept nogil:
    cdef u64 bit = value * GOLDEN >> (values.shift - SIEVE_BITS)
    return values.sieve[bit >> 5] >> (bit & 31) & 1


cdef inline bint holds(const ValueSet* values, u64 value) noexcept nogil:
    return may_hold(values, value) and values.slots[slot_of(values, value)] == value


cdef inline u64 inverse_at(const ValueSet* values, Py_ssize_t index) noexcept nogil:
    return values.inverses[index] if values.inverses else 0
