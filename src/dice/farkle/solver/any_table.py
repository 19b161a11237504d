"""The stakes of a turn at a table of any size: exact where they can be, and else with a note."""

from collections.abc import Sequence

from dice.farkle.rules import Rules, check_seats, for_seats
from dice.farkle.solver.advice import Standing
from dice.farkle.solver.solved_game import stakes_in, usual_game
from dice.farkle.solver.stakes import Stakes, followers, last_turn
from dice.farkle.solver.turn_model import model_at
from dice.support.threads import Progress


def stakes_at(
    rules: Rules,
    seat: int,
    standings: Sequence[Standing],
    three: bool,
    progress: Progress | None = None,
) -> tuple[Stakes, tuple[str, ...]]:
    """The mover, who sits at `seat`, comes first. `three` allows solving a game of three."""
    players = len(standings)
    check_seats(rules, players)
    if (later := followers(model_at(rules, seat), standings)) >= 0:
        note = "only the next player is taken to be able to take over a turn"
        return last_turn(rules, seat, standings), (note,) * (rules.piggyback and later > 1)
    if players == 2 or (players == 3 and three):
        game = usual_game(players, rules, progress)
        return stakes_in(game, seat, standings), game.notes
    rival = max(range(1, players), key=lambda place: standings[place][0])
    game = usual_game(2, for_seats(rules, seat, (seat + rival) % players), progress)
    note = f"a game of {players} is not solved under these rules: this is a duel with the leader"
    return stakes_in(game, 0, [standings[0], standings[rival]]), (*game.notes, note)
