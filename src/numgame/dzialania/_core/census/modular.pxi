# Many hands of five or six cards, with fractions.
#
# It starts from the marks of whole steps, and looks only for the targets that are still missing.
# Every answer splits its hand in two. The askers are two or three cards, which take the last steps,
# and the holders are the others, which make one value:
#
#     three askers    3 + 3, 1 + (2 + 3)
#     two askers      2 + 4, 1 + (1 + 4)
#
# What the askers need of the holders depends only on them and on the target, so it is listed once
# and serves every hand that has those askers. Take the askers 5 7 and the target 300. They need 25
# for 12 × 25, and 265 for 35 + 265, and 53 for 5 × (7 + 53), among others. An index (holders.pxi)
# says which sub-hands of four cards make any of these, and each of those with 5 7 is a hand that
# makes 300. No set of five cards is ever built.
#
# Four cards make about 10,000 values, which is too many to index. But few of them are needed by
# any pair, so all the pairs' needs go into one sieve, and only what passes it is indexed. If each
# pair is in only a few hands, that does not pay, and each set of four is asked directly.
#
# A lone 0 times anything is left to the census of whole steps.

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from dice.support.bits cimport lowest_bit

from functools import partial

cdef enum:
    # These two bound the memory.
    MOST_NEED_LISTS = 150000  # distinct cards × targets
    MOST_SIEVED_LISTS = 50000  # pairs × the targets that are sought at one time
    FOURS_IN_A_BATCH = 256  # whose index is about as large as that of 1,024 threes
    HANDS_FOR_AN_INDEX = 64  # that a pair must be in, on average
    VALUES_FOR_A_LIST = 32  # that the sieve is sized for, though a list has about 90


cdef struct Askers:
    # The set of all the cards; and for each distinct card that may come last, that of the others.
    int count
    const ValueSet* sets[4]
    int32_t last_cards[4]  # their rows; -1 for the set of all
    Py_ssize_t most_partners


