# An index over a batch of sub-hands: for each value, which of them make it.
#
# The values are one set, and beside each stands a row of bits, with one for each sub-hand. If the
# batch is 2 3, 2 4 and 3 4, then the row of 6 has the bits of 2 3 (2 × 3) and of 2 4 (2 + 4). So
# one look at the index does the work of a look at each of a thousand sets.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from dice.support.bits cimport prefetch
from dice.support.vector cimport vectors

cdef extern from * nogil:
    "AVX2_KERNEL(run_gather, run_gather_body)"
    void run_gather(int path, void* job)

cdef enum:
    MOST_HOLDER_WORDS = 16
    MOST_HOLDERS = 64 * MOST_HOLDER_WORDS  # sub-hands in a batch
    LOOK_AHEAD = 16


cdef struct Holders:
    u64 bits[MOST_HOLDER_WORDS]


cdef struct Index:
    ValueSet* values
    u64* rows  # by a value's place, counted from 1
    int words  # in a row: a multiple of BLOCK
    # The memory serves batch after batch, since fresh pages cost more than filling them.
    Arena arena
    Py_ssize_t most_values, most_words


cdef struct ValueList:
    u64* values
    Py_ssize_t count


cdef struct Gathering:
    const Index* index
    ValueList wanted
    Holders* into


cdef int build_index(Index* index, const ValueList* lists, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t holder, total = 1
    for holder in range(count):
        total += lists[holder].count
    index.words = words_for(count - 1)
    if total > index.most_values or total * index.words > index.most_words:
        release(&index.arena)
        index.most_values, index.most_words = 2 * total, 2 * total * index.words
        index.values = new_set(&index.arena, index.most_values, 0)
        index.values.count = index.most_values
        seal(index.values, &index.arena)
        index.rows = <u64*>take(&index.arena, (index.most_words + 16) * sizeof(u64))
        index.rows += -<size_t>index.rows // sizeof(u64) % 16  # to lie on whole lines of cache
    cdef ValueSet* values = index.values
    values.count, values.sieved = total, False
    size_tables(values)
    values.count = 0
    add_index(values)
    for holder in range(count):
        add_holder(index, lists[holder], holder)
    size_tables(values)  # now that the repeats are gone
    values.sieve.shift += 1  # half the size, to stay in the cache
    add_sieve(values)
    add_index(values)
    return 0


cdef void add_holder(Index* index, ValueList made, Py_ssize_t holder) noexcept nogil:
    cdef ValueSet* values = index.values
    cdef Py_ssize_t place, last = made.count - 1
    cdef uint32_t* slot
    for place in range(made.count):
        prefetch(first_slot(values, made.values[min(place + 2 * LOOK_AHEAD, last)]))
        slot = first_slot(values, made.values[min(place + LOOK_AHEAD, last)])
        prefetch(values.values + slot[0])
        prefetch(index.rows + <Py_ssize_t>slot[0] * index.words)
        slot = values.slots + slot_of(values, made.values[place])
        if not slot[0]:
            values.values[values.count] = made.values[place]
            values.count += 1
            slot[0] = values.count
            memset(index.rows + values.count * index.words, 0, index.words * sizeof(u64))
        mark(index.rows + <Py_ssize_t>slot[0] * index.words, holder)


cdef inline uint32_t* first_slot(const ValueSet* values, u64 value) noexcept nogil:
    return values.slots + (hash_of(value) >> values.slot_shift)


cdef inline void gather(
    const Index* index, u64* wanted, Py_ssize_t count, Holders* into
) noexcept nogil:
    """Find the holders of any of the wanted values. The list is spoilt."""
    cdef Gathering job = Gathering(index, ValueList(wanted, 0), into)
    job.wanted.count = sift(index.values.sieve, wanted, count)
    run_gather(vectors(), &job)


cdef void run_gather_body "run_gather_body"(void* given, int path) noexcept nogil:
    """In passes, so that the waits for memory overlap."""
    cdef Gathering job = (<Gathering*>given)[0]
    cdef ValueSet values = job.index.values[0]
    cdef u64* wanted = job.wanted.values
    cdef const u64* rows = job.index.rows
    cdef Py_ssize_t start, word, place, count = 0, words = job.index.words
    cdef u64 found[BLOCK]
    cdef u64 value
    for value in wanted[:job.wanted.count]:
        prefetch(first_slot(&values, value))
    for value in wanted[:job.wanted.count]:
        prefetch(values.values + first_slot(&values, value)[0])
    for value in wanted[:job.wanted.count]:
        wanted[count] = place = values.slots[slot_of(&values, value)] * words
        count += place != 0
        prefetch(rows + place)
        prefetch(rows + place + words - 1)
    for start in range(words // BLOCK):
        memset(found, 0, sizeof(found))
        for value in wanted[:count]:
            for word in range(BLOCK):
                found[word] |= rows[value + BLOCK * start + word]
        memcpy(job.into.bits + BLOCK * start, found, sizeof(found))
