# The best value of a deal, the plainest answer for it, and which targets a hand reaches.
#
# A value is tried under ever wider arithmetic: whole steps without factorial, then small
# factorials, then all that the rules allow. Most deals end at the first, which is the cheapest and
# the easiest to read. "Nothing is nearer" always rests on the last, which is exhaustive.
#
# So 1 3 4 6 fail for 24 in whole steps. They succeed at the second stage, where 6 ÷ (1 − 3 ÷ 4) is
# one answer, and no set with a large factorial is ever built.

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport INT64_MIN, int64_t, uint8_t

from numgame.dzialania._core.expression cimport Calculator

from numgame.dzialania.limits import LARGEST_WHOLE_VALUE

cdef enum:
    SMALL_FACTORIAL = 6
    # Up to these distances, working back from each value costs less than one sweep.
    NEAR_WHOLE = 6
    NEAR_MODULAR = 24
    WINDOW = 200  # how far the float census first looks for the nearest value
    MANY_HARD_TARGETS = 8  # which between them nearly always need every set


cdef struct Nearest:
    u64 target
    u64 least
    u64 distance


cdef void note_nearest(void* state, const u64* values, Py_ssize_t count) noexcept nogil:
    cdef Nearest* nearest = <Nearest*>state
    # Unsigned, a distance below `least` wraps round to a huge one.
    cdef u64 value, best = nearest.distance - nearest.least
    for value in values[:count]:
        best = min(best, gap(value, nearest.target) - nearest.least)
    nearest.distance = best + nearest.least


def clean_cards(cards, Py_ssize_t most, long largest):
    """A copy of a list or a tuple of 1 to `most` ints, each from 0 to `largest`; or None.

    In Python, checking a deal's cards takes a tenth as long as solving it.
    """
    cdef int overflow
    if type(cards) is not list and type(cards) is not tuple or not 0 < len(cards) <= most:
        return None
    cdef list copy = list(cards)
    for card in copy:
        if type(card) is not int or not 0 <= PyLong_AsLongAndOverflow(card, &overflow) <= largest:
            return None
    return copy


cdef int sort_cards(cards, u64* ordered) except -1:
    """An insertion sort with no branch to guess. It gives their number."""
    cdef u64 card
    cdef int place, size = 0
    for card in cards:
        for place in range(size):
            ordered[place], card = min(ordered[place], card), max(ordered[place], card)
        ordered[size] = card
        size += 1
    return size


