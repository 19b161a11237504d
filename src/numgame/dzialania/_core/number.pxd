# Exact fractions of two 64-bit words, for the steps that need no Python object.

from libc.stdint cimport INT64_MIN, int64_t, uint64_t

from dice.support.bits cimport lowest_bit
from numgame.dzialania._core.operators cimport FACTORIAL, MINUS, OVER, PLUS, TIMES

cdef extern from * nogil:
    bint sum_overflows "__builtin_add_overflow"(int64_t a, int64_t b, int64_t* total)
    bint product_overflows "__builtin_mul_overflow"(int64_t a, int64_t b, int64_t* product)


cdef struct Number:
    # In lowest terms, with the sign on top. A bottom of 0 marks a value that does not fit.
    int64_t top
    int64_t bottom


cdef inline int64_t common_factor(uint64_t a, uint64_t b) noexcept nogil:
    """Stein's way to the greatest common divisor, for a `b` that is not zero."""
    if not a:
        return b
    cdef int twos = lowest_bit(a | b)
    a >>= lowest_bit(a)
    while b:
        b >>= lowest_bit(b)
        a, b = min(a, b), max(a, b) - min(a, b)
    return a << twos


cdef inline bint small_result(int code, Number a, Number b, Number* result) noexcept nogil:
    """One of + − × ÷ !. False for any other step, and for a result that is none or does not fit.

    A step on one operand takes it as both `a` and `b`.
    """
    cdef int64_t top = 1, bottom = 1, other
    if not a.bottom or not b.bottom:
        return False
    if code == PLUS or code == MINUS:
        if (
            product_overflows(a.top, b.bottom, &top)
            or product_overflows(b.top if code == PLUS else -b.top, a.bottom, &other)
            or sum_overflows(top, other, &top)
            or product_overflows(a.bottom, b.bottom, &bottom)
        ):
            return False
    elif code == TIMES or (code == OVER and b.top):
        if code == OVER:
            b = Number(b.bottom, b.top) if b.top > 0 else Number(-b.bottom, -b.top)
        if product_overflows(a.top, b.top, &top) or product_overflows(a.bottom, b.bottom, &bottom):
            return False
    elif code == FACTORIAL and a.bottom == 1 and 0 <= a.top <= 20:  # 21! does not fit
        for other in range(2, a.top + 1):
            top *= other
    else:
        return False
    if top == INT64_MIN:  # it has no opposite
        return False
    if bottom != 1:
        other = bottom if top % bottom == 0 else common_factor(top if top > 0 else -top, bottom)
        top, bottom = top // other, 1 if other == bottom else bottom // other
    result.top, result.bottom = top, bottom
    return True
