cimport cython

from numgame.dzialania._core.expression cimport Expression

cdef enum Feature:
    STEP
    SUBTRACTION
    MULTIPLICATION
    DIVISION
    BY_ONE
    ENDS_ON_DIVISION
    ENDS_ON_MULTIPLICATION
    PAST_THE_TABLES
    FRACTION
    SUM_SIZE
    PRODUCT_SIZE
    OVERSHOOT
    FACTORIAL_STEP
    FACTORIAL_SIZE
    FEATURES


cdef struct Work:
    # One step as a person sees it: `a` is the first operand, and `b` is 0 for a factorial.
    int code
    double a, b, result
    bint is_last


@cython.final
cdef class Effort:
    cdef double weights[<int>FEATURES]

    cdef double cost(self, Work work, double target) noexcept nogil
    cdef double total(self, Expression expression, double target)


cdef double real(object value)
cdef bint is_whole(double value) noexcept nogil
