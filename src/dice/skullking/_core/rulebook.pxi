# Offers the rules in `tricks.pxi` to Python.

CHARACTERS = {"mermaid": MERMAID, "pirate": PIRATE, "king": KING}
CODES = {"flag": FLAG, **{number: number for number in range(1, MERMAID)}, **CHARACTERS}
LIMITS = {"players": MOST_PLAYERS, "tricks": MOST_TRICKS, "dice": MOST_DICE, "kinds": MOST_KINDS}


@cython.final
cdef class Rulebook:
    """Every argument must have been checked. Dice are kinds, and faces are their CODES."""

    cdef Book book

    def __cinit__(self, rules):
        cdef int kind, side
        self.book.kinds = len(rules.bag)
        for kind, die in enumerate(rules.bag):
            self.book.counts[kind], self.book.special[kind] = die.count, die.is_special
            for side in range(SIDES):
                self.book.faces[kind][side] = CODES[die.faces[side]]
        self.book.after_special_lead = FREE if rules.special_lead == "free" else NOT_YET_SET
        self.book.bonus_needs_bid = rules.bonus_needs_bid
        self.book.trick_points, self.book.miss_points = rules.trick_points, rules.miss_points
        self.book.zero_bid_points = rules.zero_bid_points
        self.book.pirate_bonus, self.book.mermaid_bonus = rules.pirate_bonus, rules.mermaid_bonus

    cdef Trick trick_of(self, dice, faces):
        cdef Trick trick
        clear(&trick)
        for kind in dice:
            add_die(&self.book, &trick, kind)
        for face in faces:
            add_face(&trick, face)
        return trick

    def judge(self, faces):
        """The place of the winner, and the bonus."""
        cdef Trick trick = self.trick_of((), faces)
        return winner(&trick), bonus(&self.book, &trick)

    def colour(self, played):
        """The kind that must be followed after these dice, if any."""
        cdef int colour = self.trick_of(played, ()).colour
        return colour if colour < MOST_KINDS else None

    def legal(self, list hand, played):
        """The dice of the hand that may follow those played."""
        cdef int place, kind, colour = self.trick_of(played, ()).colour
        cdef unsigned of_colour = 0, special = 0
        for place, kind in enumerate(hand):
            of_colour |= (kind == colour) << place
            special |= self.book.special[kind] << place
        cdef unsigned places = legal((1u << <int>len(hand)) - 1, of_colour, special)
        return [kind for place, kind in enumerate(hand) if places >> place & 1]

    def score(self, int bid, int won, int size, int bonuses):
        return score(&self.book, bid, won, size, bonuses)

    def wins(self, list dice):
        """Of the 6**n ways that these dice can fall, how many each one wins."""
        cdef int kinds[MOST_PLAYERS]
        cdef int wins[MOST_PLAYERS]
        cdef int place, count = len(dice)
        cdef Trick trick
        clear(&trick)
        for place in range(count):
            kinds[place], wins[place] = dice[place], 0
        with nogil:
            self.count_wins(trick, kinds, count, wins)
        return [wins[place] for place in range(count)]

    cdef void count_wins(
        self, Trick trick, const int* dice, int left, int* wins
    ) noexcept nogil:
        cdef Trick longer
        cdef int side
        if not left:
            wins[winner(&trick)] += 1
            return
        for side in range(SIDES):
            longer = trick
            add_face(&longer, self.book.faces[dice[0]][side])
            self.count_wins(longer, dice + 1, left - 1, wins)
