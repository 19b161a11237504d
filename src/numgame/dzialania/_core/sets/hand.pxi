# What a hand's cards can make under one arithmetic.
#
# A sub-hand is a bit mask over the sorted cards. Of masks that hold equal cards only one, the
# canonical one, is used. Sets are built when first needed, for all but the two largest sizes;
# those are answered by working back from the wanted value, split by split.
#
# For the cards 2 5 5 9, the mask 0b1010 is 5 9. So is 0b1100, which is never used, and 0b1011 has
# the three splits 2 | 5 9, 5 | 2 9 and 9 | 2 5.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint16_t, uint8_t
from libc.string cimport memset

from numgame.dzialania._core.operators cimport CARD, FACTORIAL

ctypedef uint16_t Mask

cdef enum:
    MOST_FRACTION_CARDS = 6
    MASKS = 256
    MOST_SPLITS = 162


cdef struct Split:
    uint8_t small
    uint8_t large


cdef struct LastStep:
    Split split
    Meeting meeting


cdef struct Asked:
    # The last question about a sub-hand of some size. Writing out an answer asks it again.
    int mask
    u64 value
    bint found
    LastStep step


cdef enum:
    # 13! is farther from any target than 13 is.
    LARGEST_FINAL_FACTORIAL = 12
    # A look for Ctrl-C may wait 5 ms for the GIL, so it comes only after some tens of them.
    WORK_BETWEEN_SIGNALS = 1 << 22
    LEAST_WORK = 256

cdef uint8_t SIZE[MASKS]
cdef Mask BY_SIZE[MOST_CARDS + 1][MASKS]  # the masks of n cards, smallest first
cdef Mask SMALL_SIDES[MASKS][MOST_SPLITS]  # up to half of each mask, smallest first
cdef uint8_t SMALL_SIDE_COUNT[MASKS]


cdef void tabulate_masks() noexcept:
    cdef int mask, side, size, cards, count
    for mask in range(1, MASKS):
        SIZE[mask] = SIZE[mask >> 1] + (mask & 1)
    for cards in range(1, MOST_CARDS + 1):
        count = 0
        for size in range(1, cards + 1):
            for mask in range(1 << cards):
                if SIZE[mask] == size:
                    BY_SIZE[cards][count] = mask
                    count += 1
    for mask in range(MASKS):
        for count in range(MASKS - 1):
            side = BY_SIZE[<int>MOST_CARDS][count]
            if side & mask == side and 2 * SIZE[side] <= SIZE[mask]:
                SMALL_SIDES[mask][SMALL_SIDE_COUNT[mask]] = side
                SMALL_SIDE_COUNT[mask] += 1


tabulate_masks()


cdef bint fits_sets(rules, Py_ssize_t size) except -1:
    """Whether the sets of so many cards fit in memory. Fractions and factorials swell them."""
    if size > MOST_FRACTION_CARDS and (rules.fractions or rules.max_factorial is not None):
        return False
    return size <= MOST_CARDS and has_tuned_steps(rules)


cdef int size_of(int mask) noexcept nogil:
    return SIZE[mask]


cdef inline Py_ssize_t most_values(const Arithmetic* arithmetic, Py_ssize_t pairs) noexcept nogil:
    """How large a set can get from so many pairs of operands, since a set cannot grow."""
    # A pair makes a sum, a difference, a product and two quotients, of which one can be whole.
    # A lone card has no pairs, and is one value.
    cdef Py_ssize_t made = pairs * (5 if arithmetic.modular else 4) + 1
    # A value starts a chain of at most two factorials (3, 3!, (3!)!), and each k! is added once.
    return made + min(2 * made, arithmetic.max_factorial + 1)


