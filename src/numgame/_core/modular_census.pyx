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

from numgame._core.arena cimport Arena, release, take
from numgame._core.arithmetic cimport (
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
from numgame._core.checklist cimport Checklist, new_checklist, tick, ticked
from numgame._core.combine cimport Stream, flush, open_stream, pour_products, pour_sums
from numgame._core.hand cimport MOST_SPLITS, Hand, Split, size_of
from numgame._core.subhands cimport Level, Subhands
from numgame._core.valueset cimport Meeting, ValueSet, meet

cdef enum:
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

    def __cinit__(self, Subhands subhands, uint8_t[:, ::1] table, const int64_t[::1] targets):
        cdef Level* singles = &subhands.levels[1]
        cdef Py_ssize_t kind, index
        self.subhands, self.table, self.target_count = subhands, table, targets.shape[0]
        self.targets = <Goal*>take(&self.arena, self.target_count * sizeof(Goal))
        self.needs = <Needs*>take(&self.arena, singles.count * self.target_count * sizeof(Needs))
        for index in range(self.target_count):
            self.targets[index] = aim(&subhands.arithmetic, targets[index])
            for kind in range(singles.count):
                self.needs[kind * self.target_count + index] = self.list_needs(
                    singles.sets[kind], &self.targets[index]
                )

    def __dealloc__(self):
        release(&self.arena)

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
                else:
                    self.work_back(hand, row)

    cdef int work_back(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef int rest = self.subhands.size - hand.size
        cdef Level* level = &self.subhands.levels[rest]
        cdef ValueSet* large = hand.values(hand.everything)
        cdef const int32_t* pair
        cdef Py_ssize_t other, whole, index
        cdef uint8_t* marks
        cdef Meeting meeting
        for other in range(row + 1 if hand.size == rest else level.count):
            whole = self.subhands.union_row(hand.size, row, other)
            if whole < 0:
                continue
            hand.check_stop()
            marks = &self.table[whole, 0]
            pair = level.kinds + other * rest
            for index in range(self.target_count):
                if marks[self.targets[index].value]:
                    continue
                if meet(
                    &hand.arithmetic, level.sets[other], large, &self.targets[index], &meeting
                ) or rest == 2 and (
                    self.through(pair[0], pair[1], index, large)
                    or pair[0] != pair[1] and self.through(pair[1], pair[0], index, large)
                ):
                    marks[self.targets[index].value] = True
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
