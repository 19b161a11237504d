# The float census's memory, and its lists of the values of each sub-hand.
#
# A list is kept for every sub-hand that lacks two cards or more. It holds no value that the other
# cards could not bring back to a target. With targets to 999, four cards that are only ever dealt
# with 3 and 7 keep their values up to 999 × 3 × 7.

from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memcpy

from dice.support.bits cimport highest_bit, lowest_bit

cdef enum:
    FLOAT_MASKS = 64
    HIGHEST = 1 << 16  # no target is so high
    LONGEST_ROW = 1 << 10  # in words, for such targets
    SEEN_BITS = 11
    # With all repeats, a pair of values makes five; so five cards, or 3 + 3, make under 100,000.
    MOST_MADE = 1 << 17


cdef struct Bytes:
    # A set of values that is emptied by taking the next stamp.
    uint8_t* start
    uint8_t* at  # value 0; there is room below it
    size_t size
    uint8_t stamp


cdef struct FloatMemory:
    # It is kept between calls, since fresh pages and clearing tables cost as much as a hand.
    Arena arena
    Arena tables
    Bytes held
    u64* seen  # values that a list has, each with the serial number of its list
    uint32_t serial


cdef struct FloatWork:
    Level* levels
    int size
    int low, high, largest_card
    int useful[MOST_FLOAT_CARDS]  # by the number of cards: no higher value leads to a target
    bint optional
    Py_ssize_t words
    const u64* wanted
    u64* table
    const uint8_t* stop
    FloatMemory* memory
    Values* lists[MOST_FLOAT_CARDS]
    u64* own[MOST_FLOAT_CARDS]  # if cards are optional: a row of marks beside each list
    int32_t* made
    Bytes* held
    u64* bits  # of `held`, from -reach on
    u64* scratch
    u64* factor_rows
    int32_t* factor_owners
    Py_ssize_t values_made
    bint failed


cdef int widen_held(FloatMemory* memory, Py_ssize_t below, Py_ssize_t above) except -1 nogil:
    """Make room for the values from -below on, that are less than `above`."""
    cdef Bytes* held = &memory.held
    cdef Py_ssize_t had_below = held.at - held.start, had_above = held.size - had_below
    if below > had_below or above > had_above or memory.serial >> 31:
        release(&memory.tables)
        held[0], memory.serial = Bytes(NULL, NULL, 0, 0), 0
        below, above = max(below, had_below), max(above, had_above)
        memory.seen = <u64*>take_zeroed(&memory.tables, sizeof(u64) << SEEN_BITS)
        held.start = <uint8_t*>take_zeroed(&memory.tables, below + above)
        held.at, held.size = held.start + below, below + above
    return 0


