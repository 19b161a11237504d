cimport cython
from libc.stdint cimport uint8_t

cdef extern from * nogil:
    int leading_zeros "__builtin_clz"(unsigned bits)
    int trailing_zeros "__builtin_ctz"(unsigned bits)
    long expect "__builtin_expect"(long value, long likely)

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
    int colour
    int pirates
    unsigned seen  # a bit for each face
    uint8_t last[FACES]  # the place of the latest die to show each face


cdef struct Book:
    int kinds
    int counts[MOST_KINDS]
    uint8_t faces[MOST_KINDS][SIDES]
    bint special[MOST_KINDS]
    int after_special_lead  # NOT_YET_SET or FREE
    bint bonus_needs_bid
    int trick_points, miss_points, zero_bid_points, pirate_bonus, mermaid_bonus


@cython.final
cdef class Rulebook:
    cdef Book book

    cdef Trick trick_of(self, dice, faces)
    cdef void count_wins(
        self, Trick trick, const int* dice, int left, int* wins
    ) noexcept nogil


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
    return MERMAID if seen & both == both else 31 - leading_zeros(seen)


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


cdef inline int score(const Book* book, int bid, int won, int size, int bonuses) noexcept nogil:
    cdef int points
    if bid == 0:
        points = book.zero_bid_points * (-size if won else size)
    elif bid == won:
        points = book.trick_points * won
    else:
        points = -book.miss_points * (bid - won if bid > won else won - bid)
    return points + (bonuses if bid == won or not book.bonus_needs_bid else 0)
