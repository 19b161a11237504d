"""The two arithmetics of the search. Each holds a value in one word, without its sign.

Whole: true integers up to `max_value`, with exact division.
Modular: residues modulo a prime, so that a fraction or 100! fits. Equal values have equal
residues, so no answer is lost; unequal values may too, so a match is only a candidate.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

cdef enum:
    SMALL = 1 << 30

# Drawn at random: a prime with a pattern, such as 2**61 - 1, collides with cards that share it.
PRIME = 2_217_015_911_122_467_089
SECOND_PRIME = 2_225_373_123_715_057_291


cdef void set_arithmetic(
    Arithmetic* arithmetic, u64 prime, bint multiply, bint divide, int max_factorial, u64 max_value
) noexcept nogil:
    """A `prime` of 0 chooses whole numbers."""
    cdef int k
    cdef u64 factorial = 1
    arithmetic.modular = prime != 0
    arithmetic.multiply = multiply
    arithmetic.divide = divide
    arithmetic.max_value = prime if prime else max_value
    arithmetic.max_factorial = NO_FACTORIAL
    if prime and prime != arithmetic.field.prime:
        arithmetic.field = field_of(prime)
    memset(arithmetic.ends_a_factorial, 0, ENDINGS)
    for k in range(max_factorial + 1):
        if k and prime:
            factorial = times(arithmetic.field, factorial, scale(arithmetic.field, k))
        elif k:
            factorial = saturating_product(factorial, k)
        if factorial > arithmetic.max_value:
            break
        arithmetic.factorials[k] = factorial
        arithmetic.ends_a_factorial[factorial % ENDINGS] = True
        arithmetic.max_factorial = k


cdef Field field_of(u64 prime) noexcept nogil:
    cdef Field field
    cdef int _
    field.prime = prime
    field.reciprocal = word_inverse(prime)
    field.rescale = 1
    for _ in range(128):
        field.rescale = 2 * field.rescale % prime
    return field


cdef inline u64 euclid(u64 prime, uint32_t value) noexcept nogil:
    """The coefficients alternate in sign, and signs do not count."""
    cdef u64 before = 1, now = prime // value
    cdef uint32_t rest = prime % value
    while rest:
        before, now = now, before + value // rest * now
        value, rest = rest, value % rest
    return before


cdef u64 invert(Field field, u64 value) noexcept nogil:
    """1 / value, scaled: by Euclid if that takes few steps, else by Fermat's little theorem."""
    if 0 < value < SMALL:
        return scale(field, euclid(field.prime, value))
    cdef u64 power = scale(field, value), inverse = scale(field, 1), exponent = field.prime - 2
    while exponent:
        if exponent & 1:
            inverse = times(field, inverse, power)
        power = times(field, power, power)
        exponent >>= 1
    return inverse


cdef int factorial_root(const Arithmetic* arithmetic, u64 value) noexcept nogil:
    """The k with k! = value, or NO_FACTORIAL. 1! and 2! change nothing, so they do not count."""
    cdef int k
    if not arithmetic.ends_a_factorial[value % ENDINGS]:
        return NO_FACTORIAL
    for k in range(arithmetic.max_factorial + 1):
        if arithmetic.factorials[k] == value and <u64>k != value:
            return k
    return NO_FACTORIAL
