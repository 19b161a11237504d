cimport cython

from dice.skullking._core.tricks cimport (
    FREE,
    MERMAID,
    MOST_KINDS,
    MOST_PLAYERS,
    Rulebook,
    leading_zeros,
)

cdef enum:
    SITUATIONS = 21  # the highest number so far, or which characters have shown


@cython.final
cdef class Tactics:
    cdef Rulebook rulebook
    cdef int players
    cdef int strength[MOST_KINDS]
    cdef int gain[SITUATIONS][MOST_PLAYERS][MOST_KINDS]
    cdef int prize[SITUATIONS][MOST_PLAYERS][MOST_KINDS]
    cdef double brings[SITUATIONS][MOST_PLAYERS][MOST_KINDS]  # the bonus to expect of a die
    # By the dice still to come: the chance of each situation, and colour to follow.
    cdef double meets[MOST_PLAYERS][SITUATIONS][FREE + 1]

    cdef void meet(self) noexcept
    cdef void weigh(self, const double* shows)

cdef enum:
    CERTAIN = 65536  # chances are whole numbers, so that every machine plays alike
    LARGEST_PRIZE = 2 * CERTAIN


cdef inline int situation(unsigned seen) noexcept nogil:
    cdef int characters = seen >> MERMAID
    return MERMAID + characters if characters else 31 - leading_zeros(seen | 1)


cdef inline int rule_bid(int strength) noexcept nogil:
    return (strength + CERTAIN // 2) // CERTAIN


cdef inline int miss(int gain, int prize, int strength, int needed) noexcept nogil:
    """How far from the bid a player expects to end, if they play the die with this gain.

    While tricks are needed, the prize of a bonus counts against that. The result is not negative.
    """
    cdef int surplus = strength + gain - needed * CERTAIN
    return (-surplus if surplus < 0 else surplus) + LARGEST_PRIZE - (prize if needed > 0 else 0)
