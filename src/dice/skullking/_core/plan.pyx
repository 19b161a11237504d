"""The best way to play one hand for one bid, if the others' dice were drawn blindly from the bag.

It is worked out backwards from the round's score, for each part of the hand and number of tricks.
A part is a bit mask over the hand's places; of equal dice, the first is played first. A seat that
does not lead is taken to be as likely in each later place.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free

from dice.skullking._core.tactics cimport CERTAIN, SITUATIONS, Tactics, situation
from dice.skullking._core.tricks cimport (
    FREE,
    Book,
    Trick,
    leading_zeros,
    legal,
    score,
    trailing_zeros,
)

cdef extern from * nogil:
    int count_ones "__builtin_popcount"(unsigned bits)


@cython.final
cdef class Plan:
    """For the seat of a position, whose hand is sorted. Threads may share it."""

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
                end.counts = score(book, bid, self.won + taken, size, bonuses + 1) - end.points
                self.at(0, taken).leading = self.at(0, taken).following = end
            for held in range(1, 1u << self.dice):
                if not held & twins & ~(held >> 1):
                    for taken in range(self.dice - count_ones(held) + 1):
                        self.foresee(held, taken)

    def __dealloc__(self):
        PyMem_Free(self.prospects)

    def play(self, list hand, list dice, list faces, int won):
        """The kind to play from what is left of the hand, and the points that it leads to."""
        cdef Trick trick = self.tactics.rulebook.trick_of(dice, faces)
        cdef int kind, place, after = self.tactics.players - 1 - trick.count
        cdef unsigned held = 0
        cdef Outlook outlook
        for kind in hand:
            held |= 1u << 31 - leading_zeros(self.of_kind[kind] & ~held)
        place = self.best(
            held, won - self.won, trick.colour, situation(trick.seen), after, &outlook
        )
        return self.kinds[place], outlook.points

    cdef int choose(self, unsigned held, int won, const Trick* trick) noexcept nogil:
        """The place of the die to play."""
        cdef Outlook outlook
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
        lost.points += self.tactics.brings[index][after][kind] * won.counts
        lost.counts += wins * (won.counts - lost.counts)
        return lost

    cdef inline int best(
        self, unsigned held, int taken, int colour, int index, int after, Outlook* outlook
    ) noexcept nogil:
        cdef unsigned places = legal(held, self.of_kind[colour], self.special)
        cdef int place, chosen = -1
        cdef Outlook tried
        while places:
            place = trailing_zeros(places)
            tried = self.after_playing(held, taken, place, index, after)
            if chosen < 0 or tried.points > outlook.points:
                chosen, outlook[0] = place, tried
            places &= ~self.of_kind[self.kinds[place]]
        return chosen

    cdef void foresee(self, unsigned held, int taken) noexcept nogil:
        cdef int after, index, colour, players = self.tactics.players
        cdef double chance
        cdef Outlook outlook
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
                        total.counts += chance * outlook.counts
