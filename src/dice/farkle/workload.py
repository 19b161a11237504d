"""How long a solver will take, guessed from the rules alone, before any of its work is done."""

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, dice_at, points_unit

MOST_POSITIONS = 16_000_000
PENALTIES_BELOW_ZERO = 4  # the usual floor of a solved game
QUICK_SECONDS = 4  # what a hint or a bot may spend without being asked

_FAIR_ROLLS = 924
_SECONDS_FOR_A_POINT = 3.5e-8  # one position, one unit of its turn, on one core


def seconds_to_solve(players: int, rules: Rules) -> float:
    """Fitted to timings of random tables; for most it is right to within three times."""
    book, rows = Rulebook(rules, points_unit(rules)), _rows(rules)
    top = max(rows, book.least_bank(False)) + 50 + 200 * rules.final_round
    rolls = [loadout_at(rules, seat).rolls for seat in range(players if rules.loadouts else 1)]
    seconds = _SECONDS_FOR_A_POINT * float(rows) ** players * top * sum(rolls) / _FAIR_ROLLS
    for applies, factor in (
        (rules.farkle_penalty, 3**players),
        (rules.farkle_penalty and rules.penalty_counts == "any_roll", 5),
        (rules.last_die_bonus, 5 if rules.final_round else 2.5),
        (rules.piggyback, 40 if rules.final_round else 10),
        (players == 3, 2.5),
    ):
        seconds *= factor if applies else 1
    return seconds


def is_cached(players: int, rules: Rules) -> bool:
    from dice.farkle.solver.solved_game import is_solved  # it loads numpy

    return is_solved(players, rules)


def is_at_hand(players: int, rules: Rules) -> bool:
    return seconds_to_solve(players, rules) <= QUICK_SECONDS or is_cached(players, rules)


def fits_three(rules: Rules) -> bool:
    """Whether the solver has the memory. An opening adds up to five rows."""
    sides = 3 if len({dice_at(rules, seat) for seat in range(3)}) > 1 else 1
    streaks = FARKLES_FOR_PENALTY if rules.farkle_penalty else 1
    return not rules.piggyback and sides * ((_rows(rules) + 5) * streaks) ** 3 <= MOST_POSITIONS


def _rows(rules: Rules) -> int:
    unit = points_unit(rules)
    return Rulebook(rules, unit).goal + PENALTIES_BELOW_ZERO * rules.farkle_penalty // unit


def plays_three(players: int, rules: Rules) -> bool:
    """Whether `best-duel` and hints use the game of three, and not a duel with the leader."""
    return players == 3 and fits_three(rules) and is_at_hand(3, rules)
