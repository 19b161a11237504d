# The rules of a trick and of a round's score. The referee and the simulations both call these.
#
# A kind of die is its index in the rules' bag. A face is a code from 0 to 15: the flag, the numbers
# 1 to 12, and then the three characters.
#
# A `Trick` does not list its dice. `seen` has a bit for each face that has shown, and `last` has
# the place, in playing order, of the latest die to show it. `last` is valid only for the faces in
# `seen`, so a trick is cleared without touching it. The winning face is the highest bit of `seen`,
# unless a Mermaid meets the King, so no function here has a loop.
#
# After the faces 5, pirate, 5, pirate, `seen` has the bits 5 and 14, last[5] is 2 and last[14] is
# 3. The highest bit is 14, so the die in place 3 wins: of equal faces, the later.

cdef enum:
    # A number is its own face. Of two faces the higher wins, but for Mermaid against King.
    FLAG = 0
    MERMAID = 13
    PIRATE = 14
    KING = 15
    FACES = 16

    SIDES = 6
    MOST_PLAYERS = 6
    MOST_TRICKS = 12
    MOST_DICE = 100
    MOST_KINDS = 12
    # In place of a kind of die, while a trick has no colour to follow.
    NOT_YET_SET = 12
    FREE = 13


cdef struct Trick:
    int count
    int colour  # the kind that must be followed, NOT_YET_SET or FREE
    int pirates
    unsigned seen
    uint8_t last[FACES]


cdef struct Book:
    # The fields of a `Rules`.
    int kinds
    int counts[MOST_KINDS]
    uint8_t faces[MOST_KINDS][SIDES]
    bint special[MOST_KINDS]
    int after_special_lead  # NOT_YET_SET or FREE
    bint bonus_needs_bid
    int trick_points, miss_points, zero_bid_points, pirate_bonus, mermaid_bonus


cdef inline void clear(Trick* trick) noexcept nogil:
    trick.count = trick.pirates = trick.seen = 0
    trick.colour = NOT_YET_SET


cdef inline void add_die(const Book* book, Trick* trick, int kind) noexcept nogil:
    # As a branch, so that the next seats' dice need not wait for this one.
    if expect(trick.colour == NOT_YET_SET, False):
        trick.colour = book.after_special_lead if book.special[kind] else kind


cdef inline void add_face(Trick* trick, int face) noexcept nogil:
    trick.seen |= 1u << face
    trick.last[face] = trick.count
    trick.pirates += face == PIRATE
    trick.count += 1


cdef inline int winning_face(unsigned seen) noexcept nogil:
    cdef unsigned both = 1u << MERMAID | 1u << KING
    return MERMAID if seen & both == both else highest_bit(seen)


cdef inline int winner(const Trick* trick) noexcept nogil:
    return trick.last[winning_face(trick.seen)]


cdef inline int bonus(const Book* book, const Trick* trick) noexcept nogil:
    if not trick.seen >> KING:
        return 0
    if winning_face(trick.seen) == MERMAID:
        return book.mermaid_bonus
    return book.pirate_bonus * trick.pirates


cdef inline unsigned legal(unsigned held, unsigned of_colour, unsigned special) noexcept nogil:
    """Each argument, and the result, has a bit for each place in a hand."""
    return held & (of_colour | special | -<unsigned>(held & of_colour == 0))


cdef inline bint bonus_counts(const Book* book, int bid, int won) noexcept nogil:
    return bid == won or not book.bonus_needs_bid


cdef inline int score(const Book* book, int bid, int won, int size, int bonuses) noexcept nogil:
    cdef int points
    if bid == 0:
        points = book.zero_bid_points * (-size if won else size)
    elif bid == won:
        points = book.trick_points * won
    else:
        points = -book.miss_points * (bid - won if bid > won else won - bid)
    return points + (bonuses if bonus_counts(book, bid, won) else 0)
