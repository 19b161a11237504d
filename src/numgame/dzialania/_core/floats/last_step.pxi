# The last step of the float census. By its sides, that of six cards is one of:
#
#     2 + 4   `join_pairs`: sums are shifts of the four cards' bits; products and quotients are
#             made once for each factor, and serve every pair that has it
#     3 + 3   `join_halves`: list against list
#     1 + 5   `join_cards`: the five cards' values stream into a table of bytes; sums are shifts
#             again, and only the targets still missing ask for a product or a quotient
#
# So if 952 is still missing and the lone card is 7, the table is asked for 136 and for 6,664.

from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memset


cdef inline void hold(FloatWork* census, const int32_t* start, const int32_t* end) noexcept nogil:
    """Let `held` be these values."""
    cdef Bytes* held = census.held
    cdef uint8_t* at = held.at
    if held.stamp == 255:
        memset(held.start, 0, held.size)
        held.stamp = 0
    held.stamp += 1
    cdef uint8_t stamp = held.stamp
    cdef int32_t value
    cdef int place
    while end - start >= 8:  # which the compiler unrolls
        for place in range(8):
            at[start[place]] = stamp
        start += 8
    for value in start[:end - start]:
        at[value] = stamp


cdef inline void mirror_held(FloatWork* census, int reach, int path) noexcept nogil:
    """Set bit reach + b for each b, from -reach on, whose size is held."""
    cdef uint8_t* at = census.held.at
    cdef Py_ssize_t value, word
    for value in range(1, reach + 1):
        at[-value] = at[value]
    for word in range(census.words + 2 * reach // 64 + 1):
        census.bits[word] = pack_stamps(path, at - reach + 64 * word, census.held.stamp)


cdef inline void join_pairs(FloatWork* census, Py_ssize_t row, int path) noexcept nogil:
    cdef Level* level = &census.levels[4]
    cdef Values small, large = census.lists[4][row]
    cdef int reach = <int>reach_of(census.high)
    cdef Output out = Output(path, 0, census.high + reach, census.made)
    cdef int32_t a = 0
    cdef Py_ssize_t index, place
    cdef u64* marks
    steps(&out, MINUS, Run(&a, 1), every(large))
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
                mark_sums(marks, census.words, census.bits, reach, a)
            else:
                steps(&out, MINUS, Run(small.values + place, 1), every(large))
            if a >= census.low or not a:
                steps(&out, UNDER, Run(small.values + place, 1), factors(large))
        mark_made(census, &out, marks)


cdef inline u64* factor_row(FloatWork* census, Py_ssize_t row, int32_t a, int path) noexcept nogil:
    """What four cards make times `a` or over it. It leaves the start of `made` as it is."""
    cdef u64* marks = census.factor_rows + a * census.words
    cdef int32_t* start = census.made + MOST_MADE // 2
    cdef Output out = Output(path, census.low, census.high, start)
    cdef int32_t value
    if census.factor_owners[a] != row + 1:
        census.factor_owners[a] = row + 1
        memset(marks, 0, census.words * sizeof(u64))
        two_steps(&out, TIMES, OVER, Run(&a, 1), every(census.lists[4][row]))
        for value in start[:out.end - start]:
            mark(marks, value)
    return marks


cdef inline void join_halves(
    FloatWork* census, Py_ssize_t hand, int path
) noexcept nogil:
    cdef Output out = targets_only(census, path)
    cdef u64* marks = census.table + hand * census.words
    cdef Py_ssize_t word
    make_values(census, census.size, hand, census.size // 2, &out)
    hold(census, census.made, out.end)
    for word in range(census.words):
        marks[word] |= pack_stamps(path, census.held.at + 64 * word, census.held.stamp)


cdef inline void join_cards(
    FloatWork* census, Py_ssize_t row, int path
) noexcept nogil:
    cdef int card, size = census.size - 1, reach = <int>reach_of(census.largest_card)
    cdef Level* level = &census.levels[size]
    cdef Output out = Output(path, 0, 0, census.made)
    cdef Completion whole
    cdef bint made = False
    cdef u64* marks
    for whole in level.completions[level.starts[row]:level.starts[row + 1]]:
        marks, card = census.table + whole.hand * census.words, census.levels[1].cards[whole.rest]
        if is_complete(census, marks):
            continue
        if not made:
            made, out.high = True, highest_useful(census, size, row)
            if size == 1:
                census.made[0], out.end = level.cards[row], census.made + 1
            make_values(census, size, row, 1, &out)
            hold(census, census.made, out.end)
            mirror_held(census, reach, path)
            memset(census.scratch, 0, census.words * sizeof(u64))
            if census.optional:
                mark_sums(census.scratch, census.words, census.bits, reach, 0)
                add_smaller(census, size, row, census.scratch)
        add_row(census, marks, census.scratch)
        mark_sums(marks, census.words, census.bits, reach, card)
        if card:
            ask_for_missing(census, card, marks)
        else:
            mark(marks, 0)


cdef inline void ask_for_missing(const FloatWork* census, uint32_t card, u64* marks) noexcept nogil:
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
