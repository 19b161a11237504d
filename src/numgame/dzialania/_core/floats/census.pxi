# Which targets one hand or many reach with + − × ÷ in whole steps, in 32-bit vector lanes.
#
# It lists the values of the small sub-hands (lists.pxi), and then marks what each last step makes
# (last_step.pxi). docs/algorithms.md proves that single precision is exact wherever it `fits`.

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from dice.support.vector cimport vectors

cdef extern from * nogil:
    "VECTOR_KERNEL(run_floats, run_floats_body)"
    void run_floats(int path, void* census)

cdef enum:
    MOST_BYTES = 1 << 22  # in the table of what five cards make
    MOST_KEPT_BYTES = 1 << 18  # a larger table would take long to clear for a small job
    MOST_LISTS = 40000  # of one size, which is about 60 MB

tabulate_lanes()

cdef FloatMemory spare  # taken and given back under the GIL; it holds no results
cdef uint8_t NEVER_STOP = False


@cython.final
cdef class FloatCensus(CensusKernel):
    """Marks at least the targets. No other thread may write to its table."""

    is_light = True

    cdef bint optional

    @staticmethod
    def accepts(rules, largest_cards, high):
        is_plain = not rules.fractions and rules.max_factorial is None
        return is_plain and FloatCensus.fits(rules, largest_cards, high)

    @staticmethod
    def fits(rules, largest_cards, u64 high):
        """Whether it finds all that the rules allow in whole steps without factorial."""
        cdef u64 cards[MOST_FLOAT_CARDS]
        if len(largest_cards) > MOST_FLOAT_CARDS or not allows_floats(rules):
            return False
        return fits_census(cards, copy_cards(largest_cards, cards), high)

    @staticmethod
    def most_subhands(rules, int size, targets):
        """If cards are optional, a row of marks stands beside each list of about 1 kB."""
        row = words_for(targets[len(targets) - 1]) * sizeof(u64) * (rules.all_cards == "optional")
        return {max(1, size - 2): MOST_LISTS * 1024 // (1024 + row)}

    @staticmethod
    def mark_one(hand, const int64_t[::1] targets, u64 high, rules, uint8_t[::1] reached):
        """For one sorted hand that `fits`, and any targets to `high`. Gives how many it missed."""
        cdef u64 cards[MOST_FLOAT_CARDS]
        cdef Py_ssize_t word, missed = 0, count = targets.shape[0], words = words_for(high)
        cdef u64 wanted[LONGEST_ROW]
        cdef u64 marks[LONGEST_ROW]
        memset(wanted, 0, words * sizeof(u64))
        mark_all(wanted, &targets[0], count)
        cdef int size = copy_cards(hand, cards)
        mark_hand(cards, size, wanted, words, rules.all_cards == "optional", marks)
        read_row(marks, &targets[0], run_in(&targets[0], count), count, &reached[0])
        for word in range(words):
            missed += bit_count(wanted[word] & ~marks[word])
        return missed

    def __init__(self, subhands, rules, targets, table, stop):
        self.optional = rules.all_cards == "optional"

    def passes(self):
        return [(self.join, 1, 1.0)]

    def join(self, start, stop):
        cdef u64* table = &self.table[0, 0]
        self.values_made = mark_table(
            self.subhands, self.wanted, self.words, self.optional, table, &self.stop[0]
        )


cdef bint allows_floats(rules) except -1:
    """Whether the rules allow every step that the lanes take."""
    if not (rules.multiply and rules.divide and has_tuned_steps(rules)):
        return False
    return rules.fractions or rules.max_value is None or rules.max_value >= LIMIT


cdef bint fits_census(const u64* cards, int size, u64 high) noexcept:
    if size < 2 or high >= HIGHEST or max(<u64>64, high) * cards[size - 1] > MOST_BYTES:
        return False
    return stays_exact(cards, size, high)


cdef int copy_cards(hand, u64* cards) except -1:
    cdef int size = 0
    for card in hand:
        cards[size] = card
        size += 1
    return size


cdef void mark_hand(
    const u64* cards, int size, const u64* wanted, int words, bint optional, u64* marks
):
    """Write the row of marks of one sorted hand."""
    cdef Subhands subhands = Subhands.__new__(Subhands)
    subhands.list_levels(cards, 1, size)
    memset(marks, 0, words * sizeof(u64))
    mark_table(subhands, wanted, words, optional, marks, &NEVER_STOP)


cdef Py_ssize_t mark_table(
    Subhands subhands, const u64* wanted, int words, bint optional, u64* table, const uint8_t* stop
) except -1:
    """Gives the number of values that it made."""
    global spare
    cdef FloatMemory memory = spare
    cdef FloatWork census
    memset(&census, 0, sizeof(FloatWork))
    census.levels, census.size, census.optional = subhands.levels, subhands.size, optional
    census.words, census.wanted, census.table, census.stop = words, wanted, table, stop
    census.memory = &memory
    memset(&spare, 0, sizeof(FloatMemory))
    try:
        with nogil:
            subhands.list_completions(4 if census.size == 6 else census.size - 1, census.size - 1)
            prepare(&census)
            run_floats(vectors(), &census)
    finally:
        recycle(&memory.arena)
        if memory.held.size > MOST_KEPT_BYTES:
            release(&memory.tables)
            memory.held = Bytes(NULL, NULL, 0, 0)
        release(&spare.arena)
        release(&spare.tables)
        spare = memory
    if census.failed:
        raise MemoryError("no room for the values of the sub-hands")
    return census.values_made


cdef void run_floats_body "run_floats_body"(void* job, int path) noexcept nogil:
    cdef FloatWork* census = <FloatWork*>job
    cdef Py_ssize_t row
    cdef int size
    for size in range(1, max(2, census.size - 1)):
        for row in range(census.levels[size].count):
            if census.stop[0] or not list_row(census, size, row, path):
                return
    for row in range(census.levels[4].count if census.size == 6 else 0):
        if census.stop[0]:
            return
        join_pairs(census, row, path)
    for row in range(census.levels[census.size].count if census.size >= 4 else 0):
        if census.stop[0]:
            return
        join_halves(census, row, path)
    for row in range(census.levels[census.size - 1].count):
        if census.stop[0]:
            return
        join_cards(census, row, path)
