# Whole games between bots, without the referee. Game n rolls the dice of stream n of the seed.
#
# One `Position` is the whole state of a game, and only the steps of `turn_rules.pxd` change it.
# `game.py` takes the same steps one event at a time, and a test holds the two to the same games.

cdef enum:
    MOST_TURNS = 1000000
    # In place of a roll's index.
    FARKLE = -1
    OUTRIGHT = -2


cdef struct Table:
    const uint8_t* stop
    uint64_t random
    const Book* book
    PyObject* players[MOST_PLAYERS]


def play(
    list players,
    uint64_t seed,
    Py_ssize_t first,
    const uint8_t[::1] stop,
    int64_t[::1] winners,
    int64_t[:, ::1] scores,
):
    """Play as many games from `first` on as `winners` has room for. Scores are in points."""
    cdef Table table
    cdef Position position
    cdef Py_ssize_t game
    cdef int seat, winner = 0
    cdef Player player
    position.players, table.stop = len(players), &stop[0]
    for seat in range(position.players):
        player = players[seat]
        table.players[seat], table.book = <PyObject*>player, player.book
    with nogil:
        for game in range(winners.shape[0]):
            table.random = stream_of(seed, first + game)
            winner = play_game(&table, &position)
            if winner == NOBODY:
                break
            winners[game] = winner
            for seat in range(position.players):
                scores[game, seat] = position.standings[seat].score * player.unit
    if winner == NOBODY and not stop[0]:
        raise InputValueError(f"these bots did not finish a game in {<int>MOST_TURNS:,} turns")


cdef int play_game(Table* table, Position* position) noexcept nogil:
    cdef Race race = new_race()
    cdef int seat, _, seats = position.players
    for seat in range(seats):
        position.standings[seat] = first_standing(table.book)
    seat = below(&table.random, seats)  # the roll for order favours no one
    position.held = 0
    for _ in range(MOST_TURNS):
        if race.winner != NOBODY or table.stop[0]:
            break
        position.seat, position.followers = seat, NOBODY
        if race.closer != NOBODY:
            position.followers = (race.closer - seat - 1 + seats) % seats
        if play_turn(<Player>table.players[seat], table, position):
            return seat
        race = after_turn(table.book, race, seats, seat, position.standings[seat].score)
        seat = (seat + 1) % seats
    return race.winner


cdef inline int throw(Cup cup, Table* table, int hand) noexcept nogil:
    """The number of a roll that scores, else FARKLE or OUTRIGHT."""
    cdef int roll, _
    for _ in range(tries(&cup.book, cup.sizes[hand])):
        roll = cup.throw(hand, &table.random)
        if cup.wins[roll]:
            return OUTRIGHT
        if cup.starts[roll] < cup.starts[roll + 1]:
            return roll
    return FARKLE


cdef bint play_turn(Player player, Table* table, Position* position) noexcept nogil:
    """Says whether the turn won the game outright. The position holds the last turn's bank."""
    cdef const Book* book = table.book
    cdef Standing* mine = &position.standings[position.seat]
    cdef bint first_roll = True
    cdef Move move
    cdef int roll
    position.bonuses = 0
    if not (
        position.held
        and may_take_over(book, mine.opened, position.hand == player.cup.full)
        and player.takes_over(position, &table.random)
    ):
        position.held, position.hand = 0, player.cup.full
    while not table.stop[0]:
        roll = throw(player.cup, table, position.hand)
        if roll == OUTRIGHT:
            return True
        if roll == FARKLE:
            mine[0], position.held = after_farkle(book, mine[0], first_roll), 0
            break
        mine[0], first_roll = after_scoring_roll(book, mine[0]), False
        move = player.choose(position, roll, &table.random)
        if move.kept.overshoots:
            mine[0], position.held = after_farkle(book, mine[0], False), 0
            break
        position.held, position.bonuses = move.kept.points, move.kept.bonuses
        position.hand = move.hand
        if move.banks:
            mine[0] = after_bank(mine[0], position.held)
            break
    return False
