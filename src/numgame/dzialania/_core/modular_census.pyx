"""The census with fractions, for hands of five or six cards.

It starts from the whole-number census and looks only for the targets still missing. By the
sizes of its last steps, an answer with six cards is one of:

    2 + 4, 3 + 3     work back to the large side
    1 + (1 + 4)      work back through both lone cards
    1 + (2 + 3)      go forward from 2 + 3, and tick off what the lone card needs

So no set of five cards is built, and each set of four is built once and dropped.
Threads only ever write True, so they share the table unlocked.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from numgame.dzialania._core.arena cimport Arena, recycle, release, take
from numgame.dzialania._core.arithmetic cimport (
    JOINS,
    NO_FACTORIAL,
    NOTHING,
    Arithmetic,
    Goal,
    Steps,
    aim,
    factorial_root,
    product_partners,
    steps_of,
    sum_partners,
    u64,
)
from numgame.dzialania._core.checklist cimport Checklist, new_checklist, tick, ticked
from numgame.dzialania._core.combine cimport Stream, flush, open_stream, pour_products, pour_sums
from numgame.dzialania._core.hand cimport MOST_SPLITS, Hand, Split, size_of
from numgame.dzialania._core.partners cimport Partners, list_partners, may_meet, pack
from numgame.dzialania._core.subhands cimport Level, Subhands
from numgame.dzialania._core.valueset cimport Meeting, ValueSet, add_all, meet, new_set

cdef enum:
    # Lists of partners are kept for so many cases only, which bounds their memory.
    MOST_PAIR_LISTS = 50000
    MOST_HALF_LISTS = 1024
    # A card has up to three values (3, 3!, (3!)!), and so has each partner.
    MOST_NEEDS = 3 * JOINS * 3


cdef struct Needs:
    # What the other cards must make for one card to finish one target.
    Goal* goals
    int count


@cython.final
cdef class ModularCensus:
    """Marks `table[hand, target]`. A lone 0 times anything is left to the whole-number census."""

    cdef Subhands subhands
    cdef Arena arena
    cdef uint8_t[:, ::1] table
    cdef Py_ssize_t target_count
    cdef Goal* targets
    cdef Needs* needs  # by kind, then target
    cdef Partners* pairs  # by pair of cards, then each of the first `listed` targets
    cdef Py_ssize_t listed
    cdef Arena scratch

    def __cinit__(self, Subhands subhands, uint8_t[:, ::1] table, const int64_t[::1] targets):
        cdef Level* singles = &subhands.levels[1]
        cdef Py_ssize_t kind, row, index
        self.subhands, self.table, self.target_count = subhands, table, targets.shape[0]
        self.targets = <Goal*>take(&self.arena, self.target_count * sizeof(Goal))
        self.needs = <Needs*>take(&self.arena, singles.count * self.target_count * sizeof(Needs))
        for index in range(self.target_count):
            self.targets[index] = aim(&subhands.arithmetic, targets[index])
            for kind in range(singles.count):
                self.needs[kind * self.target_count + index] = self.list_needs(
                    singles.sets[kind], &self.targets[index]
                )
        self.listed = min(self.target_count, MOST_PAIR_LISTS // subhands.levels[2].count)
        self.pairs = <Partners*>take(&self.arena, MOST_PAIR_LISTS * sizeof(Partners))
        memset(self.pairs, 0, MOST_PAIR_LISTS * sizeof(Partners))
        for row in range(subhands.levels[2].count):
            for index in range(self.listed):
                self.list_pair(row, index)

    def __dealloc__(self):
        release(&self.arena)
        release(&self.scratch)

    cdef int list_pair(self, Py_ssize_t row, Py_ssize_t target) except -1:
        """All that the other cards could make for this pair to finish the target."""
        cdef Arithmetic* arithmetic = &self.subhands.arithmetic
        cdef Level* level = &self.subhands.levels[2]
        cdef ValueSet* card
        cdef Needs needs
        cdef Goal goal = self.targets[target]
        cdef int last
        if not goal.value:
            return 0
        recycle(&self.scratch)
        cdef Py_ssize_t most = JOINS * (level.sets[row].count + 2 * 3 * MOST_NEEDS)
        cdef u64* values = <u64*>take(&self.scratch, most * sizeof(u64))
        cdef Py_ssize_t count = list_partners(arithmetic, level.sets[row], goal, values)
        for last in range(2):
            needs = self.needs[level.kinds[2 * row + last] * self.target_count + target]
            card = self.subhands.levels[1].sets[level.kinds[2 * row + 1 - last]]
            for goal in needs.goals[:needs.count]:
                if not goal.value:
                    return 0
                count += list_partners(arithmetic, card, goal, values + count)
        cdef ValueSet* distinct = new_set(&self.scratch, count, 0)
        add_all(distinct, values, count)
        return pack(
            &self.arena, distinct.values, distinct.count, &self.pairs[row * self.listed + target]
        )

    cdef Needs list_needs(self, const ValueSet* card, const Goal* target):
        cdef Arithmetic* arithmetic = &self.subhands.arithmetic
        cdef Steps steps = steps_of(arithmetic)
        cdef u64 partners[<int>JOINS]
        cdef u64 values[MOST_NEEDS]
        cdef u64 value
        cdef int index, root, count = 0
        for index in range(card.count):
            sum_partners(steps, target[0], card.values[index], partners)
            product_partners(steps, target[0], card.values[index], card.inverses[index], partners)
            for value in partners:
                while value != NOTHING:
                    values[count] = value
                    count += 1
                    root = factorial_root(arithmetic, value)
                    value = NOTHING if root == NO_FACTORIAL else <u64>root
        cdef Needs needs = Needs(<Goal*>take(&self.arena, count * sizeof(Goal)), count)
        for index in range(count):
            needs.goals[index] = aim(arithmetic, values[index])
        return needs

    def join(self, int size, Py_ssize_t start, Py_ssize_t stop):
        """Mark what these sub-hands of `size` cards make as the large side of the last step."""
        cdef Hand hand = self.subhands.new_hand()
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.subhands.deal(hand, size, row)
                if size == self.subhands.size - 1:
                    self.go_forward(hand, row)
                elif size == self.subhands.size - 2:
                    self.join_pairs(hand, row)
                else:
                    self.join_halves(hand, row)

    cdef int join_pairs(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef Level* level = &self.subhands.levels[2]
        cdef ValueSet* large = hand.values(hand.everything)
        cdef const int32_t* pair
        cdef Partners* partners
        cdef Py_ssize_t other, whole, index
        cdef uint8_t* marks
        cdef Goal* goal
        cdef Meeting meeting
        for other in range(level.count):
            whole = self.subhands.union_row(hand.size, row, other)
            if whole < 0:
                continue
            hand.check_stop()
            marks, pair = &self.table[whole, 0], level.kinds + other * 2
            partners = self.pairs + other * self.listed
            for index in range(self.target_count):
                goal = &self.targets[index]
                if marks[goal.value]:
                    continue
                if index < self.listed and not may_meet(partners[index], large):
                    continue
                if (
                    meet(&hand.arithmetic, level.sets[other], large, goal, &meeting)
                    or self.through(pair[0], pair[1], index, large)
                    or self.through(pair[1], pair[0], index, large)
                ):
                    marks[goal.value] = True
        return 0

    cdef int join_halves(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef ValueSet** sets = self.subhands.levels[hand.size].sets
        cdef Partners* own = <Partners*>take(&hand.arena, self.target_count * sizeof(Partners))
        cdef u64* values = <u64*>take(&hand.arena, JOINS * sets[row].count * sizeof(u64))
        cdef Py_ssize_t other, whole, index, count
        cdef uint8_t* marks
        cdef Goal* goal
        cdef Meeting meeting
        memset(own, 0, self.target_count * sizeof(Partners))
        for other in range(row + 1):
            whole = self.subhands.union_row(hand.size, row, other)
            if whole < 0:
                continue
            hand.check_stop()
            marks = &self.table[whole, 0]
            for index in range(self.target_count):
                goal = &self.targets[index]
                if marks[goal.value]:
                    continue
                if not own[index].hashes and goal.value and index < MOST_HALF_LISTS:
                    count = list_partners(&hand.arithmetic, sets[row], goal[0], values)
                    pack(&hand.arena, values, count, &own[index])
                if may_meet(own[index], sets[other]):
                    if meet(&hand.arithmetic, sets[row], sets[other], goal, &meeting):
                        marks[goal.value] = True
        return 0

    cdef inline bint through(
        self, int last, int before, Py_ssize_t target, const ValueSet* large
    ) noexcept nogil:
        cdef Needs needs = self.needs[last * self.target_count + target]
        cdef ValueSet* card = self.subhands.levels[1].sets[before]
        cdef Meeting meeting
        cdef int index
        for index in range(needs.count):
            if meet(&self.subhands.arithmetic, card, large, &needs.goals[index], &meeting):
                return True
        return False

    cdef int go_forward(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef Py_ssize_t most = self.subhands.levels[1].count * self.target_count
        cdef u64* wanted = <u64*>take(&hand.arena, most * MOST_NEEDS * sizeof(u64))
        cdef uint8_t** marks = <uint8_t**>take(&hand.arena, most * MOST_NEEDS * sizeof(uint8_t*))
        cdef Py_ssize_t kind, whole, index, count = 0
        cdef Split splits[MOST_SPLITS]
        cdef Split split
        cdef Stream stream
        cdef Needs needs
        cdef Goal goal
        cdef uint8_t* mark
        cdef ValueSet* small
        cdef ValueSet* large
        for kind in range(self.subhands.levels[1].count):
            whole = self.subhands.union_row(hand.size, row, kind)
            for index in range(self.target_count if whole >= 0 else 0):
                mark = &self.table[whole, self.targets[index].value]
                if not mark[0]:
                    needs = self.needs[kind * self.target_count + index]
                    for goal in needs.goals[:needs.count]:
                        wanted[count], marks[count] = goal.value, mark
                        count += 1
        if not count:
            return 0
        cdef Checklist* checklist = new_checklist(&hand.arena, wanted, count)
        cdef int split_count = hand.splits(hand.everything, splits)
        open_stream(&stream, tick, checklist)
        for split in splits[:split_count]:
            if size_of(split.small) > 1:
                small, large = hand.operands(split.small), hand.operands(split.large)
                pour_sums(&hand.arithmetic, small, large, &stream)
                pour_products(&hand.arithmetic, small, large, &stream)
        flush(&stream)
        for index in range(count):
            if ticked(checklist, wanted[index]):
                marks[index][0] = True
        return 0
