# The bots' choices, for the simulator and for matches alike.
#
#   random       any keep, then a coin for bank or roll
#   threshold    the most points; banks from a threshold on, unless the dice are hot
#   best-points  the most points a turn
#   best-duel    the best chance to win, by `Valuation`
#
# The two in the middle take a bank that reaches the goal, and in a last turn none that loses. With
# an exact finish they overshoot only if every keep does.
#
# The last two look each keep up in `Rolls`, a solved turn. For example, with 300 points and the
# roll 1 3 5, `best-points` compares a bank of 450 with rolling one die at 450, or two at less.

NAMES = ("random", "threshold", "best-points", "best-duel")

cdef enum:
    RANDOM
    THRESHOLD
    BEST_POINTS
    BEST_DUEL

cdef enum:
    SAFE_DICE = 3  # `threshold` takes over a turn that leaves so many


cdef struct Move:
    int keep
    int hand  # what it leaves
    Kept kept
    bint banks


@cython.final
cdef class Player:
    """One seat's bot, with its dice. One thread at a time.

    `best-points` needs `plans`, which holds (rolls, bust, first bust) by [opened][at risk of the
    penalty]. `best-duel` needs a valuation, and a workspace of one lane for its turn. It can be
    given `solved`, the turns of its side of a solved game.
    """

    cdef Cup cup
    cdef const Book* book
    cdef int bot
    cdef long long unit, threshold
    cdef list owners
    cdef Rolls plans[2][2]
    cdef Valuation valuation
    cdef TurnWorkspace space
    cdef SolvedTurns solved
    cdef Rolls studied

    def __cinit__(
        self,
        Cup cup,
        int bot,
        long long unit,
        long long threshold,
        list plans,
        Valuation valuation,
        TurnWorkspace space,
        SolvedTurns solved=None,
    ):
        cdef const double[:, :, ::1] plan
        cdef Rolls* rolls
        cdef int index
        self.cup, self.book, self.bot, self.owners = cup, &cup.book, bot, plans
        self.unit, self.threshold, self.valuation, self.space = unit, threshold, valuation, space
        self.solved = solved
        for index in range(len(plans)):
            rolls = &self.plans[index // 2][index % 2]
            plan, rolls.bust, rolls.first_bust = plans[index]
            rolls.values, rolls.top = &plan[0, 0, 0], plan.shape[1]

    def move(self, given, long long held, int bonuses, int roll, uint64_t seed):
        """The place of the keep among the roll's, and whether to bank."""
        cdef Position position = position_of(given)
        cdef Move move
        position.held, position.hand, position.bonuses = held, self.cup.hand_of[roll], bonuses
        with nogil:
            move = self.choose(&position, roll, &seed)
        return move.keep - self.cup.starts[roll], move.banks

    def accepts(self, given, long long points, int hand, uint64_t seed):
        """Whether to take over the turn that is on offer."""
        cdef Position position = position_of(given)
        position.held, position.hand = points, hand
        return self.takes_over(&position, &seed)

    cdef inline Move after(self, const Position* position, int keep) noexcept nogil:
        cdef Move move
        move.keep, move.hand, move.banks = keep, self.cup.keeps[keep].hand, False
        move.kept = after_keep(
            self.book,
            position.standings[position.seat],
            position.held,
            position.bonuses,
            self.cup.sizes[position.hand],
            self.cup.keeps[keep].gain,
            move.hand == self.cup.full,
        )
        return move

    cdef Move choose(self, const Position* position, int roll, uint64_t* random) noexcept nogil:
        cdef int keep, first = self.cup.starts[roll], end = self.cup.starts[roll + 1]
        cdef long long least, enough
        cdef Move move
        if self.bot == RANDOM:
            move = self.after(position, first + below(random, end - first))
            move.banks = move.kept.may_bank and below(random, 2)
            return move
        least = enough = least_to_lead(position)
        if position.followers == NOBODY:
            enough = self.book.goal - position.standings[position.seat].score
        if self.bot != BEST_DUEL or not self.book.final_round or not position.followers:
            for keep in range(first, end):
                move = self.after(position, keep)
                if move.kept.points < enough:
                    break
                if move.kept.may_bank:
                    move.banks = True
                    return move
        move = self.after(position, first)
        while self.bot != BEST_DUEL and move.kept.overshoots and first + 1 < end:
            first += 1
            move = self.after(position, first)
        if self.bot != THRESHOLD:
            self.study(position, move.kept.points >= enough)
            return self.best_move(position, first, end, least)
        move.banks = move.hand != self.cup.full and self.may_stop(
            position, move, max(least, self.threshold)
        )
        return move

    cdef Move best_move(
        self, const Position* position, int first, int end, long long least
    ) noexcept nogil:
        cdef Rolls rolls = self.rolls_for(position)
        cdef Move move, best = self.after(position, first)
        cdef double bank, value, best_value = FORBIDDEN
        cdef int keep
        for keep in range(first, end):
            move = self.after(position, keep)
            bank = self.bank_value(move) if self.may_stop(position, move, least) else FORBIDDEN
            value = self.roll_value(rolls, move)
            move.banks = bank != FORBIDDEN and bank >= value
            if max(bank, value) > best_value:
                best, best_value = move, max(bank, value)
        return best

    cdef inline bint may_stop(
        self, const Position* position, Move move, long long least
    ) noexcept nogil:
        """A bot that counts points must be told not to strand itself short of an exact finish."""
        cdef long long total = position.standings[position.seat].score + move.kept.points
        return move.kept.may_bank and move.kept.points >= least and (
            self.bot == BEST_DUEL or not is_stranded(self.book, total)
        )

    cdef bint takes_over(self, const Position* position, uint64_t* random) noexcept nogil:
        """The position holds the points and the hand that are on offer."""
        cdef long long total = position.standings[position.seat].score + position.held
        if self.bot == RANDOM:
            return below(random, 2)
        if overshoots(self.book, total + 1):
            return False
        if self.bot == THRESHOLD:
            return position.held >= self.threshold and self.cup.sizes[position.hand] >= SAFE_DICE
        return self.worth_of_offer(position) > 0

    cdef double worth_of_offer(self, const Position* position) noexcept nogil:
        """By how much taking over is better than starting afresh."""
        cdef int hand = position.hand, full = self.cup.full
        self.study(position, False)
        cdef Rolls rolls = self.rolls_for(position)
        cdef long long held = min(position.held, <long long>rolls.top - 1)
        cdef double gain = rolls.values[held * self.cup.hands + hand] - rolls.values[full]
        cdef double riskier = self.cup.farkle[hand] - self.cup.farkle[full]
        return gain + riskier * (rolls.first_bust - rolls.bust)

    cdef void study(self, const Position* position, bint closes) noexcept nogil:
        """Solve this turn, unless it is the one studied last, or one that is kept."""
        if self.bot != BEST_DUEL or not self.valuation.study(position, self.cup, closes):
            return
        self.studied.bust, self.studied.first_bust = self.valuation.bust, self.valuation.first_bust
        if self.solved is None or self.valuation.game == NULL:
            self.solve(1)
        elif not self.solved.find(self.valuation.me, self.valuation.them, &self.studied):
            self.solve(1)
            self.solved.keep(self.valuation.me, self.valuation.them, self.space)

    cdef void solve(self, int least_top) noexcept nogil:
        self.valuation.fill(self.space, least_top)
        self.space.evaluate()
        self.studied.values, self.studied.top = self.space.rolls, self.space.top

    cdef Rolls rolls_for(self, const Position* position) noexcept nogil:
        cdef Standing mine = position.standings[position.seat]
        if self.bot != BEST_DUEL:
            return self.plans[mine.opened][mine.farkles == FARKLES_FOR_PENALTY - 1]
        return self.studied

    cdef double bank_value(self, Move move) noexcept nogil:
        if self.bot != BEST_DUEL:
            return move.kept.points * self.unit
        return self.valuation.bank(move.kept.points, move.hand)

    cdef double roll_value(self, Rolls rolls, Move move) noexcept nogil:
        cdef Py_ssize_t row = move.kept.bonuses * rolls.top + move.kept.points
        if move.kept.overshoots:
            return rolls.bust
        if move.kept.points < rolls.top:
            return rolls.values[row * self.cup.hands + move.hand]
        if may_bank(self.book, move.hand == self.cup.full):
            return FORBIDDEN
        if self.bot != BEST_DUEL:
            return self.bank_value(move) * (1 - self.cup.farkle[move.hand])
        return self.space.turn.forced_roll(self.bank_value(move), rolls.bust)


cdef long long least_to_lead(const Position* position) noexcept nogil:
    """In a last turn, the points that pass every other score; before it, 0."""
    cdef long long score = position.standings[position.seat].score, least = 0
    cdef int other
    for other in range(position.players if position.followers != NOBODY else 0):
        if other != position.seat:
            least = max(least, needed_to_lead(score, position.standings[other].score))
    return least
