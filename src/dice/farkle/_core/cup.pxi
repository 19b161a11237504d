# Every roll of one loadout, with its chance and its keeps.
#
# A hand is the dice that are about to be rolled. Dice that are alike are one kind, and their order
# does not matter. A roll's number has a digit for each kind: the index of that kind's sorted faces.
# A hand's number has a digit for each kind too, its count, less one in all. So with fair dice a
# roll is its index, and n dice are hand n - 1. With two dice of one kind and four of another, one
# of the first and three of the second are hand 1 + 3 × 3 - 1 = 9.
#
# The keeps of all rolls lie in one array, and `starts[roll]` is where those of a roll begin. In
# units of 50 points, the fair roll 1 3 5 has the keeps (gain 3, hand 0), (2, 1) and (1, 1).

cdef enum:
    MOST_HANDS = 63  # of six different dice
    MOST_KEEPS = 63


cdef struct Keep:
    int32_t gain  # in units
    uint8_t hand  # what is rolled next; the whole loadout after hot dice
    uint8_t dice  # a bit for each that is kept, by kind and then by face; of equal dice the first


cdef struct Kind:
    # Dice that are alike.
    int count
    int stride  # in a roll's number
    bint fair
    uint32_t bounds[6]  # a draw below bounds[face - 1] shows that face, or a lower one


cdef struct Sorted:
    # One sorted roll of plain faces.
    int size
    int faces[DICE]
    double orders
    int part_count
    int parts[1 << DICE]  # each distinct part of it, rising
    uint8_t dice[1 << DICE]  # of each part, as in a `Keep`


cdef Sorted SORTED[ROLLS]


cdef void list_sorted_rolls():
    cdef int parts[1 << DICE]
    cdef int index, place, part, everything
    cdef Sorted* each
    for index, roll in enumerate(SORTED_ROLLS):
        each = &SORTED[index]
        each.size, each.orders = len(roll), 1
        for place in range(each.size):
            each.faces[place] = roll[place]
            each.orders = each.orders * (place + 1) / (place + 1 - roll.index(roll[place]))
        everything = index_parts(index, parts)
        for part in sorted({parts[place] for place in range(everything + 1)}):
            place = 0
            while parts[place] != part:
                place += 1
            each.parts[each.part_count], each.dice[each.part_count] = part, place
            each.part_count += 1


list_sorted_rolls()


@cython.final
cdef class Cup:
    """`kinds` holds (count, the six chances, the bounds of a draw or None if fair, wild faces)."""

    cdef Book book
    cdef Kind kinds[DICE]
    cdef int kind_count
    cdef readonly int hands
    cdef int full  # the hand of all the dice
    cdef int sizes[MOST_HANDS]
    cdef uint8_t counts[MOST_HANDS][DICE]  # of each kind
    cdef double miss[MOST_HANDS]  # the chance that a roll has no score
    cdef double farkle[MOST_HANDS]  # that every try has none

    # By roll.
    cdef int32_t[::1] hand_of
    cdef double[::1] chance  # given its hand
    cdef uint8_t[::1] wins
    cdef int32_t[::1] starts  # of its keeps: most points first, then fewest dice
    cdef Keep* keeps

    def __cinit__(self, list kinds, ScoreTable table, Rulebook rulebook, int unit):
        cdef int shows[DICE][7]
        cdef int kind, face, rolls = 1, hands = 1
        self.book, self.kind_count = rulebook.book, len(kinds)
        for kind, (count, _, bounds, wilds) in enumerate(kinds):
            self.kinds[kind].count, self.kinds[kind].stride = count, rolls
            self.kinds[kind].fair = bounds is None
            for face in range(1, 7):
                shows[kind][face] = WILD if face in wilds else face
                self.kinds[kind].bounds[face - 1] = bounds[face - 1] if bounds else 0
            rolls, hands = rolls * comb(count + 6, 6), hands * (count + 1)
        self.hands, self.full = hands - 1, hands - 2
        self.hand_of, self.starts = np.empty(rolls, np.int32), np.zeros(rolls + 1, np.int32)
        self.chance, self.wins = np.empty(rolls), np.empty(rolls, np.uint8)
        list_hands(self)
        list_keeps(self, describe_rolls(self, table, unit, shows))
        self.weigh([chances for _, chances, _, _ in kinds])

    def __dealloc__(self):
        free(self.keeps)

    cdef void weigh(self, list chances):
        """Fill in all that depends on the six chances of each kind."""
        cdef double by_face[7]
        cdef double own
        cdef int kind, face, index, die, roll, stride
        self.chance[0] = 1
        for kind in range(self.kind_count):
            for face in range(1, 7):
                by_face[face] = chances[kind][face - 1]
            stride = self.kinds[kind].stride
            for index in range(1, comb(self.kinds[kind].count + 6, 6)):
                own = SORTED[index].orders
                for die in range(SORTED[index].size):
                    own *= by_face[SORTED[index].faces[die]]
                for roll in range(stride):  # each roll of the kinds before
                    self.chance[index * stride + roll] = own * self.chance[roll]
        count_farkles(self)

    cdef int throw(self, int hand, uint64_t* random, int* faces) noexcept nogil:
        """The roll's number. `faces` gets the dice as they fell, kind by kind."""
        cdef int kind, die, roll = 0
        cdef uint32_t drawn
        for kind in range(self.kind_count):
            for die in range(self.counts[hand][kind]):
                if self.kinds[kind].fair:
                    faces[die] = 1 + below(random, 6)
                    continue
                faces[die], drawn = 1, below(random, self.kinds[kind].bounds[5])
                while drawn >= self.kinds[kind].bounds[faces[die] - 1]:
                    faces[die] += 1
            roll += roll_index(faces, self.counts[hand][kind]) * self.kinds[kind].stride
            faces += self.counts[hand][kind]
        return roll


