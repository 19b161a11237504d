# The cheapest order of one sum or product, chosen in doubles.
#
# A group is a subset of the terms, worked out together, and a bit mask indexes it. Its cost is the
# least over the ways to cut it in two, so a chain takes 3**terms steps. For 100 − 7 + 2, the group
# of 7 and 2 has the value 5 and is undone: it offers 100 − (7 − 2) beside 100 + 2 − 7.
#
# Two habits of people come before cost, so a step that breaks one is taken only for want of any
# other: no fraction where the steps can stay whole, and a sum starts from its largest term.

from dice.support.bits cimport lowest_bit

cdef double FRACTION_PENALTY = 1e4, OPENING_PENALTY = 1e3  # far above what any order costs


cdef struct Group:
    double value  # as a person has it: not negative, and whole if it can be
    double cost
    int code  # of its last step
    unsigned first  # the terms of that step's first operand
    bint undone  # it is then subtracted, or divided by
    bint padded  # some order of it has a step that changes nothing


cdef void plan(Orders orders, const Part* chain, bint is_last, Group* groups) noexcept nogil:
    cdef unsigned some, first, everything = (1u << chain.count) - 1
    cdef Group* group
    for some in range(1, everything + 1):
        group = &groups[some]
        if not some & (some - 1):
            group.value, group.cost = chain.terms[lowest_bit(some)].value, 0
            group.undone, group.padded = some & chain.undone != 0, False
            if group.value <= 0:  # its sign may make it one to subtract
                work_out(chain, some, False, group)
            continue
        work_out(chain, some, some == everything, group)
        group.cost, group.padded, first = INFINITY, False, some & -some
        while first != some:  # each proper subset
            if groups[first].undone == group.undone:
                try_cut(orders, chain, groups, first, some, is_last and some == everything)
            first = (first - some) & some
        if not is_whole(group.value):
            group.cost += FRACTION_PENALTY


cdef inline void try_cut(
    Orders orders, const Part* chain, Group* groups, unsigned first, unsigned some, bint is_last
) noexcept nogil:
    """Make it the group's last step, if it is the cheapest so far."""
    cdef Group* group = &groups[some]
    cdef unsigned second = some ^ first
    cdef int code = chain.code
    if groups[second].undone != group.undone:
        code = OPERATORS[code].inverse
    elif not comes_first(first, second):
        return
    cdef Work work = Work(code, groups[first].value, groups[second].value, group.value, is_last)
    cdef double cost = groups[first].cost + groups[second].cost
    if cost == INFINITY or not allows(orders, work):
        return
    group.padded |= groups[first].padded | groups[second].padded | changes_nothing(work)
    if chain.code == PLUS and not is_written_so(first, second, code):
        cost += OPENING_PENALTY
    if cost >= group.cost and not is_last:  # only a last step can cost less than nothing
        return
    if chain.count > 2:  # two terms have only one order
        cost += step_cost(&orders.weights, work, orders.target) + 1e-9 * untidiness(second, some)
    if cost < group.cost:
        group.cost, group.code, group.first = cost, code, first


cdef inline bint allows(Orders orders, Work work) noexcept nogil:
    if not orders.calculator.allowed[work.code] or (work.code == OVER and not work.b):
        return False
    if work.result > orders.max_value:
        return False
    return orders.calculator.fractions or is_whole(work.result)


cdef void work_out(const Part* chain, unsigned some, bint is_all, Group* group) noexcept nogil:
    cdef double kept = chain.code == TIMES, undone = kept, term
    cdef bint has_kept = some & ~chain.undone != 0
    cdef int index
    for index in range(chain.count):
        if some >> index & 1:
            term = chain.terms[index].value
            if chain.undone >> index & 1:
                undone = undone * term if chain.code == TIMES else undone + term
            else:
                kept = kept * term if chain.code == TIMES else kept + term
    if is_all:
        group.value, group.undone = chain.value, False
    elif chain.code == PLUS:
        group.value, group.undone = fabs(kept - undone), kept < undone or not has_kept
    else:
        group.undone = not has_kept or (kept < undone and kept != 0 and is_whole(undone / kept))
        group.undone &= some & chain.undone != 0
        group.value = undone / kept if group.undone else kept / undone
    if is_whole(group.value):
        group.value = nearest_whole(group.value)


cdef inline bint comes_first(unsigned first, unsigned second) noexcept nogil:
    """Of two that are added or multiplied, the longer goes first, which saves a bracket."""
    if TERMS_IN[first] != TERMS_IN[second]:
        return TERMS_IN[first] > TERMS_IN[second]
    return first & -first < second & -second


cdef inline bint is_written_so(unsigned first, unsigned second, int code) noexcept nogil:
    """Whether a sum's step adds no bracket, and leaves the largest term in front."""
    return not second & 1 and (code == MINUS or not second & (second - 1))


cdef inline int untidiness(unsigned second, unsigned some) noexcept nogil:
    """Least for a step that only takes the last term."""
    return TERMS_IN[some >> lowest_bit(second)] + MOST_TERMS * (TERMS_IN[second] - 1)


cdef inline bint changes_nothing(Work work) noexcept nogil:
    """Whether the result is one of the operands, as in 5 × 1, 5 + 0 or 6 − 3."""
    if work.code == PLUS:
        return work.a == 0 or work.b == 0
    if work.code == MINUS:
        return work.b == 0 or (work.b == work.result and work.b < 1e15)
    return work.result < 1e15 and (work.result == work.a or work.result == work.b)
