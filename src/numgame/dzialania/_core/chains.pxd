from libc.stdint cimport uint64_t as u64

from numgame.dzialania._core.expression cimport Expression

cdef enum:
    MOST_TERMS = 8
    MOST_PARTS = 64  # eight cards, their steps, and two factorials on each


cdef struct Part:
    # A card, a factorial of its one term, or a whole sum or product, whatever its order.
    int code  # CARD, FACTORIAL, PLUS or TIMES
    double value
    u64 shape
    int count
    Part* terms[MOST_TERMS]  # those added or multiplied, largest first; then the others
    unsigned undone  # a bit for each term that is subtracted or divided by


cdef struct Chains:
    Part parts[MOST_PARTS]
    int used
    Part* whole
    Part* ones[MOST_TERMS]  # factors of 1, taken out of wherever they stood
    int one_count
    u64 shape


cdef void flatten(Chains* chains, Expression expression, bint takes_out_ones)
cdef u64 scramble(u64 bits) noexcept
