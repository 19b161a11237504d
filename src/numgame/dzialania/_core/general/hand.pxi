# The class that Python sees. There a value of a part is a *node*: (part, top, bottom).

MODULUS = PRIME


cdef Given read(const Hand* hand, object value) except *:
    """A card is an int, and a result is (top, bottom). An exact one is within the ceiling."""
    cdef Given given
    if type(value) is int:
        given = Given(value_of(&hand.rules, value), value, 1.0 + <i64>value)
        if hand.join or hand.decimal_point:
            given.height = (1 + hand.decimal_point) * ten_above(given.card)
        return given
    top, bottom = value
    if not hand.rules.modular:
        return Given(Value(top, bottom), -1, 0)
    given = Given(value_of(&hand.rules, top % MODULUS), -1, min(abs(top) + bottom, MODULUS))
    if bottom != 1:
        given.value.top = residue_product(
            given.value.top, residue_inverse(residue_of(bottom % MODULUS))
        )
    return given


cdef int list_values(Hand* hand, void* state, ValueSet* batch) except -1 with gil:
    cdef list values
    cdef Py_ssize_t index, most
    values, most = <tuple>state
    for index in range(batch.count):
        values.append((batch.values[index].top, batch.values[index].bottom))
    return len(values) >= most


@cython.final
cdef class GeneralHand:
    """One hand's sets under one arithmetic. One thread at a time."""

    cdef Hand hand
    cdef bytearray stop
    cdef bint is_trusted

    def __cinit__(
        self, rules, i64 bound, bint negatives, bint changes_signs, bytearray stop=None
    ):
        """With no `bound` values are residues, which cannot tell if they are negative."""
        cdef Hand* hand = &self.hand
        hand.rules.modular, hand.rules.bound = not bound, bound
        hand.rules.fractions, hand.rules.negatives = rules.fractions, negatives
        hand.in_order, hand.join = rules.in_order, rules.join
        hand.decimal_point = rules.decimal_point
        allow_operators(&hand.rules, rules, changes_signs)
        self.is_trusted = not hand.rules.unary_count and (rules.negatives or not rules.in_order)
        self.stop = stop
        if stop is not None:
            hand.stop = <uint8_t*><char*>stop
        hand.limit = CEILING

    def __dealloc__(self):
        forget(&self.hand)

    cdef int start(self, const Given* values, int count, i64 lowest) except -1 nogil:
        deal(&self.hand, values, count)
        set_magnitudes(&self.hand, lowest)
        if not self.is_trusted:  # a factorial has no such height, and a residue has no sign
            self.hand.height = INFINITY
        return 0

    def deal(self, list values, i64 lowest):
        """From now on it may miss values below `lowest`."""
        cdef Given[MOST_VALUES] given
        cdef int count = min(len(values), MOST_VALUES), place
        for place in range(count):
            given[place] = read(&self.hand, values[place])
        self.start(given, count, lowest)

    @property
    def work_left(self):
        """The steps that it may still take before it raises TooMuchWork."""
        return self.hand.limit - self.hand.work

    @work_left.setter
    def work_left(self, i64 steps):
        self.hand.work = self.hand.next_look = 0
        self.hand.limit = steps

    def sizes(self):
        """The number of cards in each part."""
        return [self.hand.parts[index].size for index in range(self.hand.whole + 1)]

    def estimate(self, int least, double trial):
        cdef Estimate cost
        estimate(&self.hand, least, trial, &cost)
        return cost.backward, cost.forward

    def reach(self, const i64[::1] targets, int least, i64 low, i64 high, uint8_t[::1] out):
        """For each target 0, or 1 if it is made, or 2 if only its residue says so.

        All the targets of one deal lie from `low` to `high`, which do not change.
        """
        self.hand.marks.low, self.hand.marks.high = low, high
        if targets.shape[0]:
            with nogil:
                reach(&self.hand, &targets[0], targets.shape[0], least, &out[0])

    def reach_states(self, list states, list targets, list chosen, bint optional):
        """As `reach`, for the one target of each state whose index is `chosen`."""
        cdef Py_ssize_t row, place = 0, count = len(chosen)
        cdef bytearray verdicts = bytearray(count)
        cdef uint8_t* out = verdicts
        cdef Given* given = NULL
        cdef i64* rows = <i64*>zeroed(2 * count, sizeof(i64))  # a size and a target for each
        try:
            for row in range(count):
                rows[2 * row], rows[2 * row + 1] = len(states[chosen[row]]), targets[chosen[row]]
                place += rows[2 * row]
            given = <Given*>zeroed(place, sizeof(Given))
            place = 0
            for index in chosen:
                for value in <list>states[index]:
                    given[place] = read(&self.hand, value)
                    place += 1
            with nogil:
                place = 0
                for row in range(count):
                    self.start(given + place, rows[2 * row], rows[2 * row + 1])
                    reach(&self.hand, &rows[2 * row + 1], 1, 1 if optional else rows[2 * row], out)
                    place += rows[2 * row]
                    out += 1
        finally:
            free(rows)
            free(given)
            forget(&self.hand)
        return verdicts

    def next_distance(self, i64 target, i64 distance, int least, bint below_zero):
        with nogil:
            distance = next_distance(
                &self.hand, Nearest(target, -CEILING if below_zero else 0, distance, 0), least
            )
        return None if distance < 0 else distance

    def node(self, int part, i64 value):
        """The node of this whole value, or None if the part does not seem to make it."""
        return self.found(part, value_of(&self.hand.rules, value))

    cdef object found(self, int part, Value value):
        cdef bint is_made
        if self.hand.parts[part].is_stored:
            is_made = holds(&self.hand.parts[part].found, value)
        else:
            with nogil:
                is_made = makes(&self.hand, part, with_inverse(&self.hand.rules, value))
        return self.named(part, value) if is_made else None

    cdef tuple named(self, int part, Value value):
        return part, value.top, 0 if self.hand.rules.modular else value.bottom

    def leaves(self, int part, i64 top, i64 bottom):
        """What gives a node with no step: a value as it was dealt, or (cards, point)."""
        cdef Hand* hand = &self.hand
        cdef ValueSet* numerals = numerals_of(hand, part)
        cdef list leaves = []
        cdef Speller speller
        cdef int index
        speller.wanted, speller.spellings = Value(top, bottom), <void*>leaves
        for index in range(hand.kind_count):
            if hand.kinds[index].worth == part:
                if are_equal(&hand.rules, hand.kinds[index].given.value, speller.wanted):
                    leaves.append(index)
        if numerals != NULL and holds(numerals, speller.wanted):
            spell_part(hand, part, &speller)
        return leaves

    def last_steps(self, int part, i64 top, i64 bottom):
        """Lazily, (sign, is_negated, operands) for every last step of a node. None is regrouped."""
        cdef Hand* hand = &self.hand
        cdef Value partners[2]
        cdef Value operand, goal = with_inverse(&hand.rules, Value(top, bottom))
        cdef int place, way, count
        cdef Py_ssize_t index
        cdef ValueSet* small
        cdef Split split
        cdef Wish wish
        if not is_legal(&hand.rules, goal):
            return
        list_splits(hand, part)
        for place in range(hand.parts[part].split_count):
            split = hand.parts[part].splits[place]
            with nogil:
                small = stored(hand, split.small)
                need_inverses(hand, small)
                spend(hand, small.count * hand.rules.join_counts[<int>split.side])
            for way in range(hand.rules.join_counts[<int>split.side]):
                for index in range(small.count):
                    wish.join = hand.rules.joins[<int>split.side][way]
                    wish.small, wish.goal = small.values[index], goal
                    count = undo(&hand.rules, wish.join, wish.small, goal, partners)
                    if count == ANY:
                        for most in (1, CEILING):  # all of a large part are long in coming
                            for large in self.granted(split.large, &wish, most):
                                yield self.last_step(wish, split.small, large)
                    while count > 0:
                        count -= 1
                        large = self.found(split.large, partners[count])
                        if large is not None:
                            yield self.last_step(wish, split.small, large)
        for place in range(hand.rules.unary_count):
            if undo_unary(&hand.rules, hand.rules.unary[place], goal, &operand):
                large = self.found(part, operand)
                if large is not None:
                    yield OPERATORS[hand.rules.unary[place]].sign.decode(), False, (large,)

    cdef tuple last_step(self, Wish wish, int part, large):
        small = self.named(part, wish.small)
        operands = (small, large) if wish.join.small_is_left else (large, small)
        return OPERATORS[wish.join.code].sign.decode(), wish.join.is_negated, operands

    cdef list granted(self, int part, Wish* wish, Py_ssize_t most):
        """The nodes that grant a wish, of about the first `most` values of the part."""
        cdef list values = [], nodes = []
        cdef tuple state = (values, most)
        cdef Outlet outlet = Outlet(list_values, <void*>state, False)
        cdef Value value
        with nogil:
            pour(&self.hand, part, &outlet)
        for value.top, value.bottom in values:
            if grants(&self.hand.rules, wish, value):
                nodes.append(self.named(part, value))
        return nodes
