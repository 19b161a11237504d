# A filter in front of `meet`, for a small side and a goal that are tried against many sets.
#
# The values that would finish the goal are worked out once, and kept as 32-bit hashes. Each set then
# costs one look at its sieve for each hash, in blocks without a branch. The filter never turns away
# a set that meets the goal.

from libc.stdint cimport uint32_t

from dice.support.vector cimport AVX2, avx2_void, vectors


cdef struct Partners:
    uint32_t* hashes  # NULL lets everything through
    Py_ssize_t count


cdef enum:
    SIFTED = 32  # as `sift` takes


cdef Py_ssize_t list_partners(
    const Arithmetic* arithmetic, const ValueSet* small, Goal goal, int kinds, u64* values
) noexcept nogil:
    """All that `meet` would look up, for a goal other than 0: at most JOINS for each value."""
    cdef Steps steps = steps_of(arithmetic)
    cdef u64 found[<int>JOINS]
    cdef Py_ssize_t index, count = 0
    cdef int join
    for index in range(small.sums_end, small.count if kinds & SUMS else 0):
        sum_partners(steps, goal, small.values[index], values + count)
        count += COFACTOR
    for index in range(small.count if kinds & PRODUCTS else 0):
        if not small.sums_end <= index < small.products_end:
            product_partners(steps, goal, small.values[index], small.inverses[index], found)
            for join in range(<int>COFACTOR, <int>JOINS):
                values[count] = found[join]
                count += 1
    return count


cdef int pack_hashes(Arena* arena, const u64* values, Py_ssize_t count, Partners* into) except -1 nogil:
    cdef Py_ssize_t index
    into.count = (count + SIFTED - 1) // SIFTED * SIFTED
    into.hashes = <uint32_t*>take(arena, into.count * sizeof(uint32_t))
    for index in range(into.count):
        into.hashes[index] = hash_of(values[min(index, count - 1)])
    return 0


cdef inline bint has_hash(const ValueSet* large, uint32_t hash) noexcept nogil:
    cdef uint32_t slot = hash >> large.slot_shift
    while large.slots[slot]:
        if hash_of(large.values[large.slots[slot] - 1]) == hash:
            return True
        slot = next_slot(large, slot)
    return False


cdef inline void scan_partners(Partners partners, const ValueSet* large, bint* found) noexcept nogil:
    cdef Sieve sieve = large.sieve
    cdef const uint32_t* block = partners.hashes
    cdef uint32_t passed
    while block < partners.hashes + partners.count:
        passed = sift(sieve, block)
        while passed:
            if has_hash(large, block[lowest_bit(passed)]):
                found[0] = True
                return
            passed &= passed - 1
        block += SIFTED


cdef avx2_void scan_partners_avx2(Partners partners, const ValueSet* large, bint* found) noexcept nogil:
    scan_partners(partners, large, found)


cdef bint may_meet(Partners partners, const ValueSet* large) noexcept nogil:
    """The set needs its sieve and its index."""
    cdef bint found = False
    if not partners.hashes:
        return True
    if vectors() >= AVX2:  # wider is no faster: the loads from the sieve bound it
        scan_partners_avx2(partners, large, &found)
    else:
        scan_partners(partners, large, &found)
    return found
