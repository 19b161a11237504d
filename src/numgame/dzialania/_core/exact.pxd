cimport cython

cdef enum Operator:
    CARD
    PLUS
    MINUS
    TIMES
    OVER
    FACTORIAL


@cython.final
cdef class Calculator:
    cdef bint fractions, negatives, multiply, divide
    cdef int max_factorial
    cdef object max_value

    cdef object calculate(self, int operator, object a, object b)
    cdef object allow(self, object value)
