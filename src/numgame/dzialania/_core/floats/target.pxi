# One target in whole steps without factorial, in vector lanes: where nearly every deal ends.
#
# It meets in the middle. Some cards, the core, list their values. Up to three others, the rest,
# list their needs: what the core must make for them to finish the target. For 952, the cards 3 and
# 25 need 952 − 75, or 952 × 25 + 3, or (952 − 25) ÷ 3, and so on. One table says which cores may
# make each need.
#
# Every answer has a part of two cards, which is the core for up to four cards. An answer of five or
# six has a part of three cards or one of two pairs, so four cards list only what two pairs make.
#
# Zero is left out, since an answer needs it only to use up cards. Where that could matter, or
# floats could not be exact, the search says UNKNOWN.

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(search_sizes, search_sizes_body)"  # the lists are too short for wider lanes
    void search_sizes(int path, void* search)

cdef enum:
    UNKNOWN = -1  # in place of a mask: floats cannot tell
    SLOTS = 2048
    # A pair of values makes at most four. So three cards make 48 and need 960, and four cards make
    # 192 as two pairs.
    LONGEST_LIST = 192
    VALUES_ROOM = 15 * LONGEST_LIST + 20 * 48 + 15 * 4 + 6 + OVERRUN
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
    cdef uint8_t owners[VALUES_ROOM + LONGEST_LIST]  # beside each value in `room`, its mask
    cdef int32_t* values_end
    cdef int32_t* needs_end
    cdef int32_t room[ROOM]
    cdef double ceiling[FLOAT_MASKS]  # no value of the other cards is higher
    # Of equal cards a rest holds the first ones and a core the last, so that none is tried twice.
    cdef u64 rests, cores
    cdef int least, most, mask  # the question that `fewest` was asked, and its answer
    cdef Find found
    cdef Py_ssize_t values_made

    def __cinit__(self, Hand hand):
        self.hand = hand

    cdef int fewest(self, u64 target, int least, int most) noexcept nogil:
        """A smallest sub-hand of `least` to `most` cards for the target, or 0.

        Unless `least` is all of the cards, no fewer may make the target.
        """
        cdef const u64* cards = self.hand.cards
        if not (target and cards[0] and stays_exact(cards, self.hand.size, target)):
            return UNKNOWN
        if not self.started:
            self.start()
        self.target, self.needed, self.needs_end = target, 1, self.room + VALUES_ROOM
        self.needs[0] = Run(self.needs_end, 1)
        self.needs_end[0] = target
        self.needs_end += 1
        self.least, self.most = least, most
        search_sizes(vectors(), <void*>self)
        return self.mask

    cdef void start(self) noexcept nogil:
        cdef const u64* cards = self.hand.cards
        cdef u64 before, now = 0
        cdef int place
        memset(self.holders, 0, sizeof(self.holders))
        self.started, self.built, self.values_end = True, 1, self.room
        self.rests = self.cores = WITHIN[self.hand.everything]
        self.ceiling[0] = 1
        for place in range(self.hand.size):
            self.ceiling[0] *= max(<u64>2, cards[place])
            before, now = now, ~WITHIN[FLOAT_MASKS - 1 ^ 1 << place]  # the masks with this card
            if place and cards[place] == cards[place - 1]:
                self.rests &= before | ~now
                self.cores &= now | ~before


cdef inline bint has(Run run, int32_t value) noexcept nogil:
    cdef int32_t other, equal = 0
    for other in run.values[:run.count]:
        equal |= other == value
    return equal


cdef inline void list_values(FloatSearch search, u64 masks, int path) noexcept nogil:
    """Of these masks, and of the cards and pairs within them.

    The lists are too short for a loop each, so they enter the table together, after all are made.
    """
    cdef u64 sized, due = masks & ~search.built
    cdef Py_ssize_t place, first = search.values_end - search.room
    cdef int size
    if not due:
        return
    masks = due
    while masks:
        due |= WITHIN[lowest_bit(masks)] & (OF_SIZE[1] | OF_SIZE[2])
        masks &= masks - 1
    due, search.built = due & ~search.built, due | search.built
    for size in range(1, 5):
        sized = due & OF_SIZE[size]
        while sized:
            list_mask(search, lowest_bit(sized), size, path)
            sized &= sized - 1
    cdef const int32_t* values = search.room + first
    cdef const uint8_t* owners = search.owners + first
    while values < search.values_end:  # it may go past the end: a false holder only costs a look
        for place in range(8):
            search.holders[values[place] & (SLOTS - 1)] |= <u64>1 << owners[place]
        values, owners = values + 8, owners + 8
    search.values_made += search.values_end - search.room - first


