# Whether one step on a value of each of two sets makes a goal.
#
# Each value of the small set has up to five partners, and the large set is asked for them. Nearly
# every such lookup fails, so the loops have no branch but the one on the sieve.

from libc.stdint cimport uint32_t

from dice.support.vector cimport AVX2, avx2_void, vectors


# The kinds of last step to try, as bits.
cdef enum:
    SUMS = 1
    PRODUCTS = 2
    ANY_STEP = 3


cdef struct Meeting:
    int join
    u64 a
    u64 b


cdef struct Question:
    const ValueSet* small
    ValueSet* large
    Sieve sieve
    Goal goal
    int kinds
    Meeting* meeting


cdef int kinds_after(const Arithmetic* arithmetic, int join, u64 partner) noexcept nogil:
    """Which steps between two groups of cards can be new, if a lone card's `join` wants this.

    c + (P + T) is P + (c + T), which the split with P alone makes; and likewise for products.
    """
    if not arithmetic.modular or not partner:
        return ANY_STEP
    if join < COFACTOR:
        return PRODUCTS
    return SUMS if arithmetic.multiply and arithmetic.divide else ANY_STEP


cdef inline bint met(Question question, int join, u64 a, u64 b) noexcept nogil:
    if passes(question.sieve, hash_of(b)) and search(question.large, b):
        question.meeting[0] = Meeting(join, a, b)
        return True
    return False


cdef inline bint meet_in(Steps steps, Question question) noexcept nogil:
    cdef ValueSet small = question.small[0]
    cdef u64 partners[<int>JOINS]
    cdef u64 a
    cdef Py_ssize_t index = 0
    cdef int join
    for a in small.values[small.sums_end:small.count if question.kinds & SUMS else 0]:
        sum_partners(steps, question.goal, a, partners)
        for join in range(<int>COFACTOR):
            if met(question, join, a, partners[join]):
                return True
    while question.kinds & PRODUCTS:
        if index == small.sums_end:
            index = small.products_end
        if index == small.count:
            break
        a = small.values[index]
        product_partners(
            steps, question.goal, a, small.inverses[index] if steps.modular else 0, partners
        )
        for join in range(<int>COFACTOR, <int>JOINS):
            if met(question, join, a, partners[join]):
                return True
        index += 1
    return False


cdef inline bint meet_whole(Steps steps, Question question) noexcept nogil:
    """For a goal from 1 to 2**32, with × and ÷. One division serves goal ÷ a and a ÷ goal."""
    cdef u64 a, goal = question.goal.value
    cdef uint32_t larger, smaller, quotient
    for a in question.small.values[:question.small.count]:
        if (a - 1) >> 31:
            return meet_in(steps, question)
        larger, smaller = max(a, goal), min(a, goal)
        quotient = larger // smaller
        if met(question, GAP, a, gap(goal, a)) or met(question, EXCESS, a, goal + a):
            return True
        if passes(question.sieve, hash_of(quotient)) & (quotient * smaller == larger):
            if met(question, COFACTOR if a <= goal else DIVISOR, a, quotient):
                return True
        if met(question, DIVIDEND, a, goal * a):
            return True
    return False


cdef inline void answer(Steps steps, const Question* question, bint* found) noexcept nogil:
    # Constant flags let the compiler make loops without them for the usual cases.
    if not (steps.multiply and steps.divide and question.goal.value):
        found[0] = meet_in(steps, question[0])
    elif steps.modular:
        steps.modular = steps.multiply = steps.divide = True
        found[0] = meet_in(steps, question[0])
    elif question.goal.value >> 32:
        found[0] = meet_in(steps, question[0])
    else:
        found[0] = meet_whole(steps, question[0])


cdef avx2_void answer_avx2(Steps steps, const Question* question, bint* found) noexcept nogil:
    answer(steps, question, found)


cdef bint meet(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    ValueSet* large,
    const Goal* goal,
    int kinds,
    Meeting* meeting,
) noexcept nogil:
    """`small` needs its inverses, and `large` its sieve."""
    cdef Steps steps = steps_of(arithmetic)
    cdef Question question
    cdef bint found
    cdef u64 b
    question.small, question.large, question.sieve = small, large, large.sieve
    question.goal, question.kinds, question.meeting = goal[0], kinds, meeting
    if vectors() >= AVX2:
        answer_avx2(steps, &question, &found)
    else:
        answer(steps, &question, &found)
    if not found and goal.value == 0 and has_zero(small):
        for b in large.values[:large.count]:
            if steps.multiply or (steps.divide and b):
                meeting[0] = Meeting(COFACTOR if steps.multiply else DIVISOR, 0, b)
                return True
    return found
