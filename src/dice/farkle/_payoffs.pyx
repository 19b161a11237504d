"""What each way to end a turn is worth in a duel, given the values of the turns that follow.

A standing is all that a player carries from turn to turn. `win[me, them]` is the chance of the
player about to start a turn. A bank leads to the standing numbered score - floor.
"""

cimport cython

from dice.farkle._scoring cimport DICE
from dice.farkle._turn cimport FORBIDDEN, LANES

import numpy as np

cdef double NEGLIGIBLE = 1e-13


@cython.final
cdef class Payoffs:
    """`chase[n]` is the chance to win a last turn that needs n; `reach[n]` to make n in points."""

    def __cinit__(self, Turn turn, table, win, int floor, int goal, chase, reach):
        cdef int dice
        self.turn, self.table, self.win, self.floor, self.goal = turn, table, win, floor, goal
        self.standings = <const Standing*>&self.table[0, 0]
        self.highest_top = max(goal - floor, table[:, 1].max())
        self.final_round = chase is not None
        if self.final_round:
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
        cdef long long needed, total = self.standings[me].score + points
        if points < self.standings[me].least:
            return FORBIDDEN
        if total < self.goal:
            return 1 - self.win[them, total - self.floor]
        if not self.final_round:
            return 1
        needed = max(total - self.standings[them].score + 1, <long long>self.standings[them].least)
        return 1 - self.chase[min(needed, self.chase.shape[0] - 1)]

    cdef int top(self, int me, int them) noexcept nogil:
        """Points from which on the player may as well bank."""
        cdef int top = max(self.goal - self.standings[me].score, self.standings[me].least)
        cdef double risk, farkle_cost = self.least_risk * (1 - self.bust(me, them))
        while self.final_round and top < self.reach.shape[0] - 1:
            # Either any roll risks more than a bank does, or the turn all but never gets here.
            risk = 1 - self.bank(me, them, top)
            if risk <= farkle_cost or risk * self.reach[top] < NEGLIGIBLE:
                break
            top += 1
        return top

    cdef void fill(self, Sheet sheet, const int* me, const int* them, int count) noexcept nogil:
        """Set up a position in each of the first `count` lanes."""
        cdef int lane, points
        sheet.top = 1
        for lane in range(count):
            sheet.top = max(sheet.top, self.top(me[lane], them[lane]))
            sheet.bust.at[lane] = self.bust(me[lane], them[lane])
        for lane in range(count):
            for points in range(sheet.top + self.turn.margin):
                sheet.bank[points].at[lane] = self.bank(me[lane], them[lane], points)
        for lane in range(count, LANES):
            for points in range(sheet.top + self.turn.margin):
                sheet.bank[points].at[lane] = 0
