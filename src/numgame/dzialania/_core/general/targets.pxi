# Many targets, and the nearest value. Both work back from one value after another, until it looks
# cheaper to *sweep*: to stream every value once. `least` is the fewest cards to use.

cdef enum:
    NOT_MADE
    MADE
    SEEMS_MADE  # by its residue, which another value might share

cdef enum:
    FIRST_REVIEW = 1 << 9  # after so many probes, and then after twice as many
    TARGET_COST = 32  # in probes, even if every set is stored


cdef struct Nearest:
    i64 target
    i64 lowest
    i64 least
    i64 distance


cdef int find(Hand* hand, i64 target, int least) except -1 nogil:
    """The parts with most cards go first, since they are the likeliest."""
    cdef Value goal = with_inverse(&hand.rules, value_of(&hand.rules, target))
    cdef int index, last = 1 if least < hand.parts[hand.whole].size else hand.whole
    hand.probes += TARGET_COST + hand.whole - last
    spend(hand, TARGET_COST + hand.whole - last)
    for index in range(hand.whole, last - 1, -1):
        if hand.parts[index].size >= least and makes(hand, index, goal):
            return True
    return False


cdef inline int verdict(const Hand* hand, bint is_found, i64 target) noexcept nogil:
    """A value's height, |top| + bottom, is at most the product of its cards' heights.

    A false match needs top - target * bottom to be a multiple of the prime, so a low hand has none.
    """
    if is_found and hand.rules.modular and hand.height * max(llabs(target), 1) >= 0.99 * PRIME:
        return SEEMS_MADE
    return MADE if is_found else NOT_MADE


cdef int sweep(Hand* hand, int least, Outlet* outlet) except -1 nogil:
    cdef int size, index
    for size in range(least, hand.parts[hand.whole].size + 1):
        for index in range(1, hand.whole + 1):
            if hand.parts[index].size == size:
                pour(hand, index, outlet)
    return 0


cdef double sweep_cost(Hand* hand, int least) except -1 nogil:
    """The more has been spent on working back, the more sets are built to measure this."""
    cdef Estimate cost
    estimate(hand, least, hand.probes / 2.0, &cost)
    return cost.forward


cdef int note_marks(Hand* hand, void* state, ValueSet* batch) except -1 nogil:
    cdef Marks* marks = <Marks*>state
    cdef Py_ssize_t index
    cdef i64 place
    for index in range(batch.count):
        place = whole_in(&hand.rules, batch.values[index]) - marks.low
        if <u64>place <= <u64>(marks.high - marks.low):
            marks.bits[place >> 3] |= 1 << (place & 7)
    return False


cdef int mark_all(Hand* hand, int least) except -1 nogil:
    cdef Marks marks = hand.marks
    cdef Outlet outlet = Outlet(note_marks, &marks, True)
    marks.bits = <uint8_t*>zeroed((marks.high - marks.low) // 8 + 1, 1)
    try:
        sweep(hand, least, &outlet)
        hand.marks.bits, marks.bits = marks.bits, NULL
    finally:
        free(marks.bits)
    return 0


cdef int reach(
    Hand* hand, const i64* targets, Py_ssize_t count, int least, uint8_t* verdicts
) except -1 nogil:
    """The targets lie between the ends of the hand's marks. Earlier calls count towards a sweep."""
    cdef i64 spent, start = hand.probes, review = FIRST_REVIEW
    cdef u64 place
    cdef Py_ssize_t done
    cdef bint found
    for done in range(count):
        spent = hand.probes - start
        if spent >= review:
            review = 2 * spent
            if start + <double>spent / done * (count - done) > sweep_cost(hand, least):
                mark_all(hand, least)
        place = targets[done] - hand.marks.low
        if hand.marks.bits == NULL:
            found = find(hand, targets[done], least)
        else:
            found = hand.marks.bits[place >> 3] >> (place & 7) & 1
        verdicts[done] = verdict(hand, found, targets[done])
    return 0


cdef int note_nearest(Hand* hand, void* state, ValueSet* batch) except -1 nogil:
    cdef Nearest* nearest = <Nearest*>state
    cdef Py_ssize_t index
    cdef i64 value
    for index in range(batch.count):
        value = whole_in(&hand.rules, batch.values[index])
        if value >= nearest.lowest and llabs(value - nearest.target) >= nearest.least:
            nearest.distance = min(nearest.distance, llabs(value - nearest.target))
    return False


cdef i64 next_distance(Hand* hand, Nearest nearest, int least) except -2 nogil:
    """The least distance, from `nearest.least` on, at which a value seems made; or -1."""
    cdef Outlet outlet = Outlet(note_nearest, &nearest, True)
    cdef i64 spent, below, start = hand.probes, review = FIRST_REVIEW
    while True:
        spent = hand.probes - start
        if spent >= review:
            review = 2 * spent
            if spent > sweep_cost(hand, least):
                break
        below = nearest.target - nearest.least
        if below >= nearest.lowest and find(hand, below, least):
            return nearest.least
        if find(hand, nearest.target + nearest.least, least):
            return nearest.least
        nearest.least += 1
    nearest.distance = CEILING + 1
    sweep(hand, least, &outlet)
    return nearest.distance if nearest.distance <= CEILING else -1
