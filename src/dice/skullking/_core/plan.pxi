# The best way to play one hand for one bid, if the others' dice were drawn blindly from the bag.
#
# `prospects` has an entry for each part of the hand that may still be held, and each number of
# tricks taken since the plan was made. A part is a bit mask over the hand's places. An entry has
# the outlook before the next trick, for a seat that leads it and for one that follows, which is
# taken to be as likely in each later place. The empty part has the round's score, and each other
# entry follows from those with one die fewer, so rising masks fill the table in a good order. Of
# equal dice the first is played first, so parts that hold it without the later ones are skipped.
#
# With a bid of 1, no trick yet and one die left that wins with the chance 0.6, the outlook is
# 0.6 × 20 + 0.4 × −10 = 8 points, and a bonus counts with the chance 0.6.
#
# The cost is 2 ** dice × tricks entries, each a pass over the situations of `blind_odds.pxi`.

cdef struct Outlook:
    double points  # those that are expected of the rest of the round
    double bonus_counts  # the chance that a bonus will count


cdef struct Prospects:
    Outlook leading
    Outlook following


@cython.final
cdef class Plan:
    """For the seat of a position, whose hand is sorted. Threads may share it."""

    cdef Tactics tactics
    cdef int dice, won  # when the plan was made
    cdef int kinds[MOST_TRICKS]  # by place
    cdef unsigned of_kind[FREE + 1]  # the places of each kind
    cdef unsigned special  # the places of the dice that may always be played
    cdef Prospects* prospects

    def __cinit__(self, Tactics tactics, position, int bid):
        cdef const Book* book = &tactics.rulebook.book
        cdef int size = position.size, bonuses = position.bonuses[position.seat]
        cdef unsigned held, twins = 0  # the places that the next place's die is equal to
        cdef int place, kind, taken
        cdef Outlook end
        self.tactics, self.dice, self.won = tactics, len(position.hand), position.won[position.seat]
        for place, kind in enumerate(position.hand):
            self.kinds[place] = kind
            twins |= self.of_kind[kind]
            self.of_kind[kind] |= 1 << place
            self.special |= book.special[kind] << place
        self.prospects = <Prospects*>PyMem_Calloc((self.dice + 1) << self.dice, sizeof(Prospects))
        if not self.prospects:
            raise MemoryError
        with nogil:
            for taken in range(self.dice + 1):
                end.points = score(book, bid, self.won + taken, size, bonuses)
                end.bonus_counts = bonus_counts(book, bid, self.won + taken)
                self.at(0, taken).leading = self.at(0, taken).following = end
            for held in range(1, 1u << self.dice):
                if not held & twins & ~(held >> 1):
                    for taken in range(self.dice - bit_count(held) + 1):
                        self.foresee(held, taken)

    def __dealloc__(self):
        PyMem_Free(self.prospects)

    def play(self, list hand, list dice, list faces, int won):
        """The kind to play from what is left of the hand, and the points that it leads to."""
        cdef Trick trick = self.tactics.rulebook.trick_of(dice, faces)
        cdef int kind, place, after = self.tactics.players - 1 - trick.count
        cdef unsigned held = 0
        cdef Outlook outlook = Outlook(0, 0)
        for kind in hand:
            held |= 1u << highest_bit(self.of_kind[kind] & ~held)
        place = self.best(
            held, won - self.won, trick.colour, situation(trick.seen), after, &outlook
        )
        return self.kinds[place], outlook.points

    cdef int choose(self, unsigned held, int won, const Trick* trick) noexcept nogil:
        """The place of the die to play."""
        cdef Outlook outlook = Outlook(0, 0)
        cdef int after = self.tactics.players - 1 - trick.count
        return self.best(held, won - self.won, trick.colour, situation(trick.seen), after, &outlook)

    cdef inline Prospects* at(self, unsigned held, int taken) noexcept nogil:
        return &self.prospects[held * (self.dice + 1) + taken]

    cdef inline Outlook after_playing(
        self, unsigned held, int taken, int place, int index, int after
    ) noexcept nogil:
        cdef int kind = self.kinds[place]
        cdef double wins = self.tactics.gain[index][after][kind] + self.tactics.strength[kind]
        cdef Outlook won = self.at(held ^ 1u << place, taken + 1).leading
        cdef Outlook lost = self.at(held ^ 1u << place, taken).following
        wins /= CERTAIN
        lost.points += wins * (won.points - lost.points)
        lost.points += self.tactics.expected_bonus[index][after][kind] * won.bonus_counts
        lost.bonus_counts += wins * (won.bonus_counts - lost.bonus_counts)
        return lost

    cdef inline int best(
        self, unsigned held, int taken, int colour, int index, int after, Outlook* outlook
    ) noexcept nogil:
        cdef unsigned places = legal(held, self.of_kind[colour], self.special)
        cdef int place, chosen = -1
        cdef Outlook tried
        while places:
            place = lowest_bit(places)
            tried = self.after_playing(held, taken, place, index, after)
            if chosen < 0 or tried.points > outlook.points:
                chosen, outlook[0] = place, tried
            places &= ~self.of_kind[self.kinds[place]]
        return chosen

    cdef void foresee(self, unsigned held, int taken) noexcept nogil:
        """Fill in one entry: the best die's outlook, averaged over what the seat may meet."""
        cdef int after, index, colour, players = self.tactics.players
        cdef double chance
        cdef Outlook outlook = Outlook(0, 0)
        cdef Outlook* total
        for after in range(players):
            total = &self.at(held, taken).following
            if after == players - 1:
                total = &self.at(held, taken).leading
            for index in range(SITUATIONS):
                for colour in range(FREE + 1):
                    chance = self.tactics.meets[after][index][colour]
                    if chance:
                        chance /= 1 if after == players - 1 else players - 1
                        self.best(held, taken, colour, index, after, &outlook)
                        total.points += chance * outlook.points
                        total.bonus_counts += chance * outlook.bonus_counts
