cimport cython
from libc.stdint cimport int64_t

from numgame.dzialania._core.number cimport Number, small_result
from numgame.dzialania._core.operators cimport FACTORIAL, OPERATOR_COUNT

cdef enum:
    NO_POINT = -1


@cython.final
cdef class Calculator:
    cdef bint allowed[<int>OPERATOR_COUNT]
    cdef bint fractions, negatives, multiply, divide, join, decimal_point, in_order
    cdef int max_factorial  # -1 if there is no factorial
    cdef object max_value  # on the top and the bottom of each result; None if there is no bound
    cdef int64_t bound  # the same, or else the largest that a Number holds

    cdef object calculate(self, int code, object a, object b)
    cdef object allow(self, object value)


@cython.final
@cython.no_gc
cdef class Expression:
    cdef int code  # an Operator
    cdef Expression left
    cdef Expression right  # None unless the step has two operands
    cdef Number number
    cdef object known  # the value for Python: always there if `number` does not fit, else on demand
    cdef tuple spelling  # a numeral's cards, and how many of them stand before its point

    cdef object exact(self)


cdef Number number_of(object value)
cdef object value_of(Number number)
cdef Expression card(int64_t value)
cdef Expression numeral(Calculator calculator, tuple cards, int point)
cdef Expression step(Calculator calculator, int code, Expression left, Expression right)
cdef Expression tidy(Calculator calculator, Expression expression)


cdef inline bint small_step(
    Calculator calculator, int code, Number a, Number b, Number* result
) noexcept nogil:
    """Whether the step is plainly legal, and fits. If not, only `calculate` can tell."""
    return (
        calculator.allowed[code]
        and (code != FACTORIAL or a.top <= calculator.max_factorial)
        and small_result(code, a, b, result)
        and (calculator.fractions or result.bottom == 1)
        and (calculator.negatives or result.top >= 0)
        and max(result.top, -result.top, result.bottom) <= calculator.bound
    )
