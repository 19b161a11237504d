# One target in whole steps without factorial, in vector lanes: where nearly every deal ends.
#
# It meets in the middle. Up to three cards list their values, and up to three others list their
# needs: what the rest must make for them to finish the target. Every answer has a part of three
# cards, or one of two pairs, so no longer list is made. Zero is left out, since an answer needs
# it only to use up cards; where that could matter, or floats could not be exact, it says UNKNOWN.

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(search_sizes, search_sizes_body)"  # the lists are too short for wider lanes
    void search_sizes(int path, void* search)

cdef enum:
    UNKNOWN = -1  # in place of a mask: floats cannot tell
    SLOTS = 2048
    # A pair of values makes at most four. So three cards make 48, and need 960.
    VALUES_ROOM = 20 * 48 + 15 * 4 + 6 + OVERRUN
    ROOM = VALUES_ROOM + 20 * 960 + 15 * 48 + 6 * 4 + 1 + 48 * 4 * 4 + OVERRUN


cdef struct Find:
    # The cards `core` make `value`; with the `pair`, if any, and the `rest` that makes the target.
    int core, pair, rest
    int32_t value


cdef u64 OF_SIZE[7]  # a bit for each mask
cdef u64 WITHIN[FLOAT_MASKS]


cdef void tabulate_float_masks() noexcept:
    cdef int mask, part
    for mask in range(FLOAT_MASKS):
        OF_SIZE[SIZE[mask]] |= <u64>1 << mask
        for part in range(FLOAT_MASKS):
            WITHIN[mask] |= <u64>(part & mask == part) << part


tabulate_float_masks()


@cython.final
cdef class FloatSearch:
    """Reads the cards of `hand`; clear `started` when they change. The rules allow × and ÷."""

    cdef Hand hand
    cdef bint started
    cdef int32_t target
    cdef u64 built, needed  # a bit for each mask
    cdef Run values[FLOAT_MASKS]
    cdef Run needs[FLOAT_MASKS]
    cdef u64 holders[SLOTS]  # by a value's low bits: the masks that may make it
    cdef int32_t* values_end
    cdef int32_t* needs_end
    cdef int32_t room[ROOM]
    cdef int32_t ceiling[FLOAT_MASKS]  # no value of these cards is higher
    cdef int least, most, mask  # the question that `fewest` was asked, and its answer
    cdef Find found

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
        self.least, self.most = least, most
        search_sizes(vectors(), <void*>self)
        return self.mask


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


cdef inline int smallest_subhand(FloatSearch search, int path) noexcept nogil:
    cdef int mask, size
    for size in range(search.least, search.most + 1):
        mask = with_size(search, size, path)
        if mask:
            return mask
    if search.least > 1:
        for size in range(1, search.hand.size - 2):  # X + (a - a) × b uses up three cards
            if with_size(search, size, path):
                return UNKNOWN
    return 0


cdef void search_sizes_body "search_sizes_body"(void* search, int path) noexcept nogil:
    (<FloatSearch>search).mask = smallest_subhand(<FloatSearch>search, path)
