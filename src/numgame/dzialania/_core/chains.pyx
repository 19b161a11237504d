"""What makes two answers the same: an answer as sums and products with no order or grouping.

Factors that come to 1 can be taken out, so that it does not matter where they stood, nor whether
they multiplied or divided. The shape is a 64-bit hash of all that is left.
"""

from libc.math cimport fabs

from numgame.dzialania._core.effort cimport real
from numgame.dzialania._core.operators cimport CARD, FACTORIAL, MINUS, OPERATORS, OVER, PLUS, TIMES

cdef extern from * nogil:
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"
    int bit_count "__builtin_popcount"(unsigned bits)

cdef double EXACT = 2.0 ** 50  # past this, nearly 1 cannot be told from 1


cdef u64 scramble(u64 bits) noexcept:
    bits = (bits ^ bits >> 31) * GOLDEN + 1
    bits = (bits ^ bits >> 29) * GOLDEN
    return bits ^ bits >> 32


cdef void flatten(Chains* chains, Expression expression, bint takes_out_ones):
    cdef int index, place
    cdef Part* one
    chains.used = chains.one_count = 0
    chains.whole = part_of(chains, expression, takes_out_ones and is_tame(expression))
    chains.shape = chains.whole.shape
    for index in range(chains.one_count):
        one, place = chains.ones[index], index
        chains.shape += scramble(one.shape)
        while place and chains.ones[place - 1].shape > one.shape:
            chains.ones[place] = chains.ones[place - 1]
            place -= 1
        chains.ones[place] = one


cdef bint is_tame(Expression part):
    """Whether doubles can tell its values apart."""
    if part is None or part.code == CARD:
        return True
    value = part.value
    if max(real(value.numerator), real(value.denominator)) > (EXACT if type(value) is int else 1e6):
        return False
    return is_tame(part.left) and is_tame(part.right)


cdef Part* new_part(Chains* chains, int code, double value) noexcept:
    cdef Part* part = &chains.parts[chains.used]
    chains.used += 1
    part.code, part.value, part.count, part.undone = code, value, 0, 0
    return part


cdef Part* part_of(Chains* chains, Expression expression, bint takes_out_ones):
    cdef int code = expression.code
    code = PLUS if code == MINUS else TIMES if code == OVER else code
    cdef Part* part = new_part(chains, code, real(expression.value))
    if code == CARD:
        part.shape = scramble(<u64>part.value)
        return part
    if code == FACTORIAL:
        add_term(part, part_of(chains, expression.left, takes_out_ones), False)
    else:
        gather(chains, part, expression, False, takes_out_ones)
    while code == TIMES and takes_out_ones and take_out_one(chains, part):
        pass
    return sealed(part)


cdef void gather(Chains* chains, Part* chain, Expression step, bint undone, bint takes_out_ones):
    cdef int index
    cdef Part* term
    if step.code == chain.code or step.code == chain.code + 1:
        gather(chains, chain, step.left, undone, takes_out_ones)
        gather(chains, chain, step.right, undone ^ (step.code != chain.code), takes_out_ones)
        return
    term = part_of(chains, step, takes_out_ones)
    if term.code != chain.code:
        add_term(chain, term, undone)
        return
    for index in range(term.count):  # a sum that was times 1
        add_term(chain, term.terms[index], undone ^ (term.undone >> index & 1))


cdef void add_term(Part* chain, Part* term, bint undone) noexcept:
    cdef int kept = chain.count - bit_count(chain.undone)
    cdef int index, place = kept if undone else 0, end = chain.count if undone else kept
    while place < end and (
        chain.terms[place].value > term.value
        or (chain.terms[place].value == term.value and chain.terms[place].shape < term.shape)
    ):
        place += 1
    for index in range(chain.count, place, -1):
        chain.terms[index] = chain.terms[index - 1]
    chain.terms[place] = term
    chain.count += 1
    chain.undone = (1u << chain.count) - (1u << (kept + (not undone)))


cdef Part* sealed(Part* part) noexcept:
    cdef int index
    if part.count == 1 and part.code != FACTORIAL:
        return part.terms[0]
    part.shape = OPERATORS[part.code].stored
    for index in range(part.count):
        part.shape = scramble(part.shape + (part.undone >> index & 1)) + part.terms[index].shape
    part.shape = scramble(part.shape)
    return part


cdef bint take_out_one(Chains* chains, Part* chain) noexcept:
    """The fewest factors that come to 1, if a factor that multiplies is left."""
    cdef unsigned some, best = 0, everything = (1u << chain.count) - 1
    cdef double products[2]
    cdef int index
    for some in range(1, everything):
        if (best and bit_count(some) >= bit_count(best)) or not everything & ~some & ~chain.undone:
            continue
        products[0] = products[1] = 1
        for index in range(chain.count):
            if some >> index & 1:
                products[chain.undone >> index & 1] *= chain.terms[index].value
        if products[1] < EXACT and fabs(products[0] - products[1]) <= 2e-15 * products[1]:
            best = some
    if not best:
        return False
    cdef Part whole = chain[0]
    cdef Part* one = picked(new_part(chains, TIMES, 1), &whole, best, False)
    cdef Part* upturned = picked(new_part(chains, TIMES, 1), &whole, best, True)
    if not best & ~whole.undone or (best & whole.undone and upturned.shape < one.shape):
        one = upturned
    chains.ones[chains.one_count] = one
    chains.one_count += 1
    chain.count = chain.undone = 0
    picked(chain, &whole, everything ^ best, False)
    return True


cdef Part* picked(Part* into, const Part* chain, unsigned some, bint upturned) noexcept:
    cdef int index
    for index in range(chain.count):
        if some >> index & 1:
            add_term(into, chain.terms[index], upturned ^ (chain.undone >> index & 1))
    return sealed(into)
