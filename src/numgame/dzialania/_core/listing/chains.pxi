# What makes two answers the same: an answer as sums and products with no order or grouping.
#
# Factors that come to 1 can be taken out, so that it does not matter where they stood, nor whether
# they multiplied or divided. The shape is a 64-bit hash of all that is left.
#
# (9 − (4 − 2)) × (3 ÷ 3) becomes one sum, with the terms 9 2 4 of which the last is undone, and
# the one 3 ÷ 3. So does (2 + 9 × 3 ÷ 3) − 4.

from dice.support.bits cimport bit_count

cdef double EXACT = 2.0 ** 50  # past this, nearly 1 cannot be told from 1
cdef unsigned char TERMS_IN[1 << MOST_TERMS]  # by a bit mask; a portable build counts bits slowly


cdef void tabulate_terms() noexcept:
    cdef int some
    for some in range(1 << MOST_TERMS):
        TERMS_IN[some] = bit_count(some)


tabulate_terms()


cdef int flatten(Chains* chains, const Node* node, bint takes_out_ones) except -1 nogil:
    """Of at most MOST_NODES nodes. False if a sum or a product has more than MOST_TERMS terms."""
    cdef int index, place
    cdef Part* one
    chains.used = chains.one_count = chains.is_too_long = 0
    chains.whole = part_of(chains, node, takes_out_ones and is_tame(node))
    chains.shape = chains.whole.shape
    if chains.one_count and chains.whole.value == 1:  # what is left is just one more of the ones
        chains.shape = scramble(chains.shape)
    for index in range(chains.one_count):
        one, place = chains.ones[index], index
        chains.shape += scramble(one.shape)
        while place and chains.ones[place - 1].shape > one.shape:
            chains.ones[place] = chains.ones[place - 1]
            place -= 1
        chains.ones[place] = one
    return not chains.is_too_long


cdef bint is_tame(const Node* node) noexcept nogil:
    """Whether doubles can tell its values apart."""
    if node == NULL or node.code == CARD:
        return True
    cdef Number number = node.number
    if not number.bottom or max(number.top, -number.top, number.bottom) > (
        EXACT if number.bottom == 1 else 1e6
    ):
        return False
    return is_tame(node.left) and is_tame(node.right)


cdef inline Part* new_part(Chains* chains, int code, double value) noexcept nogil:
    cdef Part* part = &chains.parts[chains.used]
    chains.used += 1
    part.code, part.value, part.count, part.undone = code, value, 0, 0
    return part


cdef Part* part_of(Chains* chains, const Node* node, bint takes_out_ones) except NULL nogil:
    cdef int code = OPERATORS[node.code].chain
    cdef Part* part = new_part(chains, code, node.value)
    if node.left == NULL:
        part.node, part.shape = <Node*>node, scramble(number_hash(node))
        return part
    if is_chain(code):
        gather(chains, part, node, False, takes_out_ones)
    else:
        part.terms[0], part.count = part_of(chains, node.left, takes_out_ones), 1
        if node.right:
            part.terms[1], part.count = part_of(chains, node.right, takes_out_ones), 2
    while code == TIMES and takes_out_ones and take_out_one(chains, part):
        pass
    return sealed(part)


cdef int gather(
    Chains* chains, Part* chain, const Node* step, bint undone, bint takes_out_ones
) except -1 nogil:
    cdef int index
    if OPERATORS[step.code].chain == chain.code:
        gather(chains, chain, step.left, undone, takes_out_ones)
        return gather(chains, chain, step.right, undone ^ (step.code != chain.code), takes_out_ones)
    cdef Part* term = part_of(chains, step, takes_out_ones)
    if chain.count + (term.count if term.code == chain.code else 1) > MOST_TERMS:
        chains.is_too_long = True
    elif term.code != chain.code:
        add_term(chain, term, undone)
    else:  # a sum that was times 1
        for index in range(term.count):
            add_term(chain, term.terms[index], undone ^ (term.undone >> index & 1))
    return 0


cdef void add_term(Part* chain, Part* term, bint undone) noexcept nogil:
    cdef int kept = chain.count - TERMS_IN[chain.undone]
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


cdef Part* sealed(Part* part) noexcept nogil:
    cdef int index
    if part.count == 1 and is_chain(part.code):
        return part.terms[0]
    part.shape = OPERATORS[part.code].stored
    for index in range(part.count):
        part.shape = scramble(part.shape + (part.undone >> index & 1)) + part.terms[index].shape
    part.shape = scramble(part.shape)
    return part


cdef bint take_out_one(Chains* chains, Part* chain) noexcept nogil:
    """The fewest factors that come to 1, if a factor that multiplies is left."""
    cdef unsigned some, best = 0, everything = (1u << chain.count) - 1
    cdef double products[2]
    cdef int index
    for some in range(1, everything):
        if (best and TERMS_IN[some] >= TERMS_IN[best]) or not everything & ~some & ~chain.undone:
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


cdef Part* picked(Part* into, const Part* chain, unsigned some, bint upturned) noexcept nogil:
    cdef int index
    for index in range(chain.count):
        if some >> index & 1:
            add_term(into, chain.terms[index], upturned ^ (chain.undone >> index & 1))
    return sealed(into)
