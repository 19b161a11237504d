"""One target in whole steps without factorial, in vector lanes: where nearly every deal ends.

It meets in the middle. Up to three cards list their values, and up to three others list their
needs: what the rest must make for them to finish the target. Every answer has a part of three
cards, or one of two pairs, so no longer list is made. Zero is left out, since an answer needs
it only to use up cards; where that could matter, or floats could not be exact, it says UNKNOWN.
"""

cimport cython
from libc.string cimport memset

from dice.support.vector cimport AVX2, PORTABLE, avx2_void, vectors
from numgame.dzialania._core.exact cimport MINUS, OVER, PLUS
from numgame.dzialania._core.expression cimport card, step
from numgame.dzialania._core.hand cimport size_of
from numgame.dzialania._core.lanes cimport LIMIT, Output, add_steps, stays_exact, tabulate_lanes

cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(u64 bits)

cdef enum:
    NO_STEP = -1

cdef int SIZE[MASKS]
cdef u64 OF_SIZE[7]  # a bit for each mask
cdef u64 WITHIN[MASKS]


cdef void tabulate_masks() noexcept:
    cdef int mask, part
    for mask in range(MASKS):
        SIZE[mask] = size_of(mask)
        OF_SIZE[SIZE[mask]] |= <u64>1 << mask
        for part in range(MASKS):
            WITHIN[mask] |= <u64>(part & mask == part) << part


tabulate_masks()
tabulate_lanes()


