# The numbers that a part's cards spell with no step: 2 and 6 spell 26, 2.6, .26, 62, 6.2 and .62.
# A point is known by the number of cards before it, and no point by -1.

cdef struct Speller:
    int left[MOST_VALUES]  # the cards of each kind that are not yet placed
    int cards[MOST_VALUES]
    int size
    ValueSet* found
    Value wanted
    void* spellings  # a list for each (cards, point) that spells `wanted`; or NULL, to fill `found`


cdef inline i64 ten_above(int card) noexcept nogil:
    cdef i64 power = 10
    while power <= card:
        power *= 10
    return power


cdef int read_numeral(Hand* hand, int* cards, int size, int point, Value* out) except -1 nogil:
    """Whether it is a legal value."""
    cdef i128 top = 0, bottom = 1, prime, shift
    cdef int place
    if cards[0] == 0 and (size if point < 0 else point) > 1:
        return False
    for place in range(size):
        shift = ten_above(cards[place])
        if not hand.rules.modular and max(top, bottom) > <i128>CEILING * CEILING * 100 // shift:
            return give_up() if point >= 0 else 0  # a long decimal may still be a small fraction
        top = top * shift + cards[place]
        bottom *= shift if 0 <= point <= place else 1
        if hand.rules.modular:
            top, bottom = top % PRIME, bottom % PRIME
    if hand.rules.modular:
        out[0] = value_of(&hand.rules, <i64>top)
        if point >= 0:
            out.top = residue_product(out.top, residue_inverse(residue_of(<i64>bottom)))
        return True
    for prime in range(2, 6, 3):
        while bottom % prime == 0 and top % prime == 0:
            top, bottom = top // prime, bottom // prime
    return fit(top, bottom, out) and is_legal(&hand.rules, out[0])


cdef int note_spelling(Speller* speller, int point) except -1 with gil:
    cards = [speller.cards[place] for place in range(speller.size)]
    (<list>speller.spellings).append((tuple(cards), None if point < 0 else point))
    return 0


cdef int spell(Hand* hand, Speller* speller, int placed) except -1 nogil:
    cdef int index, point
    cdef Value value = Value(0, 1)
    if placed < speller.size:
        for index in range(hand.kind_count):
            if speller.left[index] and hand.kinds[index].given.card < 0:
                return 0
            if speller.left[index]:
                speller.cards[placed] = hand.kinds[index].given.card
                speller.left[index] -= 1
                spell(hand, speller, placed + 1)
                speller.left[index] += 1
                if hand.in_order:
                    break
        return 0
    for point in range(-1 if placed > 1 else 0, placed if hand.decimal_point else 0):
        spend(hand, 4 * placed)
        if not read_numeral(hand, speller.cards, placed, point, &value):
            continue
        if speller.spellings == NULL:
            if not make_room(hand, speller.found, 1, MOST_MEMORY):
                give_up()
            add(speller.found, value, NO_OPERATOR)
        elif are_equal(&hand.rules, value, speller.wanted):
            note_spelling(speller, point)
    return 0


cdef int spell_part(Hand* hand, int part, Speller* speller) except -1 nogil:
    speller.size = hand.parts[part].size
    count_kinds(hand, part, speller.left)
    return spell(hand, speller, 0)


cdef ValueSet* numerals_of(Hand* hand, int index) except? NULL nogil:
    """NULL if the rules let this part spell nothing."""
    cdef Part* part = &hand.parts[index]
    cdef Speller speller
    if not (hand.join or (hand.decimal_point and part.size == 1)):
        return NULL
    if not part.numerals.room:
        speller.found, speller.spellings = &part.numerals, NULL
        if not make_room(hand, &part.numerals, 1, MOST_MEMORY):
            give_up()
        try:
            spell_part(hand, index, &speller)
            speller.found = NULL
        finally:
            if speller.found != NULL:  # half a set must not pass for a whole one
                release(hand, &part.numerals)
    return &part.numerals
