# A table of marks has a row of 64-bit words for each hand, and in it a bit for each value.

from numgame.dzialania._core.arithmetic cimport u64

cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(u64 bits)
    const int RELAXED "__ATOMIC_RELAXED"
    u64 atomic_or "__atomic_fetch_or"(u64* word, u64 bits, int order)
    u64 atomic_load "__atomic_load_n"(const u64* word, int order)

cdef enum:
    BLOCK = 4  # a row is a whole number of blocks of so many words


cdef inline void mark(u64* row, u64 value) noexcept nogil:
    row[value >> 6] |= <u64>1 << (value & 63)


cdef inline bint is_marked(const u64* row, u64 value) noexcept nogil:
    return row[value >> 6] >> (value & 63) & 1


cdef inline void add_shared(u64* word, u64 bits) noexcept nogil:
    """For a table that other threads are marking too."""
    if bits & ~atomic_load(word, RELAXED):
        atomic_or(word, bits, RELAXED)


cdef inline u64 window(const u64* bits, u64 start) noexcept nogil:
    """The 64 bits from this one on."""
    return bits[start >> 6] >> (start & 63) | bits[(start >> 6) + 1] << 1 << (~start & 63)


cdef inline Py_ssize_t words_for(u64 high) noexcept nogil:
    return (high // (64 * BLOCK) + 1) * BLOCK
