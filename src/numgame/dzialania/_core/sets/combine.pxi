# Forward steps: every value that one step makes from a value of each of two sets.
#
# The results go to a list, or through a small buffer to a consumer, so the loops here have no
# branch on what becomes of them. Cost: five results for each pair, less what regrouping saves. For
# 6 and 2 they are 8, 4, 12, 3 and, with fractions, 1/3.

from libc.stdint cimport int64_t, uint32_t

from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(run_pour, run_pour_body)"
    void run_pour(int path, void* job)

ctypedef void (*Consumer)(void* state, const u64* values, Py_ssize_t count) noexcept nogil

cdef enum:
    BATCH = 256  # pairs between two looks at the buffer


cdef struct Stream:
    Consumer consume  # NULL for a stream into a list that has room for all
    void* state
    u64* end
    u64 buffer[6 * BATCH + 1]


cdef struct Pour:
    const Arithmetic* arithmetic
    const ValueSet* small
    const ValueSet* large
    int kinds  # SUMS, PRODUCTS or both
    int lower  # if the small side is a lone card, this may count the large side's lower cards; or 0
    Stream* stream


cdef inline void pour(Pour job) noexcept nogil:
    run_pour(vectors(), &job)


cdef void run_pour_body "run_pour_body"(void* given, int path) noexcept nogil:
    cdef Pour* job = <Pour*>given
    if job.kinds & SUMS:
        pour_sums(job.arithmetic, job.small, job.large, job.lower, job.stream)
    if job.kinds & PRODUCTS:
        pour_products(job.arithmetic, job.small, job.large, job.lower, job.stream)


cdef inline void open_stream(Stream* stream, Consumer consume, void* state) noexcept nogil:
    stream.consume, stream.state, stream.end = consume, state, stream.buffer


cdef inline void open_list(Stream* stream, u64* values) noexcept nogil:
    stream.consume, stream.end = NULL, values


cdef inline void flush(Stream* stream) noexcept nogil:
    stream.consume(stream.state, stream.buffer, stream.end - stream.buffer)
    stream.end = stream.buffer


cdef inline bint regroups_too(const ValueSet* small, const ValueSet* large) noexcept nogil:
    """A sum or product of three cards has a lone card in it, which is a smaller side still."""
    return small.cards > 1 and large.cards <= 3


cdef inline u64* room(Stream* stream) noexcept nogil:
    if stream.consume and stream.end - stream.buffer > 3 * BATCH:
        flush(stream)
    return stream.end


cdef inline void pour_sums(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil:
    cdef int64_t total, prime = arithmetic.field.prime
    cdef const u64* values = large.values
    cdef u64 a, b, max_value = arithmetic.max_value
    cdef Py_ssize_t index, start, stop
    cdef u64* out
    for a in small.values[small.sums_end:small.count]:
        start = large.sums_end if regroups_too(small, large) else large.lone_sums[lower]
        while start < large.count:
            stop = min(start + BATCH, large.count)
            out = room(stream)
            if arithmetic.modular:
                for index in range(stop - start):
                    total = a + values[start + index]
                    out[2 * index] = min(total, prime - total)
                    out[2 * index + 1] = gap(a, values[start + index])
                out += 2 * (stop - start)
            else:
                for b in large.values[start:stop]:
                    out[0] = a + b
                    out += a + b <= max_value
                    out[0] = gap(a, b)
                    out += gap(a, b) <= max_value
            stream.end = out
            start = stop


cdef inline void pour_products(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil:
    """Under modular arithmetic both sets need their inverses."""
    cdef Py_ssize_t index, run, start, end
    cdef Py_ssize_t skipped = large.products_end if regroups_too(small, large) else (
        large.lone_products[lower]
    )
    for index in range(small.count):
        if small.sums_end <= index < small.products_end:
            continue
        for run in range(not skipped, 2):  # the large side's sums, and what follows its products
            start, end = skipped if run else 0, large.count if run else large.sums_end
            pour_row(arithmetic, small, index, large, start, end, stream)


cdef inline void pour_row(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    Py_ssize_t index,
    const ValueSet* large,
    Py_ssize_t start,
    Py_ssize_t end,
    Stream* stream,
) noexcept nogil:
    cdef Py_ssize_t count
    cdef u64* out
    while start < end:
        count = min(<Py_ssize_t>BATCH, end - start)
        out = room(stream)
        if arithmetic.modular:
            out = modular_products(
                arithmetic,
                small.values[index],
                small.inverses[index],
                large.values + start,
                large.inverses + start,
                count,
                out,
            )
        else:
            out = whole_products(arithmetic, small.values[index], large.values + start, count, out)
        stream.end = out
        start += count


cdef inline u64* modular_products(
    const Arithmetic* arithmetic,
    u64 a,
    u64 inverse,
    const u64* values,
    const u64* inverses,
    Py_ssize_t count,
    u64* out,
) noexcept nogil:
    cdef Field field = arithmetic.field
    cdef Multiplier by = multiplier(field, scale(field, a))
    cdef u64* start = out
    cdef Py_ssize_t index
    if arithmetic.multiply:
        for index in range(count):
            out[index] = signed_product(by, values[index])
        out += count
    if arithmetic.divide:
        by = multiplier(field, a)
        for index in range(count):
            out[0] = signed_product(by, inverses[index])
            out += values[index] != 0
        if a:
            by = multiplier(field, inverse)
            for index in range(count):
                out[index] = signed_product(by, values[index])
            out += count
    fold_all(field, start, out - start)
    return out


cdef inline u64* whole_products(
    const Arithmetic* arithmetic, u64 a, const u64* values, Py_ssize_t count, u64* out
) noexcept nogil:
    cdef u64 b, result, max_value = arithmetic.max_value
    cdef bint multiply = arithmetic.multiply, divide = arithmetic.divide
    for b in values[:count]:
        if multiply:
            result = saturating_product(a, b)
            out[0] = result
            out += result <= max_value
        if divide:
            if not (min(a, b) - 1 | max(a, b)) >> 32:  # the usual case, without a branch
                result = <uint32_t>max(a, b) // <uint32_t>min(a, b)
                out[0] = result
                out += (result * min(a, b) == max(a, b)) & (result <= max_value)
                continue
            if min(a, b):
                result = whole_quotient(max(a, b), min(a, b))
            else:
                result = 0 if max(a, b) else NOTHING
            out[0] = result
            out += result <= max_value
    return out
