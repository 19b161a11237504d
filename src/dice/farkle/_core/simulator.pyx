"""Whole games between bots, without the referee. Game n rolls the dice of stream n of the seed."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from dice.farkle._core.players cimport Move, Players, Position
from dice.farkle._core.scoring cimport DICE, roll_index
from dice.farkle._core.turn_rules cimport (
    NOBODY,
    Book,
    Race,
    Standing,
    after_bank,
    after_farkle,
    after_scoring_roll,
    after_turn,
    first_standing,
    new_race,
    tries,
    wins_outright,
)
from dice.table.random cimport below, stream_of

from dice.support.errors import InputValueError

cdef enum:
    MOST_TURNS = 1000000
    # In place of a roll's index.
    FARKLE = -1
    OUTRIGHT = -2


cdef struct Table:
    const int32_t* bots
    const uint8_t* stop
    uint64_t random


def play(
    Players players,
    const int32_t[::1] bots,
    uint64_t seed,
    Py_ssize_t first,
    const uint8_t[::1] stop,
    int64_t[::1] winners,
    int64_t[:, ::1] scores,
):
    """Play as many games from `first` on as `winners` has room for. Scores are in points."""
    cdef Table table = Table(&bots[0], &stop[0], 0)
    cdef Position position
    cdef Py_ssize_t game
    cdef int seat, winner = 0
    position.players = bots.shape[0]
    with nogil:
        for game in range(winners.shape[0]):
            table.random = stream_of(seed, first + game)
            winner = play_game(players, &table, &position)
            if winner == NOBODY:
                break
            winners[game] = winner
            for seat in range(position.players):
                scores[game, seat] = position.standings[seat].score * players.unit
    if winner == NOBODY and not stop[0]:
        raise InputValueError(f"these bots did not finish a game in {<int>MOST_TURNS:,} turns")


cdef int play_game(Players players, Table* table, Position* position) noexcept nogil:
    cdef Race race = new_race()
    cdef int seat, _, seats = position.players
    for seat in range(seats):
        position.standings[seat] = first_standing(&players.book)
    seat = below(&table.random, seats)  # the roll for order favours no one
    for _ in range(MOST_TURNS):
        if race.winner != NOBODY or table.stop[0]:
            break
        position.seat, position.last_turn = seat, race.closer != NOBODY
        if play_turn(players, table, position):
            return seat
        race = after_turn(&players.book, race, seats, seat, position.standings[seat].score)
        seat = (seat + 1) % seats
    return race.winner


cdef inline int throw(Players players, Table* table, int count) noexcept nogil:
    """The index of a roll that scores, else FARKLE or OUTRIGHT."""
    cdef int dice[DICE]
    cdef int die, roll, _
    for _ in range(tries(&players.book, count)):
        for die in range(count):
            dice[die] = 1 + below(&table.random, 6)
        if wins_outright(&players.book, dice, count):
            return OUTRIGHT
        roll = roll_index(dice, count)
        if players.starts[roll] < players.starts[roll + 1]:
            return roll
    return FARKLE


cdef bint play_turn(Players players, Table* table, Position* position) noexcept nogil:
    """Says whether the turn won the game outright."""
    cdef const Book* book = &players.book
    cdef Standing* mine = &position.standings[position.seat]
    cdef Move move
    cdef int roll
    position.held, position.dice, position.bonuses = 0, DICE, 0
    while not table.stop[0]:
        roll = throw(players, table, position.dice)
        if roll == OUTRIGHT:
            return True
        if roll == FARKLE:
            mine[0] = after_farkle(book, mine[0], not position.held)
            break
        mine[0] = after_scoring_roll(book, mine[0])
        move = players.choose(table.bots[position.seat], position, roll, &table.random)
        if move.banks:
            mine[0] = after_bank(mine[0], move.held)
            break
        position.held, position.dice, position.bonuses = move.held, move.dice, move.bonuses
    return False
