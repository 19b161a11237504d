# Many hands under any whole-number rules, in 64-bit integers, where floats cannot serve.
#
# Each large side of a split is built and sorted once, and joined with every small side that
# completes a hand. In sorted lists the pairs whose result is at most the highest target are runs,
# so no other pair is looked at. With targets to 100, the value 40 of a small side meets only the
# large side's values up to 2 for a product, up to 140 for a sum, and up to 4,000 for a quotient.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from functools import partial

cdef extern from "<stdint.h>":
    const u64 EMPTY "UINT64_MAX"


cdef struct Sorted:
    u64* values  # ends with EMPTY, which stops every run
    Py_ssize_t count


cdef int sort_values(
    Arena* arena, const ValueSet* values, u64 largest, Sorted* result
) except -1 nogil:
    """Those up to `largest`, once each, by radix sort."""
    cdef u64* source = <u64*>take(arena, (values.count + 1) * sizeof(u64))
    cdef u64* sink = <u64*>take(arena, (values.count + 1) * sizeof(u64))
    cdef uint32_t starts[257]
    cdef Py_ssize_t count = 0, kept = 0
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
    for value in source[:count]:  # a set may hold repeats, and a second 0 would be divided by
        sink[kept] = value
        kept += not kept or sink[kept - 1] != value
    sink[kept] = EMPTY
    result[0] = Sorted(sink, kept)
    return 0


cdef u64* mirror(Arena* arena, Sorted values, u64 high) except NULL nogil:
    """The values as `mark_sums` takes them, for terms up to `high`."""
    cdef u64 reach = reach_of(high)
    cdef u64* bits = <u64*>take_zeroed(arena, (words_for(high) + reach // 32 + 1) * sizeof(u64))
    cdef const u64* b = values.values
    while b[0] <= 2 * high:
        mark(bits, reach + b[0])
        if b[0] <= high:
            mark(bits, reach - b[0])
        b += 1
    return bits


cdef inline void mark_all_sums(
    Sorted small, Sorted large, const u64* mirrored, u64 high, u64* sums
) noexcept nogil:
    cdef const u64* start = large.values
    cdef const u64* b
    cdef u64 a
    for a in small.values[:small.count]:
        if a <= high:
            mark_sums(sums, words_for(high), mirrored, reach_of(high), a)
            continue
        while start[0] < a - high:
            start += 1
        b = start
        while b[0] <= a + high:
            mark(sums, gap(a, b[0]))
            b += 1


cdef inline void mark_products(Sorted small, Sorted large, u64 high, u64* row) noexcept nogil:
    cdef u64 a, most
    cdef const u64* b
    if large.count and (large.values[0] == 0 or small.values[0] == 0):
        mark(row, 0)
    for a in small.values[small.values[0] == 0:small.count]:
        if a > high:
            break
        b = large.values
        most = <uint32_t>high // <uint32_t>a
        while b[0] <= most:
            mark(row, a * b[0])
            b += 1


cdef inline void mark_quotients(
    Sorted dividends, Sorted divisors, u64 low, u64 high, u64 scrap, u64* row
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
                mark(row, min(whole_quotient(dividend[0], divisor), scrap))
                dividend += 1
        elif dividend[0] <= most:
            twos = lowest_bit(divisor)
            inverse = word_inverse(divisor >> twos)
            while dividend[0] <= most:
                quotient = dividend[0] * inverse
                mark(row, min(quotient >> twos | quotient << (-twos & 63), scrap))
                dividend += 1


@cython.final
cdef class WholeCensus(CensusKernel):
    """Marks the values from the lowest target to the highest, and no higher one."""

    is_light = False

    cdef SharedSets shared
    cdef u64 low, high
    cdef Sorted* sorted_sets[5]
    cdef u64 largest[5]

    @staticmethod
    def accepts(rules, largest_cards, high):
        size = len(largest_cards)
        return not rules.fractions and size > 1 and fits_sets(rules, size)

    @staticmethod
    def most_subhands(rules, int size, targets):
        return {(size + 1) // 2: MOST_SHARED_SETS}

    def __init__(self, Subhands subhands, rules, targets, table, stop):
        cdef int size, cards = subhands.size
        cdef Py_ssize_t row, count
        cdef Sorted values
        cdef SharedSets shared = SharedSets(subhands, rules, stop)
        self.shared, self.low = shared, targets[0]
        self.high = min(<u64>targets[len(targets) - 1], shared.arithmetic.max_value)
        shared.subhands.list_completions((cards + 1) // 2, cards - 1)
        for size in range(1, cards // 2 + 1):
            count = shared.subhands.levels[size].count
            self.sorted_sets[size] = <Sorted*>take(&self.arena, count * sizeof(Sorted))
            for row in range(count):
                sort_values(&self.arena, shared.sets[size][row], EMPTY, &values)
                self.sorted_sets[size][row] = values
                if values.count:
                    self.largest[size] = max(self.largest[size], values.values[values.count - 1])

    def passes(self):
        cdef int cards = self.subhands.size, size
        cdef list passes = []
        for size in range((cards + 1) // 2, cards):
            passes.append((partial(self.join, size), self.subhands.count(size), 1.0 / (cards // 2)))
        return passes

    def join(self, int size, Py_ssize_t start, Py_ssize_t stop):
        """Mark what these sub-hands of `size` cards make as the large side of the last step."""
        cdef Hand hand = self.shared.new_hand()
        cdef Level* level = &self.shared.subhands.levels[size]
        cdef int rest = self.shared.subhands.size - size
        cdef Py_ssize_t row
        cdef Completion whole
        cdef Sorted large, small
        cdef u64* mirrored
        cdef u64* scratch
        # Zero times a value does not care how large it is.
        cdef u64 useful = EMPTY if self.low == 0 else saturating_product(
            self.largest[rest] + 1, self.high + 1
        )
        with nogil:
            for row in range(start, stop):
                self.shared.deal(hand, size, row)
                sort_values(&hand.arena, hand.operands(hand.everything), useful, &large)
                mirrored = mirror(&hand.arena, large, self.high)
                scratch = <u64*>take(&hand.arena, (words_for(self.high) + 1) * sizeof(u64))
                for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
                    small = self.sorted_sets[rest][whole.rest]
                    if small.count and (size > rest or whole.rest <= row):
                        self.mark_pair(small, large, mirrored, scratch, &self.table[whole.hand, 0])
        self.values_made += hand.values_made

    cdef void mark_pair(
        self, Sorted small, Sorted large, const u64* mirrored, u64* scratch, u64* row
    ) noexcept nogil:
        cdef Arithmetic* arithmetic = &self.shared.arithmetic
        cdef Py_ssize_t word, words = self.high // 64 + 1
        cdef u64 scrap = 64 * words  # where a quotient that is none goes
        memset(scratch, 0, (words_for(self.high) + 1) * sizeof(u64))
        mark_all_sums(small, large, mirrored, self.high, scratch)
        if arithmetic.multiply:
            mark_products(small, large, self.high, scratch)
        if arithmetic.divide:
            mark_quotients(large, small, self.low, self.high, scrap, scratch)
            mark_quotients(small, large, self.low, self.high, scrap, scratch)
        scratch[words - 1] &= EMPTY >> (63 - self.high % 64)
        for word in range(words):
            add_shared(row + word, scratch[word])
