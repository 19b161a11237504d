# Many hands of five or six cards, with fractions.
#
# It starts from the whole-number marks and looks only for the targets still missing. By the sizes of
# its last steps, an answer with six cards is one of:
#
#     3 + 3, 1 + (2 + 3)     `join_threes`: what three cards need of the others is worked out once
#                            for each target, and an index says which sub-hands hold each value
#     2 + 4, 1 + (1 + 4)     `join_pairs`: each set of four is built once, asked, and dropped
#
# So no set of five cards is built. A lone 0 times anything is left to the whole-number census.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memcpy, memset

from dice.support.bits cimport prefetch
from dice.support.vector cimport AVX2, avx2_void, vectors

cdef enum:
    MOST_PAIR_LISTS = 50000  # which bounds their memory
    USES_FOR_A_LIST = 8  # a pair that is in fewer hands is not worth listing
    # A card has up to three values (3, 3!, (3!)!), and so has each partner.
    MOST_NEEDS = 3 * JOINS * 3
    HOLDER_WORDS = 16
    MOST_NEED_LISTS = 150000  # distinct cards × targets


cdef struct Need:
    Goal goal
    int kinds  # of last step, if that has no lone card


cdef struct Needs:
    # What the other cards must make for one card to finish one target.
    Need* needs
    int count


cdef struct Holders:
    u64 bits[HOLDER_WORDS]


cdef struct Index:
    ValueSet* values
    Holders* holders  # by a value's place, counted from 1


