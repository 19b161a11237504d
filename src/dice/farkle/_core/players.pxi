# The bots' choices, for the simulator and for matches alike.
#
# random       any keep, then a coin for bank or roll
# threshold    the most points; banks from a threshold on, unless the dice are hot
# best-points  the most points a turn
# best-duel    the best chance to win: in a solved game of two or three, else in a duel against
#              whichever opponent has most; in a last turn, against all who are still to roll
#
# The two in the middle take a bank that reaches the goal, and in a last turn none that loses.

cdef enum:
    MOST_PLAYERS = 32


cdef struct Position:
    # Points are in units.
    int players
    int seat
    Standing standings[MOST_PLAYERS]
    bint last_turn
    long long held
    int hand
    int bonuses


cdef struct Move:
    int keep
    int hand  # what it leaves
    Kept kept
    bint banks


cdef struct Rolls:
    # What rolling is worth, by [bonuses, points below top, hand].
    const double* values
    Py_ssize_t top
    double bust
    double first_bust


NAMES = ("random", "threshold", "best-points", "best-duel")

cdef enum:
    RANDOM
    THRESHOLD
    BEST_POINTS
    BEST_DUEL

cdef enum:
    SAFE_DICE = 3  # `threshold` takes over a turn that leaves so many


@cython.final
cdef class Seat:
    """One player's dice, and what their bot needs. The rest may be empty or None.

    `plans` holds (rolls, bust, first bust) by [opened][at risk of the penalty], and `games` the
    payoffs against each seat.
    """

    cdef Cup cup
    cdef int bot
    cdef list owners
    cdef Rolls plans[2][2]
    cdef PyObject* games[MOST_PLAYERS]  # the payoffs against each rival
    cdef Chaser chaser
    cdef Ends chase_space

    # The turn that `best-duel` studied last.
    cdef TurnWorkspace space
    cdef PyObject* payoffs  # NULL for a last turn
    cdef int me, them
    cdef Rolls studied

    def __cinit__(self, Cup cup, int bot, list plans, list games, Chaser chaser, bint is_chased):
        cdef const double[:, :, ::1] plan
        cdef Payoffs payoffs
        cdef int index, top = chaser.horizon if chaser is not None and bot == BEST_DUEL else 0
        self.cup, self.bot, self.chaser, self.owners, self.me = cup, bot, chaser, [plans, games], -1
        for index, (plan, bust, first_bust) in enumerate(plans):
            self.plans[index // 2][index % 2] = Rolls(
                &plan[0, 0, 0], plan.shape[1], bust, first_bust
            )
        turn = None if chaser is None else chaser.turn
        for index, payoffs in enumerate(games):
            self.games[index] = <PyObject*>payoffs
            if payoffs is not None:
                turn, top = payoffs.turn, max(top, payoffs.highest_top)
        if top:
            top *= 1 + cup.book.piggyback  # a turn that is taken over starts late
            self.space = TurnWorkspace(turn, top, 1, True, cup.book.piggyback)
        if is_chased:
            self.chase_space = chaser.workspace()


