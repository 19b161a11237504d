"""Puts the steps of each distinct answer in the order that costs a person least.

Each sum and each product is ordered by itself, over the subsets of its terms: 3**terms steps. The
order is chosen in doubles, and then every step is redone in exact arithmetic.
"""

cimport cython
from libc.math cimport INFINITY, fabs, rint

from numgame.dzialania._core.chains cimport MOST_TERMS, flatten
from numgame.dzialania._core.effort cimport is_whole
from numgame.dzialania._core.operators cimport CARD, FACTORIAL, MINUS, OVER, PLUS, TIMES
from numgame.dzialania._core.expression cimport card, step, tidy

from numgame.dzialania._core.expression import ForbiddenStep

cdef extern from * nogil:
    int bit_count "__builtin_popcount"(unsigned bits)
    int lowest_bit "__builtin_ctz"(unsigned bits)


@cython.final
cdef class Orders:
    """For one target. If cards are `optional`, answers with a step that changes nothing are out."""

    def __cinit__(self, rules, Effort effort not None, double target, bint optional):
        self.calculator, self.effort, self.target = Calculator(rules), effort, target
        self.max_value = self.calculator.max_value or INFINITY
        self.optional, self.seen = optional, set()

    cdef tuple answer(self, Expression expression):
        """(cost, the easiest order); None for an answer that is padded, or was given before."""
        cdef Expression easiest
        cdef int index, by_one = TIMES if self.calculator.multiply else OVER
        flatten(&self.chains, expression, not self.optional)
        shape = self.chains.shape
        if shape in self.seen:
            return None
        self.seen.add(shape)
        self.padded = False
        try:
            easiest = self.written(self.chains.whole, True)
            for index in range(self.chains.one_count):
                one = self.written(self.chains.ones[index], False)
                easiest = step(self.calculator, by_one, easiest, one)
        except ForbiddenStep:  # doubles were too coarse, or the rules allow no such order
            easiest = None
        if self.padded and self.optional:
            return None
        if easiest is None or easiest.value != expression.value:
            easiest = tidy(self.calculator, expression)
        return self.effort.total(easiest, self.target), easiest

    cdef Expression written(self, const Part* part, bint is_last):
        cdef Group groups[1 << MOST_TERMS]
        cdef unsigned everything = (1u << part.count) - 1
        cdef int index
        if part.code == CARD:
            return card(<long>part.value)
        terms = [self.written(part.terms[index], False) for index in range(part.count)]
        if part.code == FACTORIAL:
            return step(self.calculator, FACTORIAL, terms[0], None)
        self.plan(part, is_last, groups)
        if groups[everything].cost == INFINITY:
            raise ForbiddenStep("no order is legal")
        self.padded |= groups[everything].padded
        return self.joined(terms, groups, everything)

    cdef void plan(self, const Part* chain, bint is_last, Group* groups) noexcept:
        cdef unsigned some, first, second, everything = (1u << chain.count) - 1
        cdef Group* group
        cdef Work work
        cdef double cost
        for some in range(1, everything + 1):
            group = &groups[some]
            work_out(chain, some, some == everything, group)
            group.cost, group.padded = INFINITY if some & (some - 1) else 0, False
            first = 0
            while True:  # each proper subset
                first = (first - some) & some
                if first == some:
                    break
                second = some ^ first
                if groups[first].undone != group.undone:
                    continue
                work = Work(
                    chain.code + (groups[second].undone != group.undone),
                    groups[first].value,
                    groups[second].value,
                    group.value,
                    is_last and some == everything,
                )
                cost = groups[first].cost + groups[second].cost
                if cost == INFINITY or not self.allows(work):
                    continue
                if work.code == chain.code and not comes_first(first, second):
                    continue
                group.padded |= groups[first].padded | groups[second].padded | changes_nothing(work)
                cost += self.effort.cost(work, self.target) + 1e-9 * untidiness(second, some)
                if cost < group.cost:
                    group.cost, group.code, group.first = cost, work.code, first

    cdef bint allows(self, Work work) noexcept:
        if work.code == TIMES and not self.calculator.multiply:
            return False
        if work.code == OVER and not (self.calculator.divide and work.b):
            return False
        if work.result > self.max_value:
            return False
        return self.calculator.fractions or is_whole(work.result)

    cdef Expression joined(self, list terms, const Group* groups, unsigned some):
        if not some & (some - 1):
            return terms[lowest_bit(some)]
        cdef Expression first = self.joined(terms, groups, groups[some].first)
        cdef Expression second = self.joined(terms, groups, some ^ groups[some].first)
        result = step(self.calculator, groups[some].code, first, second)
        if groups[some].code == MINUS and result.value < 0:
            raise ForbiddenStep("negative_step")
        return result


cdef void work_out(const Part* chain, unsigned some, bint is_all, Group* group) noexcept:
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
        group.value = rint(group.value)


cdef inline bint comes_first(unsigned first, unsigned second) noexcept:
    """Of two that are added or multiplied, the longer goes first, which saves a bracket."""
    if bit_count(first) != bit_count(second):
        return bit_count(first) > bit_count(second)
    return first & -first < second & -second


cdef inline int untidiness(unsigned second, unsigned some) noexcept:
    """Least for a step that only takes the last term."""
    return bit_count(some >> lowest_bit(second)) + MOST_TERMS * (bit_count(second) - 1)


cdef inline bint changes_nothing(Work work) noexcept:
    """Whether the result is one of the operands, as in 5 × 1, 5 + 0 or 6 − 3."""
    if work.code == PLUS:
        return work.a == 0 or work.b == 0
    if work.code == MINUS:
        return work.b == 0 or (work.b == work.result and work.b < 1e15)
    return work.result < 1e15 and (work.result == work.a or work.result == work.b)
