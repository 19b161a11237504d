# Which dice of a loadout are in play.
#
# `game.pxi` counts dice only by their kind. Where a player's dice differ, a learner also sees their
# places in the loadout, so an `Episode` follows those. Say that places 0 and 4 hold one kind of die
# and place 2 another, and that places 0, 2 and 4 show 5, 3 and 1. A `Keep` orders them by kind and
# then by face, which is the places 4, 0, 2. So its bit 1 is the 5 in place 0.

cdef struct Episode:
    int places  # a bit for each die that is in play
    uint8_t keep_of[1 << DICE]  # by the dice of an action that is allowed: which of the roll's
    Game game


cdef struct Layout:
    # A roll of mixed dice, in a `Keep`'s order.
    int places[DICE]
    int faces[DICE]


cdef Layout lay_out(Cup cup, const int* by_kind, const Episode* episode) noexcept nogil:
    """The last roll. Its dice fell kind by kind, and then by place."""
    cdef Layout layout
    cdef int kind, face, at, _, start = 0, die = 0
    for kind in range(cup.kind_count):
        for _ in range(cup.kinds[kind].count):
            if episode.places >> by_kind[0] & 1:
                face, at = episode.game.faces[die], die
                while at > start and layout.faces[at - 1] > face:
                    layout.faces[at] = layout.faces[at - 1]
                    layout.places[at] = layout.places[at - 1]
                    at -= 1
                layout.faces[at], layout.places[at], die = face, by_kind[0], die + 1
            by_kind += 1
        start = die
    return layout


cdef inline int places_of(const Layout* layout, int dice) noexcept nogil:
    """From the bits of a `Keep`."""
    cdef int die, places = 0
    for die in range(DICE):
        if dice >> die & 1:
            places |= 1 << layout.places[die]
    return places


cdef inline void show_places(Cup cup, int places, float* features) noexcept nogil:
    """Rising, and then -1s. Dice that are all alike have no places."""
    cdef int place, count = 0
    for place in range(DICE):
        features[place] = -1
        if cup.kind_count > 1 and places >> place & 1:
            features[count], count = place, count + 1
