# What the sizes of the cards rule out, in whole steps of + - * / alone.
#
# A step on a and b gives at most max(a, 2) * max(b, 2). So a part makes no more than its *ceiling*,
# the product of its cards with each taken as at least 2. And a value is of no use if the other
# cards cannot lift it to the lowest value that is wanted. To make 900 from 2 3 10 25, the part
# {10, 25} needs 900 / 6 = 150 or more, so it keeps only 250.

cdef bint has_ceilings(const Hand* hand) noexcept nogil:
    cdef const Arithmetic* rules = &hand.rules
    cdef int arithmetic = (1 << ARITHMETIC_OPERATORS) - 1 | 1 << TAKEN_FROM
    if rules.modular or rules.fractions or rules.negatives or rules.unary_count or hand.join:
        return False
    return not (hand.decimal_point or rules.join_bits[<int>EITHER_SIDE] & ~arithmetic)


cdef void set_magnitudes(Hand* hand, i64 lowest) noexcept nogil:
    cdef int index, place
    cdef Kind* kind
    cdef double floor
    cdef bint has_them = has_ceilings(hand)
    hand.parts[0].ceiling = 1 + 1e-9 if has_them else INFINITY  # the margin covers all rounding
    for index in range(hand.kind_count):
        kind = &hand.kinds[index]
        for place in range(kind.worth, kind.worth * (kind.count + 1)):
            hand.parts[place].ceiling = (
                hand.parts[place - kind.worth].ceiling * max(kind.given.value.top, 2)
            )
    for place in range(hand.whole + 1):
        floor = lowest / hand.parts[hand.whole - place].ceiling
        hand.parts[place].floor = <i64>floor if floor > 2 else -CEILING
