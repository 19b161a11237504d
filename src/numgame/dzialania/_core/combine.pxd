from numgame.dzialania._core.arithmetic cimport Arithmetic, u64
from numgame.dzialania._core.valueset cimport ValueSet

ctypedef void (*Consumer)(void* state, const u64* values, Py_ssize_t count) noexcept nogil

cdef enum:
    BATCH = 256  # pairs between two looks at the buffer


cdef struct Stream:
    Consumer consume
    void* state
    Py_ssize_t count
    u64 buffer[6 * BATCH + 1]


cdef void pour_sums(
    const Arithmetic* arithmetic, const ValueSet* small, const ValueSet* large, Stream* stream
) noexcept nogil
cdef void pour_products(
    const Arithmetic* arithmetic, const ValueSet* small, const ValueSet* large, Stream* stream
) noexcept nogil


cdef inline void open_stream(Stream* stream, Consumer consume, void* state) noexcept nogil:
    stream.consume = consume
    stream.state = state
    stream.count = 0


cdef inline void flush(Stream* stream) noexcept nogil:
    stream.consume(stream.state, stream.buffer, stream.count)
    stream.count = 0
