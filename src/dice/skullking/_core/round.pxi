# The steps of a round, for the simulations of the advice and for the episodes of a learner.
#
# Every die is rolled as it is dealt. Nobody looks at a face before it is played, so that is fair.
# A `Hand` then never changes, and the dice that a seat still holds are a bit mask over its places.
# The trick is passed apart from its round, so that a caller's loop can keep it in registers.
#
# A seat that was dealt red, black, red holds 0b111, and its red dice are 0b101. Once it has played
# the first it holds 0b110, so if red is led again it can play 0b100.

cdef enum:
    HANDS = 4096  # 2**MOST_TRICKS

cdef uint8_t COUNT[HANDS]  # the dice in each mask
cdef uint64_t PLACES[HANDS]  # the places in each mask, four bits each


cdef void tabulate_masks() noexcept:
    cdef int mask
    for mask in range(1, HANDS):
        COUNT[mask] = COUNT[mask & (mask - 1)] + 1
        PLACES[mask] = PLACES[mask & (mask - 1)] << 4 | lowest_bit(mask)


tabulate_masks()


cdef struct Hand:
    # One seat's dice, by place, and the masks of their places.
    uint8_t kinds[MOST_TRICKS]
    uint8_t faces[MOST_TRICKS]
    uint16_t of_kind[FREE + 1]
    uint16_t special


cdef struct Round:
    # What changes as a round is played out.
    Trick trick
    int leader
    unsigned held[MOST_PLAYERS]
    int strength[MOST_PLAYERS]
    int bid[MOST_PLAYERS]
    int won[MOST_PLAYERS]
    int bonus[MOST_PLAYERS]


cdef inline void take_hand(
    Tactics tactics,
    const Book* book,
    Hand* hand,
    const uint8_t* kinds,
    Round* round,
    int seat,
    uint64_t* random,
) noexcept nogil:
    """Give the seat as many of these dice as it holds, and roll them."""
    cdef int place, kind, strength = 0
    cdef unsigned special = 0
    # Twelve dice use 31 of these 61 bits, so no bias can be seen.
    cdef uint64_t rolls = next_word(random) >> 3
    memset(hand.of_kind, 0, sizeof(hand.of_kind))
    for place in range(COUNT[round.held[seat]]):
        kind = hand.kinds[place] = kinds[place]
        rolls *= SIDES
        hand.faces[place] = book.faces[kind][rolls >> 61]
        rolls = rolls << 3 >> 3
        hand.of_kind[kind] |= 1 << place
        special |= book.special[kind] << place
        strength += tactics.strength[kind]
    hand.special, round.strength[seat] = special, strength


cdef inline unsigned playable(
    const Hand* hand, const Round* round, const Trick* trick, int seat
) noexcept nogil:
    return legal(round.held[seat], hand.of_kind[trick.colour], hand.special)


cdef inline int any_of(unsigned places, uint64_t* random) noexcept nogil:
    cdef uint64_t which = <uint64_t>(<uint32_t>next_word(random)) * COUNT[places] >> 32
    return PLACES[places] >> 4 * which & 15


cdef inline int by_rule(
    Tactics tactics,
    const Hand* hand,
    unsigned places,
    const Trick* trick,
    const Round* round,
    int seat,
) noexcept nogil:
    """Which of these places the rule-based player plays."""
    cdef int after = tactics.players - 1 - trick.count
    cdef const int* gains = tactics.gain[situation(trick.seen)][after]
    cdef const int* prizes = tactics.prize[situation(trick.seen)][after]
    cdef int needed = round.bid[seat] - round.won[seat]
    cdef unsigned best = <unsigned>-1, rank
    cdef int place, kind
    while places:
        place = lowest_bit(places)
        kind = hand.kinds[place]
        rank = miss(gains[kind], prizes[kind], round.strength[seat], needed)
        best = min(best, rank << 8 | kind << 4 | place)
        places &= ~hand.of_kind[kind]
    return best & 15


cdef inline void play_die(
    Tactics tactics,
    const Book* book,
    const Hand* hand,
    int place,
    Round* round,
    Trick* trick,
    int seat,
) noexcept nogil:
    cdef int kind = hand.kinds[place]
    round.held[seat] ^= 1u << place
    round.strength[seat] -= tactics.strength[kind]
    add_die(book, trick, kind)
    add_face(trick, hand.faces[place])


cdef inline int end_trick(
    const Book* book, Round* round, Trick* trick, int leader, int players
) noexcept nogil:
    """Returns the seat that took it, which leads the next."""
    cdef int seat = leader + winner(trick)
    seat -= players if seat >= players else 0
    round.won[seat] += 1
    round.bonus[seat] += bonus(book, trick)
    clear(trick)
    return seat
