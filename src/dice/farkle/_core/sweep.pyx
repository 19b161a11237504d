"""One sweep over all positions of a game of two or three, backwards by the sum of the scores.

A bank only raises the sum, so the positions of one group of scores depend on higher sums and on
each other, through farkles. A turn's value is piecewise linear in what a farkle leaves. In a duel,
secant steps find the slope. With three, following the turn gives it, and the third player's chance.
Groups with the same sum are independent: they fill the lanes and the threads. A penalty leads to a
lower sum, which holds the last sweep's value, so with one the sweeps repeat until nothing moves.
"""

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport fabs
from libc.stdint cimport int32_t, int64_t, uint8_t

from dice.farkle._core.ends cimport Ends
from dice.farkle._core.payoffs cimport Payoffs
from dice.farkle._core.turn cimport LANES, TurnWorkspace, roll_at

cdef extern from "<sched.h>" nogil:
    int sched_yield()
    const int ORDERED "__ATOMIC_SEQ_CST"
    int64_t atomic_add "__atomic_fetch_add"(int64_t* number, int64_t amount, int order)
    int64_t atomic_load "__atomic_load_n"(int64_t* number, int order)

cdef enum:
    MOST_PLAYERS = 3
    MOST_CASES = 81  # who moves, and each player's farkles running
    MOST_RELAXATIONS = 1000
    SECANT_PASSES = 12  # then plain iteration, which is slow but cannot cycle

GROUP = LANES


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


cdef struct Mover:
    # One seat's, in one thread.
    PyObject* payoffs
    PyObject* space
    PyObject* ends
    double* chances[2]
    double* offers
    float* slopes


@cython.final
cdef class Sweep:
    """`tasks` holds (first group, groups, tasks that must be done before) for each batch of groups.

    `sides` holds (payoffs, win, third, offers, slopes): once if all roll the same
    dice, else for each seat. A turn is worked out again, up to `passes` times, until what its
    farkle leaves moves by `tolerance` at most.
    """

    cdef list sides
    cdef const int32_t[:, ::1] groups
    cdef const int64_t[:, ::1] tasks
    cdef const uint8_t[::1] stop
    cdef int players, rows, streaks, passes
    cdef bint first, alike
    cdef double tolerance
    cdef int64_t taken, finished
    cdef readonly list unsettled  # (seat, me, them, by how much)

    def __cinit__(self, sides, groups, tasks, rows, first, passes, tolerance, stop):
        self.sides, self.groups, self.tasks, self.stop = sides, groups, tasks, stop
        self.players, self.alike = groups.shape[1], len(sides) == 1
        self.rows, self.streaks = rows, (<Payoffs?>sides[0][0]).count // rows
        self.first, self.passes, self.tolerance, self.unsettled = first, passes, tolerance, []

    @property
    def done(self):
        return atomic_load(&self.finished, ORDERED)

    def work(self):
        """Any number of threads may call this. Each takes the next task, and waits its turn."""
        cdef Mover movers[MOST_PLAYERS]
        cdef int64_t task, before
        cdef int seat
        cdef list _owners = [
            set_up(&movers[seat], self.sides[seat]) for seat in range(len(self.sides))
        ]
        for seat in range(len(self.sides), self.players):
            movers[seat] = movers[0]
        with nogil:
            while not self.stop[0]:
                task = atomic_add(&self.taken, 1, ORDERED)
                if task >= self.tasks.shape[0]:
                    break
                before = self.tasks[task, 2]
                while atomic_load(&self.finished, ORDERED) < before and not self.stop[0]:
                    sched_yield()
                self.settle(movers, self.tasks[task, 0], self.tasks[task, 1])
                atomic_add(&self.finished, 1, ORDERED)

    cdef void settle(self, Mover* movers, int64_t start, int lanes) noexcept nogil:
        cdef Case cases[MOST_CASES]
        cdef int index, other, _, count = self.list_cases(movers, cases, start, lanes)
        cdef Case* case
        cdef bint moved
        while True:
            moved = False
            for index in range(count):
                case = &cases[index]
                if case.twin != index or self.stop[0] or case.passes == self.passes or (
                    case.passes and staleness(&movers[case.seat], case, 0, lanes) <= self.tolerance
                ):
                    continue
                moved = True
                evaluate(&movers[case.seat], case, lanes)
                if (<Payoffs>movers[0].payoffs).book.piggyback:
                    for other in range(count):
                        if cases[other].twin == index:
                            write_offers(&movers[case.seat], &cases[other], lanes)
                update(&movers[case.seat], case, case, lanes)
            if not moved:
                break
            for _ in range(MOST_RELAXATIONS):
                if relax(movers, cases, count, lanes) <= self.tolerance / 100:
                    break
        for index in range(count):
            if self.players == 3 and cases[cases[index].twin].passes == self.passes:
                self.report(movers, &cases[index], &cases[cases[index].twin], lanes)

    cdef void report(
        self, Mover* movers, const Case* case, const Case* turn, int lanes
    ) noexcept with gil:
        cdef int lane
        for lane in range(lanes):
            gap = staleness(&movers[case.seat], turn, lane, lane + 1)
            if gap > self.tolerance and not case.echo[lane]:
                seat = 0 if self.alike else case.seat
                self.unsettled.append((seat, case.me[lane], case.them[lane], gap))

    cdef int list_cases(self, Mover* movers, Case* cases, int64_t start, int lanes) noexcept nogil:
        """Longest streaks first, which is the order in which farkles lead to them backwards."""
        cdef int total, runs, seat, index, other, count = 0, base = self.streaks
        cdef int mine, second, third
        for total in range(self.players * (base - 1), -1, -1):
            for runs in range(base * base * (base if self.players == 3 else 1)):
                mine, second, third = runs % base, runs // base % base, runs // (base * base)
                if mine + second + third != total:
                    continue
                for seat in range(self.players - 1, -1, -1):
                    cases[count].seat, cases[count].passes = seat, 0
                    self.place(&movers[seat], &cases[count], start, lanes, mine, second, third)
                    count += 1
        for index in range(count):
            for other in range(index, count):
                if (
                    cases[other].seat == cases[index].seat
                    and cases[other].them[0] == cases[index].them[0]
                    and later_farkle(movers, &cases[other]) == later_farkle(movers, &cases[index])
                ):
                    cases[index].twin = other
        return count

    cdef void place(
        self, Mover* mover, Case* case, int64_t start, int lanes, int mine, int second, int third
    ) noexcept nogil:
        cdef int lane, seat = case.seat, players = self.players
        cdef const int32_t* group
        for lane in range(lanes):
            group = &self.groups[start + lane, 0]
            case.me[lane] = mine * self.rows + group[seat]
            case.them[lane] = second * self.rows + group[(seat + 1) % players]
            if players == 3:
                case.them[lane] *= self.rows * self.streaks
                case.them[lane] += third * self.rows + group[(seat + 2) % players]
            case.echo[lane] = self.alike and seat and group[0] == group[1] == group[players - 1]
            if self.first:
                self.guess(mover, case.me[lane], case.them[lane])

    cdef void guess(self, Mover* mover, int me, int them) noexcept nogil:
        """Carry on the plane through the three positions one unit further."""
        cdef int part, others = (<Payoffs>mover.payoffs).others
        cdef int last = (<Payoffs>mover.payoffs).book.goal - (<Payoffs>mover.payoffs).floor - 1
        cdef size_t at = <size_t>me * others + them
        cdef double* here
        if me % self.rows >= last or them % self.rows >= last:
            return
        if self.players == 2:
            mover.slopes[at] = mover.slopes[at + others + 1]
        for part in range(self.players - 1):
            here = mover.chances[part] + at
            here[0] = min(1.0, max(0.0, here[others] + here[1] - here[others + 1]))


