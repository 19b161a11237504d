"""The worth of every roll under one scoring table, by dynamic programming over bit masks.

best[mask] is the most that the dice in `mask` score if all must: the best of a combination that
holds the lowest die, plus best[the rest]. That is 3**6 steps for each of 923 sorted rolls, once.
A roll is found by the sum of 7**(face - 1) over its dice, which ignores their order.

For the roll 1 1 1 5 that is the better of 1 + best[1 1 5] = 350 and 1 1 1 + best[5] = 1,050.
"""

cimport cython
from libc.stdint cimport (
    int8_t,
    int16_t,
    int32_t,
    int64_t,
    uint8_t,
    uint16_t,
    uint32_t,
    uint64_t,
)

from itertools import combinations_with_replacement

ctypedef fused Integer:
    int8_t
    int16_t
    int32_t
    int64_t
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef enum:
    KEYS = 117649  # 7**6
    NO_SCORE = -1

SORTED_ROLLS = tuple([
    roll for count in range(DICE + 1) for roll in combinations_with_replacement(range(1, 7), count)
])

cdef int[6] WEIGHT = [1, 7, 49, 343, 2401, 16807]
cdef uint16_t INDEX[KEYS]


cdef void index_rolls():
    cdef int index, die, key
    for index, roll in enumerate(SORTED_ROLLS):
        key = 0
        for die in roll:
            key += WEIGHT[die - 1]
        INDEX[key] = index


index_rolls()


cdef int roll_index(const int* dice, int count) noexcept nogil:
    cdef int die, key = 0, wilds = 0
    for die in dice[:count]:
        if die == WILD:
            wilds += 1
        else:
            key += WEIGHT[die - 1]
    return INDEX[key] + wilds * ROLLS


cdef int index_parts(int roll, int* parts):
    """Write the index of the dice in each mask, and return the mask of them all."""
    cdef int keys[1 << DICE]
    cdef int die, mask, _, size = 1
    keys[0] = parts[0] = 0
    for die in SORTED_ROLLS[roll % ROLLS]:
        for mask in range(size):
            keys[size + mask] = keys[mask] + WEIGHT[die - 1]
            parts[size + mask] = INDEX[keys[size + mask]]
        size *= 2
    for _ in range(roll // ROLLS):
        for mask in range(size):
            parts[size + mask] = parts[mask] + ROLLS
        size *= 2
    return size - 1


@cython.final
cdef class ScoreTable:
    """Rolls, keeps and combinations are all indices into SORTED_ROLLS, plus ROLLS for each wild."""

    def __cinit__(self, dict points, int nothing, bint wilds):
        cdef int roll, dice
        for roll, value in points.items():
            self.points[roll] = value
        for roll in range(1, WITH_WILDS if wilds else ROLLS):
            dice = len(SORTED_ROLLS[roll % ROLLS]) + roll // ROLLS
            if dice > DICE:
                continue
            self.solve(roll)
            if nothing and not self.most[roll] and dice == DICE:
                self.points[roll] = nothing
                self.solve(roll)

    cdef void solve(self, int roll):
        cdef int parts[1 << DICE]
        cdef int32_t best[1 << DICE]
        cdef int mask, part, everything = index_parts(roll, parts)
        best[0] = 0
        for mask in range(1, everything + 1):
            best[mask] = NO_SCORE
            part = mask
            while part:
                if (
                    part & mask & -mask
                    and self.points[parts[part]]
                    and best[mask ^ part] != NO_SCORE
                    and self.points[parts[part]] + best[mask ^ part] > best[mask]
                ):
                    best[mask] = self.points[parts[part]] + best[mask ^ part]
                    if mask == everything:
                        self.first[roll], self.rest[roll] = parts[part], parts[mask ^ part]
                part = (part - 1) & mask
            self.most[roll] = max(self.most[roll], best[mask])
        self.worth[roll] = best[everything]

    def score(self, int roll):
        return self.most[roll]

    def keeps(self, int roll):
        cdef int parts[1 << DICE]
        cdef int mask, everything = index_parts(roll, parts)
        return {parts[mask] for mask in range(1, everything + 1) if self.worth[parts[mask]] > 0}

    def best_partition(self, int keep):
        cdef list combinations = []
        while keep:
            combinations.append(self.first[keep])
            keep = self.rest[keep]
        return combinations

    def partitions(self, int roll):
        """Each distinct way to split all the dice, as a sorted tuple of combinations."""
        cdef int parts[1 << DICE]
        cdef int mask, everything = index_parts(roll, parts)
        cdef set found = set() if roll else {()}
        for mask in range(1, everything + 1, 2):
            if self.points[parts[mask]]:
                for others in self.partitions(parts[everything ^ mask]):
                    found.add(tuple(sorted((parts[mask], *others))))
        return found

    def score_many(self, const Integer[:, :] rolls, int64_t[::1] scores):
        """Returns the first row with a die that is not 1 to 6, or -1. At most six columns."""
        cdef Py_ssize_t row, column, bad = -1
        cdef uint64_t face
        cdef int key
        with nogil:
            for row in range(rolls.shape[0]):
                key = 0
                for column in range(rolls.shape[1]):
                    face = <uint64_t>rolls[row, column] - 1
                    if face >= 6:
                        bad = row
                        break
                    key += WEIGHT[face]
                if bad >= 0:
                    break
                scores[row] = self.most[INDEX[key]]
        return bad
