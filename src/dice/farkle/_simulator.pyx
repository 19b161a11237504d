"""Whole games between bots, without the referee. Tests hold both to the duel's exact chances."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from dice._random cimport below, stream_of
from dice.farkle._players cimport Move, Players, Position
from dice.farkle._scoring cimport DICE, roll_index

cdef enum:
    MOST_TURNS = 1000000
    UNFINISHED = -1


cdef struct Table:
    const int32_t* bots
    const uint8_t* outright  # by roll
    const uint8_t* stop
    bint any_roll_counts
    uint64_t random


def play(
    Players players,
    const int32_t[::1] bots,
    const uint8_t[::1] outright,
    bint any_roll_counts,
    uint64_t seed,
    Py_ssize_t start,
    Py_ssize_t end,
    const uint8_t[::1] stop,
    int64_t[::1] wins,
):
    """Add the games from `start` to `end` to each seat's wins."""
    cdef Table table = Table(&bots[0], &outright[0], &stop[0], any_roll_counts, 0)
    cdef Py_ssize_t game
    cdef int winner = 0
    with nogil:
        for game in range(start, end):
            table.random = stream_of(seed, game)
            winner = play_game(players, &table, bots.shape[0])
            if winner == UNFINISHED:
                break
            wins[winner] += 1
    if winner == UNFINISHED and not stop[0]:
        raise ValueError(f"these bots did not finish a game in {<int>MOST_TURNS:,} turns")


cdef int play_game(Players players, Table* table, int seats) noexcept nogil:
    cdef Position position
    cdef int seat, _, closer = -1, leader = 0
    position.players, position.last_turn = seats, False
    for seat in range(seats):
        position.scores[seat] = position.farkles[seat] = 0
        position.opened[seat] = players.least[0] == players.least[1]
    seat = below(&table.random, seats)  # the roll for order favours no one
    for _ in range(MOST_TURNS):
        if table.stop[0]:
            break
        position.seat = seat
        if play_turn(players, table, &position):
            return seat
        if position.last_turn:
            if position.scores[seat] > position.scores[leader]:
                leader = seat
        elif position.scores[seat] >= players.goal:
            if not players.final_round:
                return seat
            position.last_turn, closer, leader = True, seat, seat
        seat = (seat + 1) % seats
        if seat == closer:
            return leader
    return UNFINISHED


cdef inline int throw(Table* table, int count) noexcept nogil:
    cdef int dice[DICE]
    cdef int die
    for die in range(count):
        dice[die] = 1 + below(&table.random, 6)
    return roll_index(dice, count)


cdef inline bint is_farkle(Players players, int roll) noexcept nogil:
    return players.starts[roll] == players.starts[roll + 1]


cdef bint play_turn(Players players, Table* table, Position* position) noexcept nogil:
    """Says whether the turn won the game outright."""
    cdef int roll, seat = position.seat
    cdef Move move
    position.held, position.dice, position.bonuses = 0, DICE, 0
    while not table.stop[0]:
        roll = throw(table, position.dice)
        if table.outright[roll]:
            return True
        if position.dice == 1 and players.bonus and is_farkle(players, roll):
            roll = throw(table, 1)
        if is_farkle(players, roll):
            if players.penalty and (table.any_roll_counts or not position.held):
                position.farkles[seat] = (position.farkles[seat] + 1) % 3
                if not position.farkles[seat]:
                    position.scores[seat] -= players.penalty
            break
        if not table.any_roll_counts:
            position.farkles[seat] = 0
        move = players.choose(table.bots[seat], position, roll, &table.random)
        if move.banks:
            position.scores[seat] += move.held
            position.opened[seat], position.farkles[seat] = True, 0
            break
        position.held, position.dice, position.bonuses = move.held, move.dice, move.bonuses
    return False
