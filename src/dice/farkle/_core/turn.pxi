# The value of one turn under best play, for one position or sixteen at once.
#
# The caller says what a bank of each number of points is worth, and what a farkle is. Then
#
#   roll(points, hand)  = P(farkle) × bust + the sum over the hand's outcomes of
#                         chance × the best value(points + gain, hand left) of its keeps
#   value(points, hand) = the better of bank(points) and roll(points, hand)
#
# A keep always gains points, so the rows are solved from `top`, where the player banks, down to 0.
# Invariant: when a row is solved, every row above it is final. For example, let a bank be worth its
# points, and let the player bank from 400 on. With 350 and one die, a 1 gives value(450) = 450, a
# 5 gives 400, so roll(350, one die) is (450 + 400) / 6 = 142, and value(350, one die) is 350.
#
# Facts and tiers. Most of the time goes into the sum, which is shorter in a higher tier (see
# `outcomes.pxi`). A tier is right only if what it assumes holds in all the rows that a keep can
# reach, so each solved row leaves a byte of facts:
#
#   bit n, from 1  Some hand of n dice rolls on here.
#   FALLS          Some value is higher here than one unit further. That happens where a bank would
#                  start the final round, leave a turn to take over, or pass an exact finish.
#
# `tier_at` picks the highest tier that no fact within reach forbids. When playing for points, at
# 1,000 nobody rolls four dice or fewer, so tier UNDOMINATED + 4 serves, and the result is the same.
#
# Layers. Each last-die bonus is larger than the one before, so there is a layer of rows for each
# number of bonuses won. A last die that scores leads to the layer above, which is solved first.

cdef extern from * nogil:
    """
    VECTOR_KERNEL(work_down_in_lanes, work_down_on_path)
    KERNEL_COPY(work_down_alone, work_down_on_path, 3, flatten)
    """
    void work_down_in_lanes(int path, void* job)
    void work_down_alone(void* job)

cdef double ROUNDING = 1e-14

cdef enum:
    NEVER = 1 << 30
    FALLS = 1  # bit 0 of a row's facts


cdef void work_down_on_path "work_down_on_path"(void* job, int path) noexcept nogil:
    work_down(<TurnWorkspace>job, path, 1 if path == ALONE else LANES)


cdef inline void work_down(TurnWorkspace space, int path, int width) noexcept nogil:
    cdef int top = space.top, end = top + space.turn.margin, row = space.turn.columns * width
    cdef int layers = space.turn.layers(top, space.bonuses), full = space.turn.cup.full
    cdef int layer, points, fact, tier, above, start = top
    cdef int nearest[DICE + 1]  # the lowest points so far with each fact
    cdef double* values = values_of(space, layers - 1, width)
    cdef bint falls = fill_top(space, values, path, width), as_above
    for layer in range(layers - 1, -1, -1):
        if space.turn.book.bonus:
            for points in range(start, end):
                copy_entry(space.hot + points * width, values + points * row + full * width, width)
        if space.whole and layer < layers - 1:
            values = values_of(space, layer, width)
            fill_top(space, values, path, width)
        above, start = start, bonuses_worth(&space.turn.book, space.bonuses, layer)
        for fact in range(DICE + 1):
            nearest[fact] = top if falls and not fact else NEVER
        as_above = not space.whole
        for points in range(top - 1, start - 1, -1):
            # Layers differ only from where a last die is first worth rolling.
            if as_above:
                as_above = points >= above and last_dice_stay(space, layer, points, path, width)
            if not as_above:
                tier = tier_at(space, nearest, points)
                space.tiers[<size_t>layer * space.whole * top + points] = tier
                space.facts[points] = solve_row(space, values, layer, points, tier, path, width)
            for fact in range(DICE):
                if space.facts[points] >> fact & 1:
                    nearest[fact] = points
            if space.listens and points % 1024 == 1023 and hears_ctrl_c(space):
                return


cdef bint hears_ctrl_c(TurnWorkspace space) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:  # whatever the signal's handler raised
        space.interruption = error
        return True
    return False


