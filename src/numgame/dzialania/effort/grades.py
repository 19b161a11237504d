"""How hard a deal is for a person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import Literal, SupportsIndex, TypedDict

from numgame.dzialania.effort.answers import easiest_nearest, weigh_exact
from numgame.dzialania.effort.model import LARGE_TARGET, SMALL_TARGET, THIRDS
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_target
from numgame.dzialania.solver.solve import Solution, SolutionData

Difficulty = Literal["easy", "medium", "hard", "expert", "impossible"]

IMPOSSIBLE_SCORE = 10_000.0  # above any answer's cost, and finite for JSON's sake


class GradeData(TypedDict):
    score: float
    difficulty: Difficulty
    solution: SolutionData | None
    answers: int


@dataclass(frozen=True, slots=True)
class Grade:
    """A deal's difficulty, and its easiest answer."""

    score: float
    """Higher is harder. It is 10,000 if there is no exact answer."""
    difficulty: Difficulty
    solution: Solution | None
    """The easiest exact answer, or else the easiest way to the best value."""
    answers: int
    """How many distinct exact answers were weighed."""

    def to_json(self) -> GradeData:
        """The grade in plain JSON values."""
        return {
            "score": self.score,
            "difficulty": self.difficulty,
            "solution": None if self.solution is None else self.solution.to_json(),
            "answers": self.answers,
        }


def grade(cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules = DZIALANIA) -> Grade:
    """How hard the deal is for a person, and the answer that one would most likely find.

    >>> graded = grade([8, 6, 2], 16)
    >>> graded.difficulty, str(graded.solution)
    ('easy', '8 + 2 + 6 = 16')
    """
    cards, target = checked_cards(cards, rules), checked_target(target)
    weighed = weigh_exact(cards, target, rules)
    if not weighed.answers:
        return Grade(IMPOSSIBLE_SCORE, "impossible", easiest_nearest(cards, target, rules), 0)
    score = weighed.score()
    difficulty = _third(score, cards, target, rules) if weighed.has_plain else "expert"
    return Grade(score, difficulty, Solution(weighed.answers[0][1], target), len(weighed.answers))


def _third(score: float, cards: Sequence[int], target: int, rules: Rules) -> Difficulty:
    """Its place among deals with as many cards, and a target of about that size."""
    kind = "any cards" if rules.all_cards == "optional" else "all cards"
    small, large = (THIRDS[kind, size][max(0, len(cards) - 3)] for size in ("small", "large"))
    between = min(max(target, SMALL_TARGET), LARGE_TARGET)
    share = log(between / SMALL_TARGET) / log(LARGE_TARGET / SMALL_TARGET)
    medium, hard = (low + share * (high - low) for low, high in zip(small, large, strict=True))
    return "easy" if score < medium else "medium" if score < hard else "hard"
