"""The rule-based player: bid the tricks that the hand is worth, then steer towards the bid.

A die's strength is its chance to take a trick against dice drawn blindly from the full bag.
Its gain is its chance in the trick at hand, less its strength. The player picks the legal die
after which the tricks that they expect lie nearest to the tricks that they still need.
A bonus that is on the table draws them: a Mermaid onto a King, a King onto a Pirate.
"""

cimport cython
from libc.string cimport memset

from dice.skullking._core.tricks cimport (
    FACES,
    FLAG,
    KING,
    NOT_YET_SET,
    PIRATE,
    SIDES,
    Book,
    Trick,
    add_die,
    add_face,
    bonus,
    clear,
    winner,
    winning_face,
)

cdef double BONUS_FOR_A_TRICK = 20  # so much is worth the risk of ending one trick off


cdef double holds(const double* shows, unsigned seen, int face, int after) noexcept nogil:
    """The chance that a face, already in `seen`, still wins once `after` more dice have fallen."""
    cdef double chance = 0
    cdef int other
    if not after:
        return winning_face(seen) == face
    for other in range(min(face, <int>MERMAID)):
        chance += shows[other]
    chance *= holds(shows, seen, face, after - 1)  # a lower number changes nothing
    for other in range(MERMAID, FACES):
        if face >= MERMAID and other != face:
            chance += shows[other] * holds(shows, seen | 1u << other, face, after - 1)
    return chance


cdef double wins(const Book* book, const double* shows, unsigned seen, int kind, int after):
    cdef double chance = 0
    cdef int side, face
    for side in range(SIDES):
        face = book.faces[kind][side]
        chance += holds(shows, seen | 1u << face, face, after) / SIDES
    return chance


cdef int prize_of(const Book* book, const double* shows, unsigned seen, int kind, int after):
    cdef double expected = 0
    cdef int side, face, points
    for side in range(SIDES):
        face, points = book.faces[kind][side], 0
        if face == MERMAID and seen >> KING:
            points = book.mermaid_bonus
        elif face == KING and seen >> PIRATE & 1:
            points = book.pirate_bonus
        expected += points * holds(shows, seen | 1u << face, face, after) / SIDES
    return <int>min(CERTAIN * expected / BONUS_FOR_A_TRICK, <double>LARGEST_PRIZE)


cdef unsigned example_of(int index) noexcept:
    """The faces of one trick that is in this situation."""
    return (index - MERMAID) << MERMAID if index > MERMAID else 1u << index


cdef double bonus_for(const Book* book, const double* shows, Trick trick, int place, int after):
    """The bonus that the die in this place can expect, once `after` more dice have fallen."""
    cdef double expected = 0, numbers = 1
    cdef Trick later
    cdef int face
    if not after:
        return bonus(book, &trick) if winner(&trick) == place else 0
    for face in range(MERMAID, FACES):
        later, numbers = trick, numbers - shows[face]
        add_face(&later, face)
        expected += shows[face] * bonus_for(book, shows, later, place, after - 1)
    return expected + numbers * bonus_for(book, shows, trick, place, after - 1)


cdef double bonus_of(const Book* book, const double* shows, unsigned seen, int kind, int after):
    cdef double expected = 0
    cdef Trick before, trick
    cdef int side, face
    clear(&before)
    for face in range(FACES):
        if seen >> face & 1:
            add_face(&before, face)
    for side in range(SIDES):
        if book.faces[kind][side] >= MERMAID:
            trick = before
            add_face(&trick, book.faces[kind][side])
            expected += bonus_for(book, shows, trick, before.count, after) / SIDES
    return expected


@cython.final
cdef class Tactics:
    """For one table size. Threads may share it."""

    def __cinit__(self, Rulebook rulebook, int players):
        cdef const Book* book = &rulebook.book
        cdef double[FACES] shows
        cdef int kind, side, index, after
        cdef double sides = SIDES * sum([book.counts[kind] for kind in range(book.kinds)])
        memset(shows, 0, sizeof(shows))
        self.rulebook, self.players = rulebook, players
        for kind in range(book.kinds):
            for side in range(SIDES):
                shows[book.faces[kind][side]] += book.counts[kind] / sides
        self.meet()
        self.weigh(shows)
        for index in range(SITUATIONS):
            for after in range(players):
                for kind in range(book.kinds):
                    self.gain[index][after][kind] = -self.strength[kind] + <int>(
                        CERTAIN * wins(book, shows, example_of(index), kind, after)
                    )
                    self.prize[index][after][kind] = prize_of(
                        book, shows, example_of(index), kind, after
                    )
                    self.brings[index][after][kind] = bonus_of(
                        book, shows, example_of(index), kind, after
                    )

    cdef void meet(self) noexcept:
        cdef const Book* book = &self.rulebook.book
        cdef int after, index, colour, kind, side, later, sides = 0
        cdef Trick trick
        for kind in range(book.kinds):
            sides += SIDES * book.counts[kind]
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

    cdef void weigh(self, const double* shows):
        cdef const Book* book = &self.rulebook.book
        cdef int after, index, colour, kind
        cdef double chance
        for after in range(self.players):
            for index in range(SITUATIONS):
                chance = sum([self.meets[after][index][colour] for colour in range(FREE + 1)])
                for kind in range(book.kinds):
                    self.strength[kind] += <int>(
                        CERTAIN * chance * wins(book, shows, example_of(index), kind, after)
                    ) // self.players

    def bid(self, list hand):
        return rule_bid(sum([self.strength[kind] for kind in hand]))

    def play(self, list hand, list dice, list faces, int needed):
        """The kind to play after these dice and faces. Of equal choices, the first in the bag."""
        cdef Trick trick = self.rulebook.trick_of(dice, faces)
        cdef int index = situation(trick.seen), after = self.players - 1 - trick.count
        cdef const int* gains = self.gain[index][after]
        cdef int kind, strength = sum([self.strength[kind] for kind in hand])
        return min([
            (miss(gains[kind], self.prize[index][after][kind], strength, needed), kind)
            for kind in self.rulebook.legal(hand, dice)
        ])[1]