cdef inline bint fill_top(TurnWorkspace space, double* values, int path, int width) noexcept nogil:
    """The values that a keep can reach from below the top. Says whether any falls there."""
    cdef int points, hand, lane, full = space.turn.cup.full, row = space.turn.columns * width
    cdef double* at
    cdef bint falls = False
    for hand in range(full):
        for points in range(space.top, space.top + space.turn.span[space.turn.cup.sizes[hand]] + 1):
            at = values + points * row + hand * width
            copy_entry(at, bank_at(space, points, hand, width), width)
            if space.bank_columns > 1 and points > space.top:
                falls |= exceeds(path, at - row, at, ROUNDING, 1)
    for points in range(space.top, space.top + space.turn.margin):
        at = values + points * row + full * width
        copy_entry(at, bank_at(space, points, full, width), width)
        copy_entry(at + width, at, width)
        if not space.turn.monotone and points > space.top:
            falls |= exceeds(path, at + width - row, at, ROUNDING, 1)
        if not may_bank(&space.turn.book, True) and not space.capped:
            for lane in range(width):
                at[lane] = space.turn.forced_roll(at[lane], space.bust[lane])
    return falls


cdef inline int tier_at(TurnWorkspace space, const int* nearest, int points) noexcept nogil:
    cdef int size = 1
    if not space.turn.monotone and nearest[0] <= points + space.turn.margin:
        return EVERY_KEEP
    while (
        space.bank_columns == 1
        and size < space.turn.book.dice
        and nearest[size] > points + space.turn.span[size]
    ):
        size += 1
    return UNDOMINATED + size - 1


cdef inline int solve_row(
    TurnWorkspace space, double* values, int layer, int points, int tier, int path, int width
) noexcept nogil:
    """Returns the row's facts."""
    cdef int hand, size, facts = 0, full = space.turn.cup.full
    cdef int row = space.turn.columns * width
    cdef double* roll = space.total
    cdef double* here = values + <size_t>points * row
    cdef const double* bank
    cdef Run** runs = space.turn.runs[tier]
    for hand in range(full + 1):
        size, bank = space.turn.cup.sizes[hand], bank_at(space, points, hand, width)
        set_to_farkle(space, hand, roll, width)
        if bonus_for(&space.turn.book, size, 0):
            add_last_die(space, hand, layer, points, roll, path, width)
        else:
            sum_outcomes(path, runs[hand], runs[hand + 1], here, roll)
        if hand == full:
            copy_entry(space.fresh, roll, width)
            copy_entry(here + row - width, bank, width)
        else:
            facts |= exceeds(path, roll, bank, 0, 1) << size
        if space.whole:
            copy_entry(roll_at(space, layer, points, hand, width), roll, width)
        if not may_bank(&space.turn.book, hand == full):
            bank = roll
        keep_larger(path, here + hand * width, roll, bank)
    if space.capped:
        farkle_past_the_cap(space, here, points, width)
    if not space.turn.monotone and exceeds(path, here, here + row, ROUNDING, space.turn.columns):
        facts |= FALLS
    return facts


cdef inline void farkle_past_the_cap(
    TurnWorkspace space, double* row, int points, int width
) noexcept nogil:
    """There the turn is over, so not even six of a kind can come."""
    cdef int lane, column
    for lane in range(width):
        for column in range(space.turn.columns if points > space.cap[lane] else 0):
            row[column * width + lane] = space.bust[lane]


cdef inline bint last_dice_stay(
    TurnWorkspace space, int layer, int points, int path, int width
) noexcept nogil:
    """Whether each single die banks, in this layer and the one above."""
    cdef double* roll = space.total
    cdef int hand
    if space.facts[points] >> 1 & 1:
        return False
    for hand in range(space.turn.hands):
        if space.turn.cup.sizes[hand] == 1:
            set_to_farkle(space, hand, roll, width)
            add_last_die(space, hand, layer, points, roll, path, width)
            if exceeds(path, roll, bank_at(space, points, hand, width), 0, 1):
                return False
    return True


cdef inline void copy_entry(double* to, const double* source, int width) noexcept nogil:
    memcpy(to, source, width * sizeof(double))


cdef inline void set_to_farkle(
    TurnWorkspace space, int hand, double* roll, int width
) noexcept nogil:
    """What the rolls with no keep add to a hand's value."""
    cdef double values[LANES]
    cdef double outright = space.turn.six_of_a_kind if hand == space.turn.cup.full else 0
    cdef int lane
    for lane in range(width):
        values[lane] = space.turn.farkle[hand] * space.bust[lane] + outright
    copy_entry(roll, values, width)


cdef inline void add_last_die(
    TurnWorkspace space, int hand, int layer, int points, double* roll, int path, int width
) noexcept nogil:
    cdef Run** runs = space.turn.runs[<int>UNDOMINATED]
    cdef int offsets[6]
    cdef int index
    if runs[hand] == runs[hand + 1]:
        return
    cdef Run run = runs[hand][0]  # one die offers one keep
    for index in range(run.count):
        offsets[index] = after_bonus(space, layer, points, run.offsets[index])
    run.offsets = offsets
    sum_outcomes(path, &run, &run + 1, space.hot, roll)
