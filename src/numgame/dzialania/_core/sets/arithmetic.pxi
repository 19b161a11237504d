# The two arithmetics of the search. Each holds a value in one word, without its sign.
#
# Whole: true integers up to `max_value`, with exact division.
# Modular: residues modulo a prime, so that a fraction or 100! fits. Equal values have equal
# residues, so no answer is lost; unequal values may too, so a match is only a candidate. Modulo
# 101, 1 ÷ 3 is 34, since 3 × 34 leaves 1; and 2 ÷ 3 is 68, which is −33, and is held as 33.
#
# The partner of `a` for an operator is the `b` for which `b OPERATOR a` is the goal, signs aside.

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from numgame.dzialania._core.operators cimport ARITHMETIC_OPERATORS, MINUS, OVER, PLUS, TIMES, UNDER

ctypedef uint64_t u64

cdef extern from "numgame/dzialania/_core/wide.h" nogil:
    u64 high_product(u64 a, u64 b)
    u64 saturating_product(u64 a, u64 b)
    const u64 NOTHING "(UINT64_MAX - 1)"  # stands where no value would do; no set holds it

cdef enum:
    NO_FACTORIAL = -1
    LARGEST_FACTORIAL = 100
    ENDINGS = 1021
    CHAINS = 4
    MOST_CARDS = 8


cdef struct Field:
    u64 prime
    u64 reciprocal  # 1 / prime, modulo 2**64
    u64 rescale  # 2**128 modulo the prime


cdef struct Arithmetic:
    bint modular
    bint multiply
    bint divide
    int max_factorial
    u64 max_value
    Field field
    u64 factorials[LARGEST_FACTORIAL + 1]
    uint8_t ends_a_factorial[ENDINGS]  # by a value's remainder


cdef struct Steps:
    # The part of an arithmetic that inner loops need, small enough to stay in registers.
    bint modular
    bint multiply
    bint divide
    Field field


cdef struct Multiplier:
    # One factor of many of Montgomery's products, with the part of them that depends on it alone.
    u64 factor
    u64 by_reciprocal
    u64 prime


cdef struct Goal:
    u64 value
    u64 scaled
    u64 inverse


cdef inline u64 gap(u64 a, u64 b) noexcept nogil:
    cdef int64_t difference = <int64_t>a - <int64_t>b
    return -difference if difference < 0 else difference


cdef inline u64 fold(Field field, u64 residue) noexcept nogil:
    """The one of x and -x that stands for both."""
    return min(residue, field.prime - residue)


cdef inline void fold_all(Field field, u64* values, Py_ssize_t count) noexcept nogil:
    """For values of either sign. All is in signed words, which vector lanes can compare."""
    cdef int64_t size, prime = field.prime
    cdef Py_ssize_t index
    for index in range(count):
        size = gap(values[index], 0)
        values[index] = min(size, prime - size)


cdef inline Multiplier multiplier(Field field, u64 factor) noexcept nogil:
    return Multiplier(factor, factor * field.reciprocal, field.prime)


cdef inline u64 signed_product(Multiplier by, u64 value) noexcept nogil:
    """As `times`, but still to be folded."""
    return high_product(value, by.factor) - high_product(value * by.by_reciprocal, by.prime)


cdef inline u64 unfolded(Multiplier by, u64 value) noexcept nogil:
    """A residue of the product or of its opposite, which will do as a factor."""
    return gap(signed_product(by, value), 0)


cdef inline u64 times(Field field, u64 plain, u64 scaled) noexcept nogil:
    """Montgomery's product: `scaled` carries a factor 2**64, and the result does not."""
    return fold(field, unfolded(multiplier(field, scaled), plain))


cdef inline u64 scale(Field field, u64 value) noexcept nogil:
    return times(field, value, field.rescale)


cdef inline u64 whole_quotient(u64 dividend, u64 divisor) noexcept nogil:
    """NOTHING unless it divides. Many processors divide 32 bits several times as fast."""
    cdef u64 quotient
    if (dividend | divisor) >> 32:
        quotient = dividend // divisor
    else:
        quotient = <uint32_t>dividend // <uint32_t>divisor
    return quotient if quotient * divisor == dividend else NOTHING


cdef inline u64 word_inverse(u64 odd) noexcept nogil:
    """1 / odd, modulo 2**64. The guess has five right bits, and Newton's step doubles them."""
    cdef u64 inverse = 3 * odd ^ 2
    cdef int _
    for _ in range(4):
        inverse *= 2 - odd * inverse
    return inverse


