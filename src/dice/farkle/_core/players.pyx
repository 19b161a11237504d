"""The bots' choices, for the simulator and for matches alike.

random       any keep, then a coin for bank or roll
threshold    the most points; banks from a threshold on, unless the dice are hot
best-points  the most points a turn
best-duel    the best chance to win a duel against whichever opponent has most; in a last turn,
             to stay ahead of all who are still to roll, if each tries only to pass

The two in the middle take a bank that reaches the goal, and in a last turn none that loses.
"""

cimport cython

from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn cimport FORBIDDEN
from dice.farkle._core.turn_rules cimport (
    FARKLES_FOR_PENALTY,
    GAME_GOES_ON,
    GAME_IS_WON,
    Rulebook,
    bonus_for,
    ending,
    least_bank,
    needed_to_lead,
)
from dice.table.random cimport below

import numpy as np

NAMES = ("random", "threshold", "best-points", "best-duel")

cdef enum:
    RANDOM
    THRESHOLD
    BEST_POINTS
    BEST_DUEL


cdef inline double roll_value(Rolls rolls, Move move) noexcept nogil:
    if move.held >= rolls.top:
        return FORBIDDEN
    return rolls.values[(move.bonuses * rolls.top + move.held) * DICE + move.dice - 1]


@cython.final
cdef class Players:
    """`keeps[starts[roll]:starts[roll + 1]]` holds (units, dice left), most points first.

    `plans[opened][at risk of the penalty]` and `payoffs` may be absent if no bot needs them.
    One thread at a time.
    """

    def __cinit__(
        self, starts, keeps, Rulebook rulebook, unit, threshold, list plans, payoffs, int rows
    ):
        cdef const double[:, :, ::1] plan
        cdef int index
        self.starts, self.keeps, self.owners = starts, keeps, plans
        self.book, self.unit, self.threshold = rulebook.book, unit, threshold
        for index in range(len(plans)):
            plan = plans[index]
            self.plans[index // 2][index % 2] = Rolls(&plan[0, 0, 0], plan.shape[1])
        self.payoffs, self.rows, self.me = payoffs, rows, -1
        if payoffs is not None:
            top = self.payoffs.highest_top
            self.streaks = self.payoffs.table.shape[0] // rows
            self.space = TurnWorkspace(self.payoffs.turn, top)
            self.duel_rolls = np.zeros(self.payoffs.turn.layers(top, 0) * top * DICE)
            self.space.rolls = &self.duel_rolls[0]

    def move(self, int bot, dict view, int roll, uint64_t seed):
        """For a checked view: the place of the keep among the roll's, and whether to bank."""
        cdef Position position
        cdef Move move
        cdef int seat
        position.players, position.seat = view["players"], view["seat"]
        for seat in range(position.players):
            position.standings[seat] = Standing(
                view["scores"][seat], view["opened"][seat], view["farkles"][seat]
            )
        position.last_turn, position.held = view["final_round"], view["held"]
        position.dice, position.bonuses = view["dice"], view["bonuses"]
        with nogil:
            move = self.choose(bot, &position, roll, &seed)
        return move.keep - self.starts[roll], move.banks

    cdef Move after(self, const Position* position, int keep) noexcept nogil:
        cdef Move move = Move(
            keep, position.held + self.keeps[keep, 0], self.keeps[keep, 1], position.bonuses, False
        )
        cdef long long bonus = bonus_for(&self.book, position.dice, position.bonuses)
        move.held += bonus
        move.bonuses += bonus > 0
        return move

    cdef Move choose(
        self, int bot, const Position* position, int roll, uint64_t* random
    ) noexcept nogil:
        cdef int keep, other, first = self.starts[roll], end = self.starts[roll + 1]
        cdef Standing mine = position.standings[position.seat]
        cdef long long least = least_bank(&self.book, mine.opened)
        cdef long long needed = self.book.goal - mine.score
        cdef Move move, best = self.after(position, first)
        cdef Rolls rolls = self.plans[mine.opened][mine.farkles == FARKLES_FOR_PENALTY - 1]
        cdef double bank, value, best_value = FORBIDDEN
        if bot == RANDOM:
            best = self.after(position, first + below(random, end - first))
            best.banks = best.held >= least and below(random, 2)
            return best
        if position.last_turn:
            for other in range(position.players):
                needed = max(needed, needed_to_lead(mine.score, position.standings[other].score))
            least = max(least, needed)
        if best.held >= max(least, needed) and (
            bot != BEST_DUEL
            or (position.last_turn and self.lead_holds(position, best.held) == 1)
            or ending(&self.book, mine.score + best.held) == GAME_IS_WON
        ):
            best.banks = True
            return best
        if bot == THRESHOLD:
            best.banks = best.held >= max(least, self.threshold) and best.dice != DICE
            return best
        if bot == BEST_DUEL:
            if position.last_turn:
                self.study_last_turn(position, least)
            else:
                self.study(position)
            rolls = Rolls(self.space.rolls, self.space.top)
        for keep in range(first, end):
            move = self.after(position, keep)
            if move.held < least:
                bank = FORBIDDEN
            elif bot == BEST_DUEL and position.last_turn:
                bank = self.lead_holds(position, move.held)
            elif bot == BEST_DUEL:
                bank = self.payoffs.bank(self.me, self.them, move.held)
            else:
                bank = move.held * self.unit
            value = roll_value(rolls, move)
            move.banks = bank != FORBIDDEN and bank >= value
            if max(bank, value) > best_value:
                best, best_value = move, max(bank, value)
        return best

    cdef double lead_holds(self, const Position* position, long long points) noexcept nogil:
        """In the final round: the chance that nobody passes a bank that takes the lead."""
        cdef long long total = position.standings[position.seat].score + points
        cdef double chance = 1
        cdef Standing other
        cdef int later
        for later in range(1, position.players):
            other = position.standings[(position.seat + later) % position.players]
            if ending(&self.book, other.score) != GAME_GOES_ON:  # who started the final round
                break
            chance *= 1 - self.payoffs.passes(
                other.score, least_bank(&self.book, other.opened), total
            )
        return chance

    cdef int number_of(self, Standing standing) noexcept nogil:
        """As `Standings.number`, but any standing gets the nearest one that the duel has."""
        cdef long long score = max(standing.score, <long long>self.payoffs.floor)
        cdef int other, row = min(score, self.book.goal - 1) - self.payoffs.floor
        if not standing.opened:
            for other in range(self.book.goal - self.payoffs.floor, self.rows):
                if self.payoffs.standings[other].score == score:
                    row = other
        return standing.farkles % self.streaks * self.rows + row

    cdef void study(self, const Position* position) noexcept nogil:
        """Tabulate this turn, unless it is the one already there."""
        cdef int seat, me, them, rival = (position.seat + 1) % position.players
        cdef const Standing* standings = &position.standings[0]
        for seat in range(position.players):
            if seat != position.seat and standings[seat].score > standings[rival].score:
                rival = seat
        me, them = self.number_of(standings[position.seat]), self.number_of(standings[rival])
        if me != self.me or them != self.them:
            self.me, self.them = me, them
            self.payoffs.fill(self.space, &me, &them, 1)
            self.space.evaluate()

    cdef void study_last_turn(self, const Position* position, long long needed) noexcept nogil:
        cdef int points, least = min(needed, <long long>self.payoffs.highest_top)
        self.me, self.space.top, self.space.bust.at[0] = -1, least, 0
        # From the top on, any roll risks more than a bank does.
        while self.space.top < self.payoffs.highest_top and (
            1 - self.lead_holds(position, self.space.top) > self.payoffs.least_risk
        ):
            self.space.top += 1
        for points in range(self.space.top + self.payoffs.turn.margin):
            self.space.bank[points].at[0] = (
                self.lead_holds(position, max(needed, points)) if points >= least else 0
            )
        self.space.evaluate()
