# Settles one batch of up to sixteen groups of positions, one group in each lane.
#
# A group is a score for each seat. Its positions are those scores with each seat to move and each
# count of farkles running, and each of them is one `Case` over all the lanes. Farkles lead round
# and round among a group's positions; banks lead to groups that are final. So the batch solves each
# case's turn, moves all chances along their lines until they agree, and solves again any turn whose
# bust has moved, until none has.
#
# For example, the duel's group (10, 30) has two cases, a = win[10, 30] with the bust 1 - b, and
# b = win[30, 10] with the bust 1 - a. With a penalty it has 2 × 3 × 3 cases.

cdef enum:
    MOST_SOLVED_PLAYERS = 3
    MOST_CASES = 81  # who moves, and each player's farkles running
    MOST_RELAXATIONS = 1000


@cython.final
cdef class Batch:
    """One thread's movers and cases. `sides` and the rest are those of `Sweep`."""

    cdef list owners
    cdef PyObject* movers[MOST_SOLVED_PLAYERS]
    cdef Case cases[MOST_CASES]
    cdef int count, lanes
    cdef int players, rows, streaks, passes
    cdef bint alike
    cdef double tolerance

    def __cinit__(self, list sides, int players, int passes, double tolerance):
        cdef int seat
        self.owners, self.alike = [Mover(*side) for side in sides], len(sides) == 1
        for seat in range(players):
            mover = self.owners[0 if self.alike else seat]
            self.movers[seat] = <PyObject*>mover
        self.players, self.passes, self.tolerance = players, passes, tolerance
        self.rows = (<Mover>self.movers[0]).payoffs.rows
        self.streaks = (<Mover>self.movers[0]).payoffs.count // self.rows

    cdef void list_cases(self, const int32_t* groups, int lanes, bint guesses) noexcept nogil:
        """Longest streaks first, which is the order in which farkles lead to them backwards."""
        cdef int total, runs, seat, lane, base = self.streaks
        cdef int streaks[MOST_SOLVED_PLAYERS]  # from the mover on
        cdef Case* case
        self.count, self.lanes = 0, lanes
        for total in range(self.players * (base - 1), -1, -1):
            for runs in range(base * base * (base if self.players == 3 else 1)):
                streaks[:] = [runs % base, runs // base % base, runs // (base * base)]
                if streaks[0] + streaks[1] + streaks[2] != total:
                    continue
                for seat in range(self.players - 1, -1, -1):
                    case = &self.cases[self.count]
                    case.seat, case.passes = seat, 0
                    self.place(case, groups, streaks)
                    for lane in range(lanes if guesses else 0):
                        (<Mover>self.movers[seat]).guess(case.me[lane], case.them[lane])
                    self.count += 1
        self.find_twins()

    cdef void place(self, Case* case, const int32_t* groups, const int* streaks) noexcept nogil:
        cdef int lane, seat = case.seat, players = self.players
        cdef const int32_t* group
        for lane in range(self.lanes):
            group = groups + lane * players
            case.me[lane] = streaks[0] * self.rows + group[seat]
            case.them[lane] = streaks[1] * self.rows + group[(seat + 1) % players]
            if players == 3:
                case.them[lane] *= self.rows * self.streaks
                case.them[lane] += streaks[2] * self.rows + group[(seat + 2) % players]
            case.echo[lane] = self.alike and seat and group[0] == group[1] == group[players - 1]

    cdef void find_twins(self) noexcept nogil:
        cdef const Outlook* standings = (<Mover>self.movers[0]).payoffs.standings
        cdef int index, other
        cdef Case* one
        cdef Case* two
        for index in range(self.count):
            for other in range(index, self.count):
                one, two = &self.cases[index], &self.cases[other]
                if one.seat == two.seat and one.them[0] == two.them[0] and (
                    standings[one.me[0]].after_later_farkle
                    == standings[two.me[0]].after_later_farkle
                ):
                    one.twin = other

    cdef void settle(self, const uint8_t* stop) noexcept nogil:
        cdef int index, _
        cdef bint moved = True
        while moved:
            moved = False
            for index in range(self.count):
                if not stop[0] and self.is_due(index):
                    self.solve(index)
                    moved = True
            for _ in range(MOST_RELAXATIONS if moved else 0):
                if self.relax() <= self.tolerance / 100:
                    break

    cdef bint is_due(self, int index) noexcept nogil:
        cdef const Case* case = &self.cases[index]
        return case.twin == index and case.passes < self.passes and (
            not case.passes
            or (<Mover>self.movers[case.seat]).staleness(case, 0, self.lanes) > self.tolerance
        )

    cdef void solve(self, int index) noexcept nogil:
        cdef Case* case = &self.cases[index]
        cdef PyObject* mover = self.movers[case.seat]
        cdef int other
        (<Mover>mover).solve(case, self.lanes)
        for other in range(self.count if (<Mover>mover).offers else 0):
            if self.cases[other].twin == index:
                (<Mover>mover).write_offers(&self.cases[other], self.lanes)
        (<Mover>mover).update(case, case, self.lanes)

    cdef double relax(self) noexcept nogil:
        """Move every chance along its line once. Says how far the furthest moved."""
        cdef const Case* case
        cdef double step, moved = 0
        cdef int index
        for index in range(self.count):
            case = &self.cases[index]
            step = (<Mover>self.movers[case.seat]).update(case, &self.cases[case.twin], self.lanes)
            moved = max(moved, step)
        return moved

    cdef void report(self, PyObject* unsettled) noexcept nogil:
        """List the positions that used up their passes and still move."""
        cdef const Case* case
        cdef const Case* turn
        cdef double gap
        cdef int index, lane, side
        for index in range(self.count):
            case, turn = &self.cases[index], &self.cases[self.cases[index].twin]
            for lane in range(self.lanes if turn.passes == self.passes else 0):
                gap = (<Mover>self.movers[case.seat]).staleness(turn, lane, lane + 1)
                if gap > self.tolerance and not case.echo[lane]:
                    side = 0 if self.alike else case.seat
                    with gil:
                        (<list>unsettled).append((side, case.me[lane], case.them[lane], gap))
