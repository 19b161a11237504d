"""Farkle's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, TypedDict

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules
from dice.farkle.scoring import Keep, keeps, points_unit, sorted_roll
from dice.support.checks import flag, items, whole
from dice.support.errors import InputError
from dice.table.entry import Helper

# In units of points, which are 50 under every preset.
QUICK_GOAL = 200
MOST_SHARED_GOAL = 2000
MOST_SHARED_LEAST_BANK = 40
MOST_SHARED_COMBINATION = 400


class KeepData(TypedDict):
    dice: list[int]
    points: int
    explanation: str


class RollScore(TypedDict):
    points: int
    wins_the_game: bool
    keeps: list[KeepData]


class Move(TypedDict):
    keep: KeepData
    action: Literal["bank", "roll"]
    value: float


class Moves(TypedDict):
    measure: Literal["expected_points", "win_probability"]
    moves: list[Move]
    notes: list[str]


def _keep_data(keep: Keep) -> KeepData:
    return {"dice": list(keep.dice), "points": keep.points, "explanation": str(keep)}


def score(rules: Rules, roll: list[int]) -> RollScore:
    """The most that a roll scores, and each legal keep."""
    offered = keeps(roll, rules)
    return {
        "points": offered[0].points if offered else 0,
        "wins_the_game": Rulebook(rules).wins_outright(sorted_roll(roll)),
        "keeps": list(map(_keep_data, offered)),
    }


def advise(
    rules: Rules,
    roll: list[int],
    turn_points: int = 0,
    mine: int | None = None,
    theirs: int | None = None,
    bonuses: int = 0,
    farkles: tuple[int, int] = (0, 0),
    opened: tuple[bool, bool] | None = None,
) -> Moves:
    """Every legal move, best first: for the most points, or with a score given, to win a duel."""
    # Here, since the solvers load numpy and `score` needs none of it.
    from dice.farkle.solver.duel import usual_duel
    from dice.farkle.solver.turn import turn_strategy

    dice = sorted_roll(roll)
    for_points = mine is None and theirs is None
    if for_points:
        has_opened = opened is None or flag("opened", items("opened", opened, 2, 2)[0])
        run = whole("farkles", items("farkles", farkles, 2, 2)[0], 0, FARKLES_FOR_PENALTY - 1)
        strategy = turn_strategy(rules, has_opened, run)
        advice, notes = strategy.advise(dice, turn_points, bonuses=bonuses), strategy.notes
    else:
        duel, scores = (
            usual_duel(rules),
            (0 if total is None else total for total in (mine, theirs)),
        )
        advice = duel.advise(
            dice, turn_points, *scores, bonuses=bonuses, farkles=farkles, opened=opened
        )
        notes = duel.notes
    return {
        "measure": "expected_points" if for_points else "win_probability",
        "moves": [
            {"keep": _keep_data(move.keep), "action": move.action, "value": move.value}
            for move in advice
        ],
        "notes": list(notes),
    }


HELPERS: Mapping[str, Helper] = {"score": score, "advise": advise}


def _duel_is_quick(rules: Rules) -> bool:
    slow = rules.farkle_penalty or (rules.final_round and rules.last_die_bonus)
    return not slow and max(
        rules.goal, Rulebook(rules).least_bank(opened=False)
    ) <= QUICK_GOAL * points_unit(rules)


def adviser(rules: Rules) -> str:
    """The strongest bot that is quick, and whose solver takes these rules."""
    from dice.farkle.solver.duel import is_solved

    return _adviser(rules, _duel_is_quick(rules) or is_solved(rules))


@lru_cache(maxsize=16)
def _adviser(rules: Rules, plays_the_duel: bool) -> str:
    from dice.farkle.bots import seating_for

    for bot in ("best-duel", "best-points") if plays_the_duel else ("best-points",):
        with suppress(InputError):
            seating_for(rules, [bot, "best-points"])
            return bot
    return "threshold"


def excess(rules: Rules, request: Mapping[str, Any]) -> str | None:
    unit = points_unit(rules)
    table = rules.scoring
    highest = max([table.nothing, *(entry.points for entry in table.combinations())])
    for name, points, most in (
        ("a goal", rules.goal, MOST_SHARED_GOAL),
        ("a least bank", Rulebook(rules).least_bank(opened=False), MOST_SHARED_LEAST_BANK),
        ("a combination", highest, MOST_SHARED_COMBINATION),
    ):
        if points > most * unit:
            return f"{name} of {most * unit:,} where points come in steps of {unit}"
    scores = request.get("mine"), request.get("theirs")
    if ("best-duel" in request.get("bots", ()) or scores != (None, None)) and not _duel_is_quick(
        rules
    ):
        return (
            f"duels to {QUICK_GOAL * unit:,} with no penalty, "
            "and not with both a final round and the last-die bonus"
        )
    return None