cdef inline void list_mask(FloatSearch search, int mask, int size, int path) noexcept nogil:
    cdef Output out = Output(path, 1, LIMIT - 1, search.values_end)
    cdef uint8_t* owners = search.owners + (search.values_end - search.room)
    cdef int _, side, first = mask & -mask, left = mask if size == 3 else mask ^ first
    if size == 1:
        out.end[0] = search.hand.cards[lowest_bit(mask)]
        out.end += 1
    for _ in range(0 if size == 1 else 1 if size == 2 else 3):
        side, left = left & -left | (first if size == 4 else 0), left & (left - 1)
        add_steps(&out, search.values[side], search.values[mask ^ side])
    if size == 4:
        memset(owners, mask, LONGEST_LIST)
    else:
        memset(owners, mask, 48)
    search.values[mask] = Run(search.values_end, out.end - search.values_end)
    search.values_end = out.end


cdef inline Output needs_output(FloatSearch search, int mask, int path) noexcept nogil:
    """The 1 makes up for any rounding of the ceiling."""
    return Output(path, 1, <int>min(search.ceiling[mask] + 1, LIMIT - 1.0), search.needs_end)


cdef inline void list_needs(FloatSearch search, int mask, int path) noexcept nogil:
    """Of this mask and all within it, whose values are listed. Undoing a step is a step."""
    cdef u64 parts, due = WITHIN[mask] & ~search.needed
    cdef Output out
    cdef Run values, needs
    cdef int whole, part
    search.needed |= due
    while due:
        whole, due = lowest_bit(due), due & (due - 1)
        search.ceiling[whole] = search.ceiling[whole & (whole - 1)] / max(
            <u64>2, search.hand.cards[lowest_bit(whole)]
        )
        out, parts = needs_output(search, whole, path), WITHIN[whole] ^ 1
        while parts:
            part, parts = lowest_bit(parts), parts & (parts - 1)
            values, needs = search.values[part], search.needs[whole ^ part]
            if SIZE[part] == 1:  # the longer list goes in the lanes
                values, needs = needs, values
            add_steps(&out, needs, values)
        search.needs[whole] = Run(search.needs_end, out.end - search.needs_end)
        search.values_made += search.needs[whole].count
        search.needs_end = out.end


cdef inline bint meets(FloatSearch search, Run needs, u64 cores) noexcept nogil:
    """Whether one of these masks, whose values are listed, makes one of the needs."""
    cdef Py_ssize_t start = 0, place
    cdef u64 holders
    cdef int32_t value
    while start < needs.count:
        holders = 0
        for place in range(8):  # it may read past the end, and the next loop will not
            holders |= search.holders[needs.values[start + place] & (SLOTS - 1)]
        for value in needs.values[start:min(start + 8, needs.count) if holders & cores else 0]:
            holders = search.holders[value & (SLOTS - 1)] & cores
            while holders:
                if has(search.values[lowest_bit(holders)], value):
                    search.found.core, search.found.value = lowest_bit(holders), value
                    return True
                holders &= holders - 1
        start += 8
    return False


cdef inline int with_size(FloatSearch search, int size, int path) noexcept nogil:
    """A sub-hand of just so many cards that makes the target, or 0."""
    cdef int turn, core_size, mask = 0
    # Once five cards have failed, the fours are listed, and cost less to ask than the threes.
    cdef bint fours_first = size == 6 and search.built & OF_SIZE[4] != 0
    for turn in range(1 if size <= 4 else 2):
        core_size = min(size, 2) if size <= 4 else 3 + (turn ^ fours_first)
        mask = mask or with_core(search, core_size, size - core_size, path)
    return mask


cdef inline int with_core(
    FloatSearch search, int core_size, int rest_size, int path
) noexcept nogil:
    cdef u64 cores, rests = search.rests & OF_SIZE[rest_size]
    cdef int rest
    while rests:
        rest, rests = lowest_bit(rests), rests & (rests - 1)
        cores = search.cores & WITHIN[search.hand.everything ^ rest] & OF_SIZE[core_size]
        list_values(search, cores | <u64>1 << rest, path)
        list_needs(search, rest, path)
        if meets(search, search.needs[rest], cores):
            if core_size == 4:
                return with_two_pairs(search, rest, search.found.core, path)
            search.found.rest, search.found.pair = rest, 0
            return rest | search.found.core
    return 0


cdef inline int with_two_pairs(FloatSearch search, int rest, int cards, int path) noexcept nogil:
    """Find which two pairs of these four cards meet a need of `rest`."""
    cdef u64 cores, pairs = WITHIN[cards] & OF_SIZE[2]
    cdef Output out
    cdef int pair
    while pairs:
        pair, pairs = lowest_bit(pairs), pairs & (pairs - 1)
        cores = pairs & WITHIN[cards ^ pair]  # of two pairs, the later
        if cores:
            out = needs_output(search, rest, path)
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
    if search.least == search.hand.size:
        for size in range(1, search.hand.size - 2):  # X + (a - a) × b uses up three cards
            if with_size(search, size, path):
                return UNKNOWN
    return 0


cdef void search_sizes_body "search_sizes_body"(void* search, int path) noexcept nogil:
    (<FloatSearch>search).mask = smallest_subhand(<FloatSearch>search, path)
