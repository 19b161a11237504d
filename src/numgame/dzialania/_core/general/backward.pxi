# Whether a part makes one value. Each value of a split's small part undoes each step, and asks the
# large part for the *partner* that it would need. The large part answers from its set, or works
# back in its turn. That is *rent*: once it has cost as much as the set would, the set is stored.

cdef enum:
    SMALL_PRICE = 256  # a set of so few steps is stored at once


cdef struct Wish:  # for any partner at all that takes `small` to the goal
    Join join
    Value small
    Value goal


cdef inline bint grants(const Arithmetic* rules, const Wish* wish, Value partner) noexcept nogil:
    cdef Value made
    return apply(rules, wish.join, wish.small, partner, &made) and are_equal(rules, made, wish.goal)


cdef int find_partner(Hand* hand, void* wish, ValueSet* batch) except -1 nogil:
    cdef Py_ssize_t index
    need_inverses(hand, batch)
    for index in range(batch.count):
        if grants(&hand.rules, <Wish*>wish, batch.values[index]):
            return True
    return False


cdef int has_partner(Hand* hand, int index, Join join, Value small, Value goal) except -1 nogil:
    cdef Wish wish
    cdef Outlet outlet = Outlet(find_partner, &wish, False)
    wish.join, wish.small, wish.goal = join, small, goal
    return pour(hand, index, &outlet)


cdef int review_rent(Hand* hand, int index) except -1 nogil:
    cdef Part* part = &hand.parts[index]
    cdef Part* large
    cdef Split split
    cdef i64 price = 0
    part.rent_due = 2 * part.rent + 1
    list_splits(hand, index)
    for split in part.splits[:part.split_count]:
        large = &hand.parts[split.large]
        if large.size > 2 and not large.is_stored:
            return 0
        price += (
            stored(hand, split.small).count
            * stored(hand, split.large).count
            * hand.rules.join_counts[<int>split.side]
        )
    if price > max(part.rent, <i64>SMALL_PRICE):
        part.rent_due = price
    elif part.size <= hand.largest_stored:
        store(hand, index, MEMORY_FOR_SPEED)
    return 0


cdef inline int is_at_hand(Hand* hand, int index) except -1 nogil:
    """Whether the part's set is stored, as it now is if that pays."""
    cdef Part* part = &hand.parts[index]
    if not part.is_stored:
        if part.size == 1:
            stored(hand, index)
        elif part.rent >= part.rent_due:
            review_rent(hand, index)
    return part.is_stored


cdef int makes(Hand* hand, int index, Value goal) except -1 nogil:
    """A residue comes with its inverse."""
    cdef i64 before
    cdef bint found
    if is_at_hand(hand, index):
        return holds(&hand.parts[index].found, goal)
    before = hand.probes
    found = work_back(hand, index, goal)
    hand.parts[index].rent += hand.probes - before
    return found


cdef int work_back(Hand* hand, int index, Value goal) except -1 nogil:
    cdef Part* part = &hand.parts[index]
    cdef ValueSet* numerals
    cdef Value operand
    cdef int place
    if not is_legal(&hand.rules, goal) or goal.top > part.ceiling:
        return False
    list_splits(hand, index)
    for place in range(part.split_count):
        if meets(hand, part.splits[place], goal):
            return True
    numerals = numerals_of(hand, index)
    if numerals != NULL and holds(numerals, goal):
        return True
    for place in range(hand.rules.unary_count):
        if undo_unary(&hand.rules, hand.rules.unary[place], goal, &operand):
            if work_back(hand, index, with_inverse(&hand.rules, operand)):
                return True
    return False


cdef inline Value with_inverse(const Arithmetic* rules, Value value) noexcept nogil:
    return Value(value.top, residue_inverse(value.top)) if rules.modular else value


cdef int meets(Hand* hand, Split split, Value goal) except -1 nogil:
    """Whether one step on this split makes the goal."""
    cdef ValueSet* small = stored(hand, split.small)
    cdef Value partners[CHUNK + 2 * MOST_JOINS]
    cdef int found, joins, count = 0, side = split.side, ways = hand.rules.join_counts[side]
    cdef Py_ssize_t index, tried = 0, last = small.count - 1
    cdef Value a
    cdef Join join
    need_inverses(hand, small)
    for index in range(last + 1):
        a = small.values[index]
        if hand.rules.modular and a.top:
            joins = joins_for(&hand.rules, side, small.chains[index])
            count += undo_residues(joins, a, goal, &partners[count])
            tried = count
        else:
            for join in hand.rules.joins[side][:ways]:
                found = undo(&hand.rules, join, a, goal, &partners[count])
                if found != ANY:
                    count += found
                elif has_partner(hand, split.large, join, a, goal):
                    return True
            tried += ways
        if tried >= CHUNK // 2 or index == last:
            hand.probes += tried
            spend(hand, tried)
            if makes_one(hand, split.large, partners, count):
                return True
            tried = count = 0
    return False


cdef inline int makes_one(Hand* hand, int index, Value* goals, int count) except -1 nogil:
    cdef ValueSet found
    cdef int place
    if is_at_hand(hand, index):
        found = hand.parts[index].found  # a copy can stay in registers
        for place in range(count):
            if holds(&found, goals[place]):
                return True
        return False
    if hand.rules.modular:
        invert_all(goals, count)
    for place in range(count):
        if makes(hand, index, goals[place]):
            return True
    return False
