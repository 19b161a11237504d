"""How long a solver will take, guessed from the rules alone, before any of its work is done."""

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import Rules
from dice.farkle.scoring import points_unit

QUICK_SECONDS = 4  # what a hint or a bot may spend without being asked

_FAIR_ROLLS = 924
_SECONDS_FOR_A_POINT = 3.5e-8  # one position, one unit of its turn, on one core


def seconds_to_solve(players: int, rules: Rules) -> float:
    """Right to within about three times."""
    unit = points_unit(rules)
    book = Rulebook(rules, unit)
    rows = book.goal + 4 * rules.farkle_penalty // unit
    top = max(rows, book.least_bank(False)) + 200 * rules.final_round
    rolls = [loadout_at(rules, seat).rolls for seat in range(players if rules.loadouts else 1)]
    seconds = _SECONDS_FOR_A_POINT * float(rows) ** players * top * sum(rolls) / _FAIR_ROLLS
    for applies, factor in (
        (rules.farkle_penalty, 3**players),
        (rules.last_die_bonus, 2.5),
        (rules.piggyback, 5),
        (players == 3, 2.5),
    ):
        seconds *= factor if applies else 1
    return seconds


def is_at_hand(players: int, rules: Rules) -> bool:
    """Whether this solved game is quick to make, or is in the cache."""
    from dice.farkle.solver.solved_game import is_solved  # it loads numpy

    return seconds_to_solve(players, rules) <= QUICK_SECONDS or is_solved(players, rules)


def plays_three(players: int, rules: Rules) -> bool:
    """Whether `best-duel` and hints use the game of three, and not a duel with the leader."""
    return players == 3 and not rules.piggyback and is_at_hand(3, rules)
