"""How hard a deal is for a person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypedDict

from dice.support.errors import InputValueError
from numgame.dzialania.effort.scale import Scale, scale_for
from numgame.dzialania.effort.weighing import Deal, Tally, answers_for
from numgame.dzialania.limits import MOST_GRADED_CARDS
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
    exhaustive_size,
    whole_steps,
)
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.planner import borrowed_search
from numgame.dzialania.solver.solve import BestFound, Solution, SolutionData

Difficulty = Literal["easy", "medium", "hard", "expert", "impossible"]

IMPOSSIBLE_SCORE = 10_000.0  # above any answer's cost, and finite for JSON's sake


class GradeData(TypedDict):
    score: float
    difficulty: Difficulty | Literal["unknown"]
    solution: SolutionData | None
    answers: int
    is_estimate: bool


@dataclass(frozen=True, slots=True)
class Grade:
    """A deal's difficulty, and its easiest answer."""

    score: float
    """Higher is harder. It is 10,000 if no exact answer was found."""
    difficulty: Difficulty | Literal["unknown"]
    """It is "unknown" if, with very many cards, there is neither an answer nor a proof of none."""
    solution: Solution | None
    """The easiest exact answer, or else the easiest way to the best value."""
    answers: int
    """How many distinct exact answers were weighed."""

    @property
    def is_estimate(self) -> bool:
        """True if there are too many cards to search in full, so that it rests on a sample."""
        return False

    def to_json(self) -> GradeData:
        """The grade in plain JSON values."""
        return {
            "score": self.score,
            "difficulty": self.difficulty,
            "solution": None if self.solution is None else self.solution.to_json(),
            "answers": self.answers,
            "is_estimate": self.is_estimate,
        }


class EstimatedGrade(Grade):
    """The grade of a sample of a deal's answers."""

    __slots__ = ()

    @property
    def is_estimate(self) -> bool:
        return True


def grade(
    cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules | str = DZIALANIA
) -> Grade:
    """How hard the deal is for a person, and the answer that one would most likely find.

    It takes up to 20 cards. With very many, see the grade's `is_estimate`.

    >>> graded = grade([8, 6, 2], 16)
    >>> graded.difficulty, str(graded.solution)
    ('easy', '8 + 2 + 6 = 16')
    """
    rules = checked_rules(rules)
    cards = checked_cards(cards, rules)
    check_graded_size(len(cards))
    return grade_each([(cards, checked_target(target))], rules)[0]


def check_graded_size(size: int) -> None:
    if size > MOST_GRADED_CARDS:
        raise InputValueError(f"too many cards: the limit for grading is {MOST_GRADED_CARDS}")


def grade_each(
    deals: list[Deal], rules: Rules, stop: bytearray | None = None, seeks_nearest: bool = True
) -> list[Grade]:
    """For checked deals with hands of one size."""
    return grades_from(deals, tallies_of(deals, rules, stop), rules, stop, seeks_nearest)


def tallies_of(deals: list[Deal], rules: Rules, stop: bytearray | None) -> list[Tally | None]:
    """The first half of `grade_each`."""
    if not deals:
        return []
    with answers_for(rules, len(deals[0][0]), rules.all_cards == "optional", stop=stop) as answers:
        return answers.weigh(deals)


def grades_from(
    deals: list[Deal],
    tallies: list[Tally | None],
    rules: Rules,
    stop: bytearray | None,
    seeks_nearest: bool = True,
) -> list[Grade]:
    """The second half of `grade_each`."""
    if not deals:
        return []
    size = len(deals[0][0])
    # A plain answer's grade rests on whole steps alone, which can be searched with more cards.
    is_proved = size <= exhaustive_size(rules)
    plain_is_proved = is_proved or size <= exhaustive_size(whole_steps(rules))
    grades, scale = [], scale_for(rules, size)
    for (cards, target), tally in zip(deals, tallies, strict=True):
        if tally is not None:
            kind = Grade if (plain_is_proved if tally[1] else is_proved) else EstimatedGrade
            grades.append(_graded(kind, tally, target, scale))
        elif is_proved and not seeks_nearest:
            grades.append(Grade(IMPOSSIBLE_SCORE, "impossible", None, 0))
        else:
            grades.append(_unsolved(cards, target, rules, stop))
    return grades


def _graded(kind: type[Grade], tally: Tally, target: int, scale: Scale) -> Grade:
    count, has_plain, score, easiest, _ = tally
    difficulty: Difficulty = scale.difficulty(score, easiest, target) if has_plain else "expert"
    return kind(score, difficulty, Solution(easiest, target), count)


def _unsolved(cards: Sequence[int], target: int, rules: Rules, stop: bytearray | None) -> Grade:
    """With the easiest way to the best value."""
    try:
        with borrowed_search(rules, len(cards), stop) as search:
            best, is_best = search.solve(cards, target, rules), search.is_best
    except Unsettled:
        return EstimatedGrade(IMPOSSIBLE_SCORE, "unknown", None, 0)
    if best is None:
        return Grade(IMPOSSIBLE_SCORE, "impossible", None, 0)
    with answers_for(rules, len(cards), rules.all_cards != "required", stop=stop) as answers:
        (tally,) = answers.weigh([(cards, int(best.value))])
    easiest = best if tally is None else tally[3]
    if is_best:
        return Grade(IMPOSSIBLE_SCORE, "impossible", Solution(easiest, target), 0)
    return EstimatedGrade(IMPOSSIBLE_SCORE, "unknown", BestFound(easiest, target), 0)
