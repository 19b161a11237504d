"""One step in exact arithmetic, and the rules that may forbid it.

The solver re-evaluates its answers here and the referee evaluates the players' here, so the two
cannot disagree. A value is an int, or a Fraction that is not whole.
"""

cimport cython

from math import factorial

LARGEST_WHOLE_VALUE = 10**18

cdef dict OPERATORS = {"+": PLUS, "-": MINUS, "*": TIMES, "/": OVER, "!": FACTORIAL}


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


@cython.final
cdef class Calculator:
    def __init__(self, rules):
        self.fractions = rules.fractions
        self.negatives = rules.negatives
        self.multiply = rules.multiply
        self.divide = rules.divide
        self.max_factorial = -1 if rules.max_factorial is None else rules.max_factorial
        self.max_value = None if self.fractions else rules.max_value or LARGEST_WHOLE_VALUE

    def apply(self, str operator, a, b=None):
        return self.calculate(OPERATORS[operator], a, b)

    cdef object calculate(self, int operator, object a, object b):
        if operator == PLUS:
            return self.allow(a + b)
        if operator == MINUS:
            return self.allow(a - b)
        if operator == TIMES:
            if not self.multiply:
                raise ForbiddenStep("multiplication_not_allowed")
            return self.allow(a * b)
        if operator == OVER:
            if not self.divide:
                raise ForbiddenStep("division_not_allowed")
            if not b:
                raise ForbiddenStep("division_by_zero")
            if type(a) is int and type(b) is int and not a % b:
                return self.allow(a // b)
            return self.allow(fraction(a, b))
        if self.max_factorial < 0:
            raise ForbiddenStep("factorial_not_allowed")
        if type(a) is not int:
            raise ForbiddenStep("factorial_of_fraction")
        if a < 0:
            raise ForbiddenStep("factorial_of_negative")
        if a > self.max_factorial:
            raise ForbiddenStep("factorial_too_large")
        return self.allow(factorial(a))

    cdef object allow(self, object value):
        if type(value) is not int:
            if value.denominator == 1:
                value = value.numerator
            elif not self.fractions:
                raise ForbiddenStep("fractional_step")
        if not self.negatives and value < 0:
            raise ForbiddenStep("negative_step")
        if self.max_value is not None and abs(value) > self.max_value:
            raise ForbiddenStep("value_too_large")
        return value
