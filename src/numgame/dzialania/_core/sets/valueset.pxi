# The values that some cards make: a list, and what its uses need, each added when first needed.
#
# Most sets are asked a few hundred times for values that they lack, and then dropped. So a set starts
# as a plain list with repeats. To be asked it gets a sieve, with two bits for each value, which turns
# away all but a few strangers in a thousand; for those the list is scanned. Only a set scanned
# often gets a hash table. To be an operand it drops its repeats, or most of them.
#
# Regrouping: (x + y) + b is x + (y + b), which a split with a smaller side also makes. So a value
# that is itself a sum need not be added to anything, nor a product multiplied. `sums_end` and
# `products_end` mark those values; they stay 0 under rules that can forbid the regrouped step.
# Of two lone cards in one sum or product the lower can come last, so the higher skips those values.

from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memset

from dice.support.bits cimport highest_bit, lowest_bit
from dice.support.vector cimport AVX2, avx2_void, vectors

cdef extern from "<stdint.h>":
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"


cdef enum:
    ORDERED = 3  # up to so many cards, a set knows which values came from which lone card


cdef struct Sieve:
    uint32_t* words
    int shift  # leaves of a hash the number of its word


cdef struct ValueSet:
    u64* values  # sums and differences, then products and quotients, then the rest
    u64* inverses  # scaled, beside `values`; NULL until `add_inverses`
    Py_ssize_t count
    Py_ssize_t sums_end
    Py_ssize_t products_end
    # Where the sums and the products end whose lone card is one of the k lowest.
    int32_t lone_sums[ORDERED + 1]
    int32_t lone_products[ORDERED + 1]
    int cards
    Sieve sieve
    uint32_t* slots  # places in `values`, counted from 1
    int slot_shift
    int scans
    bint thinned, sieved, indexed


cdef inline uint32_t hash_of(u64 value) noexcept nogil:
    return value * GOLDEN >> 32


cdef inline uint32_t bits_of(uint32_t hash) noexcept nogil:
    return 1u << (hash & 31) | 1u << (hash >> 5 & 31)


cdef inline bint passes(Sieve sieve, uint32_t hash) noexcept nogil:
    return not bits_of(hash) & ~sieve.words[<int>(hash >> sieve.shift)]


cdef inline bint holds(ValueSet* values, u64 value) noexcept nogil:
    """For a set with its sieve."""
    return passes(values.sieve, hash_of(value)) and search(values, value)


cdef inline uint32_t next_slot(const ValueSet* values, uint32_t slot) noexcept nogil:
    return (slot + 1) & (~0u >> values.slot_shift)


cdef inline uint32_t slot_of(const ValueSet* values, u64 value) noexcept nogil:
    """In a set with its index: where the value is, or would go."""
    cdef uint32_t slot = hash_of(value) >> values.slot_shift
    while values.slots[slot] and values.values[values.slots[slot] - 1] != value:
        slot = next_slot(values, slot)
    return slot


cdef inline u64 inverse_at(const ValueSet* values, Py_ssize_t index) noexcept nogil:
    return values.inverses[index] if values.inverses else 0


cdef inline bint has_zero(const ValueSet* values) noexcept nogil:
    cdef u64 value
    for value in values.values[:values.count]:
        if not value:
            return True
    return False


cdef inline uint32_t sift(Sieve sieve, const uint32_t* hashes) noexcept nogil:
    """A bit for each of 32 hashes that passes. A shorter loop is unrolled, and not vectorised."""
    cdef uint32_t index, passed = 0
    for index in range(32):
        passed |= <uint32_t>passes(sieve, hashes[index]) << index
    return passed


cdef enum:
    CHAINS = 4
    SHORT = 32  # a list that is always scanned, and the block in which a longer one is
    SCANS_BEFORE_INDEX = 16  # about what an index costs


cdef ValueSet* new_set(Arena* arena, Py_ssize_t capacity, int cards) except NULL nogil:
    """Write up to `capacity` values, which must be under 2**30, set `count`, and `seal` it."""
    cdef ValueSet* values = <ValueSet*>take(arena, sizeof(ValueSet) + (capacity + 1) * sizeof(u64))
    memset(values, 0, sizeof(ValueSet))
    values.values, values.cards = <u64*>(values + 1), cards
    return values


cdef inline void size_tables(ValueSet* values) noexcept nogil:
    """A sieve has a word or two for each value, and the slots are at most half full."""
    values.slot_shift = 30 - highest_bit(values.count | 7)
    if not values.sieved:
        values.sieve.shift = values.slot_shift + 1


