# A bit for each value of a set, to turn away nearly every partner in a few instructions.
#
# Listing asks each set for a few partners at a time, which is too few for the sieve's vector lanes.
# A value's bit is chosen by its low bits alone, among 32 to 64 for each value of the set. So with
# 128 bits, the set 5 1 6 passes 5 and 133, and only a search of its list tells those two apart.


cdef struct Marks:
    u64* words  # NULL until they are made
    u64 low_bits


cdef int make_marks(Hand hand, const ValueSet* values, Marks* marks) except -1 nogil:
    cdef u64 value, low_bits = (<u64>64 << highest_bit(values.count | 4)) - 1
    cdef u64* words = <u64*>take_zeroed(&hand.arena, (low_bits + 1) // 8)
    for value in values.values[:values.count]:
        words[(value & low_bits) >> 6] |= <u64>1 << (value & 63)
    marks[0] = Marks(words, low_bits)
    return 0


cdef inline u64 mark_of(Marks marks, u64 value) noexcept nogil:
    """Its lowest bit is the value's."""
    return marks.words[(value & marks.low_bits) >> 6] >> (value & 63)


cdef inline bint may_meet(Marks marks, u64 goal, u64 a) noexcept nogil:
    """Whether any whole partner of `a` is marked. The goal is from 1 to 2**31."""
    if (a - 1) >> 31:
        return True
    cdef uint32_t larger = max(a, goal), smaller = min(a, goal)
    cdef u64 marked = mark_of(marks, larger - smaller) | mark_of(marks, goal + a)
    if (marked | mark_of(marks, goal * a)) & 1:
        return True
    return larger % smaller == 0 and mark_of(marks, larger // smaller) & 1
