"""Every sub-hand that a deck can deal, for a census, with the small ones' sets built once.

A kind is the index of a card's value. A sub-hand is found by its rank in the combinatorial
number system: the sum of ranks[place, kind] over its sorted kinds.
"""

cimport cython
from libc.string cimport memset

from numgame.dzialania._core.arena cimport release, take
from numgame.dzialania._core.arithmetic cimport set_arithmetic, u64
from numgame.dzialania._core.exact cimport Calculator
from numgame.dzialania._core.hand cimport size_of
from numgame.dzialania._core.valueset cimport add_all, add_inverses, new_set

from numgame.dzialania._core.arithmetic import PRIME

cdef enum:
    SPARSENESS = 3  # these sets are asked billions of times, so their sieves get more room


@cython.final
cdef class Subhands:
    """`kinds[k]` lists the sub-hands of k + 1 cards. Threads may share it once it is made."""

    def __cinit__(self, cards, list kinds, ranks, rules, stop):
        cdef Calculator calculator = Calculator(rules)
        cdef int size
        self.cards, self.ranks, self.stop, self.owners = cards, ranks, stop, kinds
        self.size = len(kinds)
        set_arithmetic(
            &self.arithmetic,
            PRIME if calculator.fractions else 0,
            calculator.multiply,
            calculator.divide,
            calculator.max_factorial,
            calculator.max_value or 0,
        )
        for size in range(1, self.size + 1):
            index_level(self, size, kinds[size - 1])
        for size in range(1, self.size // 2 + 1):
            share_sets(self, size)

    def __dealloc__(self):
        release(&self.arena)

    cdef Hand new_hand(self):
        cdef Hand hand = Hand()
        hand.arithmetic = self.arithmetic
        hand.stop = &self.stop[0]
        return hand

    cdef int deal(self, Hand hand, int size, Py_ssize_t row) except -1 nogil:
        """Deal a sub-hand, and lend it the shared sets."""
        cdef const int32_t* kinds = self.levels[size].kinds + row * size
        cdef u64 cards[MOST_CARDS]
        cdef int place, mask, taken
        cdef int64_t rank
        cdef Level* level
        hand.check_stop()
        for place in range(size):
            cards[place] = self.cards[kinds[place]]
        hand.deal(cards, size)
        for mask in range(1, 1 << size):
            level = &self.levels[size_of(mask)]
            if level.sets and hand.canonical[mask] == mask:
                rank = taken = 0
                for place in range(size):
                    if mask >> place & 1:
                        rank += self.ranks[taken, kinds[place]]
                        taken += 1
                hand.sets[mask] = level.sets[level.row_by_rank[rank]]
        return 0

    cdef Py_ssize_t union_row(self, int size, Py_ssize_t row, Py_ssize_t other) noexcept nogil:
        """The whole hand made of two sub-hands, the first of `size` cards; -1 if there is none."""
        cdef int place, rest = self.size - size
        cdef const int32_t* first = self.levels[size].kinds + row * size
        cdef const int32_t* second = self.levels[rest].kinds + other * rest
        cdef int32_t kinds[MOST_CARDS]
        cdef int64_t rank = 0
        cdef int before
        # A merge without branches: a card's place is the number of cards before it.
        for place in range(size):
            kinds[place] = place
        for place in range(rest):
            kinds[size + place] = place
        for place in range(rest):
            for before in range(size):
                kinds[size + place] += first[before] <= second[place]
                kinds[before] += first[before] > second[place]
            rank += self.ranks[kinds[size + place], second[place]]
        for place in range(size):
            rank += self.ranks[kinds[place], first[place]]
        return self.levels[self.size].row_by_rank[rank]


cdef void index_level(Subhands subhands, int size, const int32_t[:, ::1] kinds):
    cdef Level* level = &subhands.levels[size]
    cdef Py_ssize_t row, place, rank, ranks = 1
    for place in range(size):
        ranks += subhands.ranks[place, subhands.cards.shape[0] - 1]
    level.count = kinds.shape[0]
    level.kinds = &kinds[0, 0]
    level.row_by_rank = <int32_t*>take(&subhands.arena, ranks * sizeof(int32_t))
    memset(level.row_by_rank, 0xFF, ranks * sizeof(int32_t))
    for row in range(level.count):
        rank = 0
        for place in range(size):
            rank += subhands.ranks[place, kinds[row, place]]
        level.row_by_rank[rank] = row


cdef void share_sets(Subhands subhands, int size):
    cdef Level* level = &subhands.levels[size]
    cdef ValueSet** sets = <ValueSet**>take(&subhands.arena, level.count * sizeof(ValueSet*))
    cdef Hand hand = subhands.new_hand()
    cdef ValueSet* built
    cdef Py_ssize_t row
    for row in range(level.count):
        subhands.deal(hand, size, row)
        built = hand.values(hand.everything)
        sets[row] = new_set(&subhands.arena, SPARSENESS * built.count, size)
        add_all(sets[row], built.values, built.count)
        sets[row].sums_end, sets[row].products_end = built.sums_end, built.products_end
        add_inverses(sets[row], &subhands.arithmetic, &subhands.arena)
    level.sets = sets
