# The sequence of a game, one step at a time, for the simulator and for the episodes of a learner.
#
# A `Game` is the whole state, and only the rules of `turn_rules.pxd` change it. `due` names the
# next step, so a game can be put aside between any two:
#
#   ROLL   `roll_dice` leads to KEEP, or ends the turn
#   KEEP   `make_move` leads to ROLL, or ends the turn
#   OFFER  `answer_offer` leads to ROLL. With piggyback, it follows a bank that leaves dice.
#
# For example, a turn that keeps a 1, rolls on and farkles is ROLL, KEEP, ROLL. `game.py` takes the
# same steps one event at a time, and tests hold the two to the same games.

cdef enum Due:
    ROLL
    KEEP
    OFFER
    NOTHING  # the game is over


cdef struct Table:
    const Book* book
    int seats
    PyObject* players[MOST_PLAYERS]  # borrowed


cdef struct Game:
    uint64_t random
    Due due
    Race race
    int turns  # that have ended
    bint is_first_roll
    int roll  # the number of the last one
    int faces[DICE]  # of the last roll, as they fell
    int keep  # the last one made, among the cup's
    Position position  # during an offer, `held` and `hand` are what is offered


cdef Table table_of(list players):
    cdef Table table
    cdef Player player
    table.seats = 0
    for player in players:
        table.players[table.seats], table.book = <PyObject*>player, player.book
        table.seats += 1
    return table


cdef inline void start_game(const Table* table, Game* game) noexcept nogil:
    cdef int seat
    game.race, game.turns, game.position.players = new_race(), 0, table.seats
    for seat in range(table.seats):
        game.position.standings[seat] = first_standing(table.book)
    start_turn(table, game, below(&game.random, table.seats))  # the roll for order favours no one


cdef inline void start_turn(const Table* table, Game* game, int seat) noexcept nogil:
    cdef Position* position = &game.position
    position.seat, position.followers = seat, NOBODY
    if game.race.closer != NOBODY:
        position.followers = (game.race.closer - seat - 1 + table.seats) % table.seats
    position.held, position.bonuses, position.hand = 0, 0, (<Player>table.players[seat]).cup.full
    game.due, game.is_first_roll = ROLL, True


cdef inline void take_step(Player player, const Table* table, Game* game) noexcept nogil:
    """The next step of the player whose turn it is, with any choice left to their bot."""
    if game.due == ROLL:
        roll_dice(player.cup, table, game)
    elif game.due == KEEP:
        make_move(table, game, player.choose(&game.position, game.roll, &game.random))
    else:
        answer_offer(table, game, player.takes_over(&game.position, &game.random))


cdef inline void roll_dice(Cup cup, const Table* table, Game* game) noexcept nogil:
    cdef Standing* mine = &game.position.standings[game.position.seat]
    cdef int roll, _
    for _ in range(tries(table.book, cup.sizes[game.position.hand])):
        game.roll = roll = cup.throw(game.position.hand, &game.random, game.faces)
        if cup.wins[roll]:
            game.due, game.race.winner, game.turns = NOTHING, game.position.seat, game.turns + 1
            return
        if cup.starts[roll] < cup.starts[roll + 1]:
            mine[0], game.due, game.is_first_roll = (
                after_scoring_roll(table.book, mine[0]), KEEP, False
            )
            return
    mine[0] = after_farkle(table.book, mine[0], game.is_first_roll)
    end_turn(table, game)


cdef inline void make_move(const Table* table, Game* game, Move move) noexcept nogil:
    cdef Position* position = &game.position
    cdef Standing* mine = &position.standings[position.seat]
    cdef bint hot = move.hand == (<Player>table.players[position.seat]).cup.full
    position.held, position.bonuses, position.hand = move.kept.points, move.kept.bonuses, move.hand
    game.due, game.keep = ROLL, move.keep
    if move.kept.overshoots:
        mine[0] = after_farkle(table.book, mine[0], False)
        end_turn(table, game)
    elif move.banks:
        mine[0] = after_bank(mine[0], move.kept.points)
        end_turn(table, game)
        if game.due == ROLL and table.seats > 1 and may_take_over(
            table.book, position.standings[position.seat].opened, hot
        ):
            game.due, position.held, position.hand = OFFER, move.kept.points, move.hand


cdef inline void answer_offer(const Table* table, Game* game, bint takes_over) noexcept nogil:
    game.due = ROLL
    if not takes_over:
        start_turn(table, game, game.position.seat)


cdef inline void end_turn(const Table* table, Game* game) noexcept nogil:
    cdef int seat = game.position.seat
    game.turns += 1
    game.race = after_turn(
        table.book, game.race, table.seats, seat, game.position.standings[seat].score
    )
    if game.race.winner == NOBODY or game.race.closer != NOBODY:  # a bank that wins stays in view
        start_turn(table, game, seat + 1 if seat + 1 < table.seats else 0)
    if game.race.winner != NOBODY:
        game.due = NOTHING
