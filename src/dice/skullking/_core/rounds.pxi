# Plays out a round many times, from what one seat knows of it.
#
# The pool lists the dice that are not yet played: the seat's own, the other seats' in order, and
# then the bag. A sample shuffles all but the seat's own, and rolls every die in advance. Then each
# option, a bid or a first die, is played out on the same sample, so all meet the same luck.
#
# Among three seats in round 2, the pool is 2 own dice, 2 and 2 of the others, and 30 in the bag.
# If the second seat has failed to follow red, its two places lack red, and the shuffle skips any
# swap that would put a red die there.
#
# Where the bids are read, a deal's fit is how likely the others' bids are with those hands. A new
# deal replaces the last with the chance of the ratio of their fits (Metropolis). The chance to win
# is a softmax of the totals after the round, whose spread stands for the rounds still to come.
#
# Samples come in blocks with a random stream each, and the tallies are whole numbers, so the number
# of threads changes nothing.

cdef enum:
    SAMPLES_IN_A_BLOCK = 512
    WARM_UP = 16  # shuffles that take a deal away from the one that it was given
    OWN_CHOICE = -1
    STEPS = 8  # of strength, in one trick
    PROPOSALS = 6  # deals that are weighed against the bids, for each sample
    WHOLE_WIN = 1 << 24

BLOCK, STEPS_IN_A_TRICK, WIN = SAMPLES_IN_A_BLOCK, STEPS, WHOLE_WIN
STRENGTH_STEPS = STEPS * MOST_TRICKS + 1


cdef struct Pool:
    # The seat's own dice, then the other seats' in order, then the bag.
    uint8_t kinds[MOST_DICE]