cdef int prepare(FloatWork* census) except -1 nogil:
    cdef Level* cards = &census.levels[1]
    cdef Py_ssize_t word, row, count, row_bytes = census.words * sizeof(u64)
    cdef long long useful
    cdef int size
    census.low = HIGHEST
    for word in range(census.words):
        if census.wanted[word]:
            census.low = min(census.low, 64 * word + lowest_bit(census.wanted[word]))
            census.high = 64 * word + highest_bit(census.wanted[word])
    census.largest_card = 2
    for row in range(cards.count):
        census.largest_card = max(census.largest_card, <int>cards.cards[row])
    useful = max(2, census.high)
    for size in range(census.size - 1, 0, -1):
        useful = min(useful * census.largest_card, LIMIT - 1)
        # The sum of the cards stays, so that zero has something to multiply.
        census.useful[size] = max(useful, size * census.largest_card)
    for size in range(1, max(2, census.size - 1)):
        count = census.levels[size].count
        census.lists[size] = <Values*>take(&census.memory.arena, count * sizeof(Values))
        if census.optional:
            census.own[size] = <u64*>take_zeroed(&census.memory.arena, count * row_bytes)
    cdef Py_ssize_t below = reach_of(max(census.high, census.largest_card))
    cdef Py_ssize_t above = 64 * (census.words + 1) + below
    census.bits = <u64*>take(&census.memory.arena, (below + above) // 8)
    census.held = &census.memory.held
    widen_held(census.memory, below, max(above, census.useful[census.size - 1] + 1))
    census.scratch = <u64*>take(&census.memory.arena, row_bytes)
    if census.size == 6:
        count = 2 * census.largest_card + 1  # a pair's factors are its sum and its difference
        census.factor_rows = <u64*>take(&census.memory.arena, count * row_bytes)
        census.factor_owners = <int32_t*>take_zeroed(&census.memory.arena, count * sizeof(int32_t))
    census.made = <int32_t*>take(&census.memory.arena, MOST_MADE * sizeof(int32_t))
    return 0


cdef inline int highest_useful(const FloatWork* census, int size, Py_ssize_t row) noexcept nogil:
    """For this sub-hand, by the cards that it is dealt with, where those are listed."""
    cdef const Level* level = &census.levels[size]
    cdef int place, rest = census.size - size
    cdef long long product, largest = 0
    cdef Completion whole
    if not level.starts:
        return census.useful[size]
    for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
        product = max(2, census.high)
        for place in range(rest):
            product *= max(2u, census.levels[rest].cards[whole.rest * rest + place])
        largest = max(largest, product)
    return min(census.useful[size], max(largest, size * census.largest_card))


cdef inline int32_t* make_values(
    FloatWork* census, int size, Py_ssize_t row, int least, Output* out
) noexcept nogil:
    """Every last step whose small side has `least` cards or more. Returns where the sums end."""
    cdef int32_t rows[FLOAT_MASKS]
    cdef const Values* sides[FLOAT_MASKS][2]
    cdef bint even[FLOAT_MASKS]
    cdef int mask, other, index, count = 0, everything = (1 << size) - 1
    cdef unsigned repeats = repeats_in(&census.levels[size], size, row)
    cdef int32_t* sums_end
    find_parts(census.levels, size, row, rows)
    for mask in SMALL_SIDES[everything][:SMALL_SIDE_COUNT[everything]]:
        other = everything ^ mask
        sides[count][0] = &census.lists[SIZE[mask]][rows[mask]]
        sides[count][1] = &census.lists[SIZE[other]][rows[other]]
        even[count] = SIZE[mask] > 1
        count += is_canonical(mask, repeats) & (least <= SIZE[mask]) & (
            (SIZE[mask] < SIZE[other]) | (rows[mask] <= rows[other])
        )
    for index in range(count):
        add_sums(out, sides[index][0][0], sides[index][1][0], even[index])
    sums_end = out.end
    for index in range(count):
        add_products(out, sides[index][0][0], sides[index][1][0], even[index])
    census.values_made += out.end - census.made
    return sums_end


cdef inline int keep_unseen(
    FloatWork* census, const int32_t* start, const int32_t* end, int32_t* kept, int count
) noexcept nogil:
    """Through a small table that forgets: a repeat that slips by only costs time."""
    cdef u64* seen = census.memory.seen
    cdef u64 serial = <u64>census.memory.serial << 32
    cdef uint32_t value, slot
    while start < end:
        kept[count] = value = start[0]
        slot = value * 0x9E3779B1u >> (32 - SEEN_BITS)
        count += seen[slot] != serial | value
        seen[slot] = serial | value
        start += 1
    return count


cdef inline bint list_row(
    FloatWork* census, int size, Py_ssize_t row, int path
) noexcept nogil:
    cdef Output out = Output(path, 0, highest_useful(census, size, row), census.made)
    cdef Values* values = &census.lists[size][row]
    cdef int32_t* made = census.made
    cdef int32_t* sums_end
    cdef int32_t zero = 0
    cdef u64* own
    if size == 1:
        made[0], values[0] = census.levels[1].cards[row], Values(NULL, 1, 0, 1)
    else:
        sums_end = make_values(census, size, row, 1, &out)
        census.memory.serial += 1
        values.terms_start = values.factors_end = keep_unseen(census, made, sums_end, made, 0)
        values.count = keep_unseen(census, sums_end, out.end, made, values.factors_end)
    cdef void* kept = try_take(&census.memory.arena, (values.count + OVERRUN) * sizeof(int32_t))
    census.failed = kept == NULL
    if census.failed:
        return False
    values.values = <int32_t*>memcpy(kept, made, values.count * sizeof(int32_t))
    if census.optional:
        own, out = census.own[size] + row * census.words, targets_only(census, path)
        steps(&out, MINUS, Run(&zero, 1), every(values[0]))
        mark_made(census, &out, own)
        add_smaller(census, size, row, own)
    return True


cdef inline Output targets_only(FloatWork* census, int path) noexcept nogil:
    return Output(path, census.low, census.high, census.made)


cdef inline void mark_made(FloatWork* census, const Output* out, u64* row) noexcept nogil:
    cdef int32_t value
    for value in census.made[:out.end - census.made]:
        mark(row, value)


cdef inline void add_row(const FloatWork* census, u64* row, const u64* other) noexcept nogil:
    cdef Py_ssize_t start, word
    cdef u64 block[BLOCK]
    for start in range(census.words // BLOCK):
        for word in range(BLOCK):
            block[word] = row[BLOCK * start + word] | other[BLOCK * start + word]
        memcpy(row + BLOCK * start, block, sizeof(block))


cdef inline void add_smaller(FloatWork* census, int size, Py_ssize_t row, u64* into) noexcept nogil:
    """What fewer of these cards make."""
    cdef int32_t smaller
    if size > 1:
        for smaller in census.levels[size].without[row * size:(row + 1) * size]:
            add_row(census, into, census.own[size - 1] + smaller * census.words)


cdef inline bint is_complete(const FloatWork* census, const u64* row) noexcept nogil:
    cdef Py_ssize_t word
    cdef u64 missing = 0
    for word in range(census.words):
        missing |= census.wanted[word] & ~row[word]
    return not missing
