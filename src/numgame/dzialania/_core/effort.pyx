"""What one step of arithmetic costs a person: a weighted sum of its features."""

cimport cython
from libc.math cimport INFINITY, fabs, log, rint
from libc.string cimport memset

from numgame.dzialania._core.operators cimport CARD, FACTORIAL, MINUS, OVER, PLUS, TIMES

NAMES = (
    "step",
    "subtraction",
    "multiplication",
    "division",
    "by_one",
    "ends_on_division",
    "ends_on_multiplication",
    "past_the_tables",
    "fraction",
    "sum_size",
    "product_size",
    "overshoot",
    "factorial",
    "factorial_size",
)

cdef enum:
    TABLES = 12

cdef double HUGE = 1e15  # no value counts as larger


cdef double real(object value):
    try:
        return value
    except OverflowError:
        return INFINITY


cdef bint is_whole(double value) noexcept nogil:
    return fabs(value - rint(value)) <= 1e-12 * max(1.0, fabs(value))


cdef double size_of(double value) noexcept nogil:
    """Trailing zeros are no trouble, and 25 and 75 are as easy as 4 and 3."""
    cdef long long whole
    value = min(value, HUGE)
    if not is_whole(value):
        return min(max(value, 1 / value), HUGE) + 1
    whole = <long long>rint(value)
    while whole and whole % 10 == 0:
        whole //= 10
    return 4 if whole == 25 or whole == 75 else whole


cdef inline bint is_by_one(Work work) noexcept nogil:
    return (work.code == TIMES and work.a == 1) or (TIMES <= work.code <= OVER and work.b == 1)


cdef void describe(Work work, double target, double* features) noexcept nogil:
    cdef double a, b
    memset(features, 0, FEATURES * sizeof(double))
    if is_by_one(work):
        features[<int>BY_ONE] = 1  # and nothing else, wherever it stands
        return
    features[<int>STEP] = 1
    features[<int>FRACTION] = not is_whole(work.result)
    if work.result > max(1.0, target):
        features[<int>OVERSHOOT] = log(min(work.result, HUGE) / max(1.0, target))
    if work.code == FACTORIAL:
        features[<int>FACTORIAL_STEP] = 1
        features[<int>FACTORIAL_SIZE] = log(max(1.0, work.a / 3))
    elif work.code == PLUS or work.code == MINUS:
        features[<int>SUBTRACTION] = work.code == MINUS
        features[<int>SUM_SIZE] = log(1 + min(size_of(work.a), size_of(work.b)))
    else:
        # A division is its multiplication backwards.
        a, b = size_of(work.a if work.code == TIMES else work.result), size_of(work.b)
        features[<int>MULTIPLICATION if work.code == TIMES else <int>DIVISION] = 1
        features[<int>ENDS_ON_MULTIPLICATION if work.code == TIMES else <int>ENDS_ON_DIVISION] = (
            work.is_last
        )
        features[<int>PAST_THE_TABLES] = max(a, b) > TABLES and min(a, b) > 1
        features[<int>PRODUCT_SIZE] = log(max(1.0, a)) * log(max(1.0, b))


cdef void add_up(Expression part, double target, bint is_last, double* totals):
    cdef double features[<int>FEATURES]
    cdef int feature
    if part.code == CARD:
        return
    cdef double b = 0 if part.right is None else real(part.right.value)
    cdef Work work = Work(part.code, real(part.left.value), b, real(part.value), is_last)
    describe(work, target, features)
    for feature in range(<int>FEATURES):
        totals[feature] += features[feature]
    add_up(part.left, target, is_last and is_by_one(work), totals)
    if part.right is not None:
        add_up(part.right, target, False, totals)


def features_of(Expression expression not None, double target):
    """Each of NAMES, summed over the steps."""
    cdef double totals[<int>FEATURES]
    memset(totals, 0, sizeof(totals))
    add_up(expression, target, True, totals)
    return totals


@cython.final
cdef class Effort:
    """`weights` has one for each of NAMES. Only those for how an answer ends may be negative."""

    def __cinit__(self, weights):
        cdef int feature
        for feature in range(<int>FEATURES):
            self.weights[feature] = weights[NAMES[feature]]

    cdef double cost(self, Work work, double target) noexcept nogil:
        cdef double features[<int>FEATURES]
        describe(work, target, features)
        return weighed(self.weights, features)

    cdef double total(self, Expression expression, double target):
        cdef double totals[<int>FEATURES]
        memset(totals, 0, sizeof(totals))
        add_up(expression, target, True, totals)
        return weighed(self.weights, totals)


cdef inline double weighed(const double* weights, const double* features) noexcept nogil:
    cdef double total = 0
    cdef int feature
    for feature in range(<int>FEATURES):
        total += weights[feature] * features[feature]
    return total
