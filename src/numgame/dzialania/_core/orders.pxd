cimport cython

from numgame.dzialania._core.chains cimport Chains, Part
from numgame.dzialania._core.effort cimport Effort, Work
from numgame.dzialania._core.expression cimport Calculator
from numgame.dzialania._core.expression cimport Expression


cdef struct Group:
    # Some terms of one sum or product, worked out together.
    double value  # as a person has it: not negative, and whole if it can be
    double cost
    int code
    unsigned first  # the terms of its first operand
    bint undone  # it is then subtracted, or divided by
    bint padded


@cython.final
cdef class Orders:
    cdef Calculator calculator
    cdef Effort effort
    cdef double target, max_value
    cdef bint optional, padded
    cdef set seen
    cdef Chains chains

    cdef tuple answer(self, Expression expression)
    cdef Expression written(self, const Part* part, bint is_last)
    cdef void plan(self, const Part* chain, bint is_last, Group* groups) noexcept
    cdef bint allows(self, Work work) noexcept
    cdef Expression joined(self, list terms, const Group* groups, unsigned some)
