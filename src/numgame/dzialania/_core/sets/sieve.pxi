# A Bloom filter in front of a set. It passes every value of the set, and about one in a thousand
# of the others.
#
# A value's hash chooses one word of 32 bits and four bits in it, and the value passes if all four
# are set. Say that 24 chooses the bits 3, 9, 17 and 30 of word 5. Adding 24 sets them, and a value
# that chooses the bits 3, 9, 17 and 31 of that word is still turned away, at the cost of one load.
#
# Lists are hashed in vector lanes, in whole blocks, so each needs OVERRUN words of room after it.

from libc.stdint cimport uint32_t

from dice.support.bits cimport highest_bit, lowest_bit
from dice.support.vector cimport vectors

cdef extern from * nogil:
    "VECTOR_KERNEL(run_sieve, run_sieve_body)"
    void run_sieve(int path, void* job)
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"

cdef extern from "numgame/dzialania/_core/lanes.h" nogil:
    u64 bits_held "LANES_HELD"(
        int path, const uint32_t* table, const uint32_t* places, const uint32_t* bits, int count
    )
    u64 values_below "LANES_BELOW"(int path, const u64* values, int count, u64 bound)

cdef enum:
    HASHED_AT_ONCE = 64
    OVERRUN = 16  # values past the end of a list that a vector loop may read or write


cdef struct Sieve:
    uint32_t* words
    int shift  # leaves of a hash the number of its word


cdef struct SieveJob:
    Sieve sieve
    const u64* values
    Py_ssize_t count  # afterwards, how many have passed
    u64* passed  # NULL to add the values to the sieve


cdef inline int sieve_shift(Py_ssize_t values) noexcept nogil:
    """For 32 to 64 bits a value."""
    return 31 - highest_bit(values | 4)


cdef inline size_t sieve_bytes(Sieve sieve) noexcept nogil:
    return sizeof(uint32_t) << (32 - sieve.shift)


cdef inline uint32_t halves_of(u64 value) noexcept nogil:
    """Vector lanes multiply 32 bits several times as fast as 64."""
    return <uint32_t>value ^ <uint32_t>(value >> 32)


cdef inline uint32_t word_for(Sieve sieve, u64 value) noexcept nogil:
    return halves_of(value) * 0x9E3779B1u >> sieve.shift


cdef inline uint32_t bits_of(u64 value) noexcept nogil:
    cdef uint32_t places = halves_of(value) * 0x85EBCA6Bu
    return (
        1u << (places >> 27)
        | 1u << (places >> 22 & 31)
        | 1u << (places >> 17 & 31)
        | 1u << (places >> 12 & 31)
    )


cdef inline bint passes(Sieve sieve, u64 value) noexcept nogil:
    return not bits_of(value) & ~sieve.words[word_for(sieve, value)]


cdef inline void fill_sieve(Sieve sieve, const u64* values, Py_ssize_t count) noexcept nogil:
    cdef SieveJob job = SieveJob(sieve, values, count, NULL)
    run_sieve(vectors(), &job)


cdef inline Py_ssize_t sift(Sieve sieve, u64* values, Py_ssize_t count) noexcept nogil:
    """Move the values that pass to the front, in their order, and count them."""
    cdef SieveJob job = SieveJob(sieve, values, count, values)
    run_sieve(vectors(), &job)
    return job.count


cdef void run_sieve_body "run_sieve_body"(void* given, int path) noexcept nogil:
    cdef SieveJob job = (<SieveJob*>given)[0]
    cdef uint32_t bits[HASHED_AT_ONCE]
    cdef uint32_t words[HASHED_AT_ONCE]
    cdef Py_ssize_t start, index, count, kept = 0
    cdef u64 passed
    while job.count:
        count = min(job.count, <Py_ssize_t>HASHED_AT_ONCE)
        for index in range((count + OVERRUN - 1) // OVERRUN * OVERRUN):
            bits[index] = bits_of(job.values[index])
            words[index] = word_for(job.sieve, job.values[index])
        if job.passed:
            passed = bits_held(path, job.sieve.words, words, bits, count)
            while passed:
                job.passed[kept] = job.values[lowest_bit(passed)]
                kept, passed = kept + 1, passed & (passed - 1)
        else:
            for start in range(count // 8):  # in eights, which the compiler unrolls
                for index in range(8):
                    job.sieve.words[words[8 * start + index]] |= bits[8 * start + index]
            for index in range(count // 8 * 8, count):
                job.sieve.words[words[index]] |= bits[index]
        job.values, job.count = job.values + count, job.count - count
    (<SieveJob*>given).count = kept
