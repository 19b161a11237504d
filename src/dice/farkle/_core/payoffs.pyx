"""What each way to end a turn is worth in a duel, given the values of the turns that follow.

A standing is all that a player carries from turn to turn. `win[me, them]` is the chance of the
player about to start a turn. A bank leads to the standing numbered score - floor.
"""

cimport cython

from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn cimport FORBIDDEN, LANES
from dice.farkle._core.turn_rules cimport GAME_GOES_ON, GAME_IS_WON, ending, needed_to_lead

import numpy as np

cdef double NEGLIGIBLE = 1e-13


@cython.final
cdef class Payoffs:
    """`chase[n]` is the chance to win a last turn that needs n; `reach[n]` to make n in points."""

    def __cinit__(self, Turn turn, table, win, int floor, chase, reach):
        cdef int dice
        self.turn, self.table, self.win, self.floor = turn, table, win, floor
        self.book = turn.book
        self.standings = <const Outlook*>&self.table[0, 0]
        self.highest_top = max(self.book.goal - floor, table[:, 1].max())
        if self.book.final_round:
            self.chase, self.reach = chase, reach
            self.highest_top = max(self.highest_top, len(reach) - 1)
        self.least_risk = 1
        for dice in range(1, DICE + 1):
            self.least_risk = min(self.least_risk, turn.farkle[dice])

    def busts(self, int me, int them):
        """What a farkle leaves: on a turn's first roll, and on a later one."""
        return self.first_bust(me, them), self.bust(me, them)

    def banks(self, int me, int them, long long held, int length):
        cdef double[::1] values = np.empty(length)
        cdef int more
        for more in range(length):
            values[more] = self.bank(me, them, held + more)
        return np.asarray(values)

    cdef double bust(self, int me, int them) noexcept nogil:
        return 1 - self.win[them, self.standings[me].after_later_farkle]

    cdef double first_bust(self, int me, int them) noexcept nogil:
        return 1 - self.win[them, self.standings[me].after_first_farkle]

    cdef double bank(self, int me, int them, long long points) noexcept nogil:
        cdef long long total = self.standings[me].score + points
        if points < self.standings[me].least:
            return FORBIDDEN
        if ending(&self.book, total) == GAME_GOES_ON:
            return 1 - self.win[them, total - self.floor]
        if ending(&self.book, total) == GAME_IS_WON:
            return 1
        return 1 - self.passes(self.standings[them].score, self.standings[them].least, total)

    cdef double passes(self, long long score, long long least, long long best) noexcept nogil:
        """The best chance that a last turn from this score takes the lead."""
        return self.chase[min(max(needed_to_lead(score, best), least), self.chase.shape[0] - 1)]

    cdef int top(self, int me, int them) noexcept nogil:
        """Points from which on the player may as well bank."""
        cdef int top = max(self.book.goal - self.standings[me].score, self.standings[me].least)
        cdef double risk, farkle_cost = self.least_risk * (1 - self.bust(me, them))
        while self.book.final_round and top < self.reach.shape[0] - 1:
            # Either any roll risks more than a bank does, or the turn all but never gets here.
            risk = 1 - self.bank(me, them, top)
            if risk <= farkle_cost or risk * self.reach[top] < NEGLIGIBLE:
                break
            top += 1
        return top

    cdef void fill(
        self, TurnWorkspace space, const int* me, const int* them, int count
    ) noexcept nogil:
        """Set up a position in each of the first `count` lanes."""
        cdef int lane, points
        space.top = 1
        for lane in range(count):
            space.top = max(space.top, self.top(me[lane], them[lane]))
            space.bust.at[lane] = self.bust(me[lane], them[lane])
        for lane in range(count):
            for points in range(space.top + self.turn.margin):
                space.bank[points].at[lane] = self.bank(me[lane], them[lane], points)
        for lane in range(count, LANES):
            for points in range(space.top + self.turn.margin):
                space.bank[points].at[lane] = 0
