# Working back: whether one step on a value of each of two sets makes a goal.
#
# Each value `a` of the small set has up to five partners, which are the values `b` that make the
# goal with it. For the goal 24 and a = 3 they are 21, 27, 8, 72 and 1/8. The partners are listed
# first, and then the large set is asked for them all, so that neither loop has a branch.
#
# A card's partners are also called its needs: what all the other cards must make if that card
# comes last. They are goals in their turn, for the splits of the other cards.

from libc.stdint cimport uint32_t

from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(run_listing, run_listing_body)"
    void run_listing(int path, void* job)

# The kinds of last step to try, as bits.
cdef enum:
    SUMS = 1
    PRODUCTS = 2
    ANY_STEP = 3

cdef enum:
    # A card has up to three values (3, 3!, (3!)!), and so has each of their partners.
    MOST_NEEDS = 3 * 5 * 3


cdef struct Meeting:
    int join
    u64 a
    u64 b


cdef struct Need:
    Goal goal
    int kinds  # of last step, if that has no lone card
    Meeting meeting  # the card's step; its `b` is the goal, or a factorial of it


cdef struct Needs:
    Need* needs
    int count


cdef struct Listing:
    const Arithmetic* arithmetic
    const ValueSet* small
    Needs goals
    u64* end


cdef int kinds_after(const Arithmetic* arithmetic, int join, u64 partner) noexcept nogil:
    """Which steps between two groups of cards can be new, if a lone card's `join` wants this.

    c + (P + T) is P + (c + T), which the split with P alone makes; and likewise for products.
    """
    if not arithmetic.modular or not partner:
        return ANY_STEP
    if join < TIMES:
        return PRODUCTS
    return SUMS if arithmetic.multiply and arithmetic.divide else ANY_STEP


cdef int list_card_needs(
    const Arithmetic* arithmetic, const ValueSet* card, Goal goal, Need* needs
) noexcept nogil:
    """Gives their number. `aim_at_needs` must follow."""
    cdef Steps steps = steps_of(arithmetic)
    cdef u64 partners[<int>ARITHMETIC_OPERATORS]
    cdef u64 a, value
    cdef int index, join, root, kinds, count = 0
    for index in range(card.count):
        a = card.values[index]
        sum_partners(steps, goal, a, partners)
        product_partners(steps, goal, a, inverse_at(card, index), partners)
        for join in range(<int>ARITHMETIC_OPERATORS):
            value, kinds = partners[join], kinds_after(arithmetic, join, partners[join])
            while value <= arithmetic.max_value:
                needs[count] = Need(Goal(value, 0, 0), kinds, Meeting(join, a, partners[join]))
                count += 1
                root = factorial_root(arithmetic, value)
                value, kinds = NOTHING if root == NO_FACTORIAL else <u64>root, ANY_STEP
    return count


cdef void aim_at_needs(const Arithmetic* arithmetic, Need* needs, int count) noexcept nogil:
    """As `aim` for each need of up to all of a hand's cards, with one inversion."""
    cdef u64 values[MOST_CARDS * MOST_NEEDS]
    cdef u64 inverses[MOST_CARDS * MOST_NEEDS]
    cdef int index
    if arithmetic.modular and count > 0:
        values[0] = needs[0].goal.value  # apart, so that the compiler sees a value being set
        for index in range(1, count):
            values[index] = needs[index].goal.value
        invert_all(arithmetic.field, values, count, inverses)
        for index in range(count):
            needs[index].goal.scaled = scale(arithmetic.field, values[index])
            needs[index].goal.inverse = inverses[index]


cdef inline Py_ssize_t most_partners(const ValueSet* small, Needs goals) noexcept nogil:
    return ARITHMETIC_OPERATORS * small.count * goals.count


cdef inline u64* list_partners(
    const Arithmetic* arithmetic, const ValueSet* small, Needs goals, u64* out
) noexcept nogil:
    """Append them for every goal, and give the new end. `small` needs its inverses."""
    cdef Listing job = Listing(arithmetic, small, goals, out)
    run_listing(vectors(), &job)
    return job.end