@cython.final
cdef class Rounds:
    """`pool` must be a deal that fits `lacks`. `bids` is empty before the bidding.

    With `plans`, by the bid, the seat follows those and not the rule.
    """

    cdef Tactics tactics
    cdef const Book* book
    cdef Round start
    cdef Pool pool
    cdef uint16_t lacks[MOST_DICE]  # a bit for each kind that this place in the pool cannot hold
    cdef int starts[MOST_PLAYERS]
    cdef int seat, size, own, dealt, dice
    cdef bint bidding, constrained, reads_bids
    cdef double fits[MOST_PLAYERS][STEPS * MOST_TRICKS + 1]  # of a seat's bid, by its strength
    cdef int spent[MOST_PLAYERS]  # the strength of the dice that it has played
    cdef double totals[MOST_PLAYERS]  # before the round; minus infinity for a seat that resigned
    cdef dict plans
    cdef void* plan_for[MOST_TRICKS + 1]  # borrowed from `plans`, for use without the GIL
    cdef double spread  # 0 if the chance to win is not asked for

    def __cinit__(self, Tactics tactics, position, list pool, dict plans):
        cdef int seat, place, kind, bid, step
        self.plans = plans
        for bid, plan in plans.items():
            self.plan_for[bid] = <void*><Plan?>plan
        self.tactics, self.book = tactics, &tactics.rulebook.book
        self.seat, self.size, self.own = position.seat, position.size, len(position.hand)
        self.bidding = not position.bids
        self.start.trick = tactics.rulebook.trick_of(position.dice, position.faces)
        self.start.leader = position.leader
        self.dice = len(pool)
        for place in range(self.dice):
            self.pool.kinds[place] = pool[place]
        self.reads_bids, self.spread = bool(position.bid_fits), position.spread
        for seat, fits in enumerate(position.bid_fits):
            for step in range(STEPS * MOST_TRICKS + 1):
                self.fits[seat][step] = fits[step]
        for seat in position.seats_from_own():
            self.totals[seat] = position.totals[seat]
            self.spent[seat] = tactics.strength_of(position.spent[seat])
            self.starts[seat] = self.dealt
            self.start.held[seat] = (1 << position.holding[seat]) - 1
            self.start.bid[seat] = 0 if self.bidding else position.bids[seat]
            self.start.won[seat] = position.won[seat]
            self.start.bonus[seat] = position.bonuses[seat]
            for _ in range(position.holding[seat]):
                for kind in position.lacks[seat]:
                    self.lacks[self.dealt] |= 1 << kind
                self.constrained |= self.lacks[self.dealt] != 0
                self.dealt += 1

    def run(
        self,
        const int64_t[::1] options,
        bint at_random,
        uint64_t seed,
        Py_ssize_t first,
        Py_ssize_t end,
        const uint8_t[::1] stop,
        int64_t[:, ::1] tallies,
    ):
        """Add the samples from `first`, which starts a block, to `end`.

        An option is a bid, a kind of die once the bids are made, or -1 for the player's own choice.
        Its row of `tallies` sums each seat's scores, then the squares of this seat's, then
        counts each number of its tricks, and last sums its chances to win, in parts of WIN.
        """
        cdef Hand hands[MOST_PLAYERS]
        cdef Pool pool, fitting
        cdef double fit = 0
        cdef Round dealt, round
        cdef uint64_t random = 0
        cdef Py_ssize_t sample, index
        cdef int option, _
        with nogil:
            for sample in range(first, end):
                if sample % SAMPLES_IN_A_BLOCK == 0:
                    if stop[0]:
                        break
                    pool, random, fit = self.pool, stream_of(seed, sample), 0
                    for _ in range(WARM_UP if self.constrained else 0):
                        self.shuffle(&pool, &random)
                if self.reads_bids:
                    for _ in range(PROPOSALS if fit else 8 * PROPOSALS):
                        fit = self.propose(&pool, &fitting, fit, &random)
                else:
                    self.shuffle(&pool, &random)
                dealt = self.start
                self.deal(&fitting if self.reads_bids else &pool, hands, &dealt, &random)
                for index in range(options.shape[0]):
                    round, option = dealt, options[index]
                    if self.bidding and option != OWN_CHOICE:
                        round.bid[self.seat], option = option, OWN_CHOICE
                    if at_random:
                        self.play_out(hands, &round, OWN_CHOICE, &random)
                    else:
                        self.play_out(hands, &round, option, NULL)
                    self.tally(&round, &tallies[index, 0])

    cdef inline double propose(
        self, Pool* pool, Pool* fitting, double fit, uint64_t* random
    ) noexcept nogil:
        """Shuffle, and perhaps take the new deal as `fitting`. Returns how well that fits."""
        cdef double proposed = 1
        cdef int seat, place, strength
        self.shuffle(pool, random)
        for seat in range(self.tactics.players):
            if seat != self.seat:
                strength = self.spent[seat]
                for place in range(COUNT[self.start.held[seat]]):
                    strength += self.tactics.strength[pool.kinds[self.starts[seat] + place]]
                proposed *= self.fits[seat][strength * STEPS // CERTAIN]
        if proposed * CERTAIN <= fit * below(random, CERTAIN):
            return fit
        fitting[0] = pool[0]
        return proposed

    cdef inline void tally(self, const Round* round, int64_t* row) noexcept nogil:
        cdef double totals[MOST_PLAYERS]
        cdef double odds = 0
        cdef int64_t points
        cdef int seat, players = self.tactics.players
        for seat in range(players):
            points = score(
                self.book, round.bid[seat], round.won[seat], self.size, round.bonus[seat]
            )
            row[seat] += points
            totals[seat] = self.totals[seat] + points
            if seat == self.seat:
                row[players] += points * points
        row[players + 1 + round.won[self.seat]] += 1
        if self.spread:
            for seat in range(players):
                odds += exp(min((totals[seat] - totals[self.seat]) / self.spread, 100.0))
            row[players + self.size + 2] += <int64_t>(WHOLE_WIN / odds)

    cdef inline void shuffle(self, Pool* pool, uint64_t* random) noexcept nogil:
        """Fisher and Yates, less the swaps that a lack forbids: fitting deals stay as likely."""
        cdef int place, other, mine, theirs
        for place in range(self.own, self.dealt):
            other = place + below(random, self.dice - place)
            mine, theirs = pool.kinds[place], pool.kinds[other]
            if not (self.lacks[place] >> theirs | self.lacks[other] >> mine) & 1:
                pool.kinds[place], pool.kinds[other] = theirs, mine

    cdef inline void deal(
        self, const Pool* pool, Hand* hands, Round* round, uint64_t* random
    ) noexcept nogil:
        cdef int seat
        for seat in range(self.tactics.players):
            take_hand(
                self.tactics, self.book, &hands[seat], &pool.kinds[self.starts[seat]], round, seat,
                random,
            )
            if self.bidding:
                round.bid[seat] = rule_bid(round.strength[seat])

    cdef inline void play_out(
        self, const Hand* hands, Round* round, int first_kind, uint64_t* random
    ) noexcept nogil:
        """Everyone plays at random, or if `random` is NULL by the rule or a plan."""
        cdef int _, place, players = self.tactics.players
        cdef int seat = (round.leader + round.trick.count) % players
        cdef Trick trick = round.trick
        cdef unsigned places
        cdef const Hand* hand
        cdef void* plan = self.plan_for[round.bid[self.seat]]
        for _ in range(self.own):
            while trick.count < players:
                hand = &hands[seat]
                places = playable(hand, round, &trick, seat)
                if random:
                    place = any_of(places, random)
                elif first_kind != OWN_CHOICE:
                    place = lowest_bit(hand.of_kind[first_kind])
                    first_kind = OWN_CHOICE
                elif plan and seat == self.seat:
                    place = (<Plan>plan).choose(round.held[seat], round.won[seat], &trick)
                else:
                    place = by_rule(self.tactics, hand, places, &trick, round, seat)
                play_die(self.tactics, self.book, hand, place, round, &trick, seat)
                seat = seat + 1 if seat + 1 < players else 0
            seat = end_trick(self.book, round, &trick, seat, players)
