# The values that some cards make: a list, and what its uses need, each added when first needed.
#
# Most sets are asked a few hundred times for values that they lack, and then dropped. So a set
# starts as a plain list with repeats. To be asked it gets a sieve, and for a value that passes the
# sieve the list is scanned. Only a set scanned often gets a hash table. To be an operand it drops
# its repeats, or most of them.
#
# The list of 2 3, with fractions and 3!, starts with the sums 5 1 8 4. Then come the products and
# quotients 6 2/3 3/2 12 1/3 3, and last the factorials of those.
#
# Regrouping: (x + y) + b is x + (y + b), which a split with a smaller side also makes. So a value
# that is itself a sum need not be added to anything, nor a product multiplied. `sums_end` and
# `products_end` mark those values; they stay 0 under rules that can forbid the regrouped step.
# Of two lone cards in one sum or product the lower can come last, so the higher skips those values.

from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memset

from dice.support.bits cimport highest_bit, lowest_bit
from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(run_scan, run_scan_body)"
    void run_scan(int path, void* job)

cdef extern from * nogil:
    "AVX2_KERNEL(note_small, note_small_body)"
    void note_small(int path, void* job)

cdef enum:
    ORDERED = 3  # up to so many cards, a set knows which values came from which lone card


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


cdef struct Scan:
    const u64* values
    Py_ssize_t count
    u64 wanted
    bint found


cdef struct SmallValues:
    const u64* values
    Py_ssize_t count
    u64 bound
    uint8_t* held  # afterwards, set for each of the values that is under the bound


cdef inline uint32_t hash_of(u64 value) noexcept nogil:
    return value * GOLDEN >> 32


cdef inline bint holds(ValueSet* values, u64 value) noexcept nogil:
    """For a set with its sieve."""
    return passes(values.sieve, value) and search(values, value)


cdef u64 first_held(ValueSet* values, u64* wanted, Py_ssize_t count) noexcept nogil:
    """Or NOTHING. The set needs its sieve, and the list is spoilt."""
    cdef u64 value
    count = sift(values.sieve, wanted, count)
    for value in wanted[:count]:
        if search(values, value):
            return value
    return NOTHING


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


cdef enum:
    SHORT = 32  # a list that is always scanned, and the block in which a longer one is
    SCANS_BEFORE_INDEX = 16  # about what an index costs


cdef ValueSet* new_set(Arena* arena, Py_ssize_t capacity, int cards) except NULL nogil:
    """Write up to `capacity` values, which must be under 2**30, set `count`, and `seal` it."""
    cdef size_t size = sizeof(ValueSet) + (capacity + OVERRUN) * sizeof(u64)
    cdef ValueSet* values = <ValueSet*>take(arena, size)
    memset(values, 0, sizeof(ValueSet))
    values.values, values.cards = <u64*>(values + 1), cards
    return values


cdef inline void size_tables(ValueSet* values) noexcept nogil:
    """The slots are at most half full."""
    values.slot_shift = 30 - highest_bit(values.count | 7)
    if not values.sieved:
        values.sieve.shift = sieve_shift(values.count | 7)


cdef int seal(ValueSet* values, Arena* arena) except -1 nogil:
    """Reserve the tables. Memory that is never touched costs nothing."""
    size_tables(values)
    cdef size_t slots = <size_t>1 << (32 - values.slot_shift)
    values.sieve.words = <uint32_t*>take(arena, sieve_bytes(values.sieve))
    values.slots = <uint32_t*>take(arena, slots * sizeof(uint32_t))
    return 0


cdef void note_small_body "note_small_body"(void* given, int path) noexcept nogil:
    cdef SmallValues job = (<SmallValues*>given)[0]
    cdef u64 small
    while job.count > 0:
        if job.count >= 64:  # a constant count, which the compiler unrolls
            small = values_below(path, job.values, 64, job.bound)
        else:
            small = values_below(path, job.values, job.count, job.bound)
        while small:
            job.held[job.values[lowest_bit(small)]] = True
            small &= small - 1
        job.values, job.count = job.values + 64, job.count - 64


cdef void add_factorials(ValueSet* into, const Arithmetic* arithmetic) noexcept nogil:
    cdef uint8_t held[LARGEST_FACTORIAL + 2]
    cdef u64 value, k, beyond = arithmetic.max_factorial + 1
    cdef u64* end = into.values + into.count
    if not beyond:
        return
    memset(held, 0, sizeof(held))
    cdef SmallValues job = SmallValues(into.values, into.count, beyond, &held[0])
    note_small(vectors(), &job)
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


cdef void add_sieve(ValueSet* values) noexcept nogil:
    values.sieved = True
    memset(values.sieve.words, 0, sieve_bytes(values.sieve))
    fill_sieve(values.sieve, values.values, values.count)


cdef void add_index(ValueSet* values) noexcept nogil:
    """After this and `add_sieve`, asking changes nothing, so threads may share the set."""
    cdef Py_ssize_t place
    memset(values.slots, 0, sizeof(uint32_t) << (32 - values.slot_shift))
    for place in range(values.count):
        values.slots[slot_of(values, values.values[place])] = place + 1
    values.indexed = True


cdef void run_scan_body "run_scan_body"(void* given, int path) noexcept nogil:
    cdef Scan* job = <Scan*>given
    cdef const u64* values = job.values
    cdef Py_ssize_t place, start = 0, count = job.count
    cdef u64 equal = 0, value = job.wanted
    while start + SHORT <= count and not equal:
        for place in range(SHORT):
            equal |= -<u64>(values[start + place] == value)
        start += SHORT
    while start < count and not equal:
        equal = values[start] == value
        start += 1
    job.found = equal != 0


cdef bint search(ValueSet* values, u64 value) noexcept nogil:
    cdef Scan scan = Scan(values.values, values.count, value, False)
    if not values.indexed and values.count > SHORT:
        values.scans += 1
        if values.scans > SCANS_BEFORE_INDEX:
            add_index(values)
    if values.indexed:
        return values.slots[slot_of(values, value)] != 0
    run_scan(vectors(), &scan)
    return scan.found


cdef int add_inverses(ValueSet* into, const Arithmetic* arithmetic, Arena* arena) except -1 nogil:
    if arithmetic.modular and not into.inverses:
        into.inverses = <u64*>take(arena, into.count * sizeof(u64))
        invert_all(arithmetic.field, into.values, into.count, into.inverses)
    return 0
