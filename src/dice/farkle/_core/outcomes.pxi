# The rolls of each hand, merged into outcomes, so that `turn.pxi` has fewer to add up.
#
# A roll matters only through the (gain, hand left) of its keeps, so rolls that offer the same keeps
# are one outcome. The more that is known of the values ahead, the fewer keeps can be best, and the
# more rolls merge. A tier is the list of outcomes for one such state of knowledge:
#
#   EVERY_KEEP       Nothing is known, so every keep is listed.
#   UNDOMINATED      More points are never worth less. Of the keeps that leave the same hand, only
#                    the one with the most points is listed.
#   UNDOMINATED + n  Also, whoever is left with n dice or fewer banks. Those hands share one column,
#                    "banks", and it is listed only if no keep with more points could bank.
#
# The roll 1 3 5 offers (150, one die left), (100, two left) and (50, two left). UNDOMINATED drops
# the last. UNDOMINATED + 2 lists only (150, banks), and so merges it with the roll 1 4 5 and with
# any other whose best keep is 150.
#
# Each tier holds, for each hand, a `Run` of outcomes for each number of keeps.
#
# Which rolls merge does not depend on their chances. So the tree of outcomes is grown once, and
# `merges_into` remembers it: for a first tier the outcome of each roll, and for a later one that of
# each outcome of the tier before. Adding up along those gives the chances for any such dice.

cdef enum:
    EVERY_KEEP = 0
    UNDOMINATED = 1
    TIERS = DICE + 1
    NOWHERE = -1

cdef enum:
    ALONE = 3  # beside the paths of `vector.pxd`: one position, not sixteen

cdef extern from "dice/farkle/_core/outcome_loops.h" nogil:
    ctypedef struct Run:
        # `count` outcomes of one hand that each offer so many `keeps`. A 1 and a 5 among three dice
        # offer (150, 1 left), (100, 2 left) and (50, 2 left), less what is never best.
        int keeps, count
        # For each keep, gain * columns + column: from the present points' row to where it leads.
        const int* offsets
        const double* chances

    void sum_outcomes(int path, const Run* run, const Run* end, const double* values, double* total)
    void spread_outcomes(
        int path, const Run* run, const Run* end, const double* values, const double* rolling,
        double* mass,
    )
    # Whether any lane of so many entries is more than `slack` above the other's.
    bint exceeds(int path, const double* mine, const double* other, double slack, int entries)
    void keep_larger(int path, double* to, const double* one, const double* other)


cdef struct Twig:
    # Outcomes are found in a tree with a keep at each twig. Twigs 0 to hands - 1 are the roots.
    int offset, parent, child, sibling, depth, hand
    int outcome  # NOWHERE if none ends here; its place in the tier, once that is written


@cython.final
cdef class Turn:
    """`monotone` promises that banking more will never be worth less."""

    # What one loadout can do under one set of rules. Threads may share it.
    cdef Cup cup
    cdef Book book
    cdef readonly int hands
    cdef int columns  # one for each hand, and a last for "banks, whatever is left"
    cdef list memory
    cdef Run* runs[TIERS][MOST_HANDS + 1]  # a hand's runs end where the next hand's start
    cdef int* merges_into[TIERS]  # NOWHERE for a roll with no keep, or with no chance
    cdef double* chances[TIERS]  # of each outcome; the runs point into these
    cdef int outcomes[TIERS]
    cdef readonly int size  # the keeps that one number of points may need
    cdef bint monotone  # more points never hurt, so the tier EVERY_KEEP is not built
    cdef const double* farkle  # by hand
    cdef double least_risk
    cdef double six_of_a_kind  # the chance that all the dice win outright
    cdef double only_hot  # the chance that they can only be kept all together
    cdef int span[DICE + 1]  # the most that a keep gains if it leaves so many dice
    cdef readonly int margin  # more than any one roll scores

    def __cinit__(self, Cup cup, bint monotone):
        cdef int tier
        self.cup, self.book, self.monotone, self.farkle = cup, cup.book, monotone, cup.farkle
        self.hands, self.columns = cup.hands, cup.hands + 1
        self.memory = []
        measure_gains(self)
        cdef Grower grower = Grower(self)
        for tier in range(UNDOMINATED if monotone else EVERY_KEEP, UNDOMINATED + self.book.dice):
            grower.grow(tier)
        add_up_chances(self)

    def reload(self, list chances):
        """Give each kind of die six other chances, which is far quicker than a new turn.

        It is for a turn that nobody shares, and that was made for dice with every face.
        """
        self.cup.weigh(chances)
        add_up_chances(self)

    @property
    def farkles(self):
        """The chance that each hand ends the turn."""
        return [chance for chance in self.farkle[:self.hands]]

    @property
    def is_stuck(self):
        """Whether a turn can only roll hot dice for ever."""
        return not may_bank(&self.book, True) and self.only_hot > 1 - 1e-9

    @property
    def is_endless(self):
        """Whether some play never risks a farkle."""
        cdef Cup cup = self.cup
        cdef unsigned char[::1] safe = np.equal(self.farkles, 0).view(np.uint8)
        cdef bint changed = True, stays
        cdef int roll, keep
        while changed and safe[cup.full]:
            changed = False
            for roll in range(1, cup.chance.shape[0]):
                stays = cup.wins[roll] or not cup.chance[roll]
                for keep in range(cup.starts[roll], cup.starts[roll + 1]):
                    stays |= safe[cup.keeps[keep].hand]
                if safe[cup.hand_of[roll]] and not stays:
                    safe[cup.hand_of[roll]], changed = False, True
        return bool(safe[cup.full])

    def layer_count(self, int top, int bonuses):
        return self.layers(top, bonuses)

    cdef int layers(self, int top, int bonuses) noexcept nogil:
        cdef int count = 1
        while self.book.bonus and bonuses_worth(&self.book, bonuses, count) < top:
            count += 1
        return count

    cdef double forced_roll(self, double bank, double bust) noexcept nogil:
        """The worth of hot dice that must be rolled, where further points add nothing."""
        cdef double farkle = self.farkle[self.cup.full]
        return bank + (
            farkle * (bust - bank) + self.six_of_a_kind * (1 - bank)
        ) / (1 - self.only_hot)


