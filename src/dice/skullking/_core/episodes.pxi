# Many games at once, in each of which a learner sits among bots. `dice/table/episodes.py` has the
# interface, and docs/learning.md the layout of actions and observations.
#
# Invariant: between calls each game is over or waits for the learner, and its rows of the outputs
# show that. Game n keeps to stream n of the seed, from one episode to the next.
#
# An observation is not written anew, but changed as things happen. It has the round, the learner's
# dice by kind, and then a row for each seat from the learner's on. With seven kinds a row has 14
# numbers, so when the next seat plays a die, its kind goes to 1 + 7 + 14 + KIND.

cdef enum:
    # The columns of a seat's row. From PLAYED on there is one for each kind.
    SCORE
    BID
    TRICKS
    BONUS
    LEADS
    KIND
    FACE
    PLAYED

cdef enum:
    NOT_THERE = -1


cdef struct Episode:
    uint64_t random
    int size  # the round's number, and so its tricks
    int starter
    bint is_bidding, is_over
    int64_t totals[MOST_PLAYERS]
    Round round
    Hand hands[MOST_PLAYERS]


@cython.final
cdef class Episodes:
    """`bots` has "random" or "rule-based" for each seat, and None for the learner's."""

    cdef Tactics tactics
    cdef const Book* book
    cdef int players, rounds, learner, dice
    cdef bint is_random[MOST_PLAYERS]
    cdef int rows[MOST_PLAYERS]  # where each seat's begins in an observation
    cdef Pool bag
    cdef Py_ssize_t first
    cdef Episode* episodes

    cdef float[:, ::1] observations
    cdef int8_t[:, ::1] masks
    cdef double[::1] rewards
    cdef uint8_t[::1] ended

    def __cinit__(self, Tactics tactics, list bots, int rounds, Py_ssize_t first, outputs):
        cdef int seat, kind, _, kinds = tactics.rulebook.book.kinds
        self.tactics, self.book, self.players = tactics, &tactics.rulebook.book, tactics.players
        self.rounds, self.learner, self.first = rounds, bots.index(None), first
        self.observations, self.masks, self.rewards, self.ended = outputs[:4]
        for seat in range(self.players):
            self.is_random[seat] = bots[seat] == "random"
            self.rows[(self.learner + seat) % self.players] = 1 + kinds + seat * (PLAYED + kinds)
        for kind in range(kinds):
            for _ in range(self.book.counts[kind]):
                self.bag.kinds[self.dice] = kind
                self.dice += 1
        self.episodes = <Episode*>PyMem_Calloc(self.ended.shape[0], sizeof(Episode))
        if not self.episodes:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.episodes)

    def step(self, const int64_t[::1] orders, uint64_t seed):
        cdef Py_ssize_t index
        cdef Episode* episode
        with nogil:
            for index in range(orders.shape[0]):
                if orders[index] == WAIT:
                    continue
                episode = &self.episodes[index]
                if orders[index] == RESEED:
                    episode.random = stream_of(seed, self.first + index)
                if orders[index] < 0:
                    self.start_game(episode, &self.observations[index, 0])
                else:
                    self.play_on(episode, orders[index], &self.observations[index, 0])
                self.list_actions(episode, &self.masks[index, 0])
                self.ended[index] = episode.is_over
                self.rewards[index] = self.reward(episode) if episode.is_over else 0

    cdef void start_game(self, Episode* episode, float* seen) noexcept nogil:
        memset(episode.totals, 0, sizeof(episode.totals))
        episode.size, episode.is_over = 0, False
        self.start_round(episode, below(&episode.random, self.players), seen)

    cdef void start_round(self, Episode* episode, int starter, float* seen) noexcept nogil:
        cdef Round* round = &episode.round
        cdef Pool pool = self.bag
        cdef int seat, place, other, size = episode.size + 1
        episode.size, episode.starter, episode.is_bidding = size, starter, True
        for place in range(size * self.players):
            other = place + below(&episode.random, self.dice - place)
            pool.kinds[place], pool.kinds[other] = pool.kinds[other], pool.kinds[place]
        memset(round, 0, sizeof(Round))
        clear(&round.trick)
        memset(seen, 0, self.observations.shape[1] * sizeof(float))
        for seat in range(self.players):
            round.held[seat] = (1 << size) - 1
            take_hand(
                self.tactics, self.book, &episode.hands[seat], &pool.kinds[seat * size], round,
                seat, &episode.random,
            )
            seen[self.rows[seat] + SCORE] = episode.totals[seat] / 100.0
            seen[self.rows[seat] + BID] = NOT_THERE
        seen[0] = size
        for place in range(size):
            seen[1 + episode.hands[self.learner].kinds[place]] += 1
        self.lead(round, starter, seen)

    cdef inline void lead(self, Round* round, int leader, float* seen) noexcept nogil:
        cdef float* row
        cdef int seat
        round.leader = leader
        for seat in range(self.players):
            row = seen + self.rows[seat]
            row[<int>LEADS], row[<int>KIND], row[<int>FACE] = seat == leader, NOT_THERE, NOT_THERE

    cdef void bid(self, Episode* episode, int own, float* seen) noexcept nogil:
        cdef int seat, bid
        for seat in range(self.players):
            if seat == self.learner:
                bid = own
            elif self.is_random[seat]:
                bid = below(&episode.random, episode.size + 1)
            else:
                bid = rule_bid(episode.round.strength[seat])
            episode.round.bid[seat], seen[self.rows[seat] + BID] = bid, bid
        episode.is_bidding = False

    cdef void play_on(self, Episode* episode, int action, float* seen) noexcept nogil:
        """The learner's move, and the bots' up to its next."""
        cdef Round* round = &episode.round
        cdef int place, seat = self.learner, own = action - self.rounds - 1
        cdef unsigned places
        cdef const Hand* hand
        cdef float* row
        if episode.is_bidding:
            self.bid(episode, action, seen)
            seat, own = round.leader, NOT_THERE
        while seat != self.learner or own != NOT_THERE:
            hand, row = &episode.hands[seat], seen + self.rows[seat]
            places = playable(hand, round, &round.trick, seat)
            if seat == self.learner:
                place = lowest_bit(places & hand.of_kind[own])
                seen[1 + own] -= 1
                own = NOT_THERE
            elif self.is_random[seat]:
                place = any_of(places, &episode.random)
            else:
                place = by_rule(self.tactics, hand, places, &round.trick, round, seat)
            play_die(self.tactics, self.book, hand, place, round, &round.trick, seat)
            row[<int>KIND], row[<int>FACE] = hand.kinds[place], hand.faces[place]
            row[PLAYED + hand.kinds[place]] += 1
            seat = seat + 1 if seat + 1 < self.players else 0
            if round.trick.count < self.players:
                continue
            seat = end_trick(self.book, round, &round.trick, seat, self.players)
            row = seen + self.rows[seat]
            row[<int>TRICKS], row[<int>BONUS] = round.won[seat], round.bonus[seat] / 100.0
            self.lead(round, seat, seen)
            if not round.held[seat]:
                self.end_round(episode, seen)
                return

    cdef void end_round(self, Episode* episode, float* seen) noexcept nogil:
        cdef const Round* round = &episode.round
        cdef int seat
        for seat in range(self.players):
            episode.totals[seat] += score(
                self.book, round.bid[seat], round.won[seat], episode.size, round.bonus[seat]
            )
            seen[self.rows[seat] + SCORE] = episode.totals[seat] / 100.0
        episode.is_over = episode.size == self.rounds
        if not episode.is_over:
            self.start_round(episode, (episode.starter + 1) % self.players, seen)

    cdef inline void list_actions(self, const Episode* episode, int8_t* mask) noexcept nogil:
        cdef const Hand* hand = &episode.hands[self.learner]
        cdef unsigned places = playable(hand, &episode.round, &episode.round.trick, self.learner)
        cdef int kind
        memset(mask, 0, self.masks.shape[1])
        if episode.is_bidding:
            memset(mask, 1, episode.size + 1)
            return
        for kind in range(self.book.kinds):
            mask[self.rounds + 1 + kind] = places & hand.of_kind[kind] != 0

    cdef double reward(self, const Episode* episode) noexcept nogil:
        cdef int64_t own = episode.totals[self.learner]
        cdef int seat, level = 0
        for seat in range(self.players):
            if episode.totals[seat] > own:
                return -1.0 / self.players
            level += episode.totals[seat] == own
        return 1.0 / level - 1.0 / self.players
