# Whether some cards of a hand make a goal, without building their own set.
#
# The last step is a split, and its two sides `meet`. If the large side has no stored set, the
# small side is a lone card, and that card's needs are the goals for each split of the large side.
# So six cards are asked as 2 + 4, 3 + 3, 1 + (1 + 4) and 1 + (2 + 3).
#
# A set of the largest stored size answers most for a question, but costs most to build. So those
# that are built are asked first, then the smaller sets, and only then are more built.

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
    cdef int turn = LARGEST_BUILT if hand.sets[split.large] else LARGEST_UNBUILT
    cdef Question asked
    asked.split, asked.outer, asked.goals = split, outer, goals
    asked.turn = SMALLER if SIZE[split.large] < hand.stored_size else turn
    return asked


cdef int work_back(Hand hand, int mask, Goal goal, LastStep* step) except -1 nogil:
    cdef Question questions[MOST_QUESTIONS]
    cdef Need needs[MOST_CARDS * MOST_NEEDS]
    cdef Need whole
    cdef Split splits[MOST_SPLITS]
    cdef Split inner[MOST_SPLITS]
    cdef Split split, part
    cdef Needs goals = Needs(&needs[0], 0)
    cdef ValueSet* card
    cdef int index, turn, parts, count = 0, split_count = hand.splits(mask, splits)
    whole.goal, whole.kinds = goal, ANY_STEP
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
        step.split, step.meeting = asked.outer[0], asked.goals.needs[met].meeting
    return met >= 0