cdef void measure_gains(Turn turn) noexcept:
    cdef Cup cup = turn.cup
    cdef int size
    cdef Keep keep
    turn.margin = 1
    for keep in cup.keeps[:cup.starts[cup.chance.shape[0]]]:
        size = cup.sizes[keep.hand]
        turn.span[size] = max(turn.span[size], keep.gain)
        turn.margin = max(turn.margin, keep.gain + 1)


cdef void add_up_chances(Turn turn) noexcept:
    cdef Cup cup = turn.cup
    cdef int tier, roll, hand, outcome
    cdef double chance
    turn.six_of_a_kind, turn.only_hot, turn.least_risk = 0, 0, 1
    for hand in range(turn.hands):
        turn.least_risk = min(turn.least_risk, turn.farkle[hand])
    for roll in range(1, cup.chance.shape[0]):
        if cup.wins[roll]:
            turn.six_of_a_kind += cup.chance[roll]
        elif cup.hand_of[roll] == cup.full and cup.starts[roll] + 1 == cup.starts[roll + 1]:
            turn.only_hot += cup.chance[roll] * (cup.keeps[cup.starts[roll]].hand == cup.full)
    for tier in range(UNDOMINATED if turn.monotone else EVERY_KEEP, UNDOMINATED + turn.book.dice):
        for outcome in range(turn.outcomes[tier]):
            turn.chances[tier][outcome] = 0
        if tier > UNDOMINATED:
            for outcome in range(turn.outcomes[tier - 1]):
                chance = turn.chances[tier - 1][outcome]
                turn.chances[tier][turn.merges_into[tier][outcome]] += chance
            continue
        for roll in range(1, cup.chance.shape[0]):
            hand, chance = cup.hand_of[roll], cup.chance[roll]
            outcome = turn.merges_into[tier][roll]
            if tries(&cup.book, cup.sizes[hand]) == 2:
                chance *= 1 + cup.miss[hand]
            if outcome != NOWHERE:
                turn.chances[tier][outcome] += chance


