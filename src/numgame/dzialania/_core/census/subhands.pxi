# The distinct sub-hands of some hands, so that what they share is worked out once.
#
# Each size is a level of rows. A row knows, for each of its cards, the row without that card, so
# the row of any part of a hand is a few steps away, with no hashing. The hands 2 5 7 and 2 5 9 have
# the pairs 5 7, 2 7, 2 5, 5 9 and 2 9. The row 2 5 has two completions: the first hand by the card
# 7, and the second by the card 9.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from dice.support.bits cimport lowest_bit

cdef enum:
    LEVELS = 9  # by the number of cards


cdef struct Completion:
    int32_t hand
    int32_t rest  # the row of the hand's other cards, in their level


cdef struct Level:
    Py_ssize_t count
    uint32_t* cards  # count × size, each row sorted
    int32_t* without  # beside each card: the row, one level down, of the others
    # After `list_completions`: row r's are completions[starts[r]:starts[r + 1]].
    int32_t* starts
    Completion* completions


cdef inline unsigned repeats_in(const Level* level, int size, Py_ssize_t row) noexcept nogil:
    """A bit for each card that equals the one before it."""
    cdef const uint32_t* cards = level.cards + row * size
    cdef unsigned repeats = 0
    cdef int place
    for place in range(1, size):
        repeats |= <unsigned>(cards[place] == cards[place - 1]) << place
    return repeats


cdef inline bint is_canonical(unsigned mask, unsigned repeats) noexcept nogil:
    """Whether of equal cards the mask holds the first ones."""
    return not (mask & repeats) >> 1 & ~mask


cdef inline void find_parts(
    const Level* levels, int size, Py_ssize_t row, int32_t* rows
) noexcept nogil:
    """For each mask over this sub-hand's cards, the row of those cards in their level."""
    cdef int mask, place, larger
    rows[(1 << size) - 1] = row
    for mask in range((1 << size) - 2, 0, -1):
        place, larger = lowest_bit(~mask), SIZE[mask] + 1  # the first card left out
        rows[mask] = levels[larger].without[rows[mask | 1 << place] * larger + place]


@cython.final
cdef class Subhands:
    """Each row of `hands` is sorted, and there are 1 to 2**20 of them. They keep their numbers."""

    cdef Arena arena
    cdef readonly int size
    cdef Level levels[LEVELS]

    def __init__(self, const int64_t[:, ::1] hands):
        with nogil:
            self.list_levels(<const u64*>&hands[0, 0], hands.shape[0], hands.shape[1])

    def __dealloc__(self):
        release(&self.arena)

    def count(self, int size):
        return self.levels[size].count

    def one_card_fewer(self):
        """Those sub-hands, and for each hand and place the one that lacks that card."""
        import numpy as np

        cdef Level* top = &self.levels[self.size]
        cdef Level* level = top - 1
        return (
            np.array(<uint32_t[:level.count, :self.size - 1]>level.cards, dtype=np.int64),
            np.array(<int32_t[:top.count, :self.size]>top.without),
        )

    cdef int list_levels(self, const u64* cards, Py_ssize_t count, int size) except -1 nogil:
        cdef Py_ssize_t place
        cdef Level* top = &self.levels[size]
        self.size, top.count = size, count
        top.cards = <uint32_t*>take(&self.arena, count * size * sizeof(uint32_t))
        for place in range(count * size):
            top.cards[place] = cards[place]
        for size in range(self.size, 1, -1):
            self.descend(size)
        return 0

    cdef int descend(self, int size) except -1 nogil:
        """Make the level below this one."""
        cdef Level* level = &self.levels[size]
        cdef Level* below = level - 1
        cdef Py_ssize_t row, most = level.count * size
        cdef int place, other, shift = 62
        cdef uint64_t hash, slot
        cdef uint32_t differ
        cdef uint32_t* part
        cdef const uint32_t* known
        while <Py_ssize_t>1 << (64 - shift) < most + most // 4:
            shift -= 1
        cdef int32_t* slots = <int32_t*>take(&self.arena, sizeof(int32_t) << (64 - shift))
        memset(slots, 0xFF, sizeof(int32_t) << (64 - shift))
        level.without = <int32_t*>take(&self.arena, most * sizeof(int32_t))
        below.cards = <uint32_t*>take(&self.arena, most * (size - 1) * sizeof(uint32_t))
        for row in range(level.count):
            for place in range(size):
                part, hash = below.cards + below.count * (size - 1), 0
                for other in range(size - 1):
                    part[other] = level.cards[row * size + other + (other >= place)]
                    hash = (hash << 21 | hash >> 43) + part[other] * GOLDEN
                slot = hash * GOLDEN >> shift
                while slots[slot] >= 0:
                    known, differ = below.cards + slots[slot] * (size - 1), 0
                    for other in range(size - 1):
                        differ |= known[other] ^ part[other]
                    if not differ:
                        break
                    slot = (slot + 1) & (~<uint64_t>0 >> shift)
                else:
                    slots[slot] = below.count
                    below.count += 1
                level.without[row * size + place] = slots[slot]
        return 0

    cdef int list_completions(self, int least, int most) except -1 nogil:
        """For the sub-hands of `least` to `most` cards, list the hands that hold each."""
        cdef Level* top = &self.levels[self.size]
        cdef Level* level
        cdef int32_t rows[MASKS]
        cdef int masks[MASKS]
        cdef int size, mask, filling, count = 0, everything = (1 << self.size) - 1
        cdef Py_ssize_t hand, row
        cdef unsigned repeats
        cdef int32_t* cursor
        for mask in range(1, everything):
            masks[count] = mask
            count += least <= SIZE[mask] <= most
        for size in range(least, most + 1):
            level = &self.levels[size]
            level.starts = <int32_t*>take(&self.arena, (level.count + 2) * sizeof(int32_t))
            memset(level.starts, 0, (level.count + 2) * sizeof(int32_t))
        # A counting sort: count two places on, add up, and fill one place on.
        for filling in range(2):
            for hand in range(top.count):
                find_parts(self.levels, self.size, hand, rows)
                repeats = repeats_in(top, self.size, hand)
                for mask in masks[:count]:
                    if is_canonical(mask, repeats):
                        level = &self.levels[SIZE[mask]]
                        cursor = level.starts + rows[mask] + 2 - filling
                        if filling:
                            level.completions[cursor[0]] = Completion(hand, rows[everything ^ mask])
                        cursor[0] += 1
            for size in range(least, least if filling else most + 1):
                level = &self.levels[size]
                for row in range(level.count):
                    level.starts[row + 2] += level.starts[row + 1]
                level.completions = <Completion*>take(
                    &self.arena, level.starts[level.count + 1] * sizeof(Completion)
                )
        return 0
