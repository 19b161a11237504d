from libc.stdint cimport int32_t, uint32_t

from numgame.dzialania._core.arena cimport Arena
from numgame.dzialania._core.arithmetic cimport Arithmetic, u64

cdef extern from "<stdint.h>":
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"


cdef enum:
    ORDERED = 3  # up to so many cards, a set knows which values came from which lone card


cdef struct Sieve:
    uint32_t* words
    int shift  # leaves of a hash the number of its word


cdef struct ValueSet:
    u64* values  # sums and differences, then products and quotients, then the rest
    u64* inverses  # scaled, beside `values`; NULL until `add_inverses`
    Py_ssize_t count
    Py_ssize_t sums_end
    Py_ssize_t products_end
    # Where the sums and the products end whose lone card is one of the k lowest.
    int32_t lone_sums[ORDERED + 1]
    int32_t lone_products[ORDERED + 1]
    int cards
    Sieve sieve
    uint32_t* slots  # places in `values`, counted from 1
    int slot_shift
    int scans
    bint thinned, sieved, indexed


cdef ValueSet* new_set(Arena* arena, Py_ssize_t capacity, int cards) except NULL nogil
cdef int seal(ValueSet* values, Arena* arena) except -1 nogil
cdef void add_factorials(ValueSet* into, const Arithmetic* arithmetic) noexcept nogil
cdef void drop_repeats(ValueSet* values) noexcept nogil
cdef void add_sieve(ValueSet* values) noexcept nogil
cdef void add_index(ValueSet* values) noexcept nogil
cdef int add_inverses(ValueSet* into, const Arithmetic* arithmetic, Arena* arena) except -1 nogil
cdef bint search(ValueSet* values, u64 value) noexcept nogil


cdef inline uint32_t hash_of(u64 value) noexcept nogil:
    return value * GOLDEN >> 32


cdef inline uint32_t bits_of(uint32_t hash) noexcept nogil:
    return 1u << (hash & 31) | 1u << (hash >> 5 & 31)


cdef inline bint passes(Sieve sieve, uint32_t hash) noexcept nogil:
    return not bits_of(hash) & ~sieve.words[<int>(hash >> sieve.shift)]


cdef inline bint holds(ValueSet* values, u64 value) noexcept nogil:
    """For a set with its sieve."""
    return passes(values.sieve, hash_of(value)) and search(values, value)


cdef inline uint32_t next_slot(const ValueSet* values, uint32_t slot) noexcept nogil:
    return (slot + 1) & (~0u >> values.slot_shift)


cdef inline uint32_t slot_of(const ValueSet* values, u64 value) noexcept nogil:
    """In a set with its index: where the value is, or would go."""
    cdef uint32_t slot = hash_of(value) >> values.slot_shift
    while values.slots[slot] and values.values[values.slots[slot] - 1] != value:
        slot = next_slot(values, slot)
    return slot


cdef inline u64 inverse_at(const ValueSet* values, Py_ssize_t index) noexcept nogil:
    return values.inverses[index] if values.inverses else 0


cdef inline bint has_zero(const ValueSet* values) noexcept nogil:
    cdef u64 value
    for value in values.values[:values.count]:
        if not value:
            return True
    return False


cdef inline uint32_t sift(Sieve sieve, const uint32_t* hashes) noexcept nogil:
    """A bit for each of 32 hashes that passes. A shorter loop is unrolled, and not vectorised."""
    cdef uint32_t index, passed = 0
    for index in range(32):
        passed |= <uint32_t>passes(sieve, hashes[index]) << index
    return passed
