# Forward steps: every value that one step makes from a value of each of two sets.
#
# The results go to a list, or through a small buffer to a consumer, so the loops here have no
# branch on what becomes of them. Cost: five results for each pair, less what regrouping saves.

from libc.stdint cimport uint32_t

ctypedef void (*Consumer)(void* state, const u64* values, Py_ssize_t count) noexcept nogil

cdef enum:
    BATCH = 256  # pairs between two looks at the buffer


cdef struct Stream:
    Consumer consume  # NULL for a stream into a list that has room for all
    void* state
    u64* end
    u64 buffer[6 * BATCH + 1]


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


cdef void pour_sums(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil:
    """If the small side is a lone card, `lower` may count the large side's lower cards; else 0."""
    cdef Field field = arithmetic.field
    cdef u64 a, b, max_value = arithmetic.max_value
    cdef Py_ssize_t start, stop
    cdef u64* out
    for a in small.values[small.sums_end:small.count]:
        start = large.sums_end if regroups_too(small, large) else large.lone_sums[lower]
        while start < large.count:
            stop = min(start + BATCH, large.count)
            out = room(stream)
            if arithmetic.modular:
                for b in large.values[start:stop]:
                    out[0] = fold(field, a + b)
                    out[1] = gap(a, b)
                    out += 2
            else:
                for b in large.values[start:stop]:
                    out[0] = a + b
                    out += a + b <= max_value
                    out[0] = gap(a, b)
                    out += gap(a, b) <= max_value
            stream.end = out
            start = stop


cdef void pour_products(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil:
    """Under modular arithmetic both sets need their inverses."""
    cdef Py_ssize_t index
    cdef Py_ssize_t skipped = large.products_end if regroups_too(small, large) else (
        large.lone_products[lower]
    )
    for index in range(small.count):
        if small.sums_end <= index < small.products_end:
            continue
        if skipped:
            pour_row(arithmetic, small, index, large, 0, large.sums_end, stream)
            pour_row(arithmetic, small, index, large, skipped, large.count, stream)
        else:
            pour_row(arithmetic, small, index, large, 0, large.count, stream)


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
    cdef u64 scaled = scale(field, a)
    cdef Py_ssize_t index
    if arithmetic.multiply:
        for index in range(count):
            out[index] = times(field, values[index], scaled)
        out += count
    if arithmetic.divide:
        for index in range(count):
            out[0] = times(field, a, inverses[index])
            out += values[index] != 0
        if a:
            for index in range(count):
                out[index] = times(field, values[index], inverse)
            out += count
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
