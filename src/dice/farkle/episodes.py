"""Farkle's kernel for `dice/table/episodes.py`."""

import warnings
from collections.abc import Sequence
from functools import cache, partial

from dice.farkle._core.solvers import NAMES, Episodes, SolvedTurns
from dice.farkle.bots import player_maker, seating_for
from dice.farkle.limits import MOST_BONUSES, MOST_KEPT_TURN_BYTES, ROLLS_SHOWN_PAST_THE_GOAL
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import Rules
from dice.farkle.solver.solved_game import usual_game, valuer_of
from dice.farkle.solver.turn_model import ApproximationWarning
from dice.farkle.workload import first_alike
from dice.support.errors import InputValueError
from dice.table.episodes import EpisodesMaker, Outputs

NATIVE_BOTS = NAMES


def episodes_for(rules: Rules, bots: Sequence[str | None], has_costs: bool) -> EpisodesMaker:
    """`bots` has one of NATIVE_BOTS for each seat but the learner's, which has None."""
    players, learner = len(bots), bots.index(None)
    if has_costs and players != 2:
        raise InputValueError(f"regret needs the solved game of two players, not {players}")
    sides = players if any(first_alike(rules, players)) else 1
    kept = cache(partial(SolvedTurns, most_bytes=MOST_KEPT_TURN_BYTES // sides))
    seating, valuer = seating_for(rules, bots, kept), None
    if has_costs:
        valuer = valuer_of(game := usual_game(2, rules))
        for note in game.notes:
            warnings.warn(note, ApproximationWarning, stacklevel=4)
    new_learner = player_maker("best-duel" if has_costs else "random", rules, learner, valuer)
    places_by_kind = [
        [place for kind in loadout_at(rules, seat).kinds for place in kind]
        for seat in range(players if rules.loadouts else 0)
    ]
    setup = rules.goal, most_points_shown(rules), MOST_BONUSES, places_by_kind

    def make(first: int, outputs: Outputs) -> Episodes:
        seated = seating()
        seated.insert(learner, new_learner({}, kept))
        return Episodes(seated, learner, setup, first, outputs)

    return make


def most_points_shown(rules: Rules) -> int:
    """A turn has no longest length, so an observation shows any more points as these."""
    table = rules.scoring
    best = max([table.nothing, *(entry.points for entry in table.combinations())])
    return rules.goal + ROLLS_SHOWN_PAST_THE_GOAL * best