@cython.final
cdef class Hand:
    """Set `arithmetic`, then `deal`. One thread at a time."""

    cdef Arithmetic arithmetic
    cdef Arena arena
    cdef int size
    cdef int everything
    cdef int stored_size
    cdef u64 cards[MOST_CARDS]
    cdef uint8_t canonical[MASKS]
    cdef ValueSet* sets[MASKS]
    cdef Asked asked[MOST_CARDS + 1]
    cdef u64* scratch
    cdef Py_ssize_t scratch_size
    cdef Py_ssize_t values_made
    cdef bint builds_first  # see work_back.pxi
    cdef const uint8_t* stop  # set by another thread; NULL in the caller's own, to hear Ctrl-C
    cdef Py_ssize_t unheard  # the work since the last look for Ctrl-C, in values

    def __dealloc__(self):
        release(&self.arena)

    cdef void deal(self, const u64* cards, int size) noexcept nogil:
        """Start again with these cards, which must be sorted."""
        cdef int index, mask, rest, first = 0
        cdef uint8_t* canonical = self.canonical
        recycle(&self.arena)
        self.size, self.scratch_size, self.builds_first = size, 0, False
        self.everything = (1 << size) - 1
        self.stored_size = max(2, size - 2)
        if size == 4 and self.arithmetic.max_factorial == NO_FACTORIAL and self.arithmetic.modular:
            self.stored_size = 3  # so small a set costs less than the inversions of working back
        memset(self.sets, 0, sizeof(ValueSet*) << size)
        for index in range(size):
            self.cards[index], self.asked[index + 1].mask = cards[index], 0
            if not index or cards[index] != cards[first]:
                first = index
                for mask in range(1 << index):
                    canonical[mask + (1 << index)] = canonical[mask] | 1 << index
                continue
            for mask in range(1 << index):
                # Of equal cards a canonical mask holds the first ones, so this card becomes
                # the next of its run, which starts at `first`.
                rest = canonical[mask]
                canonical[mask | 1 << index] = rest | 1 << (first + SIZE[rest >> first])

    cdef int subhands(self, int least, Mask* masks) noexcept nogil:
        """List the distinct sub-hands of at least `least` cards, smallest first."""
        cdef int mask, count = 0
        if least == self.size:
            masks[0] = self.everything
            return 1
        for mask in BY_SIZE[self.size][:self.everything]:
            masks[count] = mask
            count += (self.canonical[mask] == mask) & (SIZE[mask] >= least)
        return count

    cdef int splits(self, int mask, Split* splits) noexcept nogil:
        """List the distinct two-way splits, the most lopsided first."""
        cdef int small, large, count = 0
        for small in SMALL_SIDES[mask][:SMALL_SIDE_COUNT[mask]]:
            large = self.canonical[mask ^ small]
            splits[count] = Split(small, large)
            count += (self.canonical[small] == small) & (
                (SIZE[small] < SIZE[large]) | (small <= large)
            )
        return count

    cdef u64 card(self, int mask) noexcept nogil:
        return self.cards[SIZE[mask - 1]]

    cdef u64* room(self, Py_ssize_t count) except NULL nogil:
        """Scratch for so many values, until the next call."""
        if count >= self.scratch_size:
            self.scratch = <u64*>take(&self.arena, (2 * count + OVERRUN) * sizeof(u64))
            self.scratch_size = 2 * count + 1
        return self.scratch

    cdef ValueSet* listed(self, int mask) except NULL nogil:
        if self.sets[mask] == NULL:
            self.sets[mask] = self.build(mask)
        return self.sets[mask]

    cdef ValueSet* values(self, int mask) except NULL nogil:
        """The set, ready to be asked."""
        cdef ValueSet* values = self.listed(mask)
        if not values.sieved:
            add_sieve(values)
        return values

    cdef ValueSet* operands(self, int mask) except NULL nogil:
        """The set, ready to be gone through and divided by."""
        cdef ValueSet* values = self.listed(mask)
        if not values.thinned:
            drop_repeats(values)
            add_inverses(values, &self.arithmetic, &self.arena)
        return values

    cdef ValueSet* build(self, int mask) except NULL nogil:
        cdef Arithmetic* arithmetic = &self.arithmetic
        cdef Split splits[MOST_SPLITS]
        cdef Split split
        cdef Stream stream
        cdef int count = self.splits(mask, splits)
        cdef Py_ssize_t pairs = 0
        cdef ValueSet* small
        cdef ValueSet* large
        for split in splits[:count]:
            pairs += self.operands(split.small).count * self.operands(split.large).count
        self.check_stop(4 * pairs)
        cdef ValueSet* values = new_set(&self.arena, most_values(arithmetic, pairs), SIZE[mask])
        values.values[0] = self.card(mask) if SIZE[mask] == 1 else 0
        open_list(&stream, values.values + (SIZE[mask] == 1))
        for split in splits[:count]:
            small, large = self.sets[split.small], self.sets[split.large]
            pour(Pour(arithmetic, small, large, SUMS, self.cards_below(split), &stream))
            if arithmetic.modular:  # mark the sums, for regrouping: see valueset.pxi
                values.sums_end = values.products_end = stream.end - values.values
                self.note_lone(mask, split, values.lone_sums, values.sums_end)
        for split in splits[:count]:
            small, large = self.sets[split.small], self.sets[split.large]
            pour(Pour(arithmetic, small, large, PRODUCTS, self.cards_below(split), &stream))
            if arithmetic.modular and arithmetic.multiply:
                values.products_end = stream.end - values.values
                self.note_lone(mask, split, values.lone_products, values.products_end)
        values.count = stream.end - values.values
        add_factorials(values, arithmetic)
        seal(values, &self.arena)
        self.values_made += values.count
        return values

    cdef int cards_below(self, Split split) noexcept nogil:
        """How many cards of a short large side are lower than the lone card, if there is one."""
        if SIZE[split.small] > 1 or SIZE[split.large] > ORDERED:
            return 0
        return SIZE[split.large & (split.small - 1)]  # a canonical card is the first of its run

    cdef void note_lone(self, int mask, Split split, int32_t* ends, int32_t end) noexcept nogil:
        cdef int lower
        if SIZE[mask] <= ORDERED:
            for lower in range(self.cards_below(split) + 1, ORDERED + 1):
                ends[lower] = end

    cdef int makes(self, int mask, u64 value) except -1 nogil:
        """Can exactly these cards make the value?"""
        cdef LastStep step
        if self.sets[mask] or SIZE[mask] <= 2:
            return holds(self.values(mask), value)
        return self.last_step(mask, value, &step)

    cdef int last_step(self, int mask, u64 value, LastStep* step) except -1 nogil:
        """As `makes`, and say how."""
        cdef Asked asked = self.asked[SIZE[mask]]
        if asked.mask != mask or asked.value != value:
            asked.mask, asked.value = mask, value
            asked.found = self.find_last_step(mask, value, &asked.step)
            self.asked[SIZE[mask]] = asked
        step[0] = asked.step
        return asked.found

    cdef int find_last_step(self, int mask, u64 value, LastStep* step) except -1 nogil:
        cdef int root
        if SIZE[mask] == 1:
            step.meeting.join = CARD
            if self.card(mask) == value:
                return True
        elif value <= self.arithmetic.max_value and work_back(self, mask, value, step):
            return True
        root = factorial_root(&self.arithmetic, value)  # the last resort
        if root == NO_FACTORIAL or not self.makes(mask, root):
            return False
        step.meeting = Meeting(FACTORIAL, root, 0)
        return True

    cdef int sweep(self, int mask, Stream* stream) except -1 nogil:
        """Pour out every value of these cards that could be near a target, with repeats."""
        cdef Arithmetic* arithmetic = &self.arithmetic
        cdef Split splits[MOST_SPLITS]
        cdef Split inner[MOST_SPLITS]
        cdef Split split, part
        cdef ValueSet* small
        cdef ValueSet* large
        cdef Arena mark
        cdef int k, parts, count
        if SIZE[mask] <= self.stored_size:
            large = self.listed(mask)
            stream.consume(stream.state, large.values, large.count)
            return 0
        count = self.splits(mask, splits)
        for split in splits[:count]:
            small = self.operands(split.small)
            if SIZE[split.large] <= self.stored_size or self.sets[split.large]:
                large = self.operands(split.large)
                mark = self.arena
            else:
                # This set is huge: build what it needs first, so that it alone is given back.
                parts = self.splits(split.large, inner)
                for part in inner[:parts]:
                    self.operands(part.small)
                    self.operands(part.large)
                mark = self.arena
                large = self.build(split.large)
                drop_repeats(large)
                add_inverses(large, arithmetic, &self.arena)
            self.check_stop(4 * small.count * large.count)
            pour(Pour(arithmetic, small, large, ANY_STEP, 0, stream))
            rewind(&self.arena, mark)
        flush(stream)
        for k in range(min(arithmetic.max_factorial, <int>LARGEST_FINAL_FACTORIAL) + 1):
            if self.makes(mask, k):
                stream.consume(stream.state, &arithmetic.factorials[k], 1)
        return 0

    cdef int check_stop(self, Py_ssize_t work=0) except -1 nogil:
        """`work` is in values. With none given it is one answer's, which grows with the cards."""
        if self.stop:
            if self.stop[0]:
                with gil:
                    raise InterruptedError("the batch was stopped")
            return 0
        self.unheard += work or max(<int>LEAST_WORK, 1 << 2 * self.size >> 4)
        if self.unheard > WORK_BETWEEN_SIGNALS:
            self.unheard = 0
            with gil:
                PyErr_CheckSignals()
        return 0
