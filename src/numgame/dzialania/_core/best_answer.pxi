# The plainest exact expression for a value that the search has found.
#
# Whole steps alone are the plainest. Failing those, each answer that is found is followed by a
# search with only smaller factorials, until there is none; and then by one without fractions. So
# 3 3 8 8 make 24 as 8 ÷ (3 − 8 ÷ 3), with no factorial, though (8 ÷ 8 + 3! − 3)! is 24 too.

from libc.stdint cimport int32_t

from numgame.dzialania._core.operators cimport FACTORIAL, MINUS, OVER, PLUS
from numgame.dzialania._core.expression cimport Calculator, Expression, card, step, tidy

cdef enum:
    NO_STEP = -1


cdef Expression best_answer(Search search, u64 value):
    return tidy(search.calculator, plainest(search, value))


cdef int largest_factorial(Expression expression):
    if expression is None:
        return NO_FACTORIAL
    cdef int largest = max(largest_factorial(expression.left), largest_factorial(expression.right))
    if expression.code == FACTORIAL:
        return max(largest, <int>expression.left.number.top)
    return largest


cdef Expression answer_in(Search search, Hand hand, u64 value):
    cdef int mask
    with nogil:
        mask = search.fewest(hand, value, search.least)
    return one_way(hand, search.calculator, mask, value) if mask else None


cdef Expression answer_within(Search search, bint fractions, int max_factorial, u64 value):
    search.restrict(search.trial, fractions, max_factorial)
    search.trial.deal(search.plain.cards, search.size)
    return answer_in(search, search.trial, value)


cdef Expression plainest(Search search, u64 value):
    """Whole steps alone; else the smallest largest factorial, with whole steps if it can."""
    cdef Expression best, plainer
    cdef int largest = NO_FACTORIAL
    cdef bint fractions = search.calculator.fractions
    if not search.plain_mask:
        with nogil:
            search.plain_mask = search.fewest_plain(value, search.least, search.size)
    if search.plain_mask and search.found_by_floats:
        return float_answer(search.floats, search.calculator)
    if search.plain_mask:
        return one_way(search.plain, search.calculator, search.plain_mask, value)
    plainer = answer_in(search, search.small, value) or answer_in(search, search.full, value)
    while plainer is not None:
        best = plainer
        largest = largest_factorial(best)
        if largest == NO_FACTORIAL:
            return best
        plainer = answer_within(search, fractions, largest - 1, value)
    return (answer_within(search, False, largest, value) if fractions else None) or best


cdef Expression float_answer(FloatSearch search, Calculator calculator):
    """For the last target that was found. Each step is redone in exact arithmetic."""
    cdef Expression made = made_from(search, calculator, search.found.core, search.found.value)
    cdef int part, code, index, left = search.found.rest | search.found.pair
    cdef u64 parts = <u64>1 << search.found.pair if search.found.pair else WITHIN[left] ^ 1
    cdef int32_t a, value = search.found.value
    while left:
        part, parts = lowest_bit(parts), parts & (parts - 1)
        for index in range(4 * search.values[part].count):
            a, code = search.values[part].values[index // 4], PLUS + index % 4
            if has(search.needs[left ^ part], result_of(code, a, value)):
                made = ordered_step(calculator, code, made, made_from(search, calculator, part, a))
                value, left = result_of(code, a, value), left ^ part
                parts = WITHIN[left] ^ 1
                break
    return made


cdef Expression made_from(FloatSearch search, Calculator calculator, int mask, int32_t value):
    """Of three cards or fewer, so one side of the last step is a lone card."""
    cdef int place, code, others
    cdef int32_t a, b
    if SIZE[mask] == 1:
        return card(value)
    for code in range(<int>PLUS, <int>OVER + 1):  # the plainest step first
        for place in range(search.hand.size):
            others, a = mask & ~(1 << place), search.hand.cards[place]
            if others == mask:
                continue
            for b in search.values[others].values[:search.values[others].count]:
                if result_of(code, a, b) == value:
                    rest = made_from(search, calculator, others, b)
                    return ordered_step(calculator, code, card(a), rest)
    raise AssertionError("a listed value has no last step")


cdef inline int32_t result_of(int code, u64 a, u64 b) noexcept:
    """Of the larger and the smaller; NO_STEP if it is not whole, or is past the limit."""
    cdef u64 result
    a, b = max(a, b), min(a, b)
    if code == OVER:
        return <int32_t>a // <int32_t>b if <int32_t>a % <int32_t>b == 0 else NO_STEP
    result = a + b if code == PLUS else a - b if code == MINUS else a * b
    return <int32_t>result if result < LIMIT else NO_STEP


cdef Expression ordered_step(Calculator calculator, int code, Expression a, Expression b):
    if a.number.top < b.number.top:
        return step(calculator, code, b, a)
    return step(calculator, code, a, b)
