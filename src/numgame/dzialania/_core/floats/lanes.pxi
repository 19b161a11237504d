# Lists of whole numbers under 2**24, and the steps between two of them, in vector lanes.
#
# Regrouping leaves out most pairs. A sum can be ordered to end with its term of fewest cards, and a
# product likewise, unless it has a divisor: then it can end with a divisor that is not itself a
# product or a quotient. No such order brings in a fraction.
#
# With a = 3 and the list 12 7 2, the step OVER makes 4, 2.33 and 0.67 at once, and keeps the 4.

from libc.stdint cimport int32_t, uint64_t, uint8_t

from numgame.dzialania._core.operators cimport MINUS, OVER, PLUS, TIMES, UNDER

cdef extern from "numgame/dzialania/_core/lanes.h" nogil:
    void tabulate_lanes()
    int32_t* steps_between "LANES_STEPS"(
        int path, int op, int also, const int32_t*, int, const int32_t*, int, int, int, int32_t*
    )
    int32_t* all_steps "LANES_ALL_STEPS"(
        int path, const int32_t*, int, const int32_t*, int, int high, int32_t*
    )
    uint64_t pack_stamps "LANES_PACK"(int path, const uint8_t* bytes, uint8_t stamp)

cdef enum:
    MOST_FLOAT_CARDS = 6
    LIMIT = 1 << 24  # every whole number below it is a float


cdef struct Run:
    const int32_t* values
    int count


cdef struct Values:
    # Sums and differences come first, then products and quotients. A card is both term and factor.
    const int32_t* values
    int count
    int terms_start
    int factors_end


cdef struct Output:
    int path
    int low, high
    int32_t* end


cdef inline bint stays_exact(const uint64_t* cards, int size, uint64_t high) noexcept nogil:
    """Whether no way from these sorted cards to a target passes LIMIT: see docs/algorithms.md."""
    cdef double products[MOST_FLOAT_CARDS + 1]  # of the largest cards
    cdef int count
    if size > MOST_FLOAT_CARDS or high >= LIMIT:
        return False
    products[0] = 1
    for count in range(size):
        products[count + 1] = products[count] * max(2.0, <double>cards[size - 1 - count])
    for count in range(1, size):
        if min(products[count], max(2.0, <double>high) * products[size - count]) >= <double>LIMIT:
            return False
    return True


cdef inline Run every(Values values) noexcept nogil:
    return Run(values.values, values.count)


cdef inline Run terms(Values values) noexcept nogil:
    return Run(values.values + values.terms_start, values.count - values.terms_start)


cdef inline Run factors(Values values) noexcept nogil:
    return Run(values.values, values.factors_end)


cdef inline void two_steps(Output* out, int op, int also, Run a, Run b) noexcept nogil:
    """In one loop, since the lists are so short that starting and ending it costs as much."""
    out.end = steps_between(
        out.path, op, also, a.values, a.count, b.values, b.count, out.low, out.high, out.end
    )


cdef inline void steps(Output* out, int op, Run a, Run b) noexcept nogil:
    two_steps(out, op, op, a, b)


cdef inline void add_steps(Output* out, Run a, Run b) noexcept nogil:
    """Every step, with no regrouping, for values above 0."""
    out.end = all_steps(out.path, a.values, a.count, b.values, b.count, out.high, out.end)


cdef inline void add_sums(Output* out, Values small, Values large, bint even) noexcept nogil:
    """`even` says that the large side has a part with fewer cards than the small side."""
    two_steps(out, PLUS, MINUS, terms(small), terms(large) if even else every(large))


cdef inline void add_products(Output* out, Values small, Values large, bint even) noexcept nogil:
    cdef Run both = factors(large) if even else every(large)
    two_steps(out, TIMES, OVER, factors(small), both)
    steps(out, OVER, factors(small), Run(both.values + both.count, large.count - both.count))
    steps(out, UNDER, every(small), factors(large))