cdef void run_listing_body "run_listing_body"(void* given, int path) noexcept nogil:
    cdef Listing* job = <Listing*>given
    cdef Steps steps = steps_of(job.arithmetic)
    cdef const ValueSet* small = job.small
    cdef u64* out = job.end
    cdef Py_ssize_t index
    cdef int kinds
    cdef Goal goal
    for index in range(job.goals.count):
        goal = job.goals.needs[index].goal
        kinds = job.goals.needs[index].kinds if small.cards > 1 else ANY_STEP
        if kinds & SUMS:
            out = list_sum_partners(goal, small, out)
        if kinds & PRODUCTS:
            out = list_product_partners(steps, goal, small, 0, small.sums_end, out)
            out = list_product_partners(steps, goal, small, small.products_end, small.count, out)
    if steps.modular:
        fold_all(steps.field, job.end, out - job.end)
    job.end = out


cdef inline u64* list_sum_partners(Goal goal, const ValueSet* small, u64* out) noexcept nogil:
    cdef u64 a
    for a in small.values[small.sums_end:small.count]:
        out[0], out[1] = gap(goal.value, a), goal.value + a
        out += 2
    return out


cdef inline u64* list_product_partners(
    Steps steps, Goal goal, const ValueSet* small, Py_ssize_t start, Py_ssize_t end, u64* out
) noexcept nogil:
    """Modular partners are left for `fold_all`."""
    cdef u64 partners[<int>ARITHMETIC_OPERATORS]
    cdef const u64* values = small.values
    cdef const u64* inverses = small.inverses
    cdef bint usual = steps.multiply and steps.divide and goal.value
    cdef Multiplier by_value = multiplier(steps.field, goal.value)
    cdef Multiplier by_scaled = multiplier(steps.field, goal.scaled)
    cdef Multiplier by_inverse = multiplier(steps.field, goal.inverse)
    cdef uint32_t larger, smaller
    cdef Py_ssize_t index
    cdef int join
    cdef u64 a
    if usual and steps.modular:
        for index in range(start, end):
            a = values[index]
            out[0] = signed_product(by_value, inverses[index])
            out[1] = signed_product(by_scaled, a)
            out[2] = signed_product(by_inverse, a)
            out += 3 if a else 0
        return out
    for index in range(start, end):
        a = values[index]
        if usual and not (a - 1 | goal.value) >> 31:  # one division serves goal ÷ a and a ÷ goal
            larger, smaller = max(a, goal.value), min(a, goal.value)
            out[0], out[1] = goal.value * a, larger // smaller
            out += 1 + (larger % smaller == 0)
        else:
            product_partners(steps, goal, a, inverse_at(small, index), partners)
            for join in range(<int>TIMES, <int>ARITHMETIC_OPERATORS):
                out[0] = partners[join]
                out += partners[join] != NOTHING
    return out


cdef int zero_goal(const ValueSet* small, Needs goals) noexcept nogil:
    """Which goal is 0, if the small set has a 0 too; or -1. Then nearly any partner will do."""
    cdef int index
    for index in range(goals.count):
        if not goals.needs[index].goal.value:
            return index if has_zero(small) else -1
    return -1


cdef int meet(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    ValueSet* large,
    Needs goals,
    u64* scratch,
    Meeting* meeting,
) noexcept nogil:
    """Which goal is met, or -1. `large` needs its sieve, and `scratch` room for `most_partners`."""
    cdef Py_ssize_t count = list_partners(arithmetic, small, goals, scratch) - scratch
    cdef u64 b = first_held(large, scratch, count)
    if b != NOTHING:
        return step_with(arithmetic, small, goals, b, meeting)
    cdef int zero = zero_goal(small, goals)
    for b in large.values[:large.count if zero >= 0 else 0]:
        if arithmetic.multiply or (arithmetic.divide and b):
            meeting[0] = Meeting(TIMES if arithmetic.multiply else UNDER, 0, b)
            return zero
    return -1


cdef int step_with(
    const Arithmetic* arithmetic, const ValueSet* small, Needs goals, u64 b, Meeting* meeting
) noexcept nogil:
    """Which goal has this partner, and by what step. The list of partners does not say."""
    cdef Steps steps = steps_of(arithmetic)
    cdef u64 partners[<int>ARITHMETIC_OPERATORS]
    cdef Py_ssize_t index
    cdef int place, join
    cdef Goal goal
    for place in range(goals.count):
        goal = goals.needs[place].goal
        for index in range(small.count):
            sum_partners(steps, goal, small.values[index], partners)
            product_partners(steps, goal, small.values[index], inverse_at(small, index), partners)
            for join in range(<int>ARITHMETIC_OPERATORS):
                if partners[join] == b:
                    meeting[0] = Meeting(join, small.values[index], b)
                    return place
    return -1
