"""Farkle's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from dice.farkle.limits import MOST_PLAYERS
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, check_seats, for_seats
from dice.farkle.scoring import Keep
from dice.farkle.scoring_table import ScoringRow, scoring_rows
from dice.support.catalogues import ENGLISH
from dice.support.checks import flag, items, whole
from dice.support.languages import checked_language, term
from dice.table.entry import Helper

if TYPE_CHECKING:
    from dice.support.threads import Progress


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
    exact: bool
    """False for an estimate."""
    overshoots: bool
    """Whether the keep passes an exact finish, which ends the turn with no roll."""


class Moves(TypedDict):
    measure: Literal["expected_points", "win_probability"]
    moves: list[Move]
    exact: bool
    """Whether all the moves are."""
    notes: list[str]


class ScoringTable(TypedDict):
    rows: list[ScoringRow]


def _named(combination: str, language: str) -> str:
    plain = combination.removesuffix(" (wild)")
    return term(plain, language) + f" ({term('wild', language)})" * (plain != combination)


def _keep_data(keep: Keep, places: tuple[int, ...], language: str) -> KeepData:
    parts = " + ".join(f"{_named(part.name, language)} {part.points}" for part in keep.combinations)
    data: KeepData = {"dice": list(keep.dice), "points": keep.points, "explanation": parts}
    if places:
        data["places"] = list(places)
    return data


def score(
    rules: Rules, roll: list[int], *, places: list[int] | None = None, language: str = ENGLISH
) -> RollScore:
    """The most that a roll of the first loadout scores, and each legal keep."""
    loadout, language = loadout_at(rules, 0), checked_language(language)
    choices = loadout.choices(dice := loadout.checked_roll(roll, places))
    return {
        "points": choices[0].keep.points if choices else 0,
        "wins_the_game": loadout.wins_outright(dice),
        "keeps": [_keep_data(choice.keep, choice.places, language) for choice in choices],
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
    exact: bool = False,
    language: str = ENGLISH,
) -> Moves:
    """Every legal move, best first: for the most points, or with a score given, to win.

    `theirs` may list the others in the order of play. Loadouts, `farkles` and `opened` follow that
    order from the mover on. Chances that would take long to solve are estimated, unless `exact`
    is set. The notes and explanations are in `language`.
    """
    return advice_with(
        None,
        rules,
        roll,
        turn_points,
        mine,
        theirs,
        bonuses,
        farkles,
        opened,
        places,
        exact,
        language,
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
    exact: object = False,
    language: str = ENGLISH,
) -> Moves:
    # Here, since the solvers load numpy and `score` needs none of it.
    from dice.farkle.solver.advice import checked_bonuses
    from dice.farkle.solver.any_table import exact_odds, odds_at
    from dice.farkle.solver.position import position_from
    from dice.farkle.solver.solved_game import checked_standings, usual_floor
    from dice.farkle.solver.turn import plan_for, turn_notes
    from dice.farkle.solver.turn_model import model_at

    dice, scores = loadout_at(rules, 0).checked_roll(roll, places), _scores(mine, theirs)
    runs, has_opened = _each("farkles", farkles, len(scores), 0), [None] * len(scores)
    if opened is not None:
        has_opened = _each("opened", opened, len(scores), None)
    held, won = model_at(rules, 0).units("turn_points", turn_points), checked_bonuses(bonuses)
    must_be_exact, language = flag("exact", exact), checked_language(language)
    if for_points := mine is None and theirs is None:
        is_open = has_opened[0] is None or flag("opened", has_opened[0])
        alone = for_seats(rules, 0), is_open, whole("farkles", runs[0], 0, FARKLES_FOR_PENALTY - 1)
        notes = turn_notes(alone[0], plan_for(*alone))
        enough = None if rules.final_round else rules.goal
        moves = [(move, not notes) for move in plan_for(*alone).moves(dice, held, won, enough)]
    else:
        check_seats(rules, len(scores))
        standings = checked_standings(rules, usual_floor(rules), scores, runs, has_opened)
        position = position_from(rules, 0, standings)
        if must_be_exact:
            odds = exact_odds(rules, position, progress)
        else:
            odds = odds_at(rules, len(scores), 0, position.is_last_turn, progress)
        moves, notes = odds.moves(position, dice, held, won), odds.notes(position)
    return {
        "measure": "expected_points" if for_points else "win_probability",
        "moves": [
            {
                "keep": _keep_data(move.choice.keep, move.choice.places, language),
                "action": move.action,
                "value": move.value,
                "exact": is_exact,
                "overshoots": move.overshoots,
            }
            for move, is_exact in moves
        ],
        "exact": all(is_exact for _, is_exact in moves),
        "notes": [note.say(language) for note in notes],
    }


def _scores(mine: object, theirs: object) -> list[Any]:
    others = theirs if isinstance(theirs, list | tuple) else [0 if theirs is None else theirs]
    return [0 if mine is None else mine, *items("theirs", others, 1, MOST_PLAYERS - 1)]


def _each(name: str, values: object, players: int, usual: object) -> list[Any]:
    listed = items(name, values, 2, players)
    return listed + [usual] * (players - len(listed))


def table(rules: Rules, language: str = ENGLISH) -> ScoringTable:
    """What each combination scores."""
    return {"rows": scoring_rows(rules.scoring, language)}


HELPERS: Mapping[str, Helper] = {"score": score, "advise": advise, "table": table}
