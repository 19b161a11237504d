# Farkle's rules beyond the scoring table, each written once: the game, the solvers, the bots and
# the simulator all call these. Points may be in any unit, which is the one of their `Book`.

cimport cython

from dice.farkle._core.scoring cimport DICE, WILD

cpdef enum:
    FARKLES_FOR_PENALTY = 3
    NOBODY = -1

cdef enum Ending:
    GAME_GOES_ON
    GAME_IS_WON
    FINAL_ROUND_STARTS


cdef struct Book:
    long long goal, opening, minimum_bank, penalty, bonus
    int dice
    bint any_roll_counts, six_of_a_kind_wins, final_round, exact_finish
    bint must_roll_hot_dice, piggyback, wilds_score_alone


cdef struct Standing:
    # All that a player carries from one turn to the next.
    long long score
    bint opened
    int farkles  # towards the penalty


cdef struct Kept:
    # Where a turn stands after a keep.
    long long points
    int bonuses
    bint may_bank
    bint overshoots  # the turn is over, as after a farkle


cdef struct Race:
    # How the game is ending. Each seat is NOBODY until there is one.
    int closer  # who started the final round
    int leader  # in the final round
    long long best  # the leader's score
    int winner


@cython.final
cdef class Rulebook:
    cdef Book book
    cdef tuple arguments


# The opening and the least bank.

cdef inline Standing first_standing(const Book* book) noexcept nogil:
    return Standing(0, not book.opening, 0)


cdef inline long long least_bank(const Book* book, bint opened) noexcept nogil:
    return max(1, book.minimum_bank, 0 if opened else book.opening)


cdef inline Standing after_bank(Standing standing, long long points) noexcept nogil:
    return Standing(standing.score + points, True, 0)


# The penalty.

cdef inline Standing after_scoring_roll(const Book* book, Standing standing) noexcept nogil:
    if not book.any_roll_counts:
        standing.farkles = 0
    return standing


cdef inline Standing after_farkle(
    const Book* book, Standing standing, bint first_roll
) noexcept nogil:
    if book.penalty and (first_roll or book.any_roll_counts):
        standing.farkles += 1
        if standing.farkles == FARKLES_FOR_PENALTY:
            return Standing(standing.score - book.penalty, standing.opened, 0)
    return standing


# Hot dice and the last-die bonus.

cdef inline bint may_bank(const Book* book, bint hot) noexcept nogil:
    return not (hot and book.must_roll_hot_dice)


cdef inline long long bonus_for(const Book* book, int dice, int bonuses) noexcept nogil:
    """What a scoring roll of so many dice brings on top, after so many bonuses in this turn."""
    return book.bonus * (bonuses + 1) if dice == 1 else 0


cdef inline int tries(const Book* book, int dice) noexcept nogil:
    return 2 if bonus_for(book, dice, 0) else 1


cdef inline long long bonuses_worth(const Book* book, int before, int count) noexcept nogil:
    """What the next `count` bonuses of a turn add up to."""
    cdef long long total = 0
    cdef int bonuses
    for bonuses in range(before, before + count):
        total += bonus_for(book, 1, bonuses)
    return total


# Piggyback.

cdef inline bint may_take_over(const Book* book, bint opened, bint hot) noexcept nogil:
    """Whether the next player may roll on from a bank. Hot dice leave none to roll."""
    return book.piggyback and opened and not hot


# The outright win.

cdef inline bint wins_outright(const Book* book, const int* roll, int dice) noexcept nogil:
    cdef int place, face = WILD
    if not book.six_of_a_kind_wins or dice < DICE:
        return False
    for place in range(dice):
        if face == WILD:
            face = roll[place]
        elif roll[place] != face and roll[place] != WILD:
            return False
    return face != WILD or book.wilds_score_alone


# The exact finish.

cdef inline bint overshoots(const Book* book, long long total) noexcept nogil:
    return book.exact_finish and total > book.goal


cdef inline bint is_stranded(const Book* book, long long score) noexcept nogil:
    """Whether what is left to the goal is too little to bank."""
    return book.exact_finish and 0 < book.goal - score < least_bank(book, True)


# A keep, with all that the rules above make of it.

cdef inline Kept after_keep(
    const Book* book,
    Standing standing,
    long long held,
    int bonuses,
    int dice,
    long long gain,
    bint hot,
) noexcept nogil:
    """From a roll of so many dice, in a turn that `held` so many points and had `bonuses`."""
    cdef long long bonus = bonus_for(book, dice, bonuses), points = held + gain + bonus
    cdef bint is_past = overshoots(book, standing.score + points)
    cdef bint is_enough = points >= least_bank(book, standing.opened)
    return Kept(
        points, bonuses + (bonus > 0), is_enough and may_bank(book, hot) and not is_past, is_past
    )


# The goal and the final round.

cdef inline Ending ending(const Book* book, long long score) noexcept nogil:
    """What comes of this score, before any final round."""
    if score < book.goal:
        return GAME_GOES_ON
    return FINAL_ROUND_STARTS if book.final_round else GAME_IS_WON


cdef inline long long needed_to_lead(long long score, long long best) noexcept nogil:
    """Of equal totals the earlier wins."""
    return best - score + 1


cdef inline Race new_race() noexcept nogil:
    return Race(NOBODY, NOBODY, 0, NOBODY)


cdef inline Race after_turn(
    const Book* book, Race race, int players, int seat, long long score
) noexcept nogil:
    if race.closer != NOBODY:
        if needed_to_lead(score, race.best) <= 0:
            race.leader, race.best = seat, score
    elif ending(book, score) == FINAL_ROUND_STARTS:
        race = Race(seat, seat, score, NOBODY)
    elif ending(book, score) == GAME_IS_WON:
        race.winner = seat
    if (seat + 1) % players == race.closer:
        race.winner = race.leader
    return race
