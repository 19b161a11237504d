# What one die can expect in a trick, if the dice after it are drawn blindly from the full bag.
#
# `shows` has the chance of each face for such a blind die, and `after` is how many of them are
# still to come. The faces so far matter only through their situation: the highest number, with 0
# for a flag or an empty trick, or once a character has shown, which of the three have. So the
# situations 0 to 12 are numbers, and 14 to 20 are sets of characters.
#
# After the faces 3 and 6 the situation is 6. A black die (5 5 6 6 7 7) that is played last then
# wins with the chance 4/6, since the later of two 6s wins. With one die to come, its 6 and its 7
# each hold only if that die shows something lower.

cdef enum:
    SITUATIONS = 21
    CERTAIN = 65536  # chances are whole numbers, so that every machine plays alike
    LARGEST_PRIZE = 2 * CERTAIN

cdef double BONUS_FOR_A_TRICK = 20  # so much is worth the risk of ending one trick off


cdef inline int situation(unsigned seen) noexcept nogil:
    cdef int characters = seen >> MERMAID
    return MERMAID + characters if characters else highest_bit(seen | 1)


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


cdef double chance_to_win(
    const Book* book, const double* shows, unsigned seen, int kind, int after
) noexcept:
    cdef double chance = 0
    cdef int side, face
    for side in range(SIDES):
        face = book.faces[kind][side]
        chance += holds(shows, seen | 1u << face, face, after) / SIDES
    return chance


cdef int prize_of(
    const Book* book, const double* shows, unsigned seen, int kind, int after
) noexcept:
    """What the die can expect of a bonus that is on the table already, counted in tricks."""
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


cdef double bonus_for(
    const Book* book, const double* shows, Trick trick, int place, int after
) noexcept:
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


cdef double bonus_of(
    const Book* book, const double* shows, unsigned seen, int kind, int after
) noexcept:
    """The points of bonus that the die can expect, from the faces before it and after it."""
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