@cython.final
cdef class FloatSearch:
    """Reads the cards of `hand`; clear `started` when they change. The rules allow × and ÷."""

    def __cinit__(self, Hand hand):
        self.hand = hand

    cdef int fewest(self, u64 target, int least, int most) noexcept nogil:
        """A smallest sub-hand of up to `most` cards for the target, or 0. `least` is 1 or all."""
        cdef const u64* cards = self.hand.cards
        cdef int mask
        if not (target and cards[0] and stays_exact(cards, self.hand.size, target)):
            return UNKNOWN
        if not self.started:
            memset(self.holders, 0, sizeof(self.holders))
            self.started, self.built, self.values_end = True, 0, self.room
            self.ceiling[0] = 1
            for mask in range(1, self.hand.everything + 1):
                self.ceiling[mask] = min(
                    self.ceiling[mask & (mask - 1)] * max(<u64>2, cards[lowest_bit(mask)]),
                    <u64>(LIMIT - 1),
                )
        self.target, self.needed, self.needs_end = target, 1, self.room + VALUES_ROOM
        self.needs[0] = Run(self.needs_end, 1)
        self.needs_end[0] = target
        self.needs_end += 1
        if vectors() >= AVX2:  # the lists are too short for wider lanes
            search_avx2(self, least, most, &mask)
        else:
            search_sizes(self, least, most, &mask, PORTABLE)
        return mask

    cdef Expression answer(self, Calculator calculator):
        """For the last target that was found. Each step is redone in exact arithmetic."""
        cdef Expression made = self.made_from(calculator, self.found.core, self.found.value)
        cdef int part, code, index, left = self.found.rest | self.found.pair
        cdef u64 parts = <u64>1 << self.found.pair if self.found.pair else WITHIN[left] ^ 1
        cdef int32_t a, value = self.found.value
        while left:
            part, parts = lowest_bit(parts), parts & (parts - 1)
            for index in range(4 * self.values[part].count):
                a, code = self.values[part].values[index // 4], PLUS + index % 4
                if has(self.needs[left ^ part], result_of(code, a, value)):
                    made = joined(calculator, code, made, self.made_from(calculator, part, a))
                    value, left = result_of(code, a, value), left ^ part
                    parts = WITHIN[left] ^ 1
                    break
        return made

    cdef Expression made_from(self, Calculator calculator, int mask, int32_t value):
        """Of three cards or fewer, so one side of the last step is a lone card."""
        cdef int place, code, others
        cdef int32_t a, b
        if SIZE[mask] == 1:
            return card(value)
        for code in range(<int>PLUS, <int>OVER + 1):  # the plainest step first
            for place in range(self.hand.size):
                others, a = mask & ~(1 << place), self.hand.cards[place]
                if others == mask:
                    continue
                for b in self.values[others].values[:self.values[others].count]:
                    if result_of(code, a, b) == value:
                        rest = self.made_from(calculator, others, b)
                        return joined(calculator, code, card(a), rest)
        raise AssertionError("a listed value has no last step")


cdef inline int32_t result_of(int code, u64 a, u64 b) noexcept:
    """Of the larger and the smaller; NO_STEP if it is not whole, or is past the limit."""
    cdef u64 result
    a, b = max(a, b), min(a, b)
    if code == OVER:
        return <int32_t>a // <int32_t>b if <int32_t>a % <int32_t>b == 0 else NO_STEP
    result = a + b if code == PLUS else a - b if code == MINUS else a * b
    return <int32_t>result if result < LIMIT else NO_STEP


cdef Expression joined(Calculator calculator, int code, Expression a, Expression b):
    return step(calculator, code, a, b) if a.value >= b.value else step(calculator, code, b, a)


cdef inline bint has(Run run, int32_t value) noexcept nogil:
    cdef int32_t other, equal = 0
    for other in run.values[:run.count]:
        equal |= other == value
    return equal


cdef inline void list_values(FloatSearch search, int mask, int path) noexcept nogil:
    """Of this mask and all within it."""
    cdef u64 due = WITHIN[mask] & ~search.built & ~<u64>1
    cdef Output out
    cdef int part, lone, left
    cdef int32_t value
    search.built |= due
    while due:
        part, due = lowest_bit(due), due & (due - 1)
        out = Output(path, 1, LIMIT - 1, search.values_end)
        if SIZE[part] == 1:
            out.end[0] = search.hand.cards[lowest_bit(part)]
            out.end += 1
        left = part if SIZE[part] == 3 else part & (part - 1)  # a pair has one split
        while left:
            lone, left = left & -left, left & (left - 1)
            add_steps(&out, search.values[lone], search.values[part ^ lone])
        search.values[part] = Run(search.values_end, out.end - search.values_end)
        for value in search.values_end[:search.values[part].count]:
            search.holders[value & (SLOTS - 1)] |= <u64>1 << part
        search.values_end = out.end


cdef inline void list_each(FloatSearch search, u64 masks, int path) noexcept nogil:
    while masks & ~search.built:
        list_values(search, lowest_bit(masks & ~search.built), path)


cdef inline Output needs_output(FloatSearch search, int mask, int path) noexcept nogil:
    return Output(path, 1, search.ceiling[search.hand.everything ^ mask], search.needs_end)


cdef inline void list_needs(FloatSearch search, int mask, int path) noexcept nogil:
    """Of this mask and all within it. Undoing a step is a step, so the same loops serve."""
    cdef u64 parts, due = WITHIN[mask] & ~search.needed
    cdef Output out
    cdef Run values, needs
    cdef int whole, part
    list_values(search, mask, path)
    search.needed |= due
    while due:
        whole, due = lowest_bit(due), due & (due - 1)
        out, parts = needs_output(search, whole, path), WITHIN[whole] ^ 1
        while parts:
            part, parts = lowest_bit(parts), parts & (parts - 1)
            values, needs = search.values[part], search.needs[whole ^ part]
            if SIZE[part] == 1:  # the longer list goes in the lanes
                values, needs = needs, values
            add_steps(&out, needs, values)
        search.needs[whole] = Run(search.needs_end, out.end - search.needs_end)
        search.needs_end = out.end


cdef inline bint meets(FloatSearch search, Run needs, u64 cores) noexcept nogil:
    """Whether one of these masks, whose values are listed, makes one of the needs."""
    cdef u64 holders
    cdef int32_t value
    for value in needs.values[:needs.count]:
        holders = search.holders[value & (SLOTS - 1)] & cores
        while holders:
            if has(search.values[lowest_bit(holders)], value):
                search.found.core, search.found.value = lowest_bit(holders), value
                return True
            holders &= holders - 1
    return False


cdef inline int with_size(FloatSearch search, int size, int path) noexcept nogil:
    """A sub-hand of just so many cards that makes the target, or 0."""
    cdef int rest, pair, core_size = min(size, 3), everything = search.hand.everything
    cdef u64 cores, pairs, rests = WITHIN[everything] & OF_SIZE[size - core_size]
    cdef Output out
    while rests:
        rest, rests = lowest_bit(rests), rests & (rests - 1)
        if search.hand.canonical[rest] == rest:
            cores = WITHIN[everything ^ rest] & OF_SIZE[core_size]
            list_each(search, cores, path)
            list_needs(search, rest, path)
            if meets(search, search.needs[rest], cores):
                search.found.rest, search.found.pair = rest, 0
                return rest | search.found.core
    if size < 4:
        return 0
    list_each(search, WITHIN[everything] & OF_SIZE[2], path)
    rests = WITHIN[everything] & OF_SIZE[size - 4]
    while rests:
        rest, rests = lowest_bit(rests), rests & (rests - 1)
        pairs = WITHIN[everything ^ rest] & OF_SIZE[2] if search.hand.canonical[rest] == rest else 0
        while pairs:
            pair, pairs = lowest_bit(pairs), pairs & (pairs - 1)
            cores = pairs & WITHIN[everything ^ rest ^ pair]  # of two pairs, the later
            if cores:
                list_needs(search, rest, path)
                out = needs_output(search, rest | pair, path)
                add_steps(&out, search.values[pair], search.needs[rest])
                if meets(search, Run(search.needs_end, out.end - search.needs_end), cores):
                    search.found.rest, search.found.pair = rest, pair
                    return rest | pair | search.found.core
    return 0


cdef inline void search_sizes(
    FloatSearch search, int least, int most, int* mask, int path
) noexcept nogil:
    cdef int size, cards = search.hand.size
    mask[0] = 0
    for size in range(least, most + 1):
        mask[0] = with_size(search, size, path)
        if mask[0]:
            return
    for size in range(1, cards - 2 if least > 1 else 0):  # X + (a - a) × b uses up three cards
        if with_size(search, size, path):
            mask[0] = UNKNOWN


cdef avx2_void search_avx2(FloatSearch self, int least, int most, int* mask) noexcept nogil:
    search_sizes(self, least, most, mask, AVX2)
