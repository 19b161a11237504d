"""The value of one turn under best play, for sixteen positions at once.

Given what banking t points is worth, and what a farkle is, the value of having t points and n
dice follows from the values at higher t. From `top` on the player banks. Points are in units.

A roll matters only through its choices of (points, dice left). The rolls of n dice form a tree
in which each node adds one choice to its parent's, so a node costs one maximum and one product.
Each last-die bonus opens a layer of its own, since the next is larger.
"""

cimport cython
from libc.stdlib cimport calloc, free

from dice.farkle._core.turn_rules cimport Rulebook, bonus_for, bonuses_worth
from dice.support.vector cimport AVX2, AVX512, avx2_void, avx512_void, vectors

import numpy as np


@cython.final
cdef class Turn:
    """`trees[n]` lists (parent, points, dice left, chance); a parent counts from 1, 0 is none."""

    def __cinit__(self, list trees, list farkle, double six_of_a_kind, Rulebook rulebook):
        cdef int dice, count = 0
        self.six_of_a_kind, self.book, self.margin = six_of_a_kind, rulebook.book, 1
        self.nodes = <Node*>calloc(sum(map(len, trees)) + 1, sizeof(Node))
        if self.nodes == NULL:
            raise MemoryError()
        for dice in range(1, DICE + 1):
            self.farkle[dice] = farkle[dice]
            for parent, points, left, chance in trees[dice]:
                self.nodes[count] = Node(parent, points * DICE + left - 1, chance)
                self.margin = max(self.margin, points + 1)
                count += 1
            self.starts[dice + 1] = count

    def __dealloc__(self):
        free(self.nodes)

    cdef int layers(self, int top, int bonuses) noexcept nogil:
        cdef int count = 1
        while self.book.bonus and bonuses_worth(&self.book, bonuses, count) < top:
            count += 1
        return count

    def tabulate(self, const double[::1] bank, double bust, double outright, int bonuses):
        """What rolling is worth, by [bonuses, points, dice - 1]. `bank` is top + margin long."""
        cdef int lane, points, top = bank.shape[0] - self.margin
        cdef TurnWorkspace space = TurnWorkspace(self, top)
        cdef double[:, :, ::1] rolls = np.zeros((self.layers(top, bonuses), top, DICE))
        for lane in range(LANES):
            space.bust.at[lane] = bust
            for points in range(bank.shape[0]):
                space.bank[points].at[lane] = bank[points]
        space.top, space.outright, space.bonuses = top, outright, bonuses
        space.rolls = &rolls[0, 0, 0]
        with nogil:
            space.evaluate()
        return np.asarray(rolls)


@cython.final
cdef class TurnWorkspace:
    """One thread's memory for solving turns. `turn.pxd` says what to fill in and what to read."""

    def __cinit__(self, Turn turn, int highest_top):
        cdef size_t length = highest_top + turn.margin
        cdef int lane
        self.turn, self.outright = turn, 1
        self.memory = calloc(length * (DICE + 2) + turn.starts[DICE + 1] + 2, sizeof(Lanes))
        if self.memory == NULL:
            raise MemoryError(f"no room for a turn of {length:,} steps")
        self.bank = <Lanes*>((<size_t>self.memory // sizeof(Lanes) + 1) * sizeof(Lanes))
        self.hot = self.bank + length
        self.values = self.hot + length
        self.best = self.values + length * DICE
        for lane in range(LANES):
            self.best[0].at[lane] = FORBIDDEN

    def __dealloc__(self):
        free(self.memory)

    cdef void evaluate(self) noexcept nogil:
        if vectors() == AVX512:
            work_down_avx512(self)
        elif vectors() == AVX2:
            work_down_avx2(self)
        else:
            work_down(self)


cdef avx512_void work_down_avx512(TurnWorkspace space) noexcept nogil:
    work_down(space)


cdef avx2_void work_down_avx2(TurnWorkspace space) noexcept nogil:
    work_down(space)


cdef inline void work_down(TurnWorkspace space) noexcept nogil:
    cdef int top = space.top, end = top + space.turn.margin
    cdef int layer, points, dice, lane, start = top
    cdef Lanes roll, bank
    for points in range(top, end):
        for dice in range(DICE):
            space.values[points * DICE + dice] = space.bank[points]
    for layer in range(space.turn.layers(top, space.bonuses) - 1, -1, -1):
        if space.turn.book.bonus:  # the layer above is about to be overwritten
            for points in range(start, end):
                space.hot[points] = space.values[points * DICE + DICE - 1]
        start = bonuses_worth(&space.turn.book, space.bonuses, layer)
        for points in range(top - 1, start - 1, -1):
            bank = space.bank[points]
            for dice in range(1, DICE + 1):
                for lane in range(LANES):
                    roll.at[lane] = space.turn.farkle[dice] * space.bust.at[lane]
                if bonus_for(&space.turn.book, dice, 0):
                    add_last_die(space, layer, points, &roll)
                else:
                    add_rolls(space, dice, points, &roll)
                if dice == DICE:
                    for lane in range(LANES):
                        roll.at[lane] += space.turn.six_of_a_kind * space.outright
                    space.fresh = roll
                if space.rolls:
                    space.rolls[(<size_t>layer * top + points) * DICE + dice - 1] = roll.at[0]
                keep_larger(&roll, &bank)
                space.values[points * DICE + dice - 1] = roll


cdef inline void keep_larger(Lanes* mine, const Lanes* other) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        mine.at[lane] = mine.at[lane] if mine.at[lane] > other.at[lane] else other.at[lane]


cdef inline void add_rolls(
    TurnWorkspace space, int dice, int points, Lanes* roll
) noexcept nogil:
    cdef const Node* nodes = space.turn.nodes + space.turn.starts[dice]
    cdef const Lanes* values = space.values + points * DICE
    cdef Lanes* bests = space.best
    cdef int index, lane
    cdef double best[LANES]
    cdef double mine, other
    for index in range(space.turn.starts[dice + 1] - space.turn.starts[dice]):
        for lane in range(LANES):
            mine, other = bests[nodes[index].parent].at[lane], values[nodes[index].offset].at[lane]
            best[lane] = mine if mine > other else other
            roll.at[lane] += nodes[index].chance * best[lane]
        for lane in range(LANES):
            bests[index + 1].at[lane] = best[lane]


cdef inline void add_last_die(
    TurnWorkspace space, int layer, int points, Lanes* roll
) noexcept nogil:
    cdef long long after, bonus = bonus_for(&space.turn.book, 1, space.bonuses + layer)
    cdef int index, lane
    cdef Node node
    for index in range(space.turn.starts[2]):
        node = space.turn.nodes[index]
        after = min(points + node.offset // DICE + bonus, space.top + space.turn.margin - 1)
        for lane in range(LANES):
            roll.at[lane] += node.chance * space.hot[after].at[lane]