cdef void list_hands(Cup cup) noexcept:
    cdef int hand, kind, rest
    for hand in range(cup.hands):
        rest = hand + 1
        for kind in range(cup.kind_count):
            cup.counts[hand][kind] = rest % (cup.kinds[kind].count + 1)
            cup.sizes[hand] += cup.counts[hand][kind]
            rest //= cup.kinds[kind].count + 1


cdef inline void split(Cup cup, int roll, const Sorted** by_kind) noexcept:
    cdef int kind
    for kind in range(cup.kind_count - 1, -1, -1):
        by_kind[kind] = &SORTED[roll // cup.kinds[kind].stride]
        roll %= cup.kinds[kind].stride


cdef int32_t[::1] describe_rolls(Cup cup, ScoreTable table, int unit, int[DICE][7] shows):
    """Fill in each roll's hand. Returns its worth if all its dice must score."""
    cdef int32_t[::1] worth = np.zeros(cup.chance.shape[0], np.int32)
    cdef const Sorted* by_kind[DICE]
    cdef int shown[DICE]
    cdef int roll, kind, die, face, size, hand
    for roll in range(worth.shape[0]):
        split(cup, roll, by_kind)
        size = hand = 0
        for kind in range(cup.kind_count - 1, -1, -1):
            hand = hand * (cup.kinds[kind].count + 1) + by_kind[kind].size
            for die in range(by_kind[kind].size):
                face = by_kind[kind].faces[die]
                shown[size] = shows[kind][face]
                size += 1
        cup.hand_of[roll] = hand - 1
        cup.wins[roll] = wins_outright(&cup.book, shown, size)
        worth[roll] = max(table.worth[roll_index(shown, size)], 0) // unit
    return worth


cdef void list_keeps(Cup cup, const int32_t[::1] worth):
    cdef const Sorted* by_kind[DICE]
    cdef int parts[1 << DICE]  # each one's number as a roll, above the bits of its dice
    cdef int roll, kind, count, dice, which, place, part, hand, end = 0, room = 0
    cdef Keep keep
    cdef Keep* larger
    for roll in range(1, worth.shape[0]):
        if end + MOST_KEEPS > room:
            room = 2 * room + 4096
            larger = <Keep*>realloc(cup.keeps, room * sizeof(Keep))
            if larger == NULL:
                raise MemoryError()
            cup.keeps = larger
        split(cup, roll, by_kind)
        parts[0], count, dice = 0, 1, 0
        for kind in range(cup.kind_count):
            for which in range(1, by_kind[kind].part_count):
                part = by_kind[kind].parts[which] * cup.kinds[kind].stride << DICE
                part += by_kind[kind].dice[which] << dice
                for place in range(count):
                    parts[which * count + place] = parts[place] + part
            count, dice = count * by_kind[kind].part_count, dice + by_kind[kind].size
        for which in range(1, count):
            part, dice = parts[which] >> DICE, parts[which] & (1 << DICE) - 1
            if not worth[part]:
                continue
            hand = cup.hand_of[roll] - cup.hand_of[part] - 1
            keep, place = Keep(worth[part], cup.full if hand < 0 else hand, dice), end
            while place > cup.starts[roll] and comes_before(cup, keep, cup.keeps[place - 1]):
                cup.keeps[place] = cup.keeps[place - 1]
                place -= 1
            cup.keeps[place] = keep
            end += 1
        cup.starts[roll + 1] = end


cdef void count_farkles(Cup cup) noexcept:
    cdef int roll, hand
    for hand in range(cup.hands):
        cup.miss[hand] = 0
    for roll in range(1, cup.chance.shape[0]):
        if cup.starts[roll] == cup.starts[roll + 1] and not cup.wins[roll]:
            cup.miss[cup.hand_of[roll]] += cup.chance[roll]
    for hand in range(cup.hands):
        cup.farkle[hand] = cup.miss[hand] ** <double>tries(&cup.book, cup.sizes[hand])


cdef inline bint comes_before(Cup cup, Keep keep, Keep other) noexcept:
    if keep.gain != other.gain:
        return keep.gain > other.gain
    return cup.sizes[keep.hand] % cup.book.dice > cup.sizes[other.hand] % cup.book.dice
