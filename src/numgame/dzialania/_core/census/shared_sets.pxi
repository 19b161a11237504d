# The sets of the small sub-hands, up to half a hand rounded up, built once for many hands.
#
# `sets[size][row]` stands beside that row of subhands.pxi. Each set has its sieve, index and
# inverses from the start, so asking it changes nothing. To build the set of 2 5 7 9, a `Hand` is
# dealt those cards and lent the sets of 2 5 7, of 5 9 and so on, and it makes only the last steps.

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from numgame.dzialania._core.expression cimport Calculator


@cython.final
cdef class SharedSets:
    """Threads may share it once it is made."""

    cdef Subhands subhands
    cdef Arithmetic arithmetic
    cdef Arena arena
    cdef ValueSet** sets[LEVELS]  # by size, then row; NULL for the sizes that are not shared
    cdef const uint8_t[::1] stop

    def __cinit__(self, Subhands subhands, rules, stop):
        cdef Calculator calculator = Calculator(rules)
        cdef int size
        self.subhands, self.stop = subhands, stop
        set_arithmetic(
            &self.arithmetic,
            PRIMES[0] if calculator.fractions else 0,
            calculator.multiply,
            calculator.divide,
            calculator.max_factorial,
            calculator.max_value or 0,
        )
        cdef Hand hand = self.new_hand()
        with nogil:
            for size in range(1, (subhands.size + 1) // 2 + 1):
                self.share(hand, size)

    def __dealloc__(self):
        release(&self.arena)

    cdef Hand new_hand(self):
        cdef Hand hand = Hand()
        hand.arithmetic = self.arithmetic
        hand.stop = &self.stop[0]
        return hand

    cdef int deal(self, Hand hand, int size, Py_ssize_t row) except -1 nogil:
        """Deal a sub-hand, and lend it the shared sets."""
        cdef u64 cards[MOST_CARDS]
        cdef int32_t rows[MASKS]
        cdef int place, mask
        hand.check_stop()
        for place in range(size):
            cards[place] = self.subhands.levels[size].cards[row * size + place]
        hand.deal(cards, size)
        find_parts(self.subhands.levels, size, row, rows)
        for mask in range(1, 1 << size):
            if self.sets[size_of(mask)]:
                hand.sets[mask] = self.sets[size_of(mask)][rows[mask]]
        return 0

    cdef int share(self, Hand hand, int size) except -1 nogil:
        cdef Py_ssize_t row, count = self.subhands.levels[size].count
        cdef ValueSet** sets = <ValueSet**>take(&self.arena, count * sizeof(ValueSet*))
        cdef ValueSet* built
        cdef ValueSet* copy
        for row in range(count):
            self.deal(hand, size, row)
            built = hand.operands(hand.everything)
            copy = sets[row] = new_set(&self.arena, built.count, size)
            memcpy(copy.values, built.values, built.count * sizeof(u64))
            copy.count, copy.thinned = built.count, True
            copy.sums_end, copy.products_end = built.sums_end, built.products_end
            copy.lone_sums, copy.lone_products = built.lone_sums, built.lone_products
            seal(copy, &self.arena)
            add_sieve(copy)
            add_index(copy)
            add_inverses(copy, &self.arithmetic, &self.arena)
        self.sets[size] = sets
        return 0
