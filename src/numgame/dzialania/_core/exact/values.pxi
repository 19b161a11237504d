# Exact values of any size: an int, or a Fraction that is not whole. And their powers and roots.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport INT64_MAX, INT64_MIN


class ForbiddenStep(Exception):
    """Its one argument is the referee's reason code."""


cdef object Fraction = None


cdef object fraction(object a, object b):
    """Few answers have one, and its module is slow to load."""
    global Fraction
    if Fraction is None:
        from fractions import Fraction as loaded
        Fraction = loaded
    return Fraction(a, b)


cdef Number number_of(object value):
    cdef int top_overflows, bottom_overflows = 0
    cdef Number number = Number(0, 1)
    if type(value) is not int:
        number.bottom = PyLong_AsLongLongAndOverflow(value.denominator, &bottom_overflows)
        value = value.numerator
    number.top = PyLong_AsLongLongAndOverflow(value, &top_overflows)
    return Number(0, 0) if top_overflows or bottom_overflows or number.top == INT64_MIN else number


cdef object value_of(Number number):
    """Of a number that fits."""
    return <object>number.top if number.bottom == 1 else fraction(number.top, number.bottom)


cdef object power(object base, object exponent, object bound):
    """The root comes first, so that nothing on the way is larger than the result."""
    times = abs(exponent.numerator)
    top = raised(rooted(base.numerator, exponent.denominator), times, bound)
    bottom = raised(rooted(base.denominator, exponent.denominator), times, bound)
    if exponent < 0:
        if not top:
            raise ForbiddenStep("division_by_zero")
        top, bottom = bottom, top
    return top if bottom == 1 else fraction(top, bottom)


cdef object raised(object base, object times, object bound):
    """A power far past the bound is refused by its length, before any of it is worked out."""
    if -1 <= base <= 1:
        times = min(times, 2 + times % 2)
    elif (base.bit_length() - 1) * times > bound.bit_length():
        raise ForbiddenStep("value_too_large")
    return base**times


cdef object rooted(object whole, object index):
    cdef object root = None, guess
    if index == 1 or 0 <= whole <= 1:
        return whole
    if whole < 0:
        raise ForbiddenStep("root_of_negative")
    if index < whole.bit_length():  # else the root lies between 1 and 2
        # Newton's method falls to the root's whole part, from any guess above it.
        guess = <object>2 << whole.bit_length() // index
        while root is None or guess < root:
            root = guess
            guess = ((index - 1) * root + whole // root ** (index - 1)) // index
        if root**index == whole:
            return root
    raise ForbiddenStep("inexact_root")
