# An estimate of each player's chance at a table of any size, from the duels between them.
#
# Let d(i, j) be the chance that i beats j in a duel, with whoever comes first in the order of play
# to move. Then i's chance at the table is in proportion to 1 / (1 + the sum of d(j, i) / d(i, j)).
# For example, a player who would beat each of three rivals with 0.6 has the weight
# 1 / (1 + 3 × 0.4 / 0.6) = 1/3. If the rivals are level, each of them has 1 / (1 + 1.5 + 1 + 1) =
# 2/9. Here the weights happen to add up to 1; in general they are divided by their sum.
#
# At a large table that formula gives a leader too little, by up to two points with six players.
# `weight_against` makes up for it. It is left out for three players, who need none, and with a
# final round, where it was found to do harm with three.
#
# d comes from a solved duel or, where that would take too long, from each player's pace.
#
# A turn changes only its own player's standing, and that player then comes last in the order. So
# `seat_rivals` adds up the odds among the others once, and each `weigh` takes time in proportion
# to the number of players.

cdef double LEAST_CHANCE = 1e-15
cdef double LOGISTIC_SCALE = 1.702  # at which the logistic curve is nearest to the normal one
cdef double MOST_LOG_ODDS = 34
cdef double CROWD_EFFECT = 0.15  # fitted to simulated games of four and of six

cdef enum:
    MOST_PLAYERS = 32


cdef struct Position:
    # Points are in units. Seats that have resigned are left out.
    int players
    int seat  # the mover's
    int followers  # in the final round, how many roll after the mover; before it, NOBODY
    long long held
    int hand
    int bonuses
    Standing standings[MOST_PLAYERS]


cdef struct Pace:
    # Of the points of one turn.
    double mean, variance


cdef struct Against:
    # The odds against one player, added up over some rivals.
    double total, squares


cdef inline Against plus(Against against, double odds) noexcept nogil:
    against.total += odds
    against.squares += odds * odds
    return against


cdef inline double weight_against(Against against, double effect) noexcept nogil:
    cdef double total = against.total, squares = against.squares
    cdef double crowd = 1 - squares / (total * total)  # 0 if one rival matters, 1 - 1/n if n do
    cdef double lag = (squares - total) / (squares + total)  # from -1, far ahead of all, to 1
    return 1 / (1 + total * (1 + effect * crowd * lag))


