# Exact fractions. A value is in lowest terms, its bottom is positive, and neither half passes the
# ceiling. Each operation returns False where its result is no such value.

cdef struct Value:
    i64 top
    i64 bottom


cdef extern from *:
    const i64 CEILING "INT64_C(1000000000000000000)"

cdef enum:
    CEILING_BITS = 60


cdef inline bint fit(i128 top, i128 bottom, Value* out) noexcept nogil:
    out.top, out.bottom = <i64>top, <i64>bottom
    return -CEILING <= top <= CEILING and bottom <= CEILING


cdef inline i64 common_divisor(i64 a, i64 b) noexcept nogil:
    """Of two values that are not negative. Most bottoms are 1, which costs no division."""
    while a != 1 and b > 1:
        a, b = b, a % b
    return a if b == 0 else 1


cdef inline Value negated(Value a) noexcept nogil:
    return Value(-a.top, a.bottom)


cdef inline Value reciprocal(Value a) noexcept nogil:
    return Value(a.bottom, a.top) if a.top > 0 else Value(-a.bottom, -a.top)


cdef inline bint exact_sum(Value a, Value b, Value* out) noexcept nogil:
    cdef i64 shared = common_divisor(a.bottom, b.bottom), again
    cdef i128 top
    if shared == 1:
        return fit(<i128>a.top * b.bottom + <i128>b.top * a.bottom, <i128>a.bottom * b.bottom, out)
    top = <i128>a.top * (b.bottom // shared) + <i128>b.top * (a.bottom // shared)
    again = common_divisor(shared, llabs(<i64>(top % shared)))
    return fit(top // again, <i128>(a.bottom // shared) * (b.bottom // again), out)


cdef inline bint exact_product(Value a, Value b, Value* out) noexcept nogil:
    cdef i64 shared = common_divisor(llabs(a.top), b.bottom)
    if shared != 1:
        a.top, b.bottom = a.top // shared, b.bottom // shared
    shared = common_divisor(llabs(b.top), a.bottom)
    if shared != 1:
        b.top, a.bottom = b.top // shared, a.bottom // shared
    return fit(<i128>a.top * b.top, <i128>a.bottom * b.bottom, out)


cdef inline i64 whole_power(i64 base, i64 times) noexcept nogil:
    """Of a base that is not negative; -1 past the ceiling."""
    cdef i128 product = 1
    if base < 2:
        return base if times else 1
    if times >= CEILING_BITS or highest_bit(base) * times >= CEILING_BITS:
        return -1
    while times:  # the test above keeps this within 120 bits
        product *= base
        times -= 1
    return <i64>product if product <= CEILING else -1


cdef inline i64 whole_root(i64 radicand, i64 index) noexcept nogil:
    """-1 unless it is exact. The root is at most 10**9, so a double rounds to it."""
    cdef i64 root
    if index == 1 or radicand < 2:
        return radicand
    if index > highest_bit(radicand):
        return -1
    root = llround(sqrt(<double>radicand) if index == 2 else pow(<double>radicand, 1.0 / index))
    return root if whole_power(root, index) == radicand else -1


cdef bint exact_power(Value base, Value exponent, Value* out) noexcept nogil:
    cdef i64 top, bottom, times = llabs(exponent.top)
    if (base.top < 0 and exponent.bottom != 1) or (base.top == 0 and exponent.top < 0):
        return False
    top = whole_root(llabs(base.top), exponent.bottom)
    if top >= 0:
        top = whole_power(top, times)
    bottom = -1 if top < 0 else whole_root(base.bottom, exponent.bottom)
    if bottom >= 0:
        bottom = whole_power(bottom, times)
    if bottom < 0:
        return False
    out[0] = Value(-top if base.top < 0 and times % 2 else top, bottom)
    if exponent.top < 0:
        out[0] = reciprocal(out[0])
    return True


cdef bint logarithm(Value base, Value result, Value* out) noexcept nogil:
    """The only exponent that could take the base to the result; the caller tries it.

    Neither is 0, 1 or -1. Both must be powers of one number, which Euclid's method finds with
    division for subtraction: 8 and 32 leave 8 and 4, then 2 and 4, then 2 and 2, so it is 5/3.
    """
    cdef i64 a = max(llabs(base.top), base.bottom), b = max(llabs(result.top), result.bottom)
    cdef i64 low = min(a, b), high = max(a, b)
    while low != high:
        if high % low:
            return False
        low, high = min(low, high // low), max(low, high // low)
    out[0] = Value(0, 0)
    while b > 1:
        b //= low
        out.top += 1
    while a > 1:
        a //= low
        out.bottom += 1
    if (llabs(base.top) > base.bottom) != (llabs(result.top) > result.bottom):
        out.top = -out.top
    return True