cdef int seal(ValueSet* values, Arena* arena) except -1 nogil:
    """Reserve the tables. Memory that is never touched costs nothing."""
    size_tables(values)
    cdef size_t slots = <size_t>1 << (32 - values.slot_shift)
    values.sieve.words = <uint32_t*>take(arena, slots // 2 * sizeof(uint32_t))
    values.slots = <uint32_t*>take(arena, slots * sizeof(uint32_t))
    return 0


cdef void add_factorials(ValueSet* into, const Arithmetic* arithmetic) noexcept nogil:
    cdef uint8_t held[LARGEST_FACTORIAL + 2]
    cdef u64 value, k, beyond = arithmetic.max_factorial + 1
    cdef u64* end = into.values + into.count
    if not beyond:
        return
    memset(held, 0, sizeof(held))
    for value in into.values[:into.count]:
        held[min(value, beyond)] = True
    for k in range(beyond):  # in rising order, so that 3! is there when 6 is tried
        end[0] = value = arithmetic.factorials[k]
        end += held[k] & (value != k)
        if value < beyond:
            held[value] |= held[k]
    into.count = end - into.values


cdef inline Py_ssize_t keep_new(
    ValueSet* values, Py_ssize_t start, Py_ssize_t end, Py_ssize_t kept
) noexcept nogil:
    """A slot is believed only if the list bears it out, so the slots need no clearing."""
    cdef u64* listed = values.values
    cdef uint32_t* slots = values.slots
    cdef uint32_t slot, place, shift = values.slot_shift
    cdef u64 value
    for value in listed[start:end]:
        slot = hash_of(value) >> shift
        place = min(slots[slot], <uint32_t>kept)
        listed[kept] = ~value
        place = place if listed[place] == value else <uint32_t>kept
        listed[kept], slots[slot] = value, place
        kept += place == kept
    return kept


cdef inline Py_ssize_t keep_new_of_kind(
    ValueSet* values, Py_ssize_t start, int32_t* lone_ends, Py_ssize_t end, Py_ssize_t kept
) noexcept nogil:
    cdef int lower
    for lower in range(ORDERED + 1):
        if lone_ends[lower]:
            kept = keep_new(values, start, lone_ends[lower], kept)
            start, lone_ends[lower] = lone_ends[lower], kept
    return keep_new(values, start, end, kept)


cdef void drop_repeats(ValueSet* values) noexcept nogil:
    """Keeps the first of each. A repeat that slips through only costs time."""
    cdef Py_ssize_t kept = keep_new_of_kind(values, 0, values.lone_sums, values.sums_end, 0)
    cdef Py_ssize_t sums = kept
    kept = keep_new_of_kind(
        values, values.sums_end, values.lone_products, values.products_end, kept
    )
    values.count = keep_new(values, values.products_end, values.count, kept)
    values.sums_end, values.products_end = sums, kept
    values.thinned, values.indexed = True, False
    size_tables(values)


cdef inline void fill_sieve(const ValueSet* values) noexcept nogil:
    cdef Sieve sieve = values.sieve
    cdef u64 value
    memset(sieve.words, 0, sizeof(uint32_t) << (32 - sieve.shift))
    for value in values.values[:values.count]:
        sieve.words[hash_of(value) >> sieve.shift] |= bits_of(hash_of(value))


cdef avx2_void fill_sieve_avx2(const ValueSet* values) noexcept nogil:
    fill_sieve(values)


cdef void add_sieve(ValueSet* values) noexcept nogil:
    values.sieved = True
    if vectors() >= AVX2:  # for the one-step shifts that come with it
        fill_sieve_avx2(values)
    else:
        fill_sieve(values)


cdef void add_index(ValueSet* values) noexcept nogil:
    """After this and `add_sieve`, asking changes nothing, so threads may share the set."""
    cdef Py_ssize_t place
    memset(values.slots, 0, sizeof(uint32_t) << (32 - values.slot_shift))
    for place in range(values.count):
        values.slots[slot_of(values, values.values[place])] = place + 1
    values.indexed = True


cdef inline void scan(const u64* values, Py_ssize_t count, u64 value, bint* found) noexcept nogil:
    cdef Py_ssize_t place, start = 0
    cdef u64 equal = 0
    while start + SHORT <= count and not equal:
        for place in range(SHORT):
            equal |= -<u64>(values[start + place] == value)
        start += SHORT
    while start < count and not equal:
        equal = values[start] == value
        start += 1
    found[0] = equal != 0


cdef avx2_void scan_avx2(
    const u64* values, Py_ssize_t count, u64 value, bint* found
) noexcept nogil:
    scan(values, count, value, found)


cdef bint search(ValueSet* values, u64 value) noexcept nogil:
    cdef bint found
    if not values.indexed and values.count > SHORT:
        values.scans += 1
        if values.scans > SCANS_BEFORE_INDEX:
            add_index(values)
    if values.indexed:
        return values.slots[slot_of(values, value)] != 0
    if vectors() >= AVX2:
        scan_avx2(values.values, values.count, value, &found)
    else:
        scan(values.values, values.count, value, &found)
    return found


cdef int add_inverses(ValueSet* into, const Arithmetic* arithmetic, Arena* arena) except -1 nogil:
    """One inversion serves the whole set, by way of running products, in chains that run abreast.

    Each product drops a factor 2**64 on the way up and again on the way down, so they cancel.
    """
    cdef Field field = arithmetic.field
    cdef u64 running[CHAINS]
    cdef u64 before[CHAINS]
    cdef u64 value, total = 1
    cdef Py_ssize_t index, chain
    if into.inverses or not arithmetic.modular:
        return 0
    cdef u64* inverses = <u64*>take(arena, into.count * sizeof(u64))
    into.inverses = inverses
    if into.count == 1:  # a card, which is small enough for Euclid
        inverses[0] = invert(field, into.values[0] or 1)
        return 0
    for chain in range(CHAINS):
        running[chain] = 1
    for index in range(into.count):
        inverses[index] = running[index % CHAINS]
        running[index % CHAINS] = times(field, inverses[index], into.values[index] or 1)
    for chain in range(CHAINS):
        before[chain], total = total, times(field, total, running[chain])
    total = invert(field, total)
    for chain in range(CHAINS - 1, -1, -1):
        value = running[chain]
        running[chain], total = times(field, before[chain], total), times(field, total, value)
    for index in range(into.count - 1, -1, -1):
        value = running[index % CHAINS]
        inverses[index] = times(field, inverses[index], value)
        running[index % CHAINS] = times(field, value, into.values[index] or 1)
    return 0
