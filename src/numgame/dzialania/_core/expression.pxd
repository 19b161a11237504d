cimport cython

from numgame.dzialania._core.exact cimport Calculator


@cython.final
@cython.no_gc
cdef class Expression:
    cdef int code
    cdef Expression left
    cdef Expression right
    cdef readonly object value

    cdef void write(self, list parts, tuple symbols, bint bracket)
    cdef void walk(self, list cards, list steps)


cdef Expression card(object value)
cdef Expression step(Calculator calculator, int code, Expression left, Expression right)
cdef Expression tidy(Calculator calculator, Expression expression)
