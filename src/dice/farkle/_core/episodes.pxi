# Many games at once, in each of which a learner sits among bots. `dice/table/episodes.py` has the
# interface, and docs/learning.md the layout of actions and observations.
#
# Invariant: between calls each game is over or waits for the learner, and its rows of the outputs
# show that. Game n keeps to stream n of the seed, from one episode to the next.

cdef enum:
    BANKS = 1 << DICE  # the bit of an action, above those of the dice that it keeps
    ACTIONS = 2 * BANKS
    TAKE_OVER = 0
    START_AFRESH = BANKS
    MOST_STEPS = 100000  # between two moves of the learner


@cython.final
cdef class Episodes:
    """The learner's `Player` has its dice and, if costs are asked for, is their judge."""

    cdef list owners
    cdef Table table
    cdef Player learner
    cdef int seat  # the learner's
    cdef Py_ssize_t first
    cdef Episode* episodes

    cdef bint has_loadouts
    cdef int by_kind[MOST_PLAYERS][DICE]  # each seat's places, kind by kind
    cdef double goal, most_points
    cdef int most_bonuses

    cdef float[:, ::1] observations, costs
    cdef int8_t[:, ::1] masks
    cdef double[::1] rewards
    cdef uint8_t[::1] ended

    def __cinit__(self, list players, int learner, setup, Py_ssize_t first, outputs):
        cdef int seat, die
        self.table, self.learner, self.seat = table_of(players), players[learner], learner
        self.observations, self.masks, self.rewards, self.ended, self.costs = outputs
        cdef uint8_t[::1] memory = np.zeros(self.ended.shape[0] * sizeof(Episode), np.uint8)
        self.owners, self.first, self.episodes = [players, memory], first, <Episode*>&memory[0]
        self.goal, self.most_points, self.most_bonuses, by_kind = setup
        self.has_loadouts = len(by_kind)
        for seat in range(len(by_kind)):
            for die in range(self.table.book.dice):
                self.by_kind[seat][die] = by_kind[seat][die]

    def step(self, const int64_t[::1] orders, uint64_t seed):
        cdef Py_ssize_t index
        cdef bint goes_on = True
        with nogil:
            for index in range(orders.shape[0]):
                if orders[index] == WAIT:
                    continue
                if orders[index] == RESEED:
                    self.episodes[index].game.random = stream_of(seed, self.first + index)
                goes_on = self.play_on(index, orders[index])
                if not goes_on:
                    break
        if not goes_on:
            raise InputValueError(
                f"under these rules the learner had no move in {<int>MOST_STEPS:,} steps of a game"
            )

    cdef bint play_on(self, Py_ssize_t index, int order) noexcept nogil:
        """Says whether it got to the learner's next move, or to the end."""
        cdef Episode* episode = &self.episodes[index]
        cdef Game* game = &episode.game
        cdef int _, turns = game.turns
        if order < 0:
            game.due = NOTHING
        else:
            self.act(episode, order)
        for _ in range(MOST_STEPS):
            if game.due == NOTHING and order < 0:  # again, if it ended before the learner moved
                start_game(&self.table, game)
                episode.places = (1 << self.table.book.dice) - 1
            elif game.due == NOTHING or (game.due != ROLL and game.position.seat == self.seat):
                self.report(index, episode, 0 if order < 0 else game.turns - turns)
                return True
            else:
                self.take_bots_step(<Player>self.table.players[game.position.seat], episode)
        return False

    cdef inline void take_bots_step(self, Player player, Episode* episode) noexcept nogil:
        cdef int seat = episode.game.position.seat
        cdef Due due = episode.game.due
        take_step(player, &self.table, &episode.game)
        if self.has_loadouts:
            self.follow_places(player.cup, episode, due, seat)

    cdef inline void act(self, Episode* episode, int action) noexcept nogil:
        cdef Game* game = &episode.game
        cdef int keep = self.learner.cup.starts[game.roll] + episode.keep_of[action & BANKS - 1]
        cdef Due due = game.due
        cdef Move move
        if due == OFFER:
            answer_offer(&self.table, game, action == TAKE_OVER)
        else:
            move = self.learner.after(&game.position, keep)
            move.banks = action & BANKS
            make_move(&self.table, game, move)
        if self.has_loadouts:
            self.follow_places(self.learner.cup, episode, due, self.seat)

    cdef inline void show_roll(self, Episode* episode, float* faces, int8_t* mask) noexcept nogil:
        """Write the learner's roll in the order of the actions' bits, and the actions for it."""
        cdef Position* position = &episode.game.position
        cdef int keep, die, action, roll = episode.game.roll
        cdef int first = self.learner.cup.starts[roll], end = self.learner.cup.starts[roll + 1]
        cdef bint is_mixed = self.learner.cup.kind_count > 1
        cdef Layout layout
        if is_mixed:
            layout = lay_out(self.learner.cup, self.by_kind[self.seat], episode)
            for die in range(self.learner.cup.sizes[position.hand]):  # from places to their ranks
                layout.places[die] = bit_count(episode.places & (1 << layout.places[die]) - 1)
                faces[layout.places[die]] = layout.faces[die]
        else:
            for die in range(DICE):
                faces[die] = SORTED[roll].faces[die]
        for keep in range(first, end):
            action = self.learner.cup.keeps[keep].dice
            if is_mixed:
                action = places_of(&layout, action)
            mask[action], episode.keep_of[action] = 1, keep - first
            mask[action + BANKS] = self.learner.after(position, keep).kept.may_bank

    cdef void follow_places(self, Cup cup, Episode* episode, Due done, int seat) noexcept nogil:
        """After a step of this seat, which has this cup."""
        cdef const Game* game = &episode.game
        cdef Layout layout
        if game.due == NOTHING and game.race.closer == NOBODY:
            return
        if game.position.hand == (<Player>self.table.players[game.position.seat]).cup.full:
            episode.places = (1 << self.table.book.dice) - 1
        elif done == KEEP:
            layout = lay_out(cup, self.by_kind[seat], episode)
            episode.places ^= places_of(&layout, cup.keeps[game.keep].dice)

    cdef void report(self, Py_ssize_t index, Episode* episode, int turns) noexcept nogil:
        """`turns` have ended since the learner's last move."""
        cdef const Game* game = &episode.game
        cdef float* observation = &self.observations[index, 0]
        cdef int8_t* mask = &self.masks[index, 0]
        self.ended[index], self.rewards[index] = game.due == NOTHING, 0
        if self.table.seats == 1:
            self.rewards[index] = -turns
        elif game.due == NOTHING:
            self.rewards[index] = (game.race.winner == self.seat) - 1.0 / self.table.seats
        memset(observation, 0, DICE * sizeof(float))
        memset(mask, 0, ACTIONS)
        if game.due == OFFER:
            mask[<int>TAKE_OVER] = mask[<int>START_AFRESH] = 1
        elif game.due == KEEP:
            self.show_roll(episode, observation, mask)
        self.observe(episode, observation + DICE)
        if self.costs.shape[1]:
            self.judge(episode, mask, &self.costs[index, 0])

    cdef inline float share(self, long long units) noexcept nogil:
        cdef double points = units * self.learner.unit
        return min(max(points, -self.most_points), self.most_points) / self.goal

    cdef inline void observe(self, const Episode* episode, float* features) noexcept nogil:
        """All that follows the roll."""
        cdef const Position* position = &episode.game.position
        cdef bint is_offered = episode.game.due == OFFER
        cdef int place, seat = self.seat
        features[0] = 0 if is_offered else self.share(position.held)
        features[1] = min(position.bonuses, self.most_bonuses)
        features[2] = episode.game.race.closer != NOBODY
        for place in range(self.table.seats):
            features += 3
            features[0] = self.share(position.standings[seat].score)
            features[1] = position.standings[seat].opened
            features[2] = position.standings[seat].farkles
            seat = seat + 1 if seat + 1 < self.table.seats else 0
        features += 3
        if self.table.book.piggyback:
            features[0] = self.share(position.held) if is_offered else 0
            features[1] = self.learner.cup.sizes[position.hand] if is_offered else 0
            features += 2
        if self.has_loadouts:
            show_places((<Player>self.table.players[position.seat]).cup, episode.places, features)

    cdef void judge(self, const Episode* episode, const int8_t* mask, float* row) noexcept nogil:
        cdef const Game* game = &episode.game
        cdef Costs costs
        cdef double worth
        cdef int action
        for action in range(ACTIONS):
            row[action] = INFINITY
        if game.due == OFFER:
            worth = self.learner.worth_of_offer(&game.position)
            row[<int>TAKE_OVER], row[<int>START_AFRESH] = max(-worth, 0.0), max(worth, 0.0)
        elif game.due == KEEP:
            weigh_keeps(self.learner, &game.position, game.roll, &costs)
            for action in range(BANKS):
                if mask[action]:
                    row[action] = costs.rolling[episode.keep_of[action]]
                    row[action + BANKS] = costs.banking[episode.keep_of[action]]
