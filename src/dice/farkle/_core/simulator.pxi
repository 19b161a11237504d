# Whole games between bots, without the referee. Game n rolls the dice of stream n of the seed, so
# it does not matter which thread plays it.

cdef enum:
    MOST_TURNS = 1000000


def play(
    list players,
    uint64_t seed,
    Py_ssize_t first,
    const uint8_t[::1] stop,
    int64_t[::1] winners,
    int64_t[:, ::1] scores,
):
    """Play as many games from `first` on as `winners` has room for. Scores are in points."""
    cdef Table table = table_of(players)
    cdef long long unit = (<Player>players[0]).unit
    cdef Game game
    cdef Py_ssize_t index
    cdef int seat
    game.due = NOTHING
    with nogil:
        for index in range(winners.shape[0]):
            game.random = stream_of(seed, first + index)
            start_game(&table, &game)
            while game.due != NOTHING and game.turns < MOST_TURNS and not stop[0]:
                take_step(<Player>table.players[game.position.seat], &table, &game)
            if game.due != NOTHING:
                break
            winners[index] = game.race.winner
            for seat in range(table.seats):
                scores[index, seat] = game.position.standings[seat].score * unit
    if game.due != NOTHING and not stop[0]:
        raise InputValueError(f"these bots did not finish a game in {<int>MOST_TURNS:,} turns")
