"""The set of values that some cards make, and the test that two sets make a goal.

A set is a list, an open hash table at most half full, and a sieve of bits in front of the
table. Nearly every lookup fails, and the sieve lets it fail on a branch that is predicted.

Regrouping: (x + y) + b is x + (y + b), which a split with a smaller side also makes. So a value
that is itself a sum need not be added to anything, nor a product multiplied. `sums_end` and
`products_end` mark those values; they stay 0 under rules that can forbid the regrouped step.
"""

from libc.string cimport memset

from numgame.dzialania._core.arena cimport take
from numgame.dzialania._core.arithmetic cimport (
    COFACTOR,
    DIVISOR,
    GAP,
    JOINS,
    Steps,
    invert,
    product_partners,
    scale,
    steps_of,
    sum_partners,
    times,
)


cdef ValueSet* new_set(Arena* arena, Py_ssize_t capacity, int cards) except NULL nogil:
    cdef ValueSet* values = <ValueSet*>take(arena, sizeof(ValueSet))
    cdef Py_ssize_t slots = 8
    memset(values, 0, sizeof(ValueSet))
    values.cards = cards
    values.shift = 61
    while slots < 2 * capacity:
        slots *= 2
        values.shift -= 1
    values.slots = <u64*>take(arena, slots * sizeof(u64))
    values.sieve = <uint32_t*>take(arena, slots << SIEVE_BITS >> 3)
    values.values = <u64*>take(arena, (capacity + 1) * sizeof(u64))
    memset(values.slots, 0xFF, slots * sizeof(u64))
    memset(values.sieve, 0, slots << SIEVE_BITS >> 3)
    return values


cdef void add_all(void* into, const u64* values, Py_ssize_t count) noexcept nogil:
    """Whether a value is new cannot be predicted, so it is added without a branch."""
    cdef ValueSet local = (<ValueSet*>into)[0]
    cdef u64 value, slot, bit
    for value in values[:count]:
        slot = slot_of(&local, value)
        bit = value * GOLDEN >> (local.shift - SIEVE_BITS)
        local.sieve[bit >> 5] |= 1u << (bit & 31)
        local.values[local.count] = value
        local.count += local.slots[slot] == EMPTY
        local.slots[slot] = value
    (<ValueSet*>into).count = local.count


cdef void add_factorials(ValueSet* into, const Arithmetic* arithmetic) noexcept nogil:
    cdef int k
    # In rising order, so that 3! is there when 6 is tried.
    for k in range(arithmetic.max_factorial + 1):
        if holds(into, k):
            add_all(into, &arithmetic.factorials[k], 1)


cdef int add_inverses(ValueSet* into, const Arithmetic* arithmetic, Arena* arena) except -1 nogil:
    """One inversion serves the whole set, by way of running products."""
    cdef u64 running = 1
    cdef Py_ssize_t index
    if into.inverses or not arithmetic.modular:
        return 0
    into.inverses = <u64*>take(arena, into.count * sizeof(u64))
    for index in range(into.count):
        into.inverses[index] = running
        if into.values[index]:
            running = times(arithmetic.field, running, scale(arithmetic.field, into.values[index]))
    running = scale(arithmetic.field, invert(arithmetic.field, running))
    for index in range(into.count - 1, -1, -1):
        if into.values[index]:
            into.inverses[index] = times(arithmetic.field, into.inverses[index], running)
            running = times(arithmetic.field, running, scale(arithmetic.field, into.values[index]))
    return 0


cdef inline bint met(
    const ValueSet* large, u64 a, const u64* partners, int first, int stop, Meeting* meeting
) noexcept nogil:
    cdef int join
    for join in range(first, stop):
        if holds(large, partners[join]):
            meeting[0] = Meeting(join, a, partners[join])
            return True
    return False


cdef inline bint meet_in(
    Steps steps, ValueSet small, ValueSet large, Goal goal, Meeting* meeting
) noexcept nogil:
    cdef u64 partners[<int>JOINS]
    cdef u64 a
    cdef Py_ssize_t index = 0
    for a in small.values[small.sums_end:small.count]:
        sum_partners(steps, goal, a, partners)
        if met(&large, a, partners, GAP, COFACTOR, meeting):
            return True
    while True:
        if index == small.sums_end:
            index = small.products_end
        if index == small.count:
            return False
        a = small.values[index]
        product_partners(steps, goal, a, small.inverses[index] if steps.modular else 0, partners)
        if met(&large, a, partners, COFACTOR, JOINS, meeting):
            return True
        index += 1


cdef bint meet(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    const Goal* goal,
    Meeting* meeting,
) noexcept nogil:
    """Does one step on a value of each set make the goal? Five lookups for each of `small`."""
    cdef Steps steps = steps_of(arithmetic)
    cdef u64 b
    # Constant flags let the compiler make a loop without them for the usual case.
    if steps.modular and steps.multiply and steps.divide and goal.value:
        steps.modular = steps.multiply = steps.divide = True
        return meet_in(steps, small[0], large[0], goal[0], meeting)
    if meet_in(steps, small[0], large[0], goal[0], meeting):
        return True
    if goal.value == 0 and holds(small, 0):
        for b in large.values[:large.count]:
            if steps.multiply or (steps.divide and b):
                meeting[0] = Meeting(COFACTOR if steps.multiply else DIVISOR, 0, b)
                return True
    return False