cdef inline Goal aim(const Arithmetic* arithmetic, u64 value) noexcept nogil:
    cdef Goal goal
    goal.value = value
    goal.scaled = goal.inverse = 0
    if arithmetic.modular and value:
        goal.scaled = scale(arithmetic.field, value)
        goal.inverse = invert(arithmetic.field, value)
    return goal


cdef inline Steps steps_of(const Arithmetic* arithmetic) noexcept nogil:
    cdef Steps steps
    steps.modular = arithmetic.modular
    steps.multiply = arithmetic.multiply
    steps.divide = arithmetic.divide
    steps.field = arithmetic.field
    return steps


cdef inline void sum_partners(Steps steps, Goal goal, u64 a, u64* partners) noexcept nogil:
    partners[<int>PLUS] = gap(goal.value, a)
    partners[<int>MINUS] = goal.value + a
    if steps.modular:
        partners[<int>MINUS] = fold(steps.field, goal.value + a)


cdef inline void product_partners(
    Steps steps, Goal goal, u64 a, u64 inverse, u64* partners
) noexcept nogil:
    """A zero `a` has no single partner: callers look at 0 × b and 0 ÷ b themselves."""
    cdef u64 cofactor = NOTHING, dividend = NOTHING, divisor = NOTHING
    if a == 0:
        pass
    elif steps.modular:
        cofactor = times(steps.field, goal.value, inverse)
        dividend = times(steps.field, a, goal.scaled)
        if goal.value:
            divisor = times(steps.field, a, goal.inverse)
    else:
        dividend = min(saturating_product(goal.value, a), NOTHING)
        if a <= goal.value or goal.value == 0:
            cofactor = whole_quotient(goal.value, a)
        if a >= goal.value and goal.value:
            divisor = whole_quotient(a, goal.value)
    partners[<int>TIMES] = cofactor if steps.multiply else NOTHING
    partners[<int>OVER] = dividend if steps.divide else NOTHING
    partners[<int>UNDER] = divisor if steps.divide else NOTHING


# Drawn at random: a prime with a pattern, such as 2**61 - 1, collides with cards that share it.
PRIMES = (2_217_015_911_122_467_089, 2_225_373_123_715_057_291)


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


cdef u64 invert(Field field, u64 value) noexcept nogil:
    """1 / value, scaled, by Euclid. The coefficients alternate in sign, and signs do not count."""
    cdef u64 quotient, before = 0, now = 1, rest = value
    value = field.prime
    while rest:
        if (value | rest) >> 32:
            quotient = value // rest
        else:  # many processors divide 32 bits several times as fast
            quotient = <uint32_t>value // <uint32_t>rest
        before, now = now, before + quotient * now
        value, rest = rest, value - quotient * rest
    return scale(field, before)


cdef void invert_all(
    Field field, const u64* values, Py_ssize_t count, u64* inverses
) noexcept nogil:
    """One inversion serves them all, by way of running products, in chains that run abreast.

    Each product drops a factor 2**64 on the way up and again on the way down, so they cancel.
    0 is taken as 1.
    """
    cdef u64 running[CHAINS]
    cdef u64 before[CHAINS]
    cdef u64 value, total = 1
    cdef Py_ssize_t index, chain
    cdef Multiplier by
    if count == 1:  # a card, which is small and so takes few steps
        inverses[0] = invert(field, values[0] or 1)
        return
    for chain in range(CHAINS):
        running[chain] = 1
    for index in range(count):
        inverses[index] = value = running[index % CHAINS]
        running[index % CHAINS] = unfolded(multiplier(field, values[index] or 1), value)
    for chain in range(CHAINS):
        before[chain], total = total, times(field, total, running[chain])
    total = invert(field, total)
    for chain in range(CHAINS - 1, -1, -1):
        value = running[chain]
        running[chain], total = times(field, before[chain], total), times(field, total, value)
    for index in range(count - 1, -1, -1):
        by = multiplier(field, running[index % CHAINS])
        inverses[index] = unfolded(by, inverses[index])
        running[index % CHAINS] = unfolded(by, values[index] or 1)


cdef int factorial_root(const Arithmetic* arithmetic, u64 value) noexcept nogil:
    """The k with k! = value, or NO_FACTORIAL. 1! and 2! change nothing, so they do not count."""
    cdef int k
    if not arithmetic.ends_a_factorial[value % ENDINGS]:
        return NO_FACTORIAL
    for k in range(arithmetic.max_factorial + 1):
        if arithmetic.factorials[k] == value and <u64>k != value:
            return k
    return NO_FACTORIAL
