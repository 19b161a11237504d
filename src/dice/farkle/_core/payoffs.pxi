# What each way to end a turn is worth to one mover, given the values of the turns that follow.
#
# A standing is all that a player carries from turn to turn; `solver/_standings.py` numbers them. A
# position is the mover's standing `me` and the others' `them`, which with three players is
# second * count + third. The tables are flat, by [me, them]: `win` is the mover's chance, and
# `third` the third player's. So the turn after this one is at [them, me]. A bank leads to the
# standing numbered score - floor. For example, in a duel with a floor of 0, one on 10 units who
# banks 7 against one on 30 has the chance 1 - win[30, 17], and after a farkle 1 - win[30, 10].
#
# With piggyback, `offers` has the chance of one who takes over, by [their standing, the standing of
# who banked, the points banked, hand]. Those points are at most the number of the latter.

cdef struct Outlook:
    # What lies ahead of a player with one standing. The last two are numbers of standings.
    int32_t score
    int32_t opened
    int32_t least  # the smallest turn that may be banked
    int32_t after_first_farkle
    int32_t after_later_farkle


cdef double NEGLIGIBLE = 1e-13


@cython.final
cdef class Payoffs:
    """`ahead` is the next player's (win, third, offers).

    `final_round` is None, or (the mover's chaser, the next player's, closings, closing_of).
    `closings[closing_of[them], 0 or 1, lead]` is the chance of the mover, or of the third player,
    after a bank that starts the final round with this lead over the second player.
    """

    cdef Turn turn
    cdef Book book
    cdef const int32_t[:, ::1] table
    cdef const Outlook* standings
    cdef int floor, count, others
    cdef int rows  # the standings for each number of farkles running
    cdef bint three

    # Of the player who moves next.
    cdef const double[::1] win, third, offers
    cdef Chaser next_chaser

    # With a final round.
    cdef const double[::1] reach
    cdef const double[:, :, ::1] closings
    cdef const int32_t[::1] closing_of

    cdef readonly int highest_top

    def __cinit__(self, Turn turn, table, int floor, int rows, tuple ahead, tuple final_round):
        cdef Chaser chaser
        self.turn, self.book, self.table, self.floor = turn, turn.book, table, floor
        self.standings, self.count = <const Outlook*>&self.table[0, 0], len(table)
        self.rows, (self.win, self.third, self.offers) = rows, ahead
        self.three, self.others = len(self.third) > 0, len(self.win) // self.count
        self.highest_top = max(self.book.goal - floor + self.book.exact_finish, table[:, 2].max())
        if self.book.final_round:
            chaser, self.next_chaser, self.closings, self.closing_of = final_round
            self.reach = chaser.reach
            self.highest_top = max(self.highest_top, len(self.reach) - 1)
            if self.book.piggyback:  # a turn that is taken over starts late
                self.highest_top += self.book.goal - floor

    cdef int number_of(self, Standing standing) noexcept nogil:
        """As `Standings.number`, but any standing gets the nearest one that the game has."""
        cdef long long score = max(standing.score, <long long>self.floor)
        cdef int other, row = min(score, self.book.goal - 1) - self.floor
        for other in range(self.book.goal - self.floor, 0 if standing.opened else self.rows):
            if self.standings[other].score == score:
                row = other
        return row if self.rows == self.count else standing.farkles * self.rows + row

    cdef inline const Outlook* second(self, int them) noexcept nogil:
        return &self.standings[them // self.count if self.three else them]

    cdef double after(self, int me, int them, bint of_third) noexcept nogil:
        """The mover's chance, or the third player's, once the turn has ended on this standing."""
        cdef size_t at = <size_t>them * self.count + me
        if not self.three:
            return 1 - self.win[at]
        return 1 - self.win[at] - self.third[at] if of_third else self.third[at]

    cdef double bust(self, int me, int them, bint of_third) noexcept nogil:
        return self.after(self.standings[me].after_later_farkle, them, of_third)

    cdef double first_bust(self, int me, int them, bint of_third) noexcept nogil:
        return self.after(self.standings[me].after_first_farkle, them, of_third)

    cdef double bank(self, int me, int them, long long points, bint of_third) noexcept nogil:
        cdef long long lead, total = self.standings[me].score + points
        if overshoots(&self.book, total):
            return self.bust(me, them, of_third)
        if points < self.standings[me].least:
            return FORBIDDEN
        if ending(&self.book, total) == GAME_GOES_ON:
            return self.after(total - self.floor, them, of_third)
        if ending(&self.book, total) == GAME_IS_WON:
            return not of_third
        lead = min(total - self.second(them).score, self.closings.shape[2] - 1)
        return self.closings[self.closing_of[them], <int>of_third, lead]

    cdef double bank_leaving(self, int me, int them, long long points, int hand) noexcept nogil:
        cdef long long total = self.standings[me].score + points
        cdef const Outlook* taker = self.second(them)
        cdef double offer, value = self.bank(me, them, points, False)
        if (
            value == FORBIDDEN
            or ending(&self.book, total) == GAME_IS_WON
            or overshoots(&self.book, total)
            or not may_take_over(&self.book, taker.opened, hand == self.turn.cup.full)
        ):
            return value
        if ending(&self.book, total) == GAME_GOES_ON:
            offer = self.offers[self.offer_at(them, total - self.floor, points) + hand]
            return min(value, 1 - offer)
        return value * self.next_chaser.spares(
            max(needed_to_lead(taker.score, total), taker.least), True, points, hand
        )

    cdef size_t offer_at(self, int taker, int row, int points) noexcept nogil:
        cdef size_t rows = self.book.goal - self.floor
        cdef size_t place = (taker * rows * (rows + 1) + <size_t>row * (row + 1)) // 2 + points
        return place * (self.turn.hands - 1)

    cdef int top(self, int me, int them) noexcept nogil:
        """Points from which on the player may as well bank."""
        cdef int top = max(self.book.goal - self.standings[me].score, self.standings[me].least)
        cdef double risk, farkle_cost = self.turn.least_risk * (1 - self.bust(me, them, False))
        if self.book.piggyback:
            return self.highest_top
        if self.book.exact_finish:
            return self.book.goal - self.standings[me].score + 1
        while self.book.final_round and top < self.reach.shape[0] - 1:
            # Either the turn all but never gets here, or any roll risks more than a bank does.
            risk = 1 - self.bank(me, them, top, False)
            if risk * self.reach[top] < NEGLIGIBLE or (
                risk <= farkle_cost and not self.book.must_roll_hot_dice
            ):
                break
            top += 1
        return top

    cdef void fill(
        self, TurnWorkspace space, const int* me, const int* them, int count, int least_top
    ) noexcept nogil:
        """Set up a position in each of the first `count` lanes. The others repeat the first."""
        cdef int lane, source, points, hand, width = space.width
        space.top, space.capped = least_top, self.book.exact_finish
        for lane in range(count):
            space.top = max(space.top, self.top(me[lane], them[lane]))
        for lane in range(width):
            source = lane if lane < count else 0
            space.bust[lane] = self.bust(me[source], them[source], False)
            space.cap[lane] = self.book.goal - self.standings[me[source]].score
            if not self.book.piggyback:
                fill_lane(self, space.bank + lane, width, space.top, me[source], them[source])
                continue
            for points in range(space.top + self.turn.margin):
                for hand in range(self.turn.hands):
                    bank_at(space, points, hand, width)[lane] = self.bank_leaving(
                        me[source], them[source], points, hand
                    )


cdef inline void fill_lane(
    Payoffs payoffs, double* bank, size_t width, int top, int me, int them
) noexcept nogil:
    """`bank` for each number of points. From the goal on it is a copy, so most of it is quick."""
    cdef int points, end = top + payoffs.turn.margin, lead, last
    cdef Outlook mine = payoffs.standings[me]
    cdef int closes = min(max(payoffs.book.goal - mine.score, mine.least), end)
    cdef const double* closing
    for points in range(min(mine.least, end)):
        bank[points * width] = FORBIDDEN
    for points in range(mine.least, closes):
        bank[points * width] = payoffs.after(mine.score + points - payoffs.floor, them, False)
    if not payoffs.book.final_round:
        for points in range(closes, end):
            bank[points * width] = 1
        for points in range(payoffs.book.goal - mine.score + 1, end * payoffs.book.exact_finish):
            bank[points * width] = payoffs.bust(me, them, False)
        return
    closing = &payoffs.closings[payoffs.closing_of[them], 0, 0]
    lead, last = mine.score - payoffs.second(them).score, payoffs.closings.shape[2] - 1
    for points in range(closes, end):
        bank[points * width] = closing[min(lead + points, last)]
