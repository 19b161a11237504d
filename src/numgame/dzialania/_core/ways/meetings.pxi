# The last steps that make a value, and which exact steps each of them stands for.
#
# The sets keep no signs, and a modular one only residues. So a meeting that says "a sum or a
# difference" does not say which: only the exact values of its two sides can tell.


cdef int list_meetings(Hand hand, bint optional, Marks* marks, Cursor* cursor) except -1 nogil:
    """All of them, even those that regroup others. The large side may turn out to have no way."""
    cdef u64 value = cursor.value
    if value > hand.arithmetic.max_value:
        return 0
    cdef Goal goal = aim(&hand.arithmetic, value)
    cdef Split splits[MOST_SPLITS]
    cdef Split split
    cdef ValueSet* small
    cdef Marks large
    cdef Py_ssize_t index, work = 0
    cdef bint is_stored, is_usual = not hand.arithmetic.modular and not (value - 1) >> 31
    cdef int count = hand.splits(cursor.mask, splits)
    for split in splits[:count]:
        small = hand.sets[split.small]
        if small == NULL or not small.thinned:
            small = hand.operands(split.small)
        is_stored = SIZE[split.large] <= hand.stored_size
        if is_stored and marks[split.large].words == NULL:
            make_marks(hand, hand.listed(split.large), &marks[split.large])
        large, work = marks[split.large], work + small.count
        for index in range(small.count):
            if not (is_stored and is_usual) or may_meet(large, value, small.values[index]):
                if not (optional and small.values[index] == value):
                    add_meetings_of(hand, optional, split, index, goal, large, cursor)
    return hand.check_stop(work)


cdef int add_meetings_of(
    Hand hand, bint optional, Split split, Py_ssize_t index, Goal goal, Marks large, Cursor* cursor
) except -1 nogil:
    """Those of one value of the small side. A large side with no marks has no stored set."""
    cdef Steps steps = steps_of(&hand.arithmetic)
    cdef u64 partners[<int>ARITHMETIC_OPERATORS]
    cdef u64 b, a = hand.sets[split.small].values[index]
    cdef int code
    sum_partners(steps, goal, a, partners)
    product_partners(steps, goal, a, inverse_at(hand.sets[split.small], index), partners)
    for code in range(<int>ARITHMETIC_OPERATORS):
        b = partners[code]
        if b == NOTHING or (optional and b == goal.value):
            continue
        if large.words:
            if not (mark_of(large, b) & 1 and search(hand.sets[split.large], b)):
                continue
        elif steps.modular and not hand.makes(split.large, b):
            continue
        add_meeting(cursor, split, Meeting(code, a, b))
    if a == 0 and goal.value == 0:
        if steps.multiply:
            add_meeting(cursor, split, Meeting(TIMES, 0, NOTHING))
        if steps.divide:
            add_meeting(cursor, split, Meeting(UNDER, 0, NOTHING))
    return 0


cdef int add_meeting(Cursor* cursor, Split split, Meeting meeting) except -1 nogil:
    if cursor.count == cursor.room:
        cursor.meetings = <SplitMeeting*>checked(
            realloc(cursor.meetings, (2 * cursor.room + 32) * sizeof(SplitMeeting))
        )
        cursor.room = 2 * cursor.room + 32
    cursor.meetings[cursor.count].split = split
    cursor.meetings[cursor.count].meeting = meeting
    cursor.count += 1
    return 0


cdef void* checked(void* memory) except NULL nogil:
    if memory == NULL:
        with gil:
            raise MemoryError("there is no room to list more answers")
    return memory


cdef inline int steps_for(
    Hand hand, int code, const Node* a, const Node* b, u64 value
) except -1 nogil:
    """The steps that give the value, as bits. None of them gives a negative one."""
    cdef Number total, excess
    cdef bint adds, subtracts
    if code != PLUS and code != MINUS:
        return 1 << code
    if not (
        small_result(PLUS, b.number, a.number, &total)
        and small_result(MINUS, b.number, a.number, &excess)
    ):
        return steps_for_large(hand, a, b, value)
    adds = stands_for(&hand.arithmetic, total, value)
    subtracts = stands_for(&hand.arithmetic, excess, value)
    return sum_steps(adds, subtracts and excess.top >= 0, subtracts and excess.top <= 0)


cdef inline int sum_steps(bint b_plus_a, bint b_minus_a, bint a_minus_b) noexcept nogil:
    return b_plus_a << PLUS | b_minus_a << MINUS | (A_MINUS_B if a_minus_b else 0)


cdef inline bint stands_for(const Arithmetic* arithmetic, Number exact, u64 value) noexcept nogil:
    """Whether a set would hold the number, or its opposite, as this value."""
    cdef u64 top = max(exact.top, -exact.top)
    cdef Field field = arithmetic.field
    if not arithmetic.modular or (exact.bottom == 1 and 2 * top < field.prime):
        return top == value
    cdef u64 bottom = fold(field, <u64>exact.bottom % field.prime)
    return fold(field, top % field.prime) == times(field, bottom, scale(field, value))


cdef int steps_for_large(Hand hand, const Node* a, const Node* b, u64 value) except -1 with gil:
    """Only a modular search has values past 64 bits."""
    cdef object x = exact_value(a), y = exact_value(b), prime = hand.arithmetic.field.prime
    cdef bint subtracts = has_residue(x - y, value, prime)
    return sum_steps(has_residue(x + y, value, prime), subtracts and y >= x, subtracts and x >= y)


cdef object exact_value(const Node* node):
    return (<Expression>node.made).exact() if node.made else value_of(node.number)


cdef bint has_residue(object exact, object value, object prime) except -1:
    cdef object expected = exact.denominator * value
    return (exact.numerator - expected) % prime == 0 or (exact.numerator + expected) % prime == 0