@cython.final
cdef class Grower:
    """Grows one tier at a time, and writes it to the turn's runs."""

    cdef Turn turn
    cdef Twig* twigs
    cdef int count, room

    def __cinit__(self, Turn turn):
        self.turn = turn

    def __dealloc__(self):
        free(self.twigs)

    cdef void grow(self, int tier):
        cdef int hand, source, sources = self.turn.cup.chance.shape[0]
        if tier > UNDOMINATED:
            sources = self.turn.outcomes[tier - 1]
        cdef int* into = <int*>self.allocate(sources * sizeof(int))  # twigs at first
        self.count, self.turn.merges_into[tier] = 0, into
        for hand in range(self.turn.hands):
            self.sprout(Twig(0, 0, 0, 0, 0, hand, NOWHERE))
        if tier <= UNDOMINATED:
            self.add_rolls(tier, into)
        else:
            self.add_tier_before(tier, into)
        self.write(tier)
        for source in range(sources):
            if into[source] != NOWHERE:
                into[source] = self.twigs[into[source]].outcome

    cdef void add_rolls(self, int tier, int* into):
        cdef Cup cup = self.turn.cup
        cdef int roll, count
        for roll in range(cup.chance.shape[0]):
            count, into[roll] = cup.starts[roll + 1] - cup.starts[roll], NOWHERE
            if count and cup.chance[roll] and not cup.wins[roll]:
                into[roll] = self.add(tier, cup.hand_of[roll], cup.keeps + cup.starts[roll], count)

    cdef void add_tier_before(self, int tier, int* into):
        cdef Keep keeps[MOST_KEEPS]
        cdef int hand, index, keep, offset, outcome = 0, columns = self.turn.columns
        cdef Run** runs = self.turn.runs[tier - 1]
        cdef Run run
        for hand in range(self.turn.hands):
            for run in runs[hand][:runs[hand + 1] - runs[hand]]:
                for index in range(run.count):
                    for keep in range(run.keeps):
                        offset = run.offsets[index * run.keeps + keep]
                        keeps[keep] = Keep(offset // columns, offset % columns, 0)
                    into[outcome] = self.add(tier, hand, keeps, run.keeps)
                    outcome += 1

    cdef int add(self, int tier, int twig, const Keep* keeps, int count) except -1:
        """Add the path of the keeps that can be best, most points first, and return its end."""
        cdef int offsets[MOST_KEEPS]
        cdef int column, kept = 0, banks = self.turn.hands
        cdef unsigned long long seen = 0
        cdef Keep keep
        for keep in keeps[:count]:
            column = keep.hand
            if column != banks and self.turn.cup.sizes[column] <= tier - UNDOMINATED:
                column = banks
            if tier == EVERY_KEEP or not seen >> column & 1:
                offsets[kept] = keep.gain * self.turn.columns + column
                kept += 1
            seen |= 1ULL << column
            if may_bank(&self.turn.book, column == self.turn.cup.full):
                seen |= 1ULL << banks
        while kept:
            kept -= 1
            twig = self.child(twig, offsets[kept])
        self.twigs[twig].outcome = 0
        return twig

    cdef inline int child(self, int parent, int offset) except -1:
        """Whichever is found moves to the front, since like rolls come together."""
        cdef int before = 0, twig = self.twigs[parent].child
        cdef Twig above
        while twig and self.twigs[twig].offset != offset:
            before, twig = twig, self.twigs[twig].sibling
        if not twig:
            above = self.twigs[parent]
            twig = self.sprout(Twig(offset, parent, 0, 0, above.depth + 1, above.hand, NOWHERE))
        elif before:
            self.twigs[before].sibling = self.twigs[twig].sibling
        else:
            return twig
        self.twigs[twig].sibling = self.twigs[parent].child
        self.twigs[parent].child = twig
        return twig

    cdef int sprout(self, Twig twig) except -1:
        cdef Twig* larger
        if self.count == self.room:
            larger = <Twig*>realloc(self.twigs, (2 * self.room + 1024) * sizeof(Twig))
            if larger == NULL:
                raise MemoryError()
            self.twigs, self.room = larger, 2 * self.room + 1024
        self.twigs[self.count] = twig
        self.count += 1
        return self.count - 1

    cdef void write(self, int tier):
        """Sort the outcomes by hand and by their number of keeps."""
        cdef int hands = self.turn.hands, hand, index, keeps, keep
        cdef int listed = 0, outcomes = 0, size = 0
        cdef int[:, ::1] counts = np.zeros((hands, MOST_KEEPS + 1), np.intc)
        cdef Twig twig, above
        for twig in self.twigs[:self.count]:
            counts[twig.hand, twig.depth] += twig.outcome != NOWHERE
            size += twig.depth * (twig.outcome != NOWHERE)
        cdef int* offsets = <int*>self.allocate(size * sizeof(int))
        cdef double* chances = <double*>self.allocate(np.sum(counts) * sizeof(double))
        cdef Run* runs = <Run*>self.allocate(np.count_nonzero(counts) * sizeof(Run))
        cdef Run* run
        if tier == UNDOMINATED:
            self.turn.size = size
        size = 0
        for hand in range(hands):
            self.turn.runs[tier][hand] = runs + listed
            for keeps in range(1, MOST_KEEPS + 1):
                if counts[hand, keeps]:
                    runs[listed] = Run(keeps, 0, offsets + size, chances + outcomes)
                    size += keeps * counts[hand, keeps]
                    outcomes += counts[hand, keeps]
                    counts[hand, keeps], listed = listed, listed + 1  # from now on, which run
        self.turn.runs[tier][hands] = runs + listed
        self.turn.chances[tier], self.turn.outcomes[tier] = chances, outcomes
        for index in range(self.count):
            twig = self.twigs[index]
            if twig.outcome != NOWHERE:
                run, above = runs + counts[twig.hand, twig.depth], twig
                self.twigs[index].outcome = run.chances - chances + run.count
                for keep in range(run.keeps):
                    (<int*>run.offsets)[run.count * run.keeps + keep] = above.offset
                    above = self.twigs[above.parent]
                run.count += 1

    cdef void* allocate(self, size_t size) except NULL:
        cdef double[::1] block = np.empty(size // sizeof(double) + 1)
        self.turn.memory.append(block)
        return &block[0]
