# Which targets one hand or many reach with + − × ÷ in whole steps, in 32-bit vector lanes.
#
# Lists of values are kept for the sub-hands that lack two cards or more. By its sides, the last step
# of six cards is one of:
#
#     2 + 4   sums are shifts of the four cards' bits; products and quotients are made once for
#             each factor, and serve every pair that has it
#     3 + 3   list against list
#     1 + 5   the five cards' values stream into a table of bytes; sums are shifts again, and only
#             the targets still missing ask for a product or a quotient
#
# docs/algorithms.md proves that single precision is exact wherever `is_exact` says so.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint8_t
from libc.string cimport memcpy, memset

from dice.support.vector cimport AVX2, AVX512, PORTABLE, avx2_void, avx512_void, vectors

cdef extern from * nogil:
    int leading_zeros_64 "__builtin_clzll"(u64 bits)

cdef enum:
    FLOAT_MASKS = 64
    MOST_BYTES = 1 << 22
    HIGHEST = 1 << 16
    SEEN_BITS = 11
    # With all repeats, a pair of values makes five; so five cards, or 3 + 3, make under 100,000.
    MOST_MADE = 1 << 17

EXACT_BELOW = LIMIT

tabulate_lanes()

# Kept between calls, under the GIL, since fresh pages cost more than a hand. It holds no results.
cdef Arena spare


cdef struct Bytes:
    # A set of values that is emptied by taking the next stamp.
    uint8_t* start
    uint8_t* at  # value 0; there is room below it
    size_t size
    uint8_t stamp


cdef struct Census:
    Level* levels
    int size
    int low, high, largest_card
    int useful[MOST_FLOAT_CARDS]  # by the number of cards: no higher value leads to a target
    bint optional
    Py_ssize_t words
    const u64* wanted
    u64* table
    const uint8_t* stop
    Arena arena
    Values* lists[MOST_FLOAT_CARDS]
    u64* own[MOST_FLOAT_CARDS]  # if cards are optional: a row of marks beside each list
    int32_t* made
    u64* seen
    u64 serial
    Bytes held
    u64* bits  # of `held`, from -reach on
    u64* scratch
    u64* factor_rows
    int32_t* factor_owners
    bint failed


cdef bint fits(const u64* cards, int size, u64 high) noexcept:
    if size < 2 or high >= HIGHEST or max(<u64>64, high) * cards[size - 1] > MOST_BYTES:
        return False
    return stays_exact(cards, size, high)


def is_exact(largest_cards, u64 high):
    """Whether `mark_plain` can do hands whose sorted cards are at most these, place by place."""
    cdef u64 cards[MOST_FLOAT_CARDS]
    cdef int place, size = len(largest_cards)
    for place in range(min(size, <int>MOST_FLOAT_CARDS)):
        cards[place] = largest_cards[place]
    return size <= MOST_FLOAT_CARDS and fits(cards, size, high)


def mark_plain(
    Subhands subhands,
    const u64[::1] wanted,
    bint optional,
    u64[:, ::1] table,
    const uint8_t[::1] stop,
):
    """Mark at least the wanted values, of which there is one or more. The table is ours alone."""
    mark_table(subhands, &wanted[0], wanted.shape[0], optional, &table[0, 0], &stop[0])


cdef bytes marks_between(const u64* cards, int size, bint optional, u64 low, u64 high):
    """The row of marks of one sorted hand, or None if floats cannot tell."""
    if not fits(cards, size, high):
        return None
    cdef Py_ssize_t words = words_for(high)
    cdef bytearray rows = bytearray(2 * words * sizeof(u64))
    cdef u64* marks = <u64*><char*>rows
    cdef uint8_t stop = False
    cdef u64 value
    for value in range(low, high + 1):
        mark(marks + words, value)
    cdef Subhands subhands = Subhands(<int64_t[:1, :size]><int64_t*>cards)
    mark_table(subhands, marks + words, words, optional, marks, &stop)
    return bytes(rows)


cdef void mark_table(
    Subhands subhands, const u64* wanted, int words, bint optional, u64* table, const uint8_t* stop
):
    global spare
    cdef Census census
    memset(&census, 0, sizeof(Census))
    census.levels, census.size, census.optional = subhands.levels, subhands.size, optional
    census.words, census.wanted, census.table, census.stop = words, wanted, table, stop
    census.arena, spare = spare, Arena(NULL, 0)
    try:
        with nogil:
            subhands.list_completions(4 if census.size == 6 else census.size - 1, census.size - 1)
            prepare(&census)
            if vectors() == AVX512:
                run_avx512(&census, subhands)
            elif vectors() == AVX2:
                run_avx2(&census, subhands)
            else:
                run(&census, subhands, PORTABLE)
    finally:
        recycle(&census.arena)
        release(&spare)
        spare = census.arena
    if census.failed:
        raise MemoryError("no room for the values of the sub-hands")


