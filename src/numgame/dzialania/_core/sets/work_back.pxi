# Whether some cards of a hand make a goal, without building their own set.
#
# The last step is a split, and its two sides `meet`. If the large side has no stored set, the
# small side is a lone card, and that card's needs are the goals for each split of the large side.
# So six cards are asked as 2 + 4, 3 + 3, 1 + (1 + 4) and 1 + (2 + 3).
#
# A set of the largest stored size answers most for a question, but costs most to build. So those
# that are built are asked first, then the smaller sets, and only then are more built. A hand
# that has many goals will need them all in the end, so it `builds_first`.
#
# For 1 3 4 6 and 24, the card 6 needs 18, 30, 4, 144 or 1/4. The split 1 | 3 4 meets the last of
# these, since the set of 3 4 holds 3/4.

cdef enum:
    MOST_QUESTIONS = 640  # eight lone cards × 63 splits of the others, and 119 more splits


cdef enum Turn:
    LARGEST_BUILT
    SMALLER
    LARGEST_UNBUILT
    TURNS


cdef struct Question:
    Split split
    const Split* outer  # the lone card and the others, if `split` is of those others; or NULL
    Needs goals
    int turn


cdef inline Question question(
    Hand hand, Split split, const Split* outer, Needs goals
) noexcept nogil:
    cdef bint is_paid_for = hand.sets[split.large] != NULL or hand.builds_first
    cdef int turn = LARGEST_BUILT if is_paid_for else LARGEST_UNBUILT
    cdef Question asked
    asked.split = split
    asked.outer = outer
    asked.goals = goals
    asked.turn = SMALLER if SIZE[split.large] < hand.stored_size else turn
    return asked


cdef int work_back(Hand hand, int mask, u64 value, LastStep* step) except -1 nogil:
    cdef Goal goal = aim(&hand.arithmetic, value)
    cdef Question questions[MOST_QUESTIONS]
    cdef Need needs[MOST_CARDS * MOST_NEEDS]
    cdef Need whole
    cdef Split splits[MOST_SPLITS]
    cdef Split inner[MOST_SPLITS]
    cdef Split split, part
    cdef Needs goals = Needs(&needs[0], 0)
    cdef ValueSet* card
    cdef int index, turn, parts, count = 0, split_count = hand.splits(mask, splits)
    whole.goal = goal
    whole.kinds = ANY_STEP
    for index in range(split_count):
        split = splits[index]
        card = hand.operands(split.small) if SIZE[split.large] > hand.stored_size else NULL
        # Zero times anything is zero, and only the set can say what "anything" may be.
        if card == NULL or (not goal.value and has_zero(card)):
            questions[count] = question(hand, split, NULL, Needs(&whole, 1))
            count += 1
            continue
        goals.needs += goals.count
        goals.count = list_card_needs(&hand.arithmetic, card, goal, goals.needs)
        parts = hand.splits(split.large, inner)
        for part in inner[:parts]:
            questions[count] = question(hand, part, &splits[index], goals)
            count += 1
    aim_at_needs(&hand.arithmetic, needs, goals.needs + goals.count - needs)
    for turn in range(<int>TURNS):
        for index in range(count):
            if questions[index].turn == turn and ask(hand, &questions[index], step):
                return True
    return False


cdef int ask(Hand hand, const Question* asked, LastStep* step) except -1 nogil:
    cdef ValueSet* small = hand.operands(asked.split.small)
    cdef ValueSet* large = hand.values(asked.split.large)
    cdef Py_ssize_t most = most_partners(small, asked.goals)
    hand.check_stop(most)
    cdef int met = meet(&hand.arithmetic, small, large, asked.goals, hand.room(most), &step.meeting)
    step.split = asked.split
    if met >= 0 and asked.outer:
        step.split = asked.outer[0]
        step.meeting = asked.goals.needs[met].meeting
    return met >= 0
