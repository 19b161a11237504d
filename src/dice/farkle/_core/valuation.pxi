# What each way to end a turn is worth to the mover, as a chance to win, at a table of any size.
#
# This is the one valuation. `best-duel` fills a workspace from it, and the advice, the review and
# the solved games read it from Python. After `study(position)` it gives `bank(points, hand)` and
# the two busts, from the first of these that applies:
#
#   the final round         `Lead` has the chance that the mover's total holds
#   a solved game           `Payoffs` has the chances of the next turn
#   a bank at the goal      1, or with a final round `Lead` again
#   any other end           `Estimate`
#
# For example, four players have 9,000 each and there is a final round. A bank of 1,000 is worth the
# chance that three chasers all fail, 0.369. A bank of 500 and a farkle are estimated.

cdef double ROUGH_LEAD = 1e-3  # of a win, for a final round that this roll cannot start


@cython.final
cdef class Valuation:
    """For one thread. The lists are by seat, and are empty where they are not needed.

    `games` holds a solved game's `Payoffs`. `chasers` holds (`Chaser`, its workspace or None), and
    leads are worked out to within `tolerance`; if that is infinite, no chaser needs a workspace.
    """

    cdef Book book
    cdef tuple owners
    cdef PyObject* games[MOST_PLAYERS]
    cdef PyObject* chasers[MOST_PLAYERS]
    cdef PyObject* chase_spaces[MOST_PLAYERS]
    cdef Estimate estimate
    cdef Lead lead
    cdef double tolerance
    cdef int full  # the mover's hand of all the dice

    # What was studied last.
    cdef Position position
    cdef bint closes
    cdef PyObject* game  # NULL unless a solved game has this position
    cdef int me, them  # its numbers there
    cdef long long least_lead  # the total at which `lead` starts
    cdef readonly double bust, first_bust

    def __cinit__(
        self, Rulebook rulebook, list games, Estimate estimate, list chasers, double tolerance
    ):
        cdef int seat, horizon = 0
        self.book, self.owners = rulebook.book, (games, chasers)
        self.estimate, self.tolerance = estimate, tolerance
        for seat in range(len(games)):
            game = games[seat]
            self.games[seat] = <PyObject*>game
        for seat in range(len(chasers)):
            chaser, space = chasers[seat]
            self.chasers[seat], self.chase_spaces[seat] = <PyObject*>chaser, <PyObject*>space
            horizon = max(horizon, (<Chaser?>chaser).reach.shape[0])
        self.lead = Lead(horizon + 1, tolerance) if chasers else None

    def look_at(self, position, Cup cup, bint closes):
        """`study`, for a `Position` of `solver/position.py` whose mover has this cup."""
        cdef Position studied = position_of(position)
        with nogil:
            self.study(&studied, cup, closes)

    def banks(self, long long held, int length):
        """By [more points, bank column]."""
        cdef int more, hand, columns = self.full + 1 if self.book.piggyback else 1
        cdef double[:, ::1] values = np.empty((length, columns))
        for more in range(length):
            for hand in range(columns):
                values[more, hand] = self.bank(held + more, hand)
        return values.base

    def weights(self, position):
        """In proportion to each seat's estimated chance, as the mover is about to roll."""
        self.position = position_of(position)
        cdef int seat, players = self.position.players
        cdef int last = (self.position.seat + players - 1) % players
        self.estimate.seat_rivals(&self.position, last)
        self.estimate.weigh(self.position.standings[last], 1)
        self.forget()
        return [self.estimate.weights[seat] for seat in range(players)]

    cdef bint study(self, const Position* position, Cup cup, bint closes) noexcept nogil:
        """Says whether anything changed. `closes` if a keep of this roll reaches the goal."""
        cdef PyObject* game = self.games[position.seat] if position.followers == NOBODY else NULL
        closes &= self.book.final_round and position.followers == NOBODY and game == NULL
        if closes == self.closes and is_same_turn(&self.position, position):
            return False
        self.position, self.closes, self.game, self.full = position[0], closes, game, cup.full
        if position.followers != NOBODY:
            self.study_last_turn()
        elif game != NULL:
            self.study_solved(<Payoffs>game)
        else:
            self.study_estimate()
        return True

    cdef void forget(self) noexcept nogil:
        self.position.players = 0

    cdef inline Standing standing(self, int later) noexcept nogil:
        """Of the player so many places after the mover."""
        return self.position.standings[(self.position.seat + later) % self.position.players]

    cdef void study_solved(self, Payoffs game) noexcept nogil:
        self.me, self.them = game.number_of(self.standing(0)), game.number_of(self.standing(1))
        if game.three:
            self.them = self.them * game.count + game.number_of(self.standing(2))
        self.bust = game.bust(self.me, self.them, False)
        self.first_bust = game.first_bust(self.me, self.them, False)

    cdef void study_last_turn(self) noexcept nogil:
        # Only if whoever started the final round has resigned can the mover be in the lead.
        cdef long long score = self.standing(0).score
        cdef int later
        self.least_lead = score
        for later in range(self.position.followers + 1, self.position.players):
            self.least_lead = max(self.least_lead, needed_to_lead(0, self.standing(later).score))
        self.chase(self.position.followers, self.tolerance)
        self.bust = self.first_bust = self.holds(score)

    cdef void study_estimate(self) noexcept nogil:
        cdef Standing mine = self.standing(0), scored = after_scoring_roll(&self.book, mine)
        cdef double tolerance = self.tolerance
        self.estimate.seat_rivals(&self.position, self.position.seat)
        self.first_bust = self.estimate.weigh(after_farkle(&self.book, mine, True), 1)
        self.bust = self.estimate.weigh(after_farkle(&self.book, scored, False), 1)
        if self.book.final_round:
            if not self.closes:  # the less likely the turn is to get there, the less it matters
                tolerance += ROUGH_LEAD / max(self.reach(self.book.goal - mine.score), LEAST_CHANCE)
            self.least_lead = self.book.goal
            self.chase(self.position.players - 1, tolerance)

    cdef void chase(self, int followers, double tolerance) noexcept nogil:
        cdef int later, seat
        self.lead.reset(tolerance)
        for later in range(followers, 0, -1):
            seat = (self.position.seat + later) % self.position.players
            self.lead.add(
                <Chaser>self.chasers[seat],
                <Ends>self.chase_spaces[seat],
                self.least_lead - self.standing(later).score,
                least_bank(&self.book, self.standing(later).opened),
            )

    cdef double reach(self, long long points) noexcept nogil:
        """The mover's best chance to make so many points in a turn."""
        cdef PyObject* chaser = self.chasers[self.position.seat]
        return (<Chaser>chaser).reach[min(max(points, 0), (<Chaser>chaser).reach.shape[0] - 1)]

    cdef double holds(self, long long total) noexcept nogil:
        return self.lead.holds_at(total - self.least_lead) if total >= self.least_lead else 0

    cdef double bank(self, long long points, int hand) noexcept nogil:
        if self.game != NULL:
            return (<Payoffs>self.game).bank_leaving(self.me, self.them, points, hand)
        cdef Standing mine = self.standing(0), taker = self.standing(1)
        cdef Standing banked = after_bank(mine, points)
        cdef bint is_offered = may_take_over(&self.book, taker.opened, hand == self.full)
        cdef int followers = self.position.followers
        cdef long long needed
        if overshoots(&self.book, banked.score):
            return self.bust
        if points < least_bank(&self.book, mine.opened):
            return FORBIDDEN
        if followers == NOBODY and ending(&self.book, banked.score) == GAME_IS_WON:
            return 1
        if followers == NOBODY and ending(&self.book, banked.score) == GAME_GOES_ON:
            return self.estimate.weigh(
                banked, self.estimate.boost(banked, points, hand) if is_offered else 1
            )
        if not is_offered or not followers:
            return self.holds(banked.score)
        needed = max(needed_to_lead(taker.score, banked.score), least_bank(&self.book, True))
        return self.holds(banked.score) * (
            <Chaser>self.chasers[(self.position.seat + 1) % self.position.players]
        ).spares(needed, True, points, hand)

    cdef int top(self, TurnWorkspace space) noexcept nogil:
        """Points from which on the player may as well bank, or which the turn all but never has."""
        cdef Standing mine = self.standing(0)
        cdef long long aim = self.least_lead if self.book.final_round else self.book.goal
        cdef long long top = max(
            aim - mine.score + self.book.exact_finish, least_bank(&self.book, mine.opened)
        )
        cdef double risk, farkle_cost = space.turn.least_risk * (1 - self.bust)
        if self.book.piggyback or top >= space.highest_top:
            return space.highest_top
        while self.book.final_round and top < space.highest_top:
            risk = 1 - self.bank(top, self.full)
            if risk * self.reach(top) < NEGLIGIBLE or (
                risk <= farkle_cost and not self.book.must_roll_hot_dice
            ):
                break
            top += 1
        return top

    cdef void fill(self, TurnWorkspace space, int least_top) noexcept nogil:
        """Put the studied turn's question to a workspace of one lane."""
        cdef int points, hand
        if self.game != NULL:
            (<Payoffs>self.game).fill(space, &self.me, &self.them, 1, least_top)
            return
        space.top = max(self.top(space), least_top)
        space.bust[0], space.capped = self.bust, self.book.exact_finish
        space.cap[0] = self.book.goal - self.standing(0).score
        for points in range(space.top + space.turn.margin):
            for hand in range(space.bank_columns):
                bank_at(space, points, hand, 1)[0] = self.bank(points, hand)


cdef Position position_of(given):
    cdef Position position
    cdef Standing* standing
    cdef int seat
    position.seat, standings, position.followers = given
    position.players, position.held, position.hand, position.bonuses = len(standings), 0, 0, 0
    for seat in range(position.players):
        standing = &position.standings[seat]
        standing.score, standing.opened, standing.farkles = standings[seat]
    return position


cdef bint is_same_turn(const Position* one, const Position* other) noexcept nogil:
    cdef int seat
    if one.players != other.players or one.seat != other.seat or one.followers != other.followers:
        return False
    for seat in range(one.players):
        if (
            one.standings[seat].score != other.standings[seat].score
            or one.standings[seat].opened != other.standings[seat].opened
            or one.standings[seat].farkles != other.standings[seat].farkles
        ):
            return False
    return True
