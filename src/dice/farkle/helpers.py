"""Farkle's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.rules import DICE, FARKLES_FOR_PENALTY, Rules
from dice.farkle.scoring import Keep, keeps, sorted_roll
from dice.farkle.solver.duel import usual_duel
from dice.farkle.solver.turn import TurnStrategy, plan_for, turn_strategy
from dice.farkle.solver.turn_model import points_unit
from dice.support.checks import flag, items, whole
from dice.table.entry import Helper

# In units of points, which are 50 under every preset.
QUICK_GOAL = 200
MOST_SHARED_GOAL = 2000
MOST_SHARED_LEAST_BANK = 40
MOST_SHARED_COMBINATION = 400
_PAGE_POINTS = (*range(50, 1000, 50), 1000, 1100, 1200, 1500, 2000, 2500, 3000)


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


def strategy_page(strategy: TurnStrategy) -> dict[str, Any]:
    plan = plan_for(strategy.rules, strategy.opened, strategy.farkles)
    model, counts = plan.model, range(1, DICE + 1)
    rows = sorted({model.units_to_reach(points) for points in _PAGE_POINTS})

    def cell(bank: float, roll: float) -> dict[str, Any]:
        return {"value": max(bank, roll), "bank": bank >= roll}

    return {
        "expected_points": strategy.expected_points,
        "farkle_probability": strategy.farkle_probability,
        "dice": [
            {"dice": count, "farkle_probability": model.farkle[count], "bank_at": bank_at}
            for count, bank_at in zip(counts, strategy.thresholds, strict=True)
        ],
        "worth": [
            {
                "points": held * model.unit,
                "by_dice": [cell(*plan.worth(held, n, 0)) for n in counts],
            }
            for held in rows
        ],
        "notes": list(strategy.notes),
    }


HELPERS: Mapping[str, Helper] = {"score": score, "advise": advise}


def _duel_is_quick(rules: Rules) -> bool:
    slow = rules.farkle_penalty or (rules.final_round and rules.last_die_bonus)
    return not slow and max(
        rules.goal, Rulebook(rules).least_bank(opened=False)
    ) <= QUICK_GOAL * points_unit(rules)


def adviser(rules: Rules) -> str:
    return "best-duel" if _duel_is_quick(rules) else "best-points"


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