cdef inline void gather(Index index, u64* wanted, Py_ssize_t count, Holders* into) noexcept nogil:
    """Add the holders of each wanted value. The list has twice as much room again, for scratch."""
    cdef Py_ssize_t word, start, place, kept = 0
    cdef uint32_t bits
    cdef ValueSet values = index.values[0]
    cdef Holders found = into[0]
    cdef u64* passed = wanted + count
    cdef uint32_t* hashes = <uint32_t*>(passed + count)
    cdef Sieve sieve = values.sieve
    cdef u64 value
    # In passes, so that the waits for memory overlap, and hashes are made in vector lanes.
    for place in range(count):
        hashes[place] = hash_of(wanted[place])
    for start in range(0, count, 32):
        bits = sift(sieve, hashes + start) & ~0u >> max(0, start + 32 - count)
        while bits:
            passed[kept] = wanted[start + lowest_bit(bits)]
            kept, bits = kept + 1, bits & (bits - 1)
    for value in passed[:kept]:
        prefetch(values.slots + (hash_of(value) >> values.slot_shift))
    count = 0
    for value in passed[:kept]:
        wanted[count] = place = values.slots[slot_of(&values, value)]
        count += place != 0
        prefetch(index.holders[place].bits)
        prefetch(index.holders[place].bits + HOLDER_WORDS // 2)
    for value in wanted[:count]:
        for word in range(HOLDER_WORDS):
            found.bits[word] |= index.holders[value].bits[word]
    into[0] = found


cdef avx2_void gather_avx2(
    Index index, u64* wanted, Py_ssize_t count, Holders* into
) noexcept nogil:
    gather(index, wanted, count, into)


@cython.final
cdef class ModularCensus(CensusKernel):
    is_light = False

    cdef SharedSets shared
    cdef Arithmetic* arithmetic
    cdef Level* levels
    cdef int size
    cdef Arena scratch
    cdef Py_ssize_t target_count
    cdef Goal* goals
    cdef int32_t* place_of  # each target's, by its value
    cdef Needs* needs  # by card, then target
    cdef Partners* pairs  # by pair of cards, then each of the first `listed` targets
    cdef Py_ssize_t listed
    cdef Index index
    cdef Py_ssize_t first_holder

    @staticmethod
    def accepts(rules, largest_cards, high):
        """Fewer cards have no parts that are worth sharing."""
        return rules.fractions and len(largest_cards) >= 5 and fits_sets(rules, len(largest_cards))

    @staticmethod
    def most_subhands(rules, size, targets):
        return {3: MOST_SHARED_SETS, 1: max(size, MOST_NEED_LISTS // len(targets))}

    def passes(self):
        firsts, passes = range(0, self.levels[self.size - 3].count, 64 * HOLDER_WORDS), []
        for first in firsts:
            passes.append((partial(self.index_holders, first), 1, 0))
            passes.append((self.join_threes, self.levels[3].count, 0.5 / len(firsts)))
        return [*passes, (self.list_pairs, 1, 0), (self.join_pairs, self.levels[self.size - 2].count, 0.5)]

    def __init__(self, Subhands subhands, rules, const int64_t[::1] targets, table, stop):
        cdef Py_ssize_t card, index, count = targets.shape[0]
        cdef SharedSets shared = SharedSets(subhands, rules, stop)
        self.shared, self.target_count = shared, count
        self.arithmetic, self.levels, self.size = &shared.arithmetic, subhands.levels, subhands.size
        with nogil:
            shared.subhands.list_completions(3, self.size - 2)
            self.goals = <Goal*>take(&self.arena, count * sizeof(Goal))
            self.place_of = <int32_t*>take(&self.arena, (targets[count - 1] + 1) * sizeof(int32_t))
            self.needs = <Needs*>take(&self.arena, self.levels[1].count * count * sizeof(Needs))
            for index in range(count):
                self.goals[index] = aim(self.arithmetic, targets[index])
                self.place_of[targets[index]] = index
                for card in range(self.levels[1].count):
                    self.list_needs(card, index)

    def __dealloc__(self):
        release(&self.scratch)

    cdef int list_needs(self, Py_ssize_t row, Py_ssize_t target) except -1 nogil:
        cdef const ValueSet* card = self.shared.sets[1][row]
        cdef Steps steps = steps_of(self.arithmetic)
        cdef Goal goal = self.goals[target]
        cdef u64 partners[<int>JOINS]
        cdef Need needs[MOST_NEEDS]
        cdef u64 value
        cdef int index, join, root, kinds, count = 0
        for index in range(card.count):
            sum_partners(steps, goal, card.values[index], partners)
            product_partners(steps, goal, card.values[index], card.inverses[index], partners)
            for join in range(<int>JOINS):
                value = partners[join]
                kinds = kinds_after(self.arithmetic, join, value)
                while value != NOTHING:
                    needs[count].goal, needs[count].kinds = aim(self.arithmetic, value), kinds
                    count += 1
                    root = factorial_root(self.arithmetic, value)
                    value, kinds = NOTHING if root == NO_FACTORIAL else <u64>root, ANY_STEP
        cdef void* kept = take(&self.arena, count * sizeof(Need))
        memcpy(kept, needs, count * sizeof(Need))
        self.needs[row * self.target_count + target] = Needs(<Need*>kept, count)
        return 0

    cdef inline u64 missing(self, Py_ssize_t hand, Py_ssize_t word) noexcept nogil:
        return self.wanted[word] & ~atomic_load(&self.table[hand, word], RELAXED)

    # Three cards and the rest.

    def index_holders(self, Py_ssize_t first, start, stop):
        """Index the values of the next HOLDERS sub-hands that lack three cards."""
        cdef ValueSet** sets = self.shared.sets[self.size - 3] + first
        cdef Py_ssize_t row, total = 0
        cdef Py_ssize_t count = min(64 * HOLDER_WORDS, self.levels[self.size - 3].count - first)
        cdef ValueSet* values
        cdef u64 value
        self.first_holder = first
        with nogil:
            recycle(&self.scratch)
            for row in range(count):
                total += sets[row].count
            values = self.index.values = new_set(&self.scratch, total, 0)
            for row in range(count):
                for value in sets[row].values[:sets[row].count]:
                    values.values[values.count] = value
                    values.count += 1
            seal(values, &self.scratch)
            drop_repeats(values)
            values.sieve.shift += 1  # half the size, to stay in the cache
            add_sieve(values)
            add_index(values)
            total = (values.count + 1) * sizeof(Holders)
            self.index.holders = <Holders*>memset(take(&self.scratch, total), 0, total)
            for row in range(count):
                for value in sets[row].values[:sets[row].count]:
                    mark(self.index.holders[values.slots[slot_of(values, value)]].bits, row)

    def join_threes(self, Py_ssize_t start, Py_ssize_t stop):
        """Join these sub-hands of three cards with the indexed ones."""
        cdef Hand hand = self.shared.new_hand()
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.shared.deal(hand, 3, row)
                self.join_three(hand, row)

    cdef int join_three(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef Level* level = &self.levels[3]
        cdef Py_ssize_t word, place, count = 0, most = level.starts[row + 1] - level.starts[row]
        cdef Completion* wholes = <Completion*>take(&hand.arena, most * sizeof(Completion))
        cdef u64* lacking = <u64*>take(&hand.arena, most * sizeof(u64))
        cdef Py_ssize_t longest = self.shared.sets[3][row].count
        cdef Completion whole
        cdef Holders holders
        cdef u64 missing, bit
        for place in range(3):
            longest += MOST_NEEDS * self.shared.sets[2][level.without[3 * row + place]].count
        cdef u64* partners = <u64*>take(&hand.arena, (3 * JOINS * longest + 32) * sizeof(u64))
        for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
            wholes[count] = Completion(whole.hand, whole.rest - self.first_holder)
            count += 0 <= wholes[count].rest < 64 * HOLDER_WORDS
        for word in range(self.words):
            missing = 0
            for place in range(count if self.wanted[word] else 0):
                lacking[place] = self.missing(wholes[place].hand, word)
                missing |= lacking[place]
            hand.check_stop()
            while missing:
                bit = missing & -missing
                self.find_holders(row, 64 * word + lowest_bit(bit), partners, &holders)
                for place in range(count):
                    if lacking[place] & -<u64>is_marked(holders.bits, wholes[place].rest) & bit:
                        add_shared(&self.table[wholes[place].hand, word], bit)
                missing ^= bit
        return 0

    cdef void find_holders(
        self, Py_ssize_t row, u64 value, u64* partners, Holders* holders
    ) noexcept nogil:
        """Which indexed sub-hands make the target with these three cards."""
        cdef const int32_t* pairs = self.levels[3].without + 3 * row
        cdef Py_ssize_t card, count = 0, target = self.place_of[value]
        cdef Need need
        cdef Needs needs
        cdef int place
        memset(holders, 0, sizeof(Holders))
        if self.size == 6:
            need.goal, need.kinds = self.goals[target], ANY_STEP
            count = self.partners_of(self.shared.sets[3][row], need, partners, holders)
        for place in range(3):
            if place and pairs[place] == pairs[place - 1]:
                continue
            # This card's row, by way of the pair that it makes with the first or the second.
            card = self.levels[2].without[2 * pairs[1 if place == 2 else 2] + (place == 0)]
            needs = self.needs[card * self.target_count + target]
            for need in needs.needs[:needs.count]:
                count += self.partners_of(
                    self.shared.sets[2][pairs[place]], need, partners + count, holders
                )
        if vectors() >= AVX2:
            gather_avx2(self.index, partners, count, holders)
        else:
            gather(self.index, partners, count, holders)

    cdef inline Py_ssize_t partners_of(
        self, const ValueSet* small, Need need, u64* partners, Holders* holders
    ) noexcept nogil:
        """A goal of 0 has no list of partners, so its holders are found one by one."""
        cdef Py_ssize_t row, count = self.levels[self.size - 3].count - self.first_holder
        cdef ValueSet** sets = self.shared.sets[self.size - 3] + self.first_holder
        cdef Meeting meeting
        if need.goal.value:
            return list_partners(self.arithmetic, small, need.goal, need.kinds, partners)
        for row in range(min(count, 64 * HOLDER_WORDS)):
            if meet(self.arithmetic, small, sets[row], &need.goal, ANY_STEP, &meeting):
                mark(holders.bits, row)
        return 0

    # Two cards and the rest.

    def list_pairs(self, start, stop):
        """Call this once, before `join_pairs`."""
        cdef Py_ssize_t row, index, count = self.levels[2].count
        cdef Level* level = &self.levels[self.size - 2]
        if level.starts[level.count] >= USES_FOR_A_LIST * count:
            self.listed = min(self.target_count, MOST_PAIR_LISTS // count)
        with nogil:
            release(&self.scratch)
            self.pairs = <Partners*>take(&self.arena, (count * self.listed + 1) * sizeof(Partners))
            for row in range(count):
                for index in range(self.listed):
                    self.list_pair(row, index)

    cdef int list_pair(self, Py_ssize_t row, Py_ssize_t target) except -1 nogil:
        """All that the other cards could make for this pair to finish the target."""
        cdef const int32_t* cards = self.levels[2].without + 2 * row
        cdef Partners* partners = self.pairs + row * self.listed + target
        cdef ValueSet* pair = self.shared.sets[2][row]
        cdef Goal goal = self.goals[target]
        cdef Needs needs
        cdef Need need
        cdef int last
        partners.hashes = NULL
        if not goal.value:
            return 0
        recycle(&self.scratch)
        cdef ValueSet* found = new_set(&self.scratch, JOINS * (pair.count + 6 * MOST_NEEDS), 0)
        found.count = list_partners(self.arithmetic, pair, goal, ANY_STEP, found.values)
        for last in range(2):
            needs = self.needs[cards[last] * self.target_count + target]
            for need in needs.needs[:needs.count]:
                if not need.goal.value:
                    return 0
                found.count += list_partners(
                    self.arithmetic,
                    self.shared.sets[1][cards[1 - last]],
                    need.goal,
                    ANY_STEP,
                    found.values + found.count,
                )
        seal(found, &self.scratch)
        drop_repeats(found)
        return pack_hashes(&self.arena, found.values, found.count, partners)

    def join_pairs(self, Py_ssize_t start, Py_ssize_t stop):
        """Join these sub-hands that lack two cards with each pair that completes a hand."""
        cdef Hand hand = self.shared.new_hand()
        cdef Level* level = &self.levels[self.size - 2]
        cdef Completion whole
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.shared.deal(hand, self.size - 2, row)
                for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
                    self.join_pair(hand, whole)

    cdef int join_pair(self, Hand hand, Completion whole) except -1 nogil:
        cdef const Partners* partners = self.pairs + whole.rest * self.listed
        cdef ValueSet* large = NULL
        cdef Py_ssize_t word, target
        cdef u64 missing, bit
        for word in range(self.words):
            missing = self.missing(whole.hand, word)
            if missing and large == NULL:
                hand.check_stop()
                large = hand.values(hand.everything)
                if self.listed and not large.indexed:
                    add_index(large)
            while missing:
                bit = missing & -missing
                missing ^= bit
                target = self.place_of[64 * word + lowest_bit(bit)]
                if target >= self.listed or may_meet(partners[target], large):
                    if self.finishes(whole.rest, target, large):
                        add_shared(&self.table[whole.hand, word], bit)
        return 0

    cdef bint finishes(self, Py_ssize_t row, Py_ssize_t target, ValueSet* large) noexcept nogil:
        cdef const int32_t* cards = self.levels[2].without + 2 * row
        cdef ValueSet* small = self.shared.sets[2][row]
        cdef Meeting meeting
        cdef Needs needs
        cdef Need need
        cdef int last
        if meet(self.arithmetic, small, large, &self.goals[target], ANY_STEP, &meeting):
            return True
        for last in range(2):
            needs = self.needs[cards[last] * self.target_count + target]
            small = self.shared.sets[1][cards[1 - last]]
            for need in needs.needs[:needs.count]:
                if meet(self.arithmetic, small, large, &need.goal, ANY_STEP, &meeting):
                    return True
        return False