cdef void* take_zeroed(Arena* arena, size_t size) except NULL nogil:
    return memset(take(arena, size), 0, size)


cdef int prepare(Census* census) except -1 nogil:
    cdef Level* cards = &census.levels[1]
    cdef Py_ssize_t word, row, count, row_bytes = census.words * sizeof(u64)
    cdef long long useful
    cdef int size
    census.low = HIGHEST
    for word in range(census.words):
        if census.wanted[word]:
            census.low = min(census.low, 64 * word + lowest_bit(census.wanted[word]))
            census.high = 64 * word + 63 - leading_zeros_64(census.wanted[word])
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
        census.lists[size] = <Values*>take(&census.arena, count * sizeof(Values))
        if census.optional:
            census.own[size] = <u64*>take_zeroed(&census.arena, count * row_bytes)
    cdef Py_ssize_t below = reach_of(max(census.high, census.largest_card))
    cdef Py_ssize_t above = 64 * (census.words + 1) + below
    census.bits = <u64*>take(&census.arena, (below + above) // 8)
    census.held.size = below + max(above, census.useful[census.size - 1] + 1)
    census.held.start = <uint8_t*>take_zeroed(&census.arena, census.held.size)
    census.held.at = census.held.start + below
    census.seen = <u64*>take_zeroed(&census.arena, sizeof(u64) << SEEN_BITS)
    census.scratch = <u64*>take(&census.arena, row_bytes)
    if census.size == 6:
        count = 2 * census.largest_card + 1  # a pair's factors are its sum and its difference
        census.factor_rows = <u64*>take(&census.arena, count * row_bytes)
        census.factor_owners = <int32_t*>take_zeroed(&census.arena, count * sizeof(int32_t))
    census.made = <int32_t*>take(&census.arena, MOST_MADE * sizeof(int32_t))
    return 0


cdef avx512_void run_avx512(Census* census, Subhands subhands) noexcept nogil:
    run(census, subhands, AVX512)


cdef avx2_void run_avx2(Census* census, Subhands subhands) noexcept nogil:
    run(census, subhands, AVX2)


cdef inline void run(Census* census, Subhands subhands, int path) noexcept nogil:
    cdef Py_ssize_t row
    cdef int size
    for size in range(1, max(2, census.size - 1)):
        for row in range(census.levels[size].count):
            if census.stop[0] or not list_row(census, subhands, size, row, path):
                return
    for row in range(census.levels[4].count if census.size == 6 else 0):
        if census.stop[0]:
            return
        join_pairs(census, row, path)
    for row in range(census.levels[census.size].count if census.size >= 4 else 0):
        if census.stop[0]:
            return
        join_halves(census, subhands, row, path)
    for row in range(census.levels[census.size - 1].count):
        if census.stop[0]:
            return
        join_cards(census, subhands, row, path)


# Making values.

cdef inline int32_t* make_values(
    Census* census, Subhands subhands, int size, Py_ssize_t row, int least, Output* out
) noexcept nogil:
    """Every last step whose small side has `least` cards or more. Returns where the sums end."""
    cdef int32_t rows[FLOAT_MASKS]
    cdef Values sides[FLOAT_MASKS][2]
    cdef bint even[FLOAT_MASKS]
    cdef int mask, other, index, count = 0
    cdef unsigned repeats = repeats_in(&census.levels[size], size, row)
    cdef int32_t* sums_end
    subhands.find_parts(size, row, rows)
    for mask in range(1, 1 << size):
        other = ((1 << size) - 1) ^ mask
        if least <= SIZE[mask] <= SIZE[other]:
            sides[count][0] = census.lists[SIZE[mask]][rows[mask]]
            sides[count][1] = census.lists[SIZE[other]][rows[other]]
            even[count] = SIZE[mask] > 1
            count += is_canonical(mask, repeats) & (
                (SIZE[mask] < SIZE[other]) | (rows[mask] <= rows[other])
            )
    for index in range(count):
        add_sums(out, sides[index][0], sides[index][1], even[index])
    sums_end = out.end
    for index in range(count):
        add_products(out, sides[index][0], sides[index][1], even[index])
    return sums_end


cdef inline int keep_unseen(
    Census* census, const int32_t* start, const int32_t* end, int32_t* kept, int count
) noexcept nogil:
    """Through a small table that forgets: a repeat that slips by only costs time."""
    cdef u64* seen = census.seen
    cdef u64 serial = census.serial << 32
    cdef uint32_t value, slot
    while start < end:
        kept[count] = value = start[0]
        slot = value * 0x9E3779B1u >> (32 - SEEN_BITS)
        count += seen[slot] != serial | value
        seen[slot] = serial | value
        start += 1
    return count


cdef inline bint list_row(
    Census* census, Subhands subhands, int size, Py_ssize_t row, int path
) noexcept nogil:
    cdef Output out = Output(path, 0, census.useful[size], census.made)
    cdef Values* values = &census.lists[size][row]
    cdef int32_t* made = census.made
    cdef int32_t* sums_end
    cdef int32_t zero = 0
    cdef u64* own
    if size == 1:
        made[0], values[0] = census.levels[1].cards[row], Values(NULL, 1, 0, 1)
    else:
        sums_end = make_values(census, subhands, size, row, 1, &out)
        census.serial += 1
        values.terms_start = values.factors_end = keep_unseen(census, made, sums_end, made, 0)
        values.count = keep_unseen(census, sums_end, out.end, made, values.factors_end)
    cdef void* kept = try_take(&census.arena, (values.count + OVERRUN) * sizeof(int32_t))
    census.failed = kept == NULL
    if census.failed:
        return False
    values.values = <int32_t*>memcpy(kept, made, values.count * sizeof(int32_t))
    if census.optional:
        own, out = census.own[size] + row * census.words, targets_only(census, path)
        steps(&out, LANES_GAP, Run(&zero, 1), every(values[0]))
        mark_made(census, &out, own)
        add_smaller(census, size, row, own)
    return True


cdef inline Output targets_only(Census* census, int path) noexcept nogil:
    return Output(path, census.low, census.high, census.made)


# Marking.

cdef inline void mark_made(Census* census, const Output* out, u64* row) noexcept nogil:
    cdef int32_t value
    for value in census.made[:out.end - census.made]:
        mark(row, value)


cdef inline void add_row(const Census* census, u64* row, const u64* other) noexcept nogil:
    cdef Py_ssize_t start, word
    cdef u64 block[BLOCK]
    for start in range(census.words // BLOCK):
        for word in range(BLOCK):
            block[word] = row[BLOCK * start + word] | other[BLOCK * start + word]
        memcpy(row + BLOCK * start, block, sizeof(block))


cdef inline void add_smaller(Census* census, int size, Py_ssize_t row, u64* into) noexcept nogil:
    """What fewer of these cards make."""
    cdef int32_t smaller
    if size > 1:
        for smaller in census.levels[size].without[row * size:(row + 1) * size]:
            add_row(census, into, census.own[size - 1] + smaller * census.words)


cdef inline bint is_complete(const Census* census, const u64* row) noexcept nogil:
    cdef Py_ssize_t word
    cdef u64 missing = 0
    for word in range(census.words):
        missing |= census.wanted[word] & ~row[word]
    return not missing


cdef inline int reach_of(int term) noexcept nogil:
    return term // 64 * 64 + 64


cdef inline void hold(Census* census, const int32_t* start, const int32_t* end) noexcept nogil:
    """Let `held` be these values."""
    cdef Bytes* held = &census.held
    cdef uint8_t* at = held.at
    if held.stamp == 255:
        memset(held.start, 0, held.size)
        held.stamp = 0
    held.stamp += 1
    cdef uint8_t stamp = held.stamp
    cdef int32_t value
    for value in start[:end - start]:
        at[value] = stamp


cdef inline void mirror_held(Census* census, int reach, int path) noexcept nogil:
    """Set bit reach + b for each b, from -reach on, whose size is held."""
    cdef uint8_t* at = census.held.at
    cdef Py_ssize_t value, word
    for value in range(1, reach + 1):
        at[-value] = at[value]
    for word in range(census.words + 2 * reach // 64 + 1):
        census.bits[word] = pack_stamps(path, at - reach + 64 * word, census.held.stamp)


cdef inline void add_shifts(const Census* census, int reach, int term, u64* row) noexcept nogil:
    """term + b, term - b and b - term, for all held b, are two shifts of the mirrored bits."""
    cdef Py_ssize_t _, word
    cdef int down = -term & 63, up = term & 63
    cdef const u64* below = census.bits + (reach - term >> 6)
    cdef const u64* above = census.bits + (reach + term >> 6)
    cdef u64 block[BLOCK]
    for _ in range(census.words // BLOCK):
        for word in range(BLOCK):
            block[word] = row[word] | window(below + word, down) | window(above + word, up)
        memcpy(row, block, sizeof(block))
        row, below, above = row + BLOCK, below + BLOCK, above + BLOCK


# The last step.

cdef inline void join_pairs(Census* census, Py_ssize_t row, int path) noexcept nogil:
    cdef Level* level = &census.levels[4]
    cdef Values small, large = census.lists[4][row]
    cdef int reach = reach_of(census.high)
    cdef Output out = Output(path, 0, census.high + reach, census.made)
    cdef int32_t a = 0
    cdef Py_ssize_t index, place
    cdef u64* marks
    steps(&out, LANES_GAP, Run(&a, 1), every(large))
    hold(census, census.made, out.end)
    mirror_held(census, reach, path)
    for index in range(level.starts[row], level.starts[row + 1]):
        small = census.lists[2][level.completions[index].rest]
        marks = census.table + level.completions[index].hand * census.words
        out = targets_only(census, path)
        for place in range(small.count):
            a = small.values[place]
            if place < small.factors_end:
                add_row(census, marks, factor_row(census, row, a, path))
            elif a <= reach:
                add_shifts(census, reach, a, marks)
            else:
                steps(&out, LANES_GAP, Run(small.values + place, 1), every(large))
            if a >= census.low or not a:
                steps(&out, A_OVER_B, Run(small.values + place, 1), factors(large))
        mark_made(census, &out, marks)


cdef inline u64* factor_row(Census* census, Py_ssize_t row, int32_t a, int path) noexcept nogil:
    """What four cards make times `a` or over it. It leaves the start of `made` as it is."""
    cdef u64* marks = census.factor_rows + a * census.words
    cdef int32_t* start = census.made + MOST_MADE // 2
    cdef Output out = Output(path, census.low, census.high, start)
    cdef int32_t value
    if census.factor_owners[a] != row + 1:
        census.factor_owners[a] = row + 1
        memset(marks, 0, census.words * sizeof(u64))
        steps(&out, LANES_TIMES, Run(&a, 1), every(census.lists[4][row]))
        steps(&out, B_OVER_A, Run(&a, 1), every(census.lists[4][row]))
        for value in start[:out.end - start]:
            mark(marks, value)
    return marks


cdef inline void join_halves(
    Census* census, Subhands subhands, Py_ssize_t hand, int path
) noexcept nogil:
    cdef Output out = targets_only(census, path)
    cdef u64* marks = census.table + hand * census.words
    cdef Py_ssize_t word
    make_values(census, subhands, census.size, hand, census.size // 2, &out)
    hold(census, census.made, out.end)
    for word in range(census.words):
        marks[word] |= pack_stamps(path, census.held.at + 64 * word, census.held.stamp)


cdef inline void join_cards(
    Census* census, Subhands subhands, Py_ssize_t row, int path
) noexcept nogil:
    cdef int card, size = census.size - 1, reach = reach_of(census.largest_card)
    cdef Level* level = &census.levels[size]
    cdef Output out = Output(path, 0, census.useful[size], census.made)
    cdef Completion whole
    cdef bint made = False
    cdef u64* marks
    for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
        marks, card = census.table + whole.hand * census.words, census.levels[1].cards[whole.rest]
        if is_complete(census, marks):
            continue
        if not made:
            made = True
            if size == 1:
                census.made[0], out.end = level.cards[row], census.made + 1
            make_values(census, subhands, size, row, 1, &out)
            hold(census, census.made, out.end)
            mirror_held(census, reach, path)
            memset(census.scratch, 0, census.words * sizeof(u64))
            if census.optional:
                add_shifts(census, reach, 0, census.scratch)
                add_smaller(census, size, row, census.scratch)
        add_row(census, marks, census.scratch)
        add_shifts(census, reach, card, marks)
        if card:
            ask_for_missing(census, card, marks)
        else:
            mark(marks, 0)


cdef inline void ask_for_missing(const Census* census, uint32_t card, u64* marks) noexcept nogil:
    """Whether target × card, target ÷ card or card ÷ target is held."""
    cdef const uint8_t* at = census.held.at
    cdef uint8_t stamp = census.held.stamp
    cdef u64 missing, found, target, quotient, inverse = (<u64>1 << 32) // card + 1
    cdef Py_ssize_t word
    cdef int bit
    for word in range(census.words):
        missing, found = census.wanted[word] & ~marks[word], 0
        while missing:
            bit = lowest_bit(missing)
            target = 64 * word + bit
            quotient = target * inverse >> 32  # right for every multiple of the card
            found |= <u64>(
                (at[target * card] == stamp) | (at[quotient] == stamp) & (quotient * card == target)
            ) << bit
            missing &= missing - 1
        marks[word] |= found
    for target in range(<u64>max(1, census.low), <u64>min(<int>card, census.high) + 1):
        if card % <uint32_t>target == 0 and at[card // <uint32_t>target] == stamp:
            mark(marks, target)