cdef object set_up(Mover* mover, tuple side):
    """Returns what must outlive the mover."""
    cdef Payoffs payoffs = side[0]
    cdef double[::1] win = side[1], third = side[2], offers = side[3]
    cdef float[::1] slopes = side[4]
    cdef bint piggyback = payoffs.book.piggyback
    cdef TurnWorkspace space = TurnWorkspace(
        payoffs.turn, payoffs.highest_top, LANES, payoffs.three or piggyback, piggyback
    )
    ends = Ends(space) if payoffs.three else None
    mover.payoffs, mover.space, mover.ends = <PyObject*>payoffs, <PyObject*>space, <PyObject*>ends
    mover.chances[0], mover.chances[1] = &win[0], &third[0] if payoffs.three else NULL
    mover.offers = &offers[0] if piggyback else NULL
    mover.slopes = NULL if payoffs.three else &slopes[0]
    return space, ends


cdef inline int later_farkle(Mover* mover, const Case* case) noexcept nogil:
    return (<Payoffs>mover.payoffs).standings[case.me[0]].after_later_farkle


cdef double staleness(Mover* mover, const Case* case, int first, int end) noexcept nogil:
    cdef double bust, most = 0
    cdef int lane
    for lane in range(first, end):
        bust = (<Payoffs>mover.payoffs).bust(case.me[lane], case.them[lane], False)
        most = max(most, fabs(bust - case.bust[0][lane]))
    return most


