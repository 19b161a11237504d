# How a turn ends under the play that a workspace has just found: `turn.pxi` run from 0 upwards.
#
# `mass` has the layout of the workspace's `values`, and holds the chance to get to each entry. It
# starts as 1 at no points with all the dice. Row by row, an entry's mass either banks, or is spread
# over the best keep of each outcome. Invariant: the mass still in the table, `banked`, `busted` and
# the chance of an outright win add up to 1. For example, a mass of 0.06 that rolls one die with 100
# points adds 0.04 to `busted`, and 0.01 each to all the dice at 150 and at 200.
#
# Of keeps that are worth the same it takes the most points, and then the fewest dice. It banks
# unless rolling is worth more.

cdef extern from * nogil:
    """
    VECTOR_KERNEL(work_up_in_lanes, work_up_on_path)
    KERNEL_COPY(work_up_alone, work_up_on_path, 3, flatten)
    """
    void work_up_in_lanes(int path, void* job)
    void work_up_alone(void* job)
    const double TOO_RARE "1e-18"


@cython.final
cdef class Ends:
    """For a workspace that is `whole`."""

    # Its tables are as wide as the workspace's.
    cdef TurnWorkspace space

    # The answer. What is missing from 1 is the chance of an outright win.
    cdef double* banked  # the chance of each bank, by points below top + margin
    cdef double busted[LANES]

    # Scratch, which is all zero between calls.
    cdef double* mass  # the chance to get to [points, column] in this layer
    cdef double* hot  # the same for all the dice in the layer above

    def __cinit__(self, TurnWorkspace space):
        cdef size_t length = space.highest_top + space.turn.margin
        assert space.whole
        self.space = space
        self.banked, self.hot = <double*>space.allocate(length), <double*>space.allocate(length)
        self.mass = <double*>space.allocate(length * space.turn.columns)

    def chances(self):
        """After `tabulate`: the chance of a farkle, and of a bank of each number of points."""
        with nogil:
            self.follow()
        cdef int length = self.space.top + self.space.turn.margin
        return self.busted[0], np.array(<double[:length]>self.banked)

    cdef void follow(self) noexcept nogil:
        if self.space.width == 1:
            work_up_alone(<void*>self)
        else:
            work_up_in_lanes(vectors(), <void*>self)


cdef void work_up_on_path "work_up_on_path"(void* job, int path) noexcept nogil:
    work_up(<Ends>job, (<Ends>job).space, path, 1 if path == ALONE else LANES)


cdef inline void work_up(Ends ends, TurnWorkspace space, int path, int width) noexcept nogil:
    cdef int layer, points, lane, start, full = space.turn.cup.full
    cdef int end = space.top + space.turn.margin, row = space.turn.columns * width
    memset(ends.banked, 0, end * width * sizeof(double))
    for lane in range(width):
        ends.busted[lane], ends.hot[lane] = 0, 1
    # One layer more than the workspace has: there, all is beyond the top.
    for layer in range(space.turn.layers(space.top, space.bonuses) + (space.turn.book.bonus > 0)):
        start = min(bonuses_worth(&space.turn.book, space.bonuses, layer), <long long>space.top)
        for points in range(start, end if layer else 1):
            transfer(ends.hot + points * width, ends.mass + points * row + full * width, width)
        for points in range(start, space.top):
            follow_row(ends, space, layer, points, path, width)
        for points in range(space.top, end):
            bank_all(ends, space, points, width)
    for lane in range(width if space.capped else 0):
        for points in range(max(space.cap[lane] + 1, 0), end):
            ends.busted[lane] += ends.banked[points * width + lane]
            ends.banked[points * width + lane] = 0


cdef inline void transfer(double* source, double* to, int width) noexcept nogil:
    cdef double total[LANES]
    cdef int lane
    for lane in range(width):
        total[lane] = source[lane] + to[lane]
    for lane in range(width):
        source[lane] = 0
    for lane in range(width):
        to[lane] = total[lane]


cdef inline void bank_all(Ends ends, TurnWorkspace space, int points, int width) noexcept nogil:
    cdef int column, lane, full = space.turn.cup.full
    cdef double* mass = ends.mass + <size_t>points * space.turn.columns * width
    cdef double wins
    if not may_bank(&space.turn.book, True) and not space.capped:
        wins = space.turn.forced_roll(0, 0)
        for lane in range(width):
            ends.busted[lane] += mass[full * width + lane] * (space.turn.forced_roll(0, 1) - wins)
            mass[full * width + lane] *= space.turn.forced_roll(1, 0) - wins
    for column in range(full + 2):
        if column >= full or points <= space.top + space.turn.span[space.turn.cup.sizes[column]]:
            transfer(mass + column * width, ends.banked + points * width, width)


cdef inline void follow_row(
    Ends ends, TurnWorkspace space, int layer, int points, int path, int width
) noexcept nogil:
    cdef size_t at = <size_t>points * space.turn.columns * width
    cdef const double* values = values_of(space, layer, width) + at
    cdef double* mass = ends.mass + at
    cdef double* banked = ends.banked + points * width
    cdef const double* bank
    cdef double rolling[LANES]
    cdef int hand, lane, full = space.turn.cup.full
    cdef Run** runs = space.turn.runs[space.tiers[<size_t>layer * space.top + points]]
    cdef long long rolls
    cdef bint must_roll
    for hand in range(full + 1):
        bank, rolls = bank_at(space, points, hand, width), 0
        must_roll = hand == full and (not may_bank(&space.turn.book, True) or not (points or layer))
        for lane in range(width):
            rolling[lane] = mass[lane] * ((values[hand * width + lane] > bank[lane]) | must_roll)
            rolls += rolling[lane] > TOO_RARE
        for lane in range(width if must_roll and space.capped else 0):
            rolling[lane] *= points <= space.cap[lane]
        if rolls:
            for lane in range(width):
                mass[lane] -= rolling[lane]
            for lane in range(width):
                ends.busted[lane] += space.turn.farkle[hand] * rolling[lane]
            if bonus_for(&space.turn.book, space.turn.cup.sizes[hand], 0):
                roll_last_die(ends, space, hand, layer, points, rolling, width)
            else:
                spread_outcomes(path, runs[hand], runs[hand + 1], values, rolling, ends.mass + at)
        transfer(mass, banked, width)
        mass += width
    transfer(mass, banked, width)


cdef inline void roll_last_die(
    Ends ends, TurnWorkspace space, int hand, int layer, int points, double* rolling, int width
) noexcept nogil:
    cdef Run** runs = space.turn.runs[<int>UNDOMINATED]
    cdef const Run* run = runs[hand]  # one die offers one keep
    cdef double* to
    cdef int index, lane
    for index in range(run.count if run < runs[hand + 1] else 0):
        to = ends.hot + after_bonus(space, layer, points, run.offsets[index]) * width
        for lane in range(width):
            to[lane] += run.chances[index] * rolling[lane]
