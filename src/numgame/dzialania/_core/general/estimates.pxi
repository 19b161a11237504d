# What either direction would cost, in steps, with the sets stored up to the size that suits it.
#
# A set that is not stored yet is taken to hold a share of the steps that would make it: the share
# that the largest stored sets have, falling on as it fell up to them.

cdef struct Estimate:
    double backward  # to find that one target cannot be made
    double forward  # to stream every value


cdef struct Guess:
    bint is_used
    double count
    double price  # the steps to make the set from stored ones
    Estimate cost  # of asking the part once, and of streaming it


cdef int mark_used(Hand* hand, int least, Guess* guesses) except -1 nogil:
    """The parts of `least` cards or more, and their parts. In a fixed order that is not all."""
    cdef Part* part
    cdef Split split
    cdef int index
    for index in range(hand.whole, 0, -1):
        part = &hand.parts[index]
        if guesses[index].is_used or part.size >= least:
            guesses[index].is_used = True
            list_splits(hand, index)
            for split in part.splits[:part.split_count]:
                guesses[split.small].is_used = guesses[split.large].is_used = True
    return 0


cdef int guess_counts(Hand* hand, Guess* guesses, double trial) except -1 nogil:
    """Sizes whose sets take fewer than `trial` steps in all are stored, to measure them."""
    cdef double steps, made, measured, share = 1, fall = 1
    cdef int size, index
    cdef Guess* guess
    cdef Part* part
    cdef Split split
    for size in range(1, hand.parts[hand.whole].size + 1):
        steps = made = measured = 0
        for index in range(1, hand.whole + 1):
            part, guess = &hand.parts[index], &guesses[index]
            if part.size == size and guess.is_used:
                for split in part.splits[:part.split_count]:
                    guess.price += (
                        guesses[split.small].count
                        * guesses[split.large].count
                        * hand.rules.join_counts[<int>split.side]
                    )
                steps += guess.price
        trial -= steps
        if hand.memory + steps * BYTES_FOR_A_VALUE > MEMORY_FOR_SPEED:
            trial = 0
        for index in range(1, hand.whole + 1):
            part, guess = &hand.parts[index], &guesses[index]
            if part.size == size and guess.is_used and (part.is_stored or size == 1 or trial > 0):
                made += stored(hand, index).count
                measured += guess.price
        if measured and share and size > 3:
            fall = min(max(made / measured / share, 0.6), 1.0)
        share = made / measured if measured else share * fall
        for index in range(1, hand.whole + 1):
            part, guess = &hand.parts[index], &guesses[index]
            if part.size == size:
                guess.count = part.found.count if part.is_stored else share * guess.price
    return 0


cdef Estimate cost_with(Hand* hand, Guess* guesses, int least, int largest) noexcept nogil:
    """With the sets of up to `largest` cards stored; infinite if they do not fit."""
    cdef double ways, building = 0, memory = 0
    cdef Estimate total = Estimate(0, 0)
    cdef Guess* guess
    cdef Part* part
    cdef Split split
    cdef int index
    for index in range(1, hand.whole + 1):
        part, guess = &hand.parts[index], &guesses[index]
        if not guess.is_used:
            continue
        guess.cost = Estimate(0, 0)
        if part.is_stored or part.size <= largest:
            guess.cost = Estimate(1, guess.count)
            building += 0 if part.is_stored else guess.price
            memory += 1.5 * BYTES_FOR_A_VALUE * guess.count
        else:
            for split in part.splits[:part.split_count]:
                ways = guesses[split.small].count * hand.rules.join_counts[<int>split.side]
                guess.cost.backward += ways * guesses[split.large].cost.backward
                guess.cost.forward += ways * guesses[split.large].cost.forward
        if part.size >= least:
            total.backward += guess.cost.backward
            total.forward += guess.cost.forward
    if memory > (MEMORY_FOR_SPEED if 2 * largest > hand.parts[hand.whole].size else MOST_MEMORY):
        return Estimate(INFINITY, INFINITY)
    return Estimate(building + total.backward, building + total.forward)


cdef int estimate(Hand* hand, int least, double trial, Estimate* best) except -1 nogil:
    cdef Guess* guesses = <Guess*>zeroed(hand.whole + 1, sizeof(Guess))
    cdef Estimate cost
    cdef int largest, size = hand.parts[hand.whole].size
    best[0] = Estimate(INFINITY, INFINITY)
    try:
        mark_used(hand, least, guesses)
        guess_counts(hand, guesses, trial)
        for largest in range(size // 2, size):
            cost = cost_with(hand, guesses, least, largest)
            best[0] = Estimate(min(best.backward, cost.backward), min(best.forward, cost.forward))
    finally:
        free(guesses)
    return 0
