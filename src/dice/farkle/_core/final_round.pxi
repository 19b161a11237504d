# The final round, for any number of players, worked back from the last of them.
#
# A chaser is a player who is still to roll. `Lead.holds[n]` is the chance that none of the chasers
# added so far passes a lead that is n units above some base. It starts as 1. A chaser who is added
# plays a turn whose banks are worth `holds`, so may roll on with a thin lead, and passes less often
# than one who tried only to pass. Then `holds[n]` is multiplied by the chance that this turn fails.
#
# For example, if the last player passes a lead of 1,000 once in five times, it holds with 0.8. If
# the one before them, who must outlast the last too, passes it once in six, then it is 0.8 × 5/6.

@cython.final
cdef class Chaser:
    """`chase[n, hand]` is the best chance to make n more units, or to win outright.

    `reach[n]` is a fresh turn's best chance to make n. Both go on as they end.
    """

    cdef Turn turn
    cdef const double[:, ::1] chase
    cdef const double[::1] reach

    def __cinit__(self, Turn turn, chase, reach):
        self.turn, self.chase, self.reach = turn, chase, reach

    @property
    def horizon(self):
        return self.reach.shape[0]

    def workspace(self):
        """What `Lead.add_chaser` needs for this chaser."""
        return Ends(TurnWorkspace(self.turn, self.horizon + LANES, LANES, True, False))

    cdef double passes(self, long long needed, int hand) noexcept nogil:
        return self.chase[min(max(needed, 1), self.chase.shape[0] - 1), hand]

    cdef double spares(
        self, long long needed, bint opened, long long points, int hand
    ) noexcept nogil:
        """The share of a lead's worth that is left, once this chaser may take over its bank."""
        cdef double fresh = 1 - self.passes(needed, self.turn.cup.full)
        if fresh <= 0 or not may_take_over(&self.turn.book, opened, hand == self.turn.cup.full):
            return 1
        return min(1.0, (1 - self.passes(needed - points, hand)) / fresh)


@cython.final
cdef class Lead:
    """The worth of a lead that is raised by up to `length` units. Add the last chaser first."""

    cdef double[::1] holds  # by the units that the lead is raised: the chance that nobody passes
    cdef double[::1] wins  # by the same: the chance of the chaser who was added last
    cdef double tolerance
    cdef int chasers

    def __cinit__(self, int length, double tolerance):
        self.holds, self.wins, self.tolerance = np.ones(length), np.zeros(length), tolerance

    def add_chaser(self, Chaser chaser, Ends ends, long long behind, long long least):
        """Returns copies of `holds` and `wins`."""
        with nogil:
            self.add(chaser, ends, behind, least)
        return self.holds.base.copy(), self.wins.base.copy()

    cdef void reset(self, double tolerance) noexcept nogil:
        self.holds[:], self.chasers, self.tolerance = 1, 0, tolerance

    cdef double holds_at(self, long long raised) noexcept nogil:
        return self.holds[min(max(raised, 0), self.holds.shape[0] - 1)]

    cdef int top(self, Chaser chaser, long long behind, long long needed) noexcept nogil:
        """From here on any roll risks more than a bank does, or the turn hardly ever gets here."""
        cdef int last = chaser.reach.shape[0] - 1, top = min(needed, <long long>last)
        cdef double risk
        while top < last:
            risk = 1 - self.holds_at(top - behind)
            if risk * chaser.reach[top] < self.tolerance or (
                risk <= chaser.turn.least_risk and not chaser.turn.book.must_roll_hot_dice
            ):
                break
            top += 1
        return top

    cdef void add(
        self, Chaser chaser, Ends ends, long long behind, long long least
    ) noexcept nogil:
        cdef int lane, points, raised = 0, count = self.holds.shape[0]
        cdef long long needed[LANES]
        cdef double passes
        while raised < count:
            needed[0] = max(needed_to_lead(0, behind + raised), least)
            # Playing to win passes less often than playing to pass, by at most this much.
            if not self.chasers or behind + raised < 0 or needed[0] >= chaser.reach.shape[0] or (
                chaser.reach[needed[0]] * (1 - self.holds[raised]) < self.tolerance
            ):
                passes = chaser.passes(needed[0], chaser.turn.cup.full)
                if behind + raised < 0:  # the chaser is ahead already
                    passes = 1
                self.wins[raised] = passes * self.holds_at(needed[0] - behind)
                self.holds[raised] *= 1 - passes
                raised += 1
                continue
            for lane in range(LANES):
                needed[lane] = max(needed_to_lead(0, behind + raised + lane), least)
            ends.space.top = max(self.top(chaser, behind, needed[0]), needed[LANES - 1])
            for points in range(ends.space.top + chaser.turn.margin):
                for lane in range(LANES):
                    ends.space.bank[points * LANES + lane] = (
                        self.holds_at(points - behind) if points >= needed[lane] else FORBIDDEN
                    )
            ends.space.evaluate()
            ends.follow()
            for lane in range(min(<int>LANES, count - raised)):
                self.wins[raised + lane] = ends.space.fresh[lane]
                self.holds[raised + lane] *= ends.busted[lane]
            raised += LANES
        self.chasers += 1
