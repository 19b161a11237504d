from numgame.dzialania._core.arithmetic cimport Arithmetic, u64
from numgame.dzialania._core.valueset cimport ValueSet

ctypedef void (*Consumer)(void* state, const u64* values, Py_ssize_t count) noexcept nogil

cdef enum:
    BATCH = 256  # pairs between two looks at the buffer


cdef struct Stream:
    Consumer consume  # NULL for a stream into a list that has room for all
    void* state
    u64* end
    u64 buffer[6 * BATCH + 1]


cdef void pour_sums(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil
cdef void pour_products(
    const Arithmetic* arithmetic,
    const ValueSet* small,
    const ValueSet* large,
    int lower,
    Stream* stream,
) noexcept nogil


cdef inline void open_stream(Stream* stream, Consumer consume, void* state) noexcept nogil:
    stream.consume, stream.state, stream.end = consume, state, stream.buffer


cdef inline void open_list(Stream* stream, u64* values) noexcept nogil:
    stream.consume, stream.end = NULL, values


cdef inline void flush(Stream* stream) noexcept nogil:
    stream.consume(stream.state, stream.buffer, stream.end - stream.buffer)
    stream.end = stream.buffer
