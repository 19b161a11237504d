# SplitMix64, for simulations. Each game or round has its own stream, so threads change nothing.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t next_word(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t word = state[0]
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline uint64_t stream_of(uint64_t seed, uint64_t number) noexcept nogil:
    cdef uint64_t state = next_word(&seed) ^ number
    return next_word(&state)


cdef inline int below(uint64_t* state, uint32_t count) noexcept nogil:
    """The bias is count / 2**32, far under any sampling error."""
    return (next_word(state) >> 32) * count >> 32
