"""Działania's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from typing import TypedDict

from dice.support.catalogues import ENGLISH
from dice.table.entry import Helper
from numgame.dzialania.checker.check import check as check_answer
from numgame.dzialania.checker.verdict import VerdictData, verdict_data
from numgame.dzialania.effort.grades import GradeData
from numgame.dzialania.effort.grades import grade as grade_deal
from numgame.dzialania.effort.hints import hints as hint_texts
from numgame.dzialania.limits import MOST_GRADED_CARDS
from numgame.dzialania.rules import Rules, checked_cards
from numgame.dzialania.scoring import score_deal
from numgame.dzialania.solver.solve import SolutionData
from numgame.dzialania.solver.solve import solve as solve_deal


class Solved(TypedDict):
    solution: SolutionData | None


class Hints(TypedDict):
    hints: list[str]


class DealPoints(TypedDict):
    verdicts: list[VerdictData]
    points: list[int]
    best: SolutionData | None


def solve(rules: Rules, cards: list[int], target: int) -> Solved:
    """The easiest of the best answers to a deal."""
    if len(checked_cards(cards, rules)) <= MOST_GRADED_CARDS:
        return {"solution": grade(rules, cards, target)["solution"]}
    best = solve_deal(cards, target, rules)
    return {"solution": None if best is None else best.to_json()}


def grade(rules: Rules, cards: list[int], target: int) -> GradeData:
    """How hard a deal is for a person."""
    return grade_deal(cards, target, rules).to_json()


def hints(rules: Rules, cards: list[int], target: int, language: str = ENGLISH) -> Hints:
    """Texts that give the easiest answer away by stages."""
    return {"hints": hint_texts(cards, target, rules, language=language)}


def check(rules: Rules, text: str | None, cards: list[int], target: int) -> VerdictData:
    """The verdict on a written answer."""
    return verdict_data(check_answer(text, cards, target, rules))


def score(rules: Rules, answers: list[str | None], cards: list[int], target: int) -> DealPoints:
    """The points of one deal, for answers given fastest first."""
    scored = score_deal(answers, cards, target, rules)
    return {
        "verdicts": [verdict_data(verdict) for verdict in scored.verdicts],
        "points": list(scored.points),
        "best": None if scored.best is None else scored.best.to_json(),
    }


HELPERS: Mapping[str, Helper] = {
    "solve": solve,
    "grade": grade,
    "hints": hints,
    "check": check,
    "score": score,
}