@cython.final
cdef class Players:
    """`rows` is the solved games' standings for each streak. One thread at a time."""

    cdef list owners
    cdef PyObject* seats[MOST_PLAYERS]
    cdef Book book
    cdef long long unit, threshold
    cdef int rows

    # The last turn that was studied.
    cdef Lead lead
    cdef Position led_from
    cdef long long behind

    def __cinit__(self, list seats, Rulebook rulebook, unit, threshold, int rows, Lead lead):
        self.owners, self.book, self.unit, self.threshold = seats, rulebook.book, unit, threshold
        self.rows, self.lead = rows, lead
        for index, seat in enumerate(seats):
            self.seats[<int>index] = <PyObject*><Seat?>seat

    def move(self, dict view, int roll, uint64_t seed):
        """For a checked view: the place of the keep among the roll's, and whether to bank."""
        cdef Position position = position_of(view)
        cdef Seat seat = self.owners[position.seat]
        cdef Move move
        with nogil:
            move = self.choose(seat, &position, roll, &seed)
        return move.keep - seat.cup.starts[roll], move.banks

    def accepts(self, dict view, uint64_t seed):
        """For a checked view that holds what is on offer: whether to take it over."""
        cdef Position position = position_of(view)
        return self.takes_over(self.owners[position.seat], &position, &seed)

    cdef Move after(self, Seat seat, const Position* position, int keep) noexcept nogil:
        cdef Keep taken = seat.cup.keeps[keep]
        cdef Kept kept = after_keep(
            &self.book,
            position.standings[position.seat],
            position.held,
            position.bonuses,
            seat.cup.sizes[position.hand],
            taken.gain,
            taken.hand == seat.cup.full,
        )
        return Move(keep, taken.hand, kept, False)

    cdef long long least_worth_banking(self, const Position* position) noexcept nogil:
        cdef Standing mine = position.standings[position.seat]
        cdef long long least = least_bank(&self.book, mine.opened)
        cdef int other
        if position.last_turn:
            least = max(least, self.book.goal - mine.score)
            for other in range(position.players):
                least = max(least, needed_to_lead(mine.score, position.standings[other].score))
        return least

    cdef Move choose(
        self, Seat seat, const Position* position, int roll, uint64_t* random
    ) noexcept nogil:
        cdef int keep, first = seat.cup.starts[roll], end = seat.cup.starts[roll + 1]
        cdef int full = seat.cup.full
        cdef Standing mine = position.standings[position.seat]
        cdef long long least = least_bank(&self.book, mine.opened)
        cdef Move move, best = self.after(seat, position, first)
        cdef double bank, value, best_value = FORBIDDEN
        cdef Rolls rolls
        if seat.bot == RANDOM:
            best = self.after(seat, position, first + below(random, end - first))
            best.banks = best.kept.may_bank and below(random, 2)
            return best
        least = self.least_worth_banking(position)
        for keep in range(first, end):
            move = self.after(seat, position, keep)
            if move.kept.points < max(least, self.book.goal - mine.score):
                break
            if move.kept.may_bank and (
                seat.bot != BEST_DUEL
                or ending(&self.book, mine.score + move.kept.points) == GAME_IS_WON
                or (position.last_turn and not followers(&self.book, position))
            ):
                move.banks = True
                return move
        if seat.bot != BEST_DUEL:
            while best.kept.overshoots and first + 1 < end:
                first += 1
                best = self.after(seat, position, first)
        if seat.bot == THRESHOLD:
            best.banks = (
                best.kept.points >= max(least, self.threshold)
                and best.hand != full
                and self.may_stop(seat, mine, best)
            )
            return best
        rolls = self.rolls_for(seat, position)
        for keep in range(first, end):
            move = self.after(seat, position, keep)
            bank = FORBIDDEN
            if move.kept.points >= least and self.may_stop(seat, mine, move):
                bank = self.bank_value(seat, position, move.kept.points, move.hand)
            value = self.roll_value(seat, position, rolls, move)
            move.banks = bank != FORBIDDEN and bank >= value
            if max(bank, value) > best_value:
                best, best_value = move, max(bank, value)
        return best

    cdef bint may_stop(self, Seat seat, Standing mine, Move move) noexcept nogil:
        """A bot that counts points must be told not to strand itself short of an exact finish."""
        return move.kept.may_bank and (
            seat.bot == BEST_DUEL or not is_stranded(&self.book, mine.score + move.kept.points)
        )

    cdef bint takes_over(
        self, Seat seat, const Position* position, uint64_t* random
    ) noexcept nogil:
        """The position holds the points and the hand that are on offer."""
        cdef int hand = position.hand, full = seat.cup.full
        cdef Rolls rolls
        if seat.bot == RANDOM:
            return below(random, 2)
        if seat.bot == THRESHOLD:
            return position.held >= self.threshold and seat.cup.sizes[hand] >= SAFE_DICE
        rolls = self.rolls_for(seat, position)
        cdef long long held = min(position.held, <long long>rolls.top - 1)
        cdef double gain = rolls.values[held * seat.cup.hands + hand] - rolls.values[full]
        cdef double riskier = seat.cup.farkle[hand] - seat.cup.farkle[full]
        return gain + riskier * (rolls.first_bust - rolls.bust) > 0

    cdef Rolls rolls_for(self, Seat seat, const Position* position) noexcept nogil:
        cdef Standing mine = position.standings[position.seat]
        if seat.bot != BEST_DUEL:
            return seat.plans[mine.opened][mine.farkles == FARKLES_FOR_PENALTY - 1]
        if position.last_turn:
            self.study_last_turn(seat, position)
        else:
            self.study(seat, position)
        return seat.studied

    cdef double bank_value(
        self, Seat seat, const Position* position, long long points, int hand
    ) noexcept nogil:
        cdef int second = (position.seat + 1) % position.players
        cdef Standing taker = position.standings[second]
        cdef long long needed, total = position.standings[position.seat].score + points
        if seat.bot != BEST_DUEL:
            return points * self.unit
        if not position.last_turn:
            return (<Payoffs>seat.payoffs).bank_leaving(seat.me, seat.them, points, hand)
        if not self.book.piggyback or not followers(&self.book, position):
            return self.lead.holds_at(points - self.behind)
        needed = max(needed_to_lead(taker.score, total), least_bank(&self.book, taker.opened))
        return self.lead.holds_at(points - self.behind) * (<Seat>self.seats[second]).chaser.spares(
            needed, taker.opened, points, hand
        )

    cdef double roll_value(
        self, Seat seat, const Position* position, Rolls rolls, Move move
    ) noexcept nogil:
        cdef double bank
        if move.kept.overshoots:
            return rolls.bust
        if move.kept.points < rolls.top:
            return rolls.values[
                (move.kept.bonuses * rolls.top + move.kept.points) * seat.cup.hands + move.hand
            ]
        if may_bank(&self.book, move.hand == seat.cup.full):
            return FORBIDDEN
        bank = self.bank_value(seat, position, move.kept.points, move.hand)
        if seat.bot != BEST_DUEL:
            return bank * (1 - seat.cup.farkle[move.hand])
        return seat.space.turn.forced_roll(bank, rolls.bust)

    cdef int number_of(self, Payoffs payoffs, Standing standing) noexcept nogil:
        """As `Standings.number`, but any standing gets the nearest one that the game has."""
        cdef long long score = max(standing.score, <long long>payoffs.floor)
        cdef int other, row = min(score, self.book.goal - 1) - payoffs.floor
        if not standing.opened:
            for other in range(self.book.goal - payoffs.floor, self.rows):
                if payoffs.standings[other].score == score:
                    row = other
        return standing.farkles % (payoffs.count // self.rows) * self.rows + row

    cdef void study(self, Seat seat, const Position* position) noexcept nogil:
        """Tabulate this turn, unless it is the one already there."""
        cdef int other, me, them, second = (position.seat + 1) % position.players, rival = second
        cdef const Standing* standings = &position.standings[0]
        for other in range(position.players):
            if other != position.seat and standings[other].score > standings[rival].score:
                rival = other
        cdef PyObject* payoffs = seat.games[rival]
        me = self.number_of(<Payoffs>payoffs, standings[position.seat])
        them = self.number_of(<Payoffs>payoffs, standings[rival])
        if (<Payoffs>payoffs).three:
            them = self.number_of(<Payoffs>payoffs, standings[second]) * (<Payoffs>payoffs).count
            them += self.number_of(<Payoffs>payoffs, standings[(second + 1) % position.players])
        if me != seat.me or them != seat.them or payoffs != seat.payoffs:
            seat.me, seat.them, seat.payoffs = me, them, payoffs
            (<Payoffs>payoffs).fill(seat.space, &me, &them, 1)
            seat.space.evaluate()
            seat.studied = Rolls(seat.space.rolls, seat.space.top, seat.space.bust[0], 0)
            seat.studied.first_bust = (<Payoffs>payoffs).first_bust(me, them, False)

    cdef void study_last_turn(self, Seat seat, const Position* position) noexcept nogil:
        cdef long long least = self.least_worth_banking(position)
        cdef int later, other, points, hand
        cdef Standing standing
        if seat.payoffs == NULL and same_turn(&self.led_from, position):
            return
        self.led_from, self.behind, seat.payoffs = position[0], least, NULL
        self.lead.reset()
        for later in range(followers(&self.book, position), 0, -1):
            other = (position.seat + later) % position.players
            standing = position.standings[other]
            self.lead.add(
                (<Seat>self.seats[other]).chaser,
                (<Seat>self.seats[other]).chase_space,
                position.standings[position.seat].score + least - standing.score,
                least_bank(&self.book, standing.opened),
            )
        seat.space.top, seat.space.bust[0] = self.lead.top(seat.chaser, least, least), 0
        if self.book.piggyback:
            seat.space.top = seat.space.highest_top
        least = min(least, <long long>seat.space.top)
        for points in range(seat.space.top + seat.space.turn.margin):
            for hand in range(seat.space.bank_columns):
                bank_at(seat.space, points, hand, 1)[0] = (
                    self.bank_value(seat, position, points, hand) if points >= least else FORBIDDEN
                )
        seat.space.evaluate()
        seat.studied = Rolls(seat.space.rolls, seat.space.top, 0, 0)


cdef Position position_of(dict view):
    cdef Position position
    cdef int seat
    position.players, position.seat = view["players"], view["seat"]
    for seat in range(position.players):
        position.standings[seat] = Standing(
            view["scores"][seat], view["opened"][seat], view["farkles"][seat]
        )
    position.last_turn, position.held = view["final_round"], view["held"]
    position.hand, position.bonuses = view["hand"], view["bonuses"]
    return position


cdef int followers(const Book* book, const Position* position) noexcept nogil:
    """In a last turn: how many are still to roll, up to whoever started the final round."""
    cdef int later
    for later in range(1, position.players):
        if ending(
            book, position.standings[(position.seat + later) % position.players].score
        ) != GAME_GOES_ON:
            return later - 1
    return position.players - 1


cdef bint same_turn(const Position* one, const Position* other) noexcept nogil:
    cdef int seat
    if one.players != other.players or one.seat != other.seat:
        return False
    for seat in range(one.players):
        if one.standings[seat].score != other.standings[seat].score or (
            one.standings[seat].opened != other.standings[seat].opened
        ):
            return False
    return True
