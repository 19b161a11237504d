# A Bloom filter in front of a set. It passes every value of the set, and under one in a thousand
# of the others.
#
# A value's hash chooses one word and four bits in it, and the value passes if all four are set.
# So a look costs one load. Lists are hashed in vector lanes, a block at a time.

from libc.stdint cimport uint32_t

from dice.support.bits cimport highest_bit, lowest_bit
from dice.support.vector cimport vectors

cdef extern from * nogil:
    "VECTOR_KERNEL(run_sieve, run_sieve_body)"
    void run_sieve(int path, void* job)
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"

cdef enum:
    HASHED_AT_ONCE = 64


cdef struct Sieve:
    u64* words
    int shift  # leaves of a hash the number of its word


cdef struct SieveJob:
    Sieve sieve
    const u64* values
    Py_ssize_t count  # afterwards, how many have passed
    u64* passed  # NULL to add the values to the sieve


cdef inline int sieve_shift(Py_ssize_t values) noexcept nogil:
    """For 32 to 64 bits a value."""
    return 64 - highest_bit(values | 4)


cdef inline size_t sieve_bytes(Sieve sieve) noexcept nogil:
    return sizeof(u64) << (64 - sieve.shift)


cdef inline u64 bits_of(u64 hash) noexcept nogil:
    """Two in each half, since compilers vectorise shifts of 32 bits and not of 64."""
    cdef uint32_t places = hash >> 18
    cdef uint32_t low = 1u << (places & 31) | 1u << (places >> 5 & 31)
    cdef uint32_t high = 1u << (places >> 10 & 31) | 1u << (places >> 15 & 31)
    return <u64>high << 32 | low


cdef inline bint passes(Sieve sieve, u64 value) noexcept nogil:
    return not bits_of(value * GOLDEN) & ~sieve.words[value * GOLDEN >> sieve.shift]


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
    cdef u64 bits[HASHED_AT_ONCE]
    cdef u64 words[HASHED_AT_ONCE]
    cdef Py_ssize_t index, count, kept = 0
    cdef u64 passed
    while job.count:
        count = min(job.count, <Py_ssize_t>HASHED_AT_ONCE)
        for index in range(count):
            bits[index] = bits_of(job.values[index] * GOLDEN)
            words[index] = job.values[index] * GOLDEN >> job.sieve.shift
        if job.passed:
            passed = 0
            for index in range(count - 1, -1, -1):
                passed = 2 * passed + (not bits[index] & ~job.sieve.words[words[index]])
            while passed:
                job.passed[kept] = job.values[lowest_bit(passed)]
                kept, passed = kept + 1, passed & (passed - 1)
        else:
            for index in range(count):
                job.sieve.words[words[index]] |= bits[index]
        job.values, job.count = job.values + count, job.count - count
    (<SieveJob*>given).count = kept
