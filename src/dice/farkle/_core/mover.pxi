# One seat's part in a sweep: it solves a batch of that seat's turns, and writes their chances.
#
# A farkle leads to a position that is still being solved, so a turn is solved for a guess of what
# its farkle leaves, `bust`. While the best play stays the same, the turn's value is a straight line
# in `bust`, whose slope is the chance to farkle. A `Case` keeps that line for up to sixteen
# positions. In a duel the slope comes from the last two solutions (a secant). With three players,
# following the turn to its ends gives the slope, and the third player's chance too.
#
# For example, a turn is worth 0.55 with a bust of 0.45, and farkles with 0.2. If the bust moves to
# 0.46, `update` writes 0.552 without solving the turn again.

cdef enum:
    SECANT_PASSES = 12  # then plain iteration, which is slow but cannot cycle


cdef struct Case:
    # A turn's value is about value + slope × (bust now - bust), for the mover and for the third.
    int seat
    int me[LANES]
    int them[LANES]
    double value[2][LANES]
    double bust[2][LANES]
    double slope[LANES]
    bint echo[LANES]  # a group of equal rows has each position several times; one writes it
    int twin  # the case with the same turn after its first roll; often this one
    int passes


@cython.final
cdef class Mover:
    """For one thread."""

    cdef Payoffs payoffs
    cdef TurnWorkspace space
    cdef Ends ends
    cdef double* chances[2]  # the mover's and the third player's
    cdef double* offers
    cdef float* slopes  # in a duel, by position: the slope last found

    def __cinit__(
        self,
        Payoffs payoffs,
        double[::1] win,
        double[::1] third,
        double[::1] offers,
        float[::1] slopes,
    ):
        cdef bint piggyback = payoffs.book.piggyback
        self.payoffs = payoffs
        self.space = TurnWorkspace(
            payoffs.turn, payoffs.highest_top, LANES, payoffs.three or piggyback, piggyback
        )
        self.ends = Ends(self.space) if payoffs.three else None
        self.chances[0], self.chances[1] = &win[0], &third[0] if payoffs.three else NULL
        self.offers = &offers[0] if piggyback else NULL
        self.slopes = NULL if payoffs.three else &slopes[0]

    cdef void guess(self, int me, int them) noexcept nogil:
        """Carry on the plane through the three positions one unit further."""
        cdef int part, others = self.payoffs.others, rows = self.payoffs.rows
        cdef int last = self.payoffs.book.goal - self.payoffs.floor - 1
        cdef size_t at = <size_t>me * others + them
        cdef double* here
        if me % rows >= last or them % rows >= last:
            return
        if not self.payoffs.three:
            self.slopes[at] = self.slopes[at + others + 1]
        for part in range(1 + self.payoffs.three):
            here = self.chances[part] + at
            here[0] = min(1.0, max(0.0, here[others] + here[1] - here[others + 1]))

    cdef double staleness(self, const Case* case, int first, int end) noexcept nogil:
        """How far the busts of these lanes have moved since their turns were solved."""
        cdef double bust, most = 0
        cdef int lane
        for lane in range(first, end):
            bust = self.payoffs.bust(case.me[lane], case.them[lane], False)
            most = max(most, fabs(bust - case.bust[0][lane]))
        return most

    cdef void solve(self, Case* case, int lanes) noexcept nogil:
        cdef int lane
        self.payoffs.fill(self.space, case.me, case.them, lanes, 1)
        self.space.evaluate()
        if self.payoffs.three:
            self.follow(case, lanes)
        else:
            self.take_secants(case, lanes)
        for lane in range(lanes):
            case.value[0][lane], case.bust[0][lane] = self.space.fresh[lane], self.space.bust[lane]
        case.passes += 1

    cdef void take_secants(self, Case* case, int lanes) noexcept nogil:
        cdef double moved, slope, least = self.payoffs.turn.farkle[self.payoffs.turn.cup.full]
        cdef float* kept
        cdef int lane
        for lane in range(lanes):
            kept = self.slopes + <size_t>case.me[lane] * self.payoffs.others + case.them[lane]
            slope = case.slope[lane] if case.passes else kept[0]
            moved = self.space.bust[lane] - case.bust[0][lane] if case.passes else 0
            if fabs(moved) > 1e-10:  # less, and rounding would spoil the slope
                slope = (self.space.fresh[lane] - case.value[0][lane]) / moved
            if case.passes >= SECANT_PASSES:
                slope = least
            case.slope[lane] = min(max(slope, least), max(least, 0.999))
            kept[0] = case.slope[lane]

    cdef void follow(self, Case* case, int lanes) noexcept nogil:
        cdef int lane, points, me, them, end = self.space.top + self.payoffs.turn.margin
        cdef const Book* book = &self.payoffs.book
        cdef const Outlook* mine
        cdef double chance
        self.ends.follow()
        for lane in range(lanes):
            me, them = case.me[lane], case.them[lane]
            mine = &self.payoffs.standings[me]
            case.slope[lane] = self.ends.busted[lane]
            case.bust[1][lane] = self.payoffs.bust(me, them, True)
            case.value[1][lane] = case.slope[lane] * case.bust[1][lane]
            for points in range(mine.least, end if book.final_round else book.goal - mine.score):
                chance = self.ends.banked[points * LANES + lane]
                case.value[1][lane] += chance * self.payoffs.bank(me, them, points, True)

    cdef void write_offers(self, const Case* case, int lanes) noexcept nogil:
        cdef int lane, points, hand, me, them
        cdef const double* farkle = self.payoffs.turn.farkle
        cdef double first
        cdef double* offer
        for lane in range(lanes):
            me, them = case.me[lane], case.them[lane]
            if them >= self.payoffs.book.goal - self.payoffs.floor:
                continue  # no bank leads to that standing
            first = self.payoffs.first_bust(me, them, False) - self.space.bust[lane]
            for points in range(them + 1):
                offer = self.offers + self.payoffs.offer_at(me, them, points)
                for hand in range(self.payoffs.turn.cup.full):
                    offer[hand] = (
                        farkle[hand] * first + roll_at(self.space, 0, points, hand, LANES)[lane]
                    )

    cdef double update(self, const Case* case, const Case* turn, int lanes) noexcept nogil:
        """Write the case's chances from the line of its twin, `turn`. Says how far they moved."""
        cdef double farkle = self.payoffs.turn.farkle[self.payoffs.turn.cup.full]
        cdef double bust, value, moved = 0
        cdef int lane, part, me, them, parts = 1 + self.payoffs.three
        cdef double values[2]
        cdef double* kept
        for lane in range(lanes):
            if case.echo[lane]:
                continue
            me, them = case.me[lane], case.them[lane]
            for part in range(parts):
                bust = self.payoffs.bust(me, them, part)
                value = turn.value[part][lane] + turn.slope[lane] * (bust - turn.bust[part][lane])
                value += farkle * (self.payoffs.first_bust(me, them, part) - bust)
                values[part] = min(max(value, 0.0), 1.0)
            for part in range(parts):  # only now: with equal scores a farkle leads here
                kept = self.chances[part] + <size_t>me * self.payoffs.others + them
                moved = max(moved, fabs(values[part] - kept[0]))
                kept[0] = values[part]
        return moved