@cython.final
cdef class Search:
    """Holds working memory and no results. One thread at a time."""

    cdef Calculator calculator
    cdef object rules
    cdef Hand plain, small, full, trial
    cdef FloatSearch floats
    cdef object stop
    cdef u64 prime, second_prime, max_value
    cdef int size
    cdef bint required, optional, beyond_plain, beyond_small, dealt_beyond_plain
    # Where `nearest` found its value: the fewest cards allowed, and a plain way if there is one.
    cdef int least, plain_mask
    cdef bint allows_floats, found_by_floats, full_is_built

    is_best = True  # it is always exhaustive

    @staticmethod
    def accepts(rules, Py_ssize_t size):
        return fits_sets(rules, size)

    def __cinit__(self, bytearray stop=None, primes=PRIMES):
        cdef Hand hand
        self.prime, self.second_prime = primes
        self.stop = stop
        self.plain, self.small, self.full, self.trial = Hand(), Hand(), Hand(), Hand()
        self.floats = FloatSearch(self.plain)
        if stop is not None:
            for hand in (self.plain, self.small, self.full, self.trial):
                hand.stop = <const uint8_t*><char*>stop

    @property
    def values_made(self):
        """So far, in lanes and in sets. A change of behaviour shows in these at once."""
        cdef Hand hand
        cdef Py_ssize_t total = 0
        for hand in (self.plain, self.small, self.full, self.trial):
            total += hand.values_made
        return self.floats.values_made, total

    def solve(self, cards, u64 target, rules):
        """The best answer, or None if no whole value is legal."""
        cdef u64 value
        self.prepare(cards, rules)
        try:
            with nogil:
                value = self.nearest(target)
            return None if value == NOTHING else best_answer(self, value)
        finally:
            self.clear()

    def exactness(self, cards, u64 target, rules):
        """Whether there is an exact answer, and whether a plain one."""
        cdef bint found
        self.prepare(cards, rules)
        try:
            with nogil:
                found = self.reaches(target, self.exact_least())
            return found, self.plain_mask != 0
        finally:
            self.clear()

    def solve_many(
        self, const int64_t[:, ::1] hands, const int64_t[::1] targets, rules, int64_t[::1] values
    ):
        """Write each deal's best value, or the planner's NO_VALUE. Each hand must be sorted."""
        cdef Py_ssize_t row
        cdef u64 value
        self.follow(rules)
        with nogil:
            for row in range(hands.shape[0]):
                self.deal(<const u64*>&hands[row, 0], hands.shape[1])
                value = self.nearest(targets[row])
                values[row] = INT64_MIN if value == NOTHING else <int64_t>value

    def reach_each(
        self,
        const int64_t[:, ::1] hands,
        const int64_t[::1] targets,
        rules,
        uint8_t[:, ::1] reached,
        bint none_is_plain=False,
    ):
        """Work back from each target, and confirm each match exactly. Hands are sorted."""
        cdef Py_ssize_t row, index
        self.follow(rules)
        try:
            with nogil:
                for row in range(hands.shape[0]):
                    self.deal(<const u64*>&hands[row, 0], hands.shape[1])
                    if none_is_plain:  # such targets are hard, so a narrower stage seldom pays
                        self.deal_beyond_plain()
                        self.full.builds_first = targets.shape[0] >= MANY_HARD_TARGETS
                    for index in range(targets.shape[0]):
                        reached[row, index] = (
                            self.fewest(self.full, targets[index], self.exact_least()) != 0
                            if none_is_plain
                            else self.reaches(targets[index], self.exact_least())
                        )
        finally:
            self.clear()

    def reach_all(self, cards, u64 low, u64 high, rules):
        """There are too many modular matches to confirm, so a false one must fool two primes."""
        cdef Reached reached = self.sweep_between(cards, low, high, rules)
        cdef Search second
        if self.full.arithmetic.modular:
            second = Search(self.stop, (self.second_prime, self.prime))
            reached.also = second.sweep_between(cards, low, high, rules)
        return reached

    cdef Reached sweep_between(self, cards, u64 low, u64 high, rules):
        cdef Reached reached = Reached(low, high)
        cdef Stream stream
        self.prepare(cards, rules)
        try:
            with nogil:
                self.deal_beyond_plain()
                open_stream(&stream, note_reached, <void*>reached)
                self.sweep(self.full, self.exact_least(), &stream)
        finally:
            self.clear()
        return reached

    cdef void prepare(self, cards, rules):
        cdef u64 ordered[MOST_CARDS]
        self.follow(rules)
        self.deal(ordered, sort_cards(cards, ordered))

    cdef void follow(self, rules):
        if rules is self.rules:
            return
        self.calculator = Calculator(rules)
        self.required = rules.all_cards == "required"
        self.optional = rules.all_cards == "optional"
        self.max_value = self.calculator.max_value or LARGEST_WHOLE_VALUE
        cdef int limit = self.calculator.max_factorial
        self.beyond_plain = self.calculator.fractions or limit != NO_FACTORIAL
        self.beyond_small = limit > SMALL_FACTORIAL
        self.allows_floats = allows_floats(rules)
        self.restrict(self.plain, False, NO_FACTORIAL)
        self.restrict(self.small, self.calculator.fractions, min(limit, <int>SMALL_FACTORIAL))
        self.restrict(self.full, self.calculator.fractions, limit)
        self.rules = rules

    cdef void restrict(self, Hand hand, bint fractions, int max_factorial) noexcept:
        set_arithmetic(
            &hand.arithmetic,
            self.prime if fractions else 0,
            self.calculator.multiply,
            self.calculator.divide,
            max_factorial,
            self.max_value,
        )

    cdef void deal(self, const u64* cards, int size) noexcept nogil:
        self.size = size
        self.plain.deal(cards, size)
        self.dealt_beyond_plain = self.full_is_built = self.floats.started = False

    cdef void deal_beyond_plain(self) noexcept nogil:
        if not self.dealt_beyond_plain:
            self.small.deal(self.plain.cards, self.size)
            self.full.deal(self.plain.cards, self.size)
            self.dealt_beyond_plain = True

    cpdef void clear(self) noexcept:
        """Give back what a large search took."""
        recycle(&self.plain.arena)
        recycle(&self.small.arena)
        recycle(&self.full.arena)
        recycle(&self.trial.arena)

    cdef int exact_least(self) noexcept nogil:
        return 1 if self.optional else self.size

    cdef int fewest(self, Hand hand, u64 value, int least, int most=MOST_CARDS) except -1 nogil:
        """The first of the smallest sub-hands that truly make the value, or 0."""
        cdef Mask masks[MASKS]
        cdef int mask, count = hand.subhands(least, masks)
        for mask in masks[:count]:
            if size_of(mask) <= most and hand.makes(mask, value):
                if not hand.arithmetic.modular or confirm(hand, self.calculator, mask, value):
                    return mask
        return 0

    cdef int fewest_plain(self, u64 value, int least, int most) except -1 nogil:
        cdef int mask = self.floats.fewest(value, least, most) if self.allows_floats else UNKNOWN
        self.found_by_floats = mask != UNKNOWN
        return mask if self.found_by_floats else self.fewest(self.plain, value, least, most)

    cdef int reaches(self, u64 value, int least) except -1 nogil:
        self.least = least
        self.plain.check_stop()
        self.plain_mask = self.fewest_plain(value, least, self.size)
        return self.plain_mask != 0 or self.reaches_beyond_plain(value, least)

    cdef int reaches_beyond_plain(self, u64 value, int least) except -1 nogil:
        if not self.beyond_plain:
            return False
        self.deal_beyond_plain()
        # Once the widest sets are built, asking them costs little more than asking narrower ones.
        if not self.full_is_built and self.fewest(self.small, value, least):
            return True
        self.full_is_built = self.beyond_small
        return self.beyond_small and self.fewest(self.full, value, least) != 0

    cdef u64 with_fewer_cards(self, u64 below, u64 above) except? 0 nogil:
        """Whichever value takes fewer cards, `below` in a tie, and NOTHING if neither is made."""
        cdef int size
        self.least, self.plain_mask = 1, 0
        for size in range(1, self.size + 1):
            if below != NOTHING and self.takes(below, size):
                return below
            if self.takes(above, size):
                return above
        return NOTHING

    cdef int takes(self, u64 value, int size) except -1 nogil:
        """Whether so many cards make a value that fewer do not."""
        if self.beyond_plain:
            return self.fewest(self.full, value, size, size) != 0
        self.plain_mask = self.fewest_plain(value, size, size)
        return self.plain_mask != 0

    cdef u64 nearest(self, u64 target) except? 0 nogil:
        cdef int least = self.size if self.required else 1
        cdef u64 value, distance = 1
        cdef u64 near = NEAR_MODULAR if self.full.arithmetic.modular else NEAR_WHOLE
        cdef bint has_window = self.allows_floats and not self.beyond_plain
        if self.reaches(target, self.exact_least()):
            return target
        if least != self.exact_least() and self.reaches(target, least):
            return target
        while True:
            if distance == 2 and has_window:
                distance = self.distance_in_window(target, least)
            elif distance > near:
                distance = self.next_distance(target, distance, least)
            if distance == NOTHING:
                return NOTHING
            if self.optional:
                value = NOTHING if distance > target else target - distance
                value = self.with_fewer_cards(value, target + distance)
                if value != NOTHING:
                    return value
            elif distance <= target and self.reaches(target - distance, least):
                return target - distance
            elif self.reaches(target + distance, least):
                return target + distance
            distance += 1

    cdef u64 distance_in_window(self, u64 target, int least) except 0 with gil:
        """As `next_distance` from 2 on, but by floats: near the target, and then down to 0."""
        cdef u64 value, window, distance = 2
        cdef u64 wanted[LONGEST_ROW]
        cdef u64 row[LONGEST_ROW]
        cdef int words
        for window in (<u64>WINDOW, target):
            if window < distance or not fits_census(self.plain.cards, self.size, target + window):
                break
            words = words_for(target + window)
            memset(wanted, 0, words * sizeof(u64))
            for value in range(target - min(target, window), target + window + 1):
                mark(wanted, value)
            mark_hand(self.plain.cards, self.size, wanted, words, least == 1, row)
            while distance <= window:
                value = target - min(target, distance)
                if is_marked(row, target + distance) or is_marked(row, value):
                    return distance
                distance += 1
        if distance == 2:
            return 2
        with nogil:
            return self.next_distance(target, distance, least)

    cdef u64 next_distance(self, u64 target, u64 distance, int least) except? 0 nogil:
        """The smallest distance, from this one on, at which there seems to be a value."""
        cdef Nearest nearest = Nearest(target, distance, NOTHING)
        cdef Stream stream
        open_stream(&stream, note_nearest, &nearest)
        if self.beyond_plain:
            self.sweep(self.full, least, &stream)
        else:
            self.sweep(self.plain, least, &stream)
        return nearest.distance

    cdef int sweep(self, Hand hand, int least, Stream* stream) except -1 nogil:
        cdef Mask masks[MASKS]
        cdef int mask, count = hand.subhands(least, masks)
        for mask in masks[:count]:
            hand.sweep(mask, stream)
        return 0
