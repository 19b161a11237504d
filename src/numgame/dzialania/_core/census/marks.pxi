# Makes and reads tables of marks; `marks.pxd` has their layout. No value may be past a row.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy


# A table of marks has a row of 64-bit words for each hand, and in it a bit for each value.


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



cdef extern from * nogil:
    int bit_count "__builtin_popcountll"(u64 bits)

cdef uint8_t SPREAD[256][8]  # a byte for each bit
SPREAD[:] = [[byte >> bit & 1 for bit in range(8)] for byte in range(256)]


def new_table(Py_ssize_t hands, u64 high):
    import numpy as np

    return np.zeros((hands, words_for(high)), np.uint64)


def row_of(const int64_t[::1] values, u64 high):
    import numpy as np

    row = np.zeros(words_for(high), np.uint64)
    cdef u64[::1] words = row
    cdef Py_ssize_t index
    for index in range(values.shape[0]):
        mark(&words[0], values[index])
    return row


def read_marks(
    const u64[:, ::1] table,
    const int64_t[::1] values,
    const int64_t[::1] rows,
    uint8_t[:, ::1] into,
):
    """Set `into[rows[hand], index]` to whether that hand has `values[index]`."""
    cdef Py_ssize_t hand, index, count = values.shape[0], run = 0
    cdef const u64* row
    cdef uint8_t* out
    cdef u64 value
    while run < count and values[run] == values[0] + run:
        run += 1
    run -= run % 8  # consecutive values are read eight at a time
    with nogil:
        for hand in range(table.shape[0] if count else 0):
            row, out = &table[hand, 0], &into[rows[hand], 0]
            for index in range(0, run, 8):
                value = values[0] + index
                if value & 63 <= 56:
                    memcpy(out + index, SPREAD[row[value >> 6] >> (value & 63) & 255], 8)
                else:
                    memcpy(out + index, SPREAD[window(row, value) & 255], 8)
            for index in range(run, count):
                out[index] = is_marked(row, values[index])


def count_marks(const u64[:, ::1] table, const u64[::1] wanted):
    """How many of the wanted values each hand has."""
    import numpy as np

    counts = np.zeros(table.shape[0], np.int64)
    cdef int64_t[::1] into = counts
    cdef Py_ssize_t hand, word
    with nogil:
        for hand in range(table.shape[0]):
            for word in range(wanted.shape[0]):
                into[hand] += bit_count(table[hand, word] & wanted[word])
    return counts
