# All the values of a part. They gather in a set, which is either stored or, whenever it holds a
# batch, poured into an *outlet* and emptied. The outlet of a split's large part joins each batch
# with the small part's values, so a part of any size can be streamed in the memory of its halves.

cdef enum:
    CHUNK = 128  # so many values are made before any is looked up, to overlap the cache misses
    BATCH = 1 << 13


cdef struct Outlet:
    # It returns true to end the stream.
    int (*take)(Hand* hand, void* state, ValueSet* batch) except -1 nogil
    void* state
    bint stores  # whether parts are stored where they fit, which pays if the stream runs to its end


cdef struct Made:
    Value values[CHUNK + MOST_JOINS]
    uint8_t chains[CHUNK + MOST_JOINS]
    int count
    int tried


cdef struct Gathering:
    ValueSet* found
    Outlet* outlet  # or NULL to keep the values
    i64 most_memory
    i64 floor
    Split split


cdef inline void need_inverses(Hand* hand, ValueSet* found) noexcept nogil:
    if hand.rules.modular and not found.has_inverses:
        invert_all(found.values, found.count)
        found.has_inverses = True


cdef int close(Hand* hand, Gathering* gathering) except -1 nogil:
    """Add what steps without a card make, and pour the set out. True ends the stream."""
    cdef ValueSet* found = gathering.found
    cdef Py_ssize_t index = 0
    cdef int code
    cdef Value made
    while hand.rules.unary_count and index < found.count:
        for code in hand.rules.unary[:hand.rules.unary_count]:
            if apply_unary(&hand.rules, code, found.values[index], &made):
                if not make_room(hand, found, 1, gathering.most_memory):
                    return is_full(gathering)
                add(found, made, code)
        index += 1
    if gathering.outlet == NULL:
        return False
    if gathering.outlet.take(hand, gathering.outlet.state, found):
        return True
    empty(found)
    return False


cdef int is_full(Gathering* gathering) except -1 nogil:
    """End the stream, if its set was only wanted for speed."""
    return give_up() if gathering.most_memory == MOST_MEMORY else 1


cdef int keep(Hand* hand, Gathering* gathering, Made* made) except -1 nogil:
    """True ends the stream."""
    cdef ValueSet found
    cdef int place
    if not make_room(hand, gathering.found, made.count, gathering.most_memory):
        return is_full(gathering)
    found = gathering.found[0]  # a copy can stay in registers
    if found.room > 2 * BATCH:
        for place in range(made.count):
            prefetch(&found.slots[bit_of(&found, made.values[place]) >> 3])
    for place in range(made.count):
        add(&found, made.values[place], made.chains[place])
    gathering.found.count = found.count
    spend(hand, made.tried)
    made.count = made.tried = 0
    return gathering.outlet != NULL and found.count >= BATCH and close(hand, gathering)


cdef int join_batch(Hand* hand, void* state, ValueSet* large) except -1 nogil:
    cdef Gathering* gathering = <Gathering*>state
    cdef ValueSet* small = &hand.parts[gathering.split.small].found
    cdef int joins, count, side = gathering.split.side, ways = hand.rules.join_counts[side]
    cdef Py_ssize_t index, place
    cdef Value a, b
    cdef Made made
    cdef Join join
    made.count = made.tried = 0
    memset(made.chains, 0, sizeof(made.chains))
    need_inverses(hand, small)
    need_inverses(hand, large)
    for index in range(small.count):
        a, joins = small.values[index], joins_for(&hand.rules, side, small.chains[index])
        for place in range(large.count):
            b, count = large.values[place], made.count
            if hand.rules.modular:
                count += join_residues(joins, a, b, &made.values[count], &made.chains[count])
            else:
                for join in hand.rules.joins[side][:ways]:
                    if apply(&hand.rules, join, a, b, &made.values[count]):
                        count += made.values[count].top >= gathering.floor
            made.count = count
            made.tried += ways
            if made.tried >= CHUNK and keep(hand, gathering, &made):
                return True
    return keep(hand, gathering, &made)


cdef int gather(Hand* hand, int index, Gathering* gathering, bint stores) except -1 nogil:
    """True if the stream was ended, or the set did not fit."""
    cdef Part* part = &hand.parts[index]
    cdef ValueSet* numerals = numerals_of(hand, index)
    cdef Outlet joiner = Outlet(join_batch, gathering, stores)
    cdef Py_ssize_t place, spelt = 0 if numerals == NULL else numerals.count
    cdef Py_ssize_t room = 4 << min(2 * part.size, 8)  # a guess, which spares small sets a move
    if not make_room(hand, gathering.found, spelt + room, gathering.most_memory):
        return is_full(gathering)
    for place in range(hand.kind_count if part.size == 1 else 0):
        if hand.kinds[place].worth == index:
            add(gathering.found, hand.kinds[place].given.value, NO_OPERATOR)
    for place in range(spelt):
        add(gathering.found, numerals.values[place], NO_OPERATOR)
    list_splits(hand, index)
    gathering.floor = part.floor
    for place in range(part.split_count):
        gathering.split = part.splits[place]
        stored(hand, gathering.split.small)
        if pour(hand, gathering.split.large, &joiner):
            return True
    return close(hand, gathering)


cdef int store(Hand* hand, int index, i64 most_memory) except -1 nogil:
    """Whether the part's values are now stored."""
    cdef Part* part = &hand.parts[index]
    cdef Gathering gathering
    gathering.found, gathering.outlet, gathering.most_memory = &part.found, NULL, most_memory
    try:
        part.is_stored = not gather(hand, index, &gathering, True)
    finally:
        if not part.is_stored:
            release(hand, &part.found)
    if not part.is_stored:
        hand.largest_stored = min(hand.largest_stored, part.size - 1)
    return part.is_stored


cdef inline ValueSet* stored(Hand* hand, int index) except NULL nogil:
    if not hand.parts[index].is_stored:
        store(hand, index, MOST_MEMORY)
    return &hand.parts[index].found


cdef int pour(Hand* hand, int index, Outlet* outlet) except -1 nogil:
    """Give the outlet every value of the part, some more than once. True if it ended the stream."""
    cdef Part* part = &hand.parts[index]
    cdef ValueSet batch
    cdef Gathering gathering
    if outlet.stores and not part.is_stored and index != hand.whole:
        if part.size <= hand.largest_stored:
            store(hand, index, MEMORY_FOR_SPEED)
    if part.is_stored:
        return outlet.take(hand, outlet.state, &part.found)
    memset(&batch, 0, sizeof(ValueSet))
    gathering.found, gathering.outlet, gathering.most_memory = &batch, outlet, MOST_MEMORY
    try:
        return gather(hand, index, &gathering, outlet.stores)
    finally:
        release(hand, &batch)
