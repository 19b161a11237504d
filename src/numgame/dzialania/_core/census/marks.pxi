# A table of marks has a row of 64-bit words for each hand, and in it a bit for each value: value 70
# is bit 6 of word 1. No value may be past the end of a row.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from dice.support.bits cimport bit_count

cdef extern from * nogil:
    const int RELAXED "__ATOMIC_RELAXED"
    u64 atomic_or "__atomic_fetch_or"(u64* word, u64 bits, int order)
    u64 atomic_load "__atomic_load_n"(const u64* word, int order)

cdef enum:
    BLOCK = 4  # a row is a whole number of blocks of so many words


cdef inline void mark(u64* row, u64 value) noexcept nogil:
    row[value >> 6] |= <u64>1 << (value & 63)


cdef void mark_all(u64* row, const int64_t* values, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t index, run = run_in(values, count)
    cdef u64 value
    for index in range(0, run, 8):
        value = values[index]
        row[value >> 6] |= <u64>255 << (value & 63)
        if value & 63 > 56:
            row[(value >> 6) + 1] |= 255 >> (-value & 63)
    for value in values[run:count]:
        mark(row, value)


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


cdef inline u64 reach_of(u64 term) noexcept nogil:
    """The next multiple of 64."""
    return term // 64 * 64 + 64


cdef inline void mark_sums(
    u64* row, Py_ssize_t words, const u64* mirrored, u64 reach, u64 term
) noexcept nogil:
    """Mark term + b, term - b and b - term for every b of a set, by two shifts.

    The set is mirrored: b is both bit reach + b and bit reach - b. `term` is at most `reach`. So
    {2, 7} is -7, -2, 2, 7; up by 5 it marks 3, 7 and 12, and down by 5 it marks 2.
    """
    cdef Py_ssize_t _, word
    cdef int down = -term & 63, up = term & 63
    cdef const u64* below = mirrored + (reach - term >> 6)
    cdef const u64* above = mirrored + (reach + term >> 6)
    cdef u64 block[BLOCK]
    for _ in range(words // BLOCK):
        for word in range(BLOCK):
            block[word] = row[word] | window(below + word, down) | window(above + word, up)
        memcpy(row, block, sizeof(block))
        row, below, above = row + BLOCK, below + BLOCK, above + BLOCK


cdef uint8_t SPREAD[256][8]  # a byte for each bit
SPREAD[:] = [[byte >> bit & 1 for bit in range(8)] for byte in range(256)]


def highest(const int64_t[::1] values, int64_t limit):
    """The greatest, or 0; or None if one is not from 0 to the limit, which is under 2**31."""
    cdef Py_ssize_t index
    cdef int64_t bits = 0
    cdef int32_t high = 0
    for index in range(values.shape[0]):
        bits |= values[index]
        high = max(high, <int32_t>values[index])
    return None if bits >> 31 or high > limit else high


def new_table(Py_ssize_t hands, u64 high):
    import numpy as np

    return np.zeros((hands, words_for(high)), np.uint64)


def row_of(const int64_t[::1] values, u64 high):
    import numpy as np

    row = np.zeros(words_for(high), np.uint64)
    cdef u64[::1] words = row
    if values.shape[0]:
        mark_all(&words[0], &values[0], values.shape[0])
    return row


cdef Py_ssize_t run_in(const int64_t* values, Py_ssize_t count) noexcept nogil:
    """How many of the first values are consecutive, in whole eights."""
    cdef Py_ssize_t index, run = 0
    cdef int64_t differ
    while run + 8 <= count:
        differ = 0
        for index in range(run, run + 8):
            differ |= values[index] - index - values[0]
        if differ:
            break
        run += 8
    return run


cdef inline void read_row(
    const u64* row, const int64_t* values, Py_ssize_t run, Py_ssize_t count, uint8_t* into
) noexcept nogil:
    """The `run` of consecutive values is read eight at a time."""
    cdef Py_ssize_t index
    cdef u64 value
    for index in range(0, run, 8):
        value = values[0] + index
        if value & 63 <= 56:
            memcpy(into + index, SPREAD[row[value >> 6] >> (value & 63) & 255], 8)
        else:
            memcpy(into + index, SPREAD[window(row, value) & 255], 8)
    for index in range(run, count):
        into[index] = is_marked(row, values[index])


def read_marks(
    const u64[:, ::1] table,
    const int64_t[::1] values,
    const int64_t[::1] rows,
    uint8_t[:, ::1] into,
):
    """Set `into[rows[hand], index]` to whether that hand has `values[index]`, one or more."""
    cdef Py_ssize_t hand, count = values.shape[0], run = run_in(&values[0], count)
    with nogil:
        for hand in range(table.shape[0]):
            read_row(&table[hand, 0], &values[0], run, count, &into[rows[hand], 0])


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