@cython.final
cdef class Estimate:
    """`duels[i][j]` is i's payoffs against j. If `duels` is empty, `paces` has each seat's pace.

    With piggyback, `gains[points, hand]` is how many units it is worth to take such a turn over.
    """

    cdef Book book
    cdef list owners
    cdef PyObject* duels[MOST_PLAYERS][MOST_PLAYERS]
    cdef Pace paces[MOST_PLAYERS]
    cdef const double[:, ::1] gains

    # By seat: the odds against it from the next player to roll, and from the other rivals.
    cdef const Position* position
    cdef int last, taker
    cdef double from_taker[MOST_PLAYERS]
    cdef Against from_others[MOST_PLAYERS]
    cdef double weights[MOST_PLAYERS]

    def __cinit__(self, Rulebook rulebook, list duels, list paces, gains):
        cdef int seat, rival
        self.book, self.owners, self.gains = rulebook.book, duels, gains
        for seat in range(len(duels)):
            for rival in range(len(duels)):
                payoffs = duels[seat][rival]
                self.duels[seat][rival] = <PyObject*>payoffs
        for seat in range(len(paces)):
            self.paces[seat].mean, self.paces[seat].variance = paces[seat]

    cdef double odds(self, int first, Standing one, int second, Standing two) noexcept nogil:
        """That the first, who is about to roll, beats the second."""
        cdef PyObject* duel = self.duels[second][first]
        if duel == NULL:
            return self.odds_by_pace(self.paces[first], one.score, self.paces[second], two.score)
        cdef double loses = (<Payoffs>duel).after(
            (<Payoffs>duel).number_of(two), (<Payoffs>duel).number_of(one), False
        )
        return max(1 - loses, LEAST_CHANCE) / max(loses, LEAST_CHANCE)

    cdef double odds_by_pace(
        self, Pace first, long long one, Pace second, long long two
    ) noexcept nogil:
        """The turns that each needs are about normal. The first wins a tie, so has half in hand."""
        cdef double ahead, variance = 0.25  # so that dice that never farkle need no special case
        cdef double turns[2]
        cdef double spread[2]
        turns[0] = (self.book.goal - one) / first.mean
        turns[1] = (self.book.goal - two) / second.mean
        spread[0], spread[1] = first.variance / first.mean ** 2, second.variance / second.mean ** 2
        # The last turn goes past the goal, and by more if turns vary more.
        ahead = turns[1] + spread[1] / 2 - turns[0] - spread[0] / 2 + 0.5
        variance += turns[0] * spread[0] + turns[1] * spread[1]
        if self.book.final_round:  # each has as many turns as the other, or one more
            ahead, variance = ahead - 0.25, variance + spread[0] + spread[1]
        ahead *= LOGISTIC_SCALE / sqrt(variance)
        ahead += MOST_LOG_ODDS * (is_stranded(&self.book, two) - <int>is_stranded(&self.book, one))
        return exp(min(max(ahead, -MOST_LOG_ODDS), MOST_LOG_ODDS))

    cdef void seat_rivals(self, const Position* position, int last) noexcept nogil:
        """For when `last` has ended a turn. The position must stay as it is until the next call."""
        cdef int place, later, first, second, players = position.players
        cdef double odds
        self.position, self.last, self.taker = position, last, (last + 1) % players
        for first in range(players):
            self.from_taker[first] = 0
            self.from_others[first].total = self.from_others[first].squares = 0
        for place in range(1, players):
            for later in range(place + 1, players):
                first, second = (last + place) % players, (last + later) % players
                odds = self.odds(
                    first, position.standings[first], second, position.standings[second]
                )
                self.from_others[first] = plus(self.from_others[first], 1 / odds)
                if first == self.taker:
                    self.from_taker[second] = odds
                else:
                    self.from_others[second] = plus(self.from_others[second], odds)

    cdef double weigh(self, Standing standing, double boost) noexcept nogil:
        """The last player's chance with this standing. `weights` then has everyone's weight.

        All the odds of the next player are multiplied by `boost`.
        """
        cdef Against against, against_last
        cdef bint is_crowded = self.position.players > 3 and not self.book.final_round
        cdef double odds, total = 0, effect = CROWD_EFFECT if is_crowded else 0
        cdef int seat
        against_last.total = against_last.squares = 0
        for seat in range(self.position.players):
            if seat == self.last:
                continue
            odds = self.odds(seat, self.position.standings[seat], self.last, standing)
            against = plus(plus(self.from_others[seat], boost * self.from_taker[seat]), 1 / odds)
            if seat == self.taker and boost != 1:
                odds *= boost
                against.total, against.squares = against.total / boost, against.squares / boost ** 2
            self.weights[seat] = weight_against(against, effect)
            against_last, total = plus(against_last, odds), total + self.weights[seat]
        self.weights[self.last] = weight_against(against_last, effect)
        return self.weights[self.last] / (total + self.weights[self.last])

    cdef double boost(self, Standing banked, long long points, int hand) noexcept nogil:
        """What a turn to take over does for the next player's odds, as a gain in score."""
        cdef Standing now = self.position.standings[self.taker], then = now
        cdef double gain = self.gains[min(points, self.gains.shape[0] - 1), hand]
        then.score = min(now.score + <long long>gain, self.book.goal - 1)
        return max(
            1.0,
            self.odds(self.taker, then, self.last, banked)
            / self.odds(self.taker, now, self.last, banked),
        )