cdef void evaluate(Mover* mover, Case* case, int lanes) noexcept nogil:
    cdef int lane
    (<Payoffs>mover.payoffs).fill(<TurnWorkspace>mover.space, case.me, case.them, lanes)
    (<TurnWorkspace>mover.space).evaluate()
    if (<Payoffs>mover.payoffs).three:
        follow(<Payoffs>mover.payoffs, <Ends>mover.ends, case, lanes)
    else:
        take_secants(<Payoffs>mover.payoffs, <TurnWorkspace>mover.space, mover.slopes, case, lanes)
    for lane in range(lanes):
        case.value[0][lane] = (<TurnWorkspace>mover.space).fresh[lane]
        case.bust[0][lane] = (<TurnWorkspace>mover.space).bust[lane]
    case.passes += 1


cdef void take_secants(
    Payoffs payoffs, TurnWorkspace space, float* slopes, Case* case, int lanes
) noexcept nogil:
    cdef double moved, slope, least = payoffs.turn.farkle[payoffs.turn.cup.full]
    cdef float* kept
    cdef int lane
    for lane in range(lanes):
        kept = slopes + <size_t>case.me[lane] * payoffs.others + case.them[lane]
        slope = case.slope[lane] if case.passes else kept[0]
        moved = space.bust[lane] - case.bust[0][lane] if case.passes else 0
        if fabs(moved) > 1e-10:  # less, and rounding would spoil the slope
            slope = (space.fresh[lane] - case.value[0][lane]) / moved
        if case.passes >= SECANT_PASSES:
            slope = least
        case.slope[lane] = min(max(slope, least), max(least, 0.999))
        kept[0] = case.slope[lane]


cdef void follow(Payoffs payoffs, Ends ends, Case* case, int lanes) noexcept nogil:
    cdef int lane, points, me, them, end = ends.space.top + payoffs.turn.margin
    cdef double value
    ends.follow()
    for lane in range(lanes):
        me, them = case.me[lane], case.them[lane]
        case.slope[lane], case.bust[1][lane] = ends.busted[lane], payoffs.bust(me, them, True)
        value = ends.busted[lane] * case.bust[1][lane]
        for points in range(
            payoffs.standings[me].least,
            end if payoffs.book.final_round else payoffs.book.goal - payoffs.standings[me].score,
        ):
            value += ends.banked[points * LANES + lane] * payoffs.bank(me, them, points, True)
        case.value[1][lane] = value


cdef void write_offers(Mover* mover, const Case* case, int lanes) noexcept nogil:
    cdef int lane, points, hand, me, them, full = (<Payoffs>mover.payoffs).turn.cup.full
    cdef const double* farkle = (<Payoffs>mover.payoffs).turn.farkle
    cdef double first
    cdef double* offer
    for lane in range(lanes):
        me, them = case.me[lane], case.them[lane]
        if them >= (<Payoffs>mover.payoffs).book.goal - (<Payoffs>mover.payoffs).floor:
            continue  # no bank leads to that standing
        first = (<Payoffs>mover.payoffs).first_bust(me, them, False)
        first -= (<TurnWorkspace>mover.space).bust[lane]
        for points in range(them + 1):
            offer = mover.offers + (<Payoffs>mover.payoffs).offer_at(me, them, points)
            for hand in range(full):
                offer[hand] = farkle[hand] * first + roll_at(
                    <TurnWorkspace>mover.space, 0, points, hand, LANES
                )[lane]


cdef inline double update(
    Mover* mover, const Case* case, const Case* turn, int lanes
) noexcept nogil:
    return update_with(<Payoffs>mover.payoffs, mover.chances, case, turn, lanes)


cdef double update_with(
    Payoffs payoffs, double** chances, const Case* case, const Case* turn, int lanes
) noexcept nogil:
    cdef double bust, value, moved = 0, farkle = payoffs.turn.farkle[payoffs.turn.cup.full]
    cdef int lane, part, me, them
    cdef double values[2]
    cdef double* kept
    for lane in range(lanes):
        if case.echo[lane]:
            continue
        me, them = case.me[lane], case.them[lane]
        for part in range(1 + payoffs.three):
            bust = payoffs.bust(me, them, part)
            value = turn.value[part][lane] + turn.slope[lane] * (bust - turn.bust[part][lane])
            value += farkle * (payoffs.first_bust(me, them, part) - bust)
            values[part] = min(max(value, 0.0), 1.0)
        for part in range(1 + payoffs.three):  # only now: with equal scores a farkle leads here
            kept = chances[part] + <size_t>me * payoffs.others + them
            moved = max(moved, fabs(values[part] - kept[0]))
            kept[0] = values[part]
    return moved


cdef double relax(Mover* movers, const Case* cases, int count, int lanes) noexcept nogil:
    cdef const Case* case
    cdef double moved = 0
    cdef int index
    for index in range(count):
        case = &cases[index]
        moved = max(moved, update(&movers[case.seat], case, &cases[case.twin], lanes))
    return moved
