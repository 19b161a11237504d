"""The census under whole-number rules.

Each large side of a split is built and sorted once, and joined with every small side that
completes a hand. In sorted lists the pairs whose result is at most the highest target are runs,
so no other pair is looked at. Threads only ever write True, so they share the table unlocked.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from numgame.dzialania._core.arena cimport Arena, release, take
from numgame.dzialania._core.arithmetic cimport (
    Arithmetic,
    gap,
    saturating_product,
    u64,
    whole_quotient,
    word_inverse,
)
from numgame.dzialania._core.hand cimport Hand
from numgame.dzialania._core.subhands cimport Level, Subhands
from numgame.dzialania._core.valueset cimport EMPTY, ValueSet

import numpy as np

cdef extern from * nogil:
    int trailing_zeros "__builtin_ctzll"(u64 bits)
    const int RELAXED "__ATOMIC_RELAXED"
    u64 atomic_or "__atomic_fetch_or"(u64* word, u64 bits, int order)
    u64 atomic_load "__atomic_load_n"(u64* word, int order)


cdef struct Sorted:
    u64* values  # ends with EMPTY, which stops every run
    Py_ssize_t count


cdef int sort_values(
    Arena* arena, const ValueSet* values, u64 largest, Sorted* result
) except -1 nogil:
    """Those up to `largest`, by radix sort."""
    cdef u64* source = <u64*>take(arena, (values.count + 1) * sizeof(u64))
    cdef u64* sink = <u64*>take(arena, (values.count + 1) * sizeof(u64))
    cdef uint32_t starts[257]
    cdef Py_ssize_t count = 0
    cdef u64 value, bits = 0
    cdef int digit, shift = 0
    for value in values.values[:values.count]:
        source[count] = value
        count += value <= largest
    for value in source[:count]:
        bits |= value
    while bits:
        memset(starts, 0, sizeof(starts))
        for value in source[:count]:
            starts[(value >> shift & 255) + 1] += 1
        for digit in range(255 if bits >> 8 else <int>bits):
            starts[digit + 1] += starts[digit]
        for value in source[:count]:
            sink[starts[value >> shift & 255]] = value
            starts[value >> shift & 255] += 1
        source, sink = sink, source
        bits = bits >> 8
        shift += 8
    source[count] = EMPTY
    result[0] = Sorted(source, count)
    return 0


cdef inline u64 window(const u64* bits, u64 start) noexcept nogil:
    return bits[start >> 6] >> (start & 63) | bits[(start >> 6) + 1] << 1 << (~start & 63)


cdef u64* mirror(Arena* arena, Sorted values, u64 high) except NULL nogil:
    """Bit high + b is set for each b from -high to 2 × high whose size is one of the values."""
    cdef size_t size = (3 * high // 64 + 3) * sizeof(u64)
    cdef u64* bits = <u64*>take(arena, size)
    cdef const u64* b = values.values
    memset(bits, 0, size)
    while b[0] <= 2 * high:
        bits[(high + b[0]) >> 6] |= <u64>1 << ((high + b[0]) & 63)
        if b[0] <= high:
            bits[(high - b[0]) >> 6] |= <u64>1 << ((high - b[0]) & 63)
        b += 1
    return bits


cdef inline void mark_sums(
    Sorted small, Sorted large, const u64* mirrored, u64 high, u64* sums
) noexcept nogil:
    """For a small `a`, a + b, a - b and b - a are two shifts of the large side's bits."""
    cdef const u64* start = large.values
    cdef const u64* b
    cdef u64 a
    cdef Py_ssize_t word, words = high // 64 + 1
    for a in small.values[:small.count]:
        if a <= high:
            for word in range(words):
                sums[word] |= window(mirrored + word, high - a) | window(mirrored + word, high + a)
            continue
        while start[0] < a - high:
            start += 1
        b = start
        while b[0] <= a + high:
            sums[gap(a, b[0]) >> 6] |= <u64>1 << (gap(a, b[0]) & 63)
            b += 1


cdef inline void mark_products(Sorted small, Sorted large, u64 high, uint8_t* row) noexcept nogil:
    cdef u64 a, most
    cdef const u64* b
    if large.count and (large.values[0] == 0 or small.values[0] == 0):
        row[0] = True
    for a in small.values[small.values[0] == 0:small.count]:
        if a > high:
            break
        b = large.values
        most = <uint32_t>high // <uint32_t>a
        while b[0] <= most:
            row[a * b[0]] = True
            b += 1


