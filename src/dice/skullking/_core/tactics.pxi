# The rule-based player, who bids the tricks that the hand is worth and then steers towards the bid.
#
# All is counted in tricks, with CERTAIN for one, and tabulated once for a table size.
# - A die's strength is its chance to take a trick against blind dice, averaged over the places.
#   A hand's strength is the sum, and the bid is that, rounded.
# - Its gain is its chance in the trick at hand, less its strength. So playing it changes the tricks
#   that the player expects by its gain.
# - Its prize is what it can expect of a bonus on the table, as a Mermaid that follows the King.
#
# The player picks the legal die with the least `miss`. Say that they need one trick, and play last
# on a 6, with a black die of strength 0.4 and a blue one of 0.2. The black one wins with the chance
# 0.67, so it leaves them expecting 0.87 tricks, a miss of 0.13. The blue one cannot win, and leaves
# 0.4, a miss of 0.6. They play the black one.

cdef inline int rule_bid(int strength) noexcept nogil:
    return (strength + CERTAIN // 2) // CERTAIN


cdef inline int miss(int gain, int prize, int strength, int needed) noexcept nogil:
    """How far from the bid a player expects to end, if they play the die with this gain.

    While tricks are needed, the prize of a bonus counts against that. The result is not negative.
    """
    cdef int surplus = strength + gain - needed * CERTAIN
    return (-surplus if surplus < 0 else surplus) + LARGEST_PRIZE - (prize if needed > 0 else 0)


@cython.final
cdef class Tactics:
    """For one table size. Threads may share it."""

    cdef Rulebook rulebook
    cdef int players
    cdef int strength[MOST_KINDS]
    # By situation, dice still to come and kind.
    cdef int gain[SITUATIONS][MOST_PLAYERS][MOST_KINDS]
    cdef int prize[SITUATIONS][MOST_PLAYERS][MOST_KINDS]
    cdef double expected_bonus[SITUATIONS][MOST_PLAYERS][MOST_KINDS]  # in points
    # By the dice still to come: the chance to meet each situation, and colour to follow.
    cdef double meets[MOST_PLAYERS][SITUATIONS][FREE + 1]

    def __cinit__(self, Rulebook rulebook, int players):
        cdef const Book* book = &rulebook.book
        cdef double[FACES] shows
        cdef int kind, side, index, after, sides = 0
        for kind in range(book.kinds):
            sides += SIDES * book.counts[kind]
        memset(shows, 0, sizeof(shows))
        self.rulebook, self.players = rulebook, players
        for kind in range(book.kinds):
            for side in range(SIDES):
                shows[book.faces[kind][side]] += book.counts[kind] / <double>sides
        self.tabulate_meets(sides)
        self.tabulate_strengths(shows)
        for index in range(SITUATIONS):
            for after in range(players):
                for kind in range(book.kinds):
                    self.gain[index][after][kind] = -self.strength[kind] + <int>(
                        CERTAIN * chance_to_win(book, shows, example_of(index), kind, after)
                    )
                    self.prize[index][after][kind] = prize_of(
                        book, shows, example_of(index), kind, after
                    )
                    self.expected_bonus[index][after][kind] = bonus_of(
                        book, shows, example_of(index), kind, after
                    )

    cdef void tabulate_meets(self, int sides) noexcept:
        cdef const Book* book = &self.rulebook.book
        cdef int after, index, colour, kind, side, later
        cdef Trick trick
        self.meets[self.players - 1][<int>FLAG][<int>NOT_YET_SET] = 1
        for after in range(self.players - 1, 0, -1):
            for index in range(SITUATIONS):
                for colour in range(FREE + 1):
                    for kind in range(book.kinds):
                        trick.colour = colour
                        add_die(book, &trick, kind)
                        for side in range(SIDES):
                            later = situation(example_of(index) | 1u << book.faces[kind][side])
                            self.meets[after - 1][later][trick.colour] += (
                                self.meets[after][index][colour] * book.counts[kind] / sides
                            )

    cdef void tabulate_strengths(self, const double* shows) noexcept:
        cdef const Book* book = &self.rulebook.book
        cdef int after, index, colour, kind
        cdef unsigned seen
        cdef double chance
        for after in range(self.players):
            for index in range(SITUATIONS):
                chance, seen = 0, example_of(index)
                for colour in range(FREE + 1):
                    chance += self.meets[after][index][colour]
                for kind in range(book.kinds):
                    self.strength[kind] += <int>(
                        CERTAIN * chance * chance_to_win(book, shows, seen, kind, after)
                    ) // self.players

    cdef int strength_of(self, list dice) except -1:
        cdef int kind, strength = 0
        for kind in dice:
            strength += self.strength[kind]
        return strength

    def bid(self, list hand):
        return rule_bid(self.strength_of(hand))

    def play(self, list hand, list dice, list faces, int needed):
        """The kind to play after these dice and faces. Of equal choices, the first in the bag."""
        cdef Trick trick = self.rulebook.trick_of(dice, faces)
        cdef int index = situation(trick.seen), after = self.players - 1 - trick.count
        cdef const int* gains = self.gain[index][after]
        cdef int kind, strength = self.strength_of(hand)
        return min([
            (miss(gains[kind], self.prize[index][after][kind], strength, needed), kind)
            for kind in self.rulebook.legal(hand, dice)
        ])[1]