@cython.final
cdef class ModularCensus(CensusKernel):
    is_light = False

    cdef SharedSets shared
    cdef Arithmetic* arithmetic
    cdef Level* levels
    cdef int size
    cdef bint indexes_for_pairs
    cdef Need* goals  # one for each target
    cdef int32_t* place_of  # each target's, by its value
    cdef Needs* needs  # by card, then target
    # The words of a row whose targets are being sought, and all that pairs need for those.
    cdef Py_ssize_t first_word, end_word
    cdef Sieve needed
    cdef Arena needed_arena
    # The batch of holders.
    cdef Py_ssize_t first_holder, holder_count
    cdef ValueList lists[MOST_HOLDERS]
    cdef Index index
    cdef Arena list_arena

    @staticmethod
    def accepts(rules, largest_cards, high):
        """Fewer cards have no parts that are worth sharing."""
        return rules.fractions and len(largest_cards) >= 5 and fits_sets(rules, len(largest_cards))

    @staticmethod
    def most_subhands(rules, size, targets):
        return {3: MOST_SHARED_SETS, 1: max(size, MOST_NEED_LISTS // len(targets))}

    def __init__(self, Subhands subhands, rules, targets, table, stop):
        self.shared = SharedSets(subhands, rules, stop)
        self.arithmetic, self.levels = &self.shared.arithmetic, subhands.levels
        self.size, self.end_word = subhands.size, self.words
        cdef Py_ssize_t pairs = self.levels[self.size].count * self.size * (self.size - 1) // 2
        self.indexes_for_pairs = pairs >= HANDS_FOR_AN_INDEX * self.levels[2].count
        with nogil:
            if self.indexes_for_pairs:
                subhands.list_completions(2, 3)
            else:
                subhands.list_completions(3, self.size - 2)
            self.list_all_needs()

    def __dealloc__(self):
        release(&self.needed_arena)
        release(&self.list_arena)
        release(&self.index.arena)

    def passes(self):
        passes = self.batches(3, 0.6)
        if not self.indexes_for_pairs:
            return [*passes, (self.ask_directly, self.levels[self.size - 2].count, 0.4)]
        if self.size == 5:
            return passes + self.batches(2, 0.4)
        ends = self.runs_of_words()
        for index in range(1, len(ends)):
            passes.append((partial(self.sieve_needs, ends[index - 1], ends[index]), 1, 0))
            passes += self.batches(2, 0.4 / (len(ends) - 1))
        return passes

    cdef list batches(self, int askers, double share):
        cdef Py_ssize_t first, holders, count = self.levels[self.size - askers].count
        cdef Py_ssize_t most = FOURS_IN_A_BATCH if self.size - askers == 4 else MOST_HOLDERS
        cdef list passes = []
        for first in range(0, count, most):
            holders = min(count - first, most)
            passes += [
                (partial(self.list_holders, self.size - askers, first), holders, 0),
                (partial(self.index_holders, first, holders), 1, 0),
                (partial(self.join, askers), self.levels[askers].count, share * holders / count),
            ]
        return passes

    cdef list runs_of_words(self):
        """Where each run starts, and the last one ends. A run has few enough targets to sieve."""
        cdef list ends = [0]
        cdef Py_ssize_t word, more, lists = 0
        for word in range(self.words):
            more = bit_count(self.wanted[word]) * self.levels[2].count
            if lists and more and lists + more > MOST_SIEVED_LISTS:
                ends.append(word)
                lists = 0
            lists += more
        return [*ends, self.words]

    # What askers need.

    cdef int list_all_needs(self) except -1 nogil:
        cdef Py_ssize_t card, target, count = self.targets.shape[0]
        cdef Need listed[MOST_NEEDS]
        cdef Needs* needs
        self.goals = <Need*>take(&self.arena, count * sizeof(Need))
        self.place_of = <int32_t*>take(&self.arena, 64 * self.words * sizeof(int32_t))
        self.needs = <Needs*>take(&self.arena, self.levels[1].count * count * sizeof(Needs))
        for target in range(count):
            self.goals[target].goal = aim(self.arithmetic, self.targets[target])
            self.goals[target].kinds = ANY_STEP
            self.place_of[self.targets[target]] = target
            for card in range(self.levels[1].count):
                needs = &self.needs[card * count + target]
                needs.count = list_card_needs(
                    self.arithmetic, self.shared.sets[1][card], self.goals[target].goal, listed
                )
                aim_at_needs(self.arithmetic, listed, needs.count)
                needs.needs = <Need*>take(&self.arena, needs.count * sizeof(Need))
                memcpy(needs.needs, listed, needs.count * sizeof(Need))
        return 0

    cdef Askers askers(self, int size, Py_ssize_t row) noexcept nogil:
        cdef Askers askers
        cdef const ValueSet* others
        cdef int32_t rows[8]
        cdef int place, everything = (1 << size) - 1
        find_parts(self.levels, size, row, rows)
        askers.sets[0], askers.last_cards[0] = self.shared.sets[size][row], -1
        askers.count = 2 * size <= self.size  # of five cards, 3 + 2 is left to the two
        askers.most_partners = ARITHMETIC_OPERATORS * askers.sets[0].count
        for place in range(size):
            if not place or rows[1 << place] != rows[1 << (place - 1)]:
                others = self.shared.sets[size - 1][rows[everything ^ 1 << place]]
                askers.sets[askers.count] = others
                askers.last_cards[askers.count] = rows[1 << place]
                askers.most_partners += ARITHMETIC_OPERATORS * MOST_NEEDS * others.count
                askers.count += 1
        return askers

    cdef inline Needs goals_of(self, const Askers* askers, int part, u64 value) noexcept nogil:
        cdef Py_ssize_t card = askers.last_cards[part], target = self.place_of[value]
        if card < 0:
            return Needs(self.goals + target, 1)
        return self.needs[card * self.targets.shape[0] + target]

    cdef Py_ssize_t partners(self, const Askers* askers, u64 target, u64* out) noexcept nogil:
        """List each value with which the askers make the target, and count them."""
        cdef u64* end = out
        cdef int part
        for part in range(askers.count):
            end = list_partners(
                self.arithmetic, askers.sets[part], self.goals_of(askers, part, target), end
            )
        return end - out

    def sieve_needs(self, Py_ssize_t first_word, Py_ssize_t end_word, start, stop):
        """From now on seek the targets in these words, and sieve all that pairs need for them."""
        cdef Hand hand = self.shared.new_hand()
        cdef Py_ssize_t word, row, targets = 0
        cdef Askers askers
        cdef u64* partners
        cdef u64 left
        self.first_word, self.end_word = first_word, end_word
        with nogil:
            for word in range(first_word, end_word):
                targets += bit_count(self.wanted[word])
            release(&self.needed_arena)
            self.needed.shift = sieve_shift(VALUES_FOR_A_LIST * targets * self.levels[2].count)
            self.needed.words = <uint32_t*>take_zeroed(&self.needed_arena, sieve_bytes(self.needed))
            for row in range(self.levels[2].count):
                hand.check_stop()
                askers = self.askers(2, row)
                partners = hand.room(askers.most_partners)
                for word in range(first_word, end_word):
                    left = self.wanted[word]
                    while left:
                        targets = self.partners(&askers, 64 * word + lowest_bit(left), partners)
                        fill_sieve(self.needed, partners, targets)
                        left &= left - 1

    # The index of a batch of holders.

    def list_holders(self, int size, Py_ssize_t first, Py_ssize_t start, Py_ssize_t stop):
        """The values to index, for these places in the batch."""
        cdef Hand hand = self.shared.new_hand()
        cdef Py_ssize_t place
        cdef ValueSet* made
        cdef u64* kept
        with nogil:
            for place in range(start, stop):
                if self.shared.sets[size]:
                    made = self.shared.sets[size][first + place]
                    self.lists[place] = ValueList(made.values, made.count)
                    continue
                self.shared.deal(hand, size, first + place)
                made = hand.listed(hand.everything)
                made.count = sift(self.needed, made.values, made.count)
                with gil:  # as a lock
                    kept = <u64*>take(&self.list_arena, made.count * sizeof(u64))
                memcpy(kept, made.values, made.count * sizeof(u64))
                self.lists[place] = ValueList(kept, made.count)
        self.values_made += hand.values_made

    def index_holders(self, Py_ssize_t first, Py_ssize_t count, start, stop):
        self.first_holder, self.holder_count = first, count
        with nogil:
            build_index(&self.index, self.lists, self.holder_count)
            recycle(&self.list_arena)

    # Marking.

    cdef inline u64 missing(self, Py_ssize_t hand, Py_ssize_t word) noexcept nogil:
        return self.wanted[word] & ~atomic_load(&self.table[hand, word], RELAXED)

    def join(self, int size, Py_ssize_t start, Py_ssize_t stop):
        """Mark what these askers make with the batch of holders."""
        cdef Hand hand = self.shared.new_hand()
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.shared.deal(hand, size, row)
                self.join_askers(hand, row)
        self.values_made += hand.values_made

    cdef int join_askers(self, Hand hand, Py_ssize_t row) except -1 nogil:
        cdef Level* level = &self.levels[hand.size]
        cdef Askers askers = self.askers(hand.size, row)
        cdef Py_ssize_t word, place, count = 0, most = level.starts[row + 1] - level.starts[row]
        cdef Completion* wholes = <Completion*>take(&hand.arena, most * sizeof(Completion))
        cdef u64* lacking = <u64*>take(&hand.arena, most * sizeof(u64))
        cdef Holders holders[64]  # for each target of a word
        cdef Completion whole
        cdef u64 missing, found
        cdef int bit
        for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
            wholes[count] = Completion(whole.hand, whole.rest - self.first_holder)
            count += 0 <= wholes[count].rest < self.holder_count
        for word in range(self.first_word, self.end_word):
            if not self.wanted[word]:
                continue
            hand.check_stop()
            missing = 0
            for place in range(count):
                lacking[place] = self.missing(wholes[place].hand, word)
                missing |= lacking[place]
            while missing:
                bit, missing = lowest_bit(missing), missing & (missing - 1)
                self.find_holders(hand, &askers, 64 * word + bit, &holders[bit])
            for place in range(count):
                missing, found = lacking[place], 0
                while missing:
                    bit, missing = lowest_bit(missing), missing & (missing - 1)
                    found |= <u64>is_marked(holders[bit].bits, wholes[place].rest) << bit
                if found:
                    add_shared(&self.table[wholes[place].hand, word], found)
        return 0

    cdef int find_holders(
        self, Hand hand, const Askers* askers, u64 target, Holders* holders
    ) except -1 nogil:
        """Which sub-hands of the batch make the target with these askers."""
        cdef u64* partners = hand.room(askers.most_partners)
        cdef Py_ssize_t place, count = self.partners(askers, target, partners)
        cdef int size = self.size - hand.size
        cdef const uint32_t* cards = self.levels[size].cards + self.first_holder * size
        hand.values_made += count
        gather(&self.index, partners, count, holders)
        if self.needs_anything(askers, target):
            for place in range(self.holder_count):
                if keeps_zero(self.arithmetic, cards[(place + 1) * size - 1]):
                    mark(holders.bits, place)
        return 0

    def ask_directly(self, Py_ssize_t start, Py_ssize_t stop):
        """Mark what these holders make with each pair that completes a hand."""
        cdef Hand hand = self.shared.new_hand()
        cdef Level* level = &self.levels[self.size - 2]
        cdef Completion whole
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.shared.deal(hand, self.size - 2, row)
                for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
                    self.ask_pair(hand, whole)
        self.values_made += hand.values_made

    cdef int ask_pair(self, Hand hand, Completion whole) except -1 nogil:
        cdef Askers askers = self.askers(2, whole.rest)
        cdef u64* partners = hand.room(askers.most_partners)
        cdef Py_ssize_t word, count
        cdef u64 missing, target
        for word in range(self.words):
            missing = self.missing(whole.hand, word)
            while missing:
                hand.check_stop()
                target, missing = 64 * word + lowest_bit(missing), missing & (missing - 1)
                count = self.partners(&askers, target, partners)
                if first_held(hand.values(hand.everything), partners, count) != NOTHING or (
                    self.needs_anything(&askers, target)
                    and keeps_zero(self.arithmetic, hand.cards[hand.size - 1])
                ):
                    add_shared(&self.table[whole.hand, word], <u64>1 << target % 64)
        return 0

    cdef bint needs_anything(self, const Askers* askers, u64 target) noexcept nogil:
        """Whether the askers make the target with 0 × b or 0 ÷ b."""
        cdef int part
        for part in range(askers.count):
            if zero_goal(askers.sets[part], self.goals_of(askers, part, target)) >= 0:
                return True
        return False


cdef inline bint keeps_zero(const Arithmetic* arithmetic, u64 largest_card) noexcept nogil:
    """Whether some cards make a b for 0 × b or 0 ÷ b. Their sum will do, or else 0!."""
    if arithmetic.multiply:
        return True
    return arithmetic.divide and (largest_card or arithmetic.max_factorial != NO_FACTORIAL)
