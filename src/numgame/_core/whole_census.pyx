"""The census under whole-number rules.

Each large side of a split is built and sorted once, and joined with every small side that
completes a hand. In sorted lists the pairs whose result is at most the highest target are runs,
so no other pair is looked at. Threads only ever write True, so they share the table unlocked.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from numgame._core.arena cimport Arena, release, take
from numgame._core.arithmetic cimport Arithmetic, saturating_product, u64
from numgame._core.hand cimport Hand
from numgame._core.subhands cimport Level, Subhands
from numgame._core.valueset cimport EMPTY, ValueSet


cdef struct Sorted:
    u64* values  # ends with EMPTY, which stops every run
    Py_ssize_t count


cdef Sorted sort_values(Arena* arena, const ValueSet* values, u64 largest) except * nogil:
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
        for digit in range(min(bits, 255)):
            starts[digit + 1] += starts[digit]
        for value in source[:count]:
            sink[starts[value >> shift & 255]] = value
            starts[value >> shift & 255] += 1
        source, sink = sink, source
        bits = bits >> 8
        shift += 8
    source[count] = EMPTY
    return Sorted(source, count)


cdef inline void mark_sums(Sorted small, Sorted large, u64 high, uint8_t* row) noexcept nogil:
    cdef const u64* start = large.values
    cdef const u64* b
    cdef u64 a
    for a in small.values[:small.count]:
        while start[0] < a - min(a, high):
            start += 1
        b = start
        if a <= high:
            while b[0] <= high - a:
                row[a + b[0]] = True
                row[a - b[0] if a > b[0] else b[0] - a] = True
                b += 1
        while b[0] <= a + high:
            row[a - b[0] if a > b[0] else b[0] - a] = True
            b += 1


cdef inline void mark_products(Sorted small, Sorted large, u64 high, uint8_t* row) noexcept nogil:
    cdef u64 a
    cdef const u64* b
    if large.count and (large.values[0] == 0 or small.values[0] == 0):
        row[0] = True
    for a in small.values[small.values[0] == 0:small.count]:
        if a > high:
            break
        b = large.values
        while b[0] <= high and a * b[0] <= high:
            row[a * b[0]] = True
            b += 1


cdef inline void mark_quotients(
    Sorted dividends, Sorted divisors, u64 low, u64 high, u64 scrap, uint8_t* row
) noexcept nogil:
    """A quotient this small is exact after rounding, so a reciprocal stands in for division."""
    cdef const u64* start = dividends.values
    cdef const u64* dividend
    cdef u64 divisor, quotient, least, most
    cdef double reciprocal
    for divisor in divisors.values[divisors.values[0] == 0:divisors.count]:
        least = saturating_product(low, divisor)
        most = min(saturating_product(high, divisor), EMPTY - 1)
        while start[0] < least:
            start += 1
        if start[0] == EMPTY:
            break
        reciprocal = 1.0 / <int64_t>divisor
        dividend = start
        while dividend[0] <= most:
            quotient = <int64_t>(<int64_t>dividend[0] * reciprocal + 0.5)
            row[quotient if quotient * divisor == dividend[0] else scrap] = True
            dividend += 1


@cython.final
cdef class WholeCensus:
    """Marks `table[hand, value]` for values from `low` to `high`. The last column is scrap."""

    cdef Subhands subhands
    cdef Arena arena
    cdef uint8_t[:, ::1] table
    cdef u64 low, high
    cdef Sorted* sorted_sets[5]
    cdef u64 largest[5]

    def __cinit__(self, Subhands subhands, uint8_t[:, ::1] table, u64 low, u64 high):
        cdef int size
        cdef Py_ssize_t row
        cdef Level* level
        cdef Sorted values
        self.subhands, self.table, self.low, self.high = subhands, table, low, high
        for size in range(1, subhands.size // 2 + 1):
            level = &subhands.levels[size]
            self.sorted_sets[size] = <Sorted*>take(&self.arena, level.count * sizeof(Sorted))
            for row in range(level.count):
                values = self.sorted_sets[size][row] = sort_values(
                    &self.arena, level.sets[row], EMPTY
                )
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
        # Zero times a value does not care how large it is.
        cdef u64 useful = EMPTY if self.low == 0 else saturating_product(
            self.largest[rest] + 1, self.high + 1
        )
        with nogil:
            for row in range(start, stop):
                subhands.deal(hand, size, row)
                large = sort_values(&hand.arena, hand.values(hand.everything), useful)
                for other in range(row + 1 if size == rest else subhands.levels[rest].count):
                    whole = subhands.union_row(size, row, other)
                    if whole >= 0:
                        self.mark(self.sorted_sets[rest][other], large, &self.table[whole, 0])

    cdef void mark(self, Sorted small, Sorted large, uint8_t* row) noexcept nogil:
        cdef Arithmetic* arithmetic = &self.subhands.arithmetic
        cdef u64 scrap = self.table.shape[1] - 1
        if not small.count:
            return
        mark_sums(small, large, self.high, row)
        if arithmetic.multiply:
            mark_products(small, large, self.high, row)
        if arithmetic.divide:
            mark_quotients(large, small, self.low, self.high, scrap, row)
            mark_quotients(small, large, self.low, self.high, scrap, row)