cdef inline void mark_quotients(
    Sorted dividends, Sorted divisors, u64 low, u64 high, u64 scrap, uint8_t* row
) noexcept nogil:
    """Times the divisor's inverse modulo 2**64, a multiple gives its quotient, and any other
    dividend gives more than 2**64 / divisor. So one product both tests and divides.
    """
    cdef const u64* start = dividends.values
    cdef const u64* dividend
    cdef u64 divisor, quotient, least, most, inverse
    cdef int twos
    for divisor in divisors.values[divisors.values[0] == 0:divisors.count]:
        least = saturating_product(low, divisor)
        most = min(saturating_product(high, divisor), EMPTY - 1)
        while start[0] < least:
            start += 1
        if start[0] == EMPTY:
            break
        dividend = start
        if saturating_product(scrap, divisor) == EMPTY:
            while dividend[0] <= most:
                row[min(whole_quotient(dividend[0], divisor), scrap)] = True
                dividend += 1
        elif dividend[0] <= most:
            twos = trailing_zeros(divisor)
            inverse = word_inverse(divisor >> twos)
            while dividend[0] <= most:
                quotient = dividend[0] * inverse
                row[min(quotient >> twos | quotient << (-twos & 63), scrap)] = True
                dividend += 1


@cython.final
cdef class WholeCensus:
    """Marks `table[hand, value]` for values from `low` to `high`. The last column is scrap."""

    cdef Subhands subhands
    cdef Arena arena
    cdef uint8_t[:, ::1] table
    cdef u64[:, ::1] sums  # as the table, in bits
    cdef u64 low, high
    cdef Sorted* sorted_sets[5]
    cdef u64 largest[5]

    def __cinit__(self, Subhands subhands, uint8_t[:, ::1] table, u64 low, u64 high):
        cdef int size
        cdef Py_ssize_t row
        cdef Level* level
        cdef Sorted values
        self.subhands, self.table, self.low, self.high = subhands, table, low, high
        self.sums = np.zeros((table.shape[0], high // 64 + 1), dtype=np.uint64)
        for size in range(1, subhands.size // 2 + 1):
            level = &subhands.levels[size]
            self.sorted_sets[size] = <Sorted*>take(&self.arena, level.count * sizeof(Sorted))
            for row in range(level.count):
                sort_values(&self.arena, level.sets[row], EMPTY, &values)
                self.sorted_sets[size][row] = values
                if values.count:
                    self.largest[size] = max(self.largest[size], values.values[values.count - 1])

    def __dealloc__(self):
        release(&self.arena)

    def join(self, int size, Py_ssize_t start, Py_ssize_t stop):
        """Mark what these sub-hands of `size` cards make as the large side of the last step."""
        cdef Subhands subhands = self.subhands
        cdef Hand hand = subhands.new_hand()
        cdef int rest = subhands.size - size
        cdef Py_ssize_t row, other, whole
        cdef Sorted large
        cdef u64* mirrored
        cdef u64* scratch
        # Zero times a value does not care how large it is.
        cdef u64 useful = EMPTY if self.low == 0 else saturating_product(
            self.largest[rest] + 1, self.high + 1
        )
        with nogil:
            for row in range(start, stop):
                subhands.deal(hand, size, row)
                sort_values(&hand.arena, hand.values(hand.everything), useful, &large)
                mirrored = mirror(&hand.arena, large, self.high)
                scratch = <u64*>take(&hand.arena, self.sums.shape[1] * sizeof(u64))
                for other in range(row + 1 if size == rest else subhands.levels[rest].count):
                    whole = subhands.union_row(size, row, other)
                    if whole >= 0:
                        self.mark(self.sorted_sets[rest][other], large, mirrored, scratch, whole)

    def finish(self):
        """Bring the sums into the table, once every `join` is done."""
        packed = np.asarray(self.sums).astype("<u8", copy=False).view(np.uint8)
        np.asarray(self.table)[:, :self.high + 1] |= np.unpackbits(
            packed, axis=1, count=self.high + 1, bitorder="little"
        )

    cdef void mark(
        self, Sorted small, Sorted large, const u64* mirrored, u64* scratch, Py_ssize_t whole
    ) noexcept nogil:
        cdef uint8_t* row = &self.table[whole, 0]
        cdef Py_ssize_t word
        cdef Arithmetic* arithmetic = &self.subhands.arithmetic
        cdef u64 scrap = self.table.shape[1] - 1
        if not small.count:
            return
        memset(scratch, 0, self.sums.shape[1] * sizeof(u64))
        mark_sums(small, large, mirrored, self.high, scratch)
        for word in range(self.sums.shape[1]):
            if scratch[word] & ~atomic_load(&self.sums[whole, word], RELAXED):
                atomic_or(&self.sums[whole, word], scratch[word], RELAXED)
        if arithmetic.multiply:
            mark_products(small, large, self.high, row)
        if arithmetic.divide:
            mark_quotients(large, small, self.low, self.high, scrap, row)
            mark_quotients(small, large, self.low, self.high, scrap, row)
