# When fractions can add nothing to the answers of four cards or fewer, which spares their sets.
#
# A product whose value is whole can be worked in whole steps, by multiplying first. So an answer
# needs a fraction only if a sum holds a quotient that is not whole, and with four cards and a whole
# target that leaves three forms: a × (b ± c ÷ d), a ÷ (b ± c ÷ d) and a ÷ b ± c ÷ d, signs aside.
# Each is one equation in whole numbers. For 3 3 8 8 and 24, the second holds: 8 × 3 = 24 × (9 − 8).


cdef bint fractions_may_help(const u64* cards, int size, u64 target) noexcept nogil:
    """For rules with × and ÷ and no factorial. A product that wraps round can only give True."""
    cdef u64 a, b, c, d, top
    cdef int above, below, first, sign
    if size != 4:
        return size > 4
    for above in range(4):
        for below in range(4):
            c, d = cards[above], cards[below]
            if not d or whole_quotient(c, d) != NOTHING:
                continue
            for first in range(4):
                if first == above or first == below:
                    continue
                a, b = cards[first], cards[6 - above - below - first]
                for sign in range(2):
                    top = gap(b * d, c) if sign else b * d + c
                    if a * top == target * d or a * d == target * top:
                        return True
                    if (gap(a * d, c * b) if sign else a * d + c * b) == target * b * d:
                        return True
    return False
