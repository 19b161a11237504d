# A hand's parts and splits, and its account of work and memory.
#
# Equal cards are one *kind*, unless the order is fixed. A part is known by a number whose digits
# count its cards of each kind, so the two sides of a split add up to the part. For 4 4 7 the
# kinds are worth 1 and 3: part 5 is the whole hand, and it splits as 1 + 4 and as 3 + 2.

cdef enum:
    MOST_VALUES = 64
    MOST_PARTS = 1 << 12
    WORK_BETWEEN_LOOKS = 1 << 21  # at the limit, the stop flag and Ctrl-C

cdef extern from *:
    const i64 MEMORY_FOR_SPEED "(INT64_C(3) << 29)"  # a set that only saves time stays within this
    const i64 MOST_MEMORY "(INT64_C(7) << 29)"


class TooMuchWork(Exception):
    """The search has used up its work or its memory, and has settled nothing."""


cdef struct Given:
    Value value
    int card  # or -1 for a result, which spells no numeral
    double height  # |top| + bottom, or more if it may be joined


cdef struct Kind:
    Given given
    int count
    int worth


cdef struct Split:
    int small
    int large
    Side side


cdef struct Part:
    ValueSet found
    ValueSet numerals
    Split* splits  # those with the smallest small part first; NULL until they are needed
    int split_count
    int size
    double ceiling  # it makes nothing higher
    i64 floor  # and nothing lower is of use, so its set lacks that
    bint is_stored
    i64 rent  # the work spent on it for want of its values
    i64 rent_due  # at which to think again about storing them


cdef struct Marks:  # the whole values that a sweep has found
    i64 low
    i64 high
    uint8_t* bits  # one for each value from low to high; NULL before the sweep


cdef struct Hand:
    Arithmetic rules
    bint in_order
    bint join
    bint decimal_point
    Kind kinds[MOST_VALUES]
    int kind_count
    Part* parts
    int whole  # the part with all the cards, which is the last
    double height
    Marks marks
    int largest_stored  # a set of the next size has failed to fit
    i64 work  # steps made or undone
    i64 probes  # those undone
    i64 limit
    i64 next_look
    i64 memory
    const uint8_t* stop


cdef int give_up() except -1 with gil:
    raise TooMuchWork


cdef int run_out_of_memory() except -1 with gil:
    raise MemoryError


cdef int look_up_from_work(Hand* hand) except -1 with gil:
    hand.next_look = min(hand.work + WORK_BETWEEN_LOOKS, hand.limit)
    PyErr_CheckSignals()
    if hand.stop != NULL and hand.stop[0]:
        raise InterruptedError("the work was stopped")
    return give_up() if hand.work >= hand.limit else 0


cdef inline int spend(Hand* hand, i64 work) except -1 nogil:
    hand.work += work
    return look_up_from_work(hand) if hand.work >= hand.next_look else 0


cdef void* zeroed(size_t count, size_t size) except NULL nogil:
    cdef void* block = calloc(count + 1, size)
    if block == NULL:
        run_out_of_memory()
    return block


cdef inline bint make_room(Hand* hand, ValueSet* found, Py_ssize_t more, i64 most) noexcept nogil:
    """For so many more values, if that keeps the hand within `most` bytes."""
    cdef Py_ssize_t room, before = found.room
    if found.count + more <= before:
        return True
    room = <Py_ssize_t>2 << highest_bit(max(found.count + more, <Py_ssize_t>LEAST_ROOM) - 1)
    if hand.memory + room * BYTES_FOR_A_VALUE > most:
        return False
    if not move_to(found, room, hand.rules.modular):
        return False
    hand.memory += (room - before) * BYTES_FOR_A_VALUE
    return True


cdef void release(Hand* hand, ValueSet* found) noexcept nogil:
    hand.memory -= found.room * BYTES_FOR_A_VALUE
    free(found.values)
    memset(found, 0, sizeof(ValueSet))


cdef void forget(Hand* hand) noexcept nogil:
    cdef int index
    if hand.parts != NULL:
        for index in range(hand.whole + 1):
            free(hand.parts[index].found.values)
            free(hand.parts[index].numerals.values)
            free(hand.parts[index].splits)
    free(hand.parts)
    free(hand.marks.bits)
    hand.parts, hand.marks.bits, hand.memory, hand.probes = NULL, NULL, 0, 0


cdef int deal(Hand* hand, const Given* values, int count) except -1 nogil:
    cdef int place, index, parts = 1
    cdef Kind* kind
    forget(hand)
    hand.kind_count, hand.height, hand.largest_stored = 0, 1, count
    for place in range(count):
        hand.height *= values[place].height
        for index in range(hand.kind_count if hand.in_order else 0, hand.kind_count + 1):
            kind = &hand.kinds[index]
            if index == hand.kind_count:
                kind.given, kind.count = values[place], 0
                hand.kind_count += 1
            if kind.given.card == values[place].card:
                if are_equal(&hand.rules, kind.given.value, values[place].value):
                    kind.count += 1
                    break
    for index in range(hand.kind_count):
        hand.kinds[index].worth = parts
        parts *= hand.kinds[index].count + 1
        if parts > MOST_PARTS:
            give_up()
    hand.parts, hand.whole = <Part*>zeroed(parts, sizeof(Part)), parts - 1
    for index in range(hand.kind_count):
        kind = &hand.kinds[index]
        for place in range(kind.worth, kind.worth * (kind.count + 1)):
            hand.parts[place].size = hand.parts[place - kind.worth].size + 1
    return 0


cdef void count_kinds(const Hand* hand, uint32_t part, int* counts) noexcept nogil:
    cdef int index
    cdef uint32_t base
    for index in range(hand.kind_count):
        base = hand.kinds[index].count + 1
        counts[index] = part & 1 if base == 2 else part % base
        part = part >> 1 if base == 2 else part // base


cdef int list_splits(Hand* hand, int whole) except -1 nogil:
    cdef Part* part = &hand.parts[whole]
    cdef int counts[MOST_VALUES]
    cdef int sides[MOST_PARTS]
    cdef int index, place, side, size, before, count = 1
    if part.splits != NULL:
        return 0
    count_kinds(hand, whole, counts)
    sides[0] = 0
    for index in range(hand.kind_count):  # every part of the part; in order, every beginning
        before = 1 if hand.in_order else count
        for place in range(before * counts[index]):
            sides[count] = sides[count - before] + hand.kinds[index].worth
            count += 1
    part.splits = <Split*>zeroed(count, sizeof(Split))
    for size in range(1, part.size // 2 + 1):
        for side in sides[:count]:
            if hand.parts[side].size == size:
                if hand.in_order:
                    add_split(part, side, whole - side, ON_THE_LEFT)
                elif 2 * size < part.size or side <= whole - side:
                    add_split(part, side, whole - side, EITHER_SIDE)
            elif hand.in_order and hand.parts[side].size == part.size - size:
                add_split(part, whole - side, side, ON_THE_RIGHT)
    return 0


cdef inline void add_split(Part* part, int small, int large, Side side) noexcept nogil:
    part.splits[part.split_count] = Split(small, large, side)
    part.split_count += 1
