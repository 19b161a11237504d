"""Farkle's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.loadout import loadout_at
from dice.farkle.messages import FarkleView
from dice.farkle.rules import FARKLES_FOR_PENALTY, MOST_PLAYERS, Rules, for_seats, points_unit
from dice.farkle.scoring import Keep
from dice.farkle.scoring_table import ScoringRow, scoring_rows
from dice.farkle.workload import fits_three, is_at_hand, is_cached, plays_three, seconds_to_solve
from dice.support.checks import flag, items, whole
from dice.support.errors import InputError
from dice.table.entry import Helper

if TYPE_CHECKING:
    from dice.support.threads import Progress

# In units of points, which are 50 under every preset.
MOST_SHARED_GOAL = 2000
MOST_SHARED_LEAST_BANK = 40
MOST_SHARED_COMBINATION = 400
MOST_SHARED_SECONDS = 25


class KeepData(TypedDict):
    dice: list[int]
    points: int
    explanation: str
    places: NotRequired[list[int]]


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


class ScoringTable(TypedDict):
    rows: list[ScoringRow]


def _keep_data(keep: Keep, places: tuple[int, ...]) -> KeepData:
    data: KeepData = {"dice": list(keep.dice), "points": keep.points, "explanation": str(keep)}
    if places:
        data["places"] = list(places)
    return data


def score(rules: Rules, roll: list[int], *, places: list[int] | None = None) -> RollScore:
    """The most that a roll of the first loadout scores, and each legal keep."""
    loadout = loadout_at(rules, 0)
    choices = loadout.choices(dice := loadout.checked_roll(roll, places))
    return {
        "points": choices[0].keep.points if choices else 0,
        "wins_the_game": loadout.wins_outright(dice),
        "keeps": [_keep_data(choice.keep, choice.places) for choice in choices],
    }


def advise(
    rules: Rules,
    roll: list[int],
    turn_points: int = 0,
    mine: int | None = None,
    theirs: int | list[int] | None = None,
    bonuses: int = 0,
    farkles: tuple[int, ...] = (0, 0),
    opened: list[bool | None] | None = None,
    *,
    places: list[int] | None = None,
) -> Moves:
    """Every legal move, best first: for the most points, or with a score given, to win.

    `theirs` may list the others in the order of play. Loadouts, `farkles` and `opened` follow that
    order from the mover on.
    """
    return advice_with(
        None, rules, roll, turn_points, mine, theirs, bonuses, farkles, opened, places
    )


def advice_with(
    progress: "Progress | None",
    rules: Rules,
    roll: object,
    turn_points: int,
    mine: object,
    theirs: object,
    bonuses: int,
    farkles: object,
    opened: object,
    places: Any,
) -> Moves:
    # Here, since the solvers load numpy and `score` needs none of it.
    from dice.farkle.solver.advice import checked_bonuses
    from dice.farkle.solver.any_table import stakes_at
    from dice.farkle.solver.solved_game import checked_standings, usual_floor
    from dice.farkle.solver.turn import turn_strategy
    from dice.farkle.solver.turn_model import model_at

    dice, scores = loadout_at(rules, 0).checked_roll(roll, places), _scores(mine, theirs)
    runs, has_opened = _each("farkles", farkles, len(scores), 0), [None] * len(scores)
    if opened is not None:
        has_opened = _each("opened", opened, len(scores), None)
    if for_points := mine is None and theirs is None:
        is_open = has_opened[0] is None or flag("opened", has_opened[0])
        run = whole("farkles", runs[0], 0, FARKLES_FOR_PENALTY - 1)
        strategy = turn_strategy(for_seats(rules, 0), is_open, run)
        advice = strategy.advise(dice.faces, turn_points, bonuses=bonuses, places=dice.places)
        notes = strategy.notes
    else:
        standings = checked_standings(rules, usual_floor(rules), scores, runs, has_opened)
        held, won = model_at(rules, 0).units("turn_points", turn_points), checked_bonuses(bonuses)
        three = len(scores) == 3 and fits_three(rules)
        stakes, notes = stakes_at(rules, 0, standings, three, progress)
        advice = stakes.advise(dice, held, won)
    return {
        "measure": "expected_points" if for_points else "win_probability",
        "moves": [
            {"keep": _keep_data(move.keep, move.places), "action": move.action, "value": move.value}
            for move in advice
        ],
        "notes": list(notes),
    }


def _scores(mine: object, theirs: object) -> list[Any]:
    others = theirs if isinstance(theirs, list | tuple) else [0 if theirs is None else theirs]
    return [0 if mine is None else mine, *items("theirs", others, 1, MOST_PLAYERS - 1)]


def _each(name: str, values: object, players: int, usual: object) -> list[Any]:
    listed = items(name, values, 2, players)
    return listed + [usual] * (players - len(listed))


def table(rules: Rules) -> ScoringTable:
    """What each combination scores."""
    return {"rows": scoring_rows(rules.scoring)}


HELPERS: Mapping[str, Helper] = {"score": score, "advise": advise, "table": table}


def _duel_rules(rules: Rules, view: FarkleView) -> list[Rules]:
    seat, players = view["seat"] or 0, view["players"]
    if players == 2:
        return [rules]
    return list({for_seats(rules, seat, rival) for rival in range(players) if rival != seat})


def adviser(rules: Rules, view: FarkleView) -> str:
    """The strongest bot that is quick here, and whose solver takes these rules."""
    from dice.farkle.bots import seating_for

    players, last_turn = view["players"], view["final_round"]
    to_win = players > 1 and (
        last_turn
        or plays_three(players, rules)
        or all(is_at_hand(2, duel) for duel in _duel_rules(rules, view))
    )
    for bot in ("best-duel", "best-points") if to_win else ("best-points",):
        with suppress(InputError):
            bots = [bot if seat == view["seat"] else None for seat in range(players)]
            seating_for(rules, bots, last_turn)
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
    if _seconds(rules, request) > MOST_SHARED_SECONDS:
        return (
            f"games that it can solve in about {MOST_SHARED_SECONDS} seconds, or has in its cache"
        )
    return None


def is_slow(rules: Rules, request: Mapping[str, Any]) -> bool:
    return _seconds(rules, request) > 1


def _seconds(rules: Rules, request: Mapping[str, Any]) -> float:
    mine, theirs = request.get("mine"), request.get("theirs")
    if "best-duel" not in request.get("bots", ()) and mine is None and theirs is None:
        return 0
    three = isinstance(theirs, list) and len(theirs) == 2 and fits_three(rules)
    players = 3 if three else 2
    seconds = seconds_to_solve(players, rules)
    return 0 if seconds > 1 and is_cached(players, rules) else seconds
