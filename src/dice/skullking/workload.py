"""Roughly how long Skull King's work takes, for whoever must decide where to run it."""

from dice.skullking.limits import MOST_PLAYERS, MOST_SAMPLES, MOST_TRICKS
from dice.skullking.odds import COACH_SAMPLES, SAMPLES
from dice.skullking.rules import USUAL_ROUNDS, Rules
from dice.table.work import Work

# In seconds.
_STEP = 5e-5
_PLAIN_MOVE = 2e-4
_DIE_PLAYED = 1.5e-8  # in a simulated round
_PLAN_ENTRY = 3e-7  # for each seat and each die


def seconds(rules: Rules, work: Work) -> float:
    if work.kind == "helper":
        return _helper(work) if work.name == "advise" else _PLAIN_MOVE
    size = rules.rounds or USUAL_ROUNDS
    if work.kind == "review":  # half of the steps are moves, and most have far fewer options
        return work.steps * _advice(size, work.players) / 10
    if work.kind == "advice" or work.name == "advice":
        return _advice(size, work.players)
    return _STEP if work.kind in ("step", "draw") else _PLAIN_MOVE


def _advice(size: int, players: int) -> float:
    """For a bid in the last round, which is the dearest: it has a plan for each number."""
    plans = (size + 1) * (1 << size) * size * players * _PLAN_ENTRY
    return plans + _simulation(size, players, COACH_SAMPLES)


def _simulation(size: int, players: int, samples: int) -> float:
    return samples * (size + 1) * size * players * _DIE_PLAYED


def _helper(work: Work) -> float:
    hand, samples = work.arguments.get("hand"), work.arguments.get("samples")
    size = min(len(hand), MOST_TRICKS) if isinstance(hand, list) else 1
    if not isinstance(samples, int) or not 0 < samples <= MOST_SAMPLES:
        samples = SAMPLES  # the usual number, or one that will be refused
    return _PLAIN_MOVE + _simulation(size, MOST_PLAYERS, samples)
