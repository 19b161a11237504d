"""Players for Działania. Each takes a seat's view, the rules and a source of chance."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import exp

from dice.table import Bot, Chance
from numgame.dzialania.effort.model import EVEN_SCORE, SLOPE
from numgame.dzialania.effort.weighing import Weighed, weigh
from numgame.dzialania.messages import DzialaniaView, SeatAction
from numgame.dzialania.rules import Rules, checked_cards, checked_target, whole_steps
from numgame.dzialania.scoring import best_answer
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.solve import Solution, solve

_FARTHEST = 10  # beyond the nearest value; then a person gives up
_WAYS = 200


def _person(even_score: float, view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    """Finds half of the values whose score is `even_score`, and then likely by an easy way."""
    cards, target = _deal(view)
    for weighed in _aims(cards, target, rules):
        if weighed.answers and _luck(chance) < _logistic(SLOPE * (even_score - weighed.score())):
            left, score = _luck(chance), weighed.score()
            for cost, expression in weighed.answers:
                if (left := left - exp(score - cost)) < 0:
                    return answer_with(Solution(expression, target))
    return answer_with(None)


def _aims(cards: list[int], target: int, rules: Rules) -> Iterator[Weighed]:
    """The ways to the target, and then the plain ways to ever farther values."""
    yield weigh(cards, target, rules, rules.all_cards == "optional", _WAYS)
    plain = whole_steps(rules)
    try:
        nearest = solve(cards, target, plain)
    except Unsettled:
        return
    if nearest is None:
        return
    least = max(nearest.distance, rules.all_cards != "preferred")
    for distance in range(least, least + _FARTHEST + 1):
        for value in sorted({target - distance, target + distance}):
            if value >= 0:
                yield weigh(cards, value, plain, rules.all_cards != "required", _WAYS)


def _luck(chance: Chance) -> float:
    return chance.below(1 << 24) / (1 << 24)


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(min(-odds, 700)))


def _expert(view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    return _perfect(view, whole_steps(rules), chance)


def _perfect(view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    cards, target = _deal(view)
    return answer_with(best_answer(tuple(checked_cards(cards, rules)), target, rules))


def _deal(view: DzialaniaView) -> tuple[list[int], int]:
    return view["cards"], checked_target(view["target"])


def answer_with(answer: Solution | None) -> SeatAction:
    if answer is None:
        return {"type": "done"}
    return {"type": "answer", "text": str(answer), "final": True}


_beginner = partial(_person, EVEN_SCORE - 4 / SLOPE)

BOTS: Mapping[str, Bot[Rules]] = {
    "beginner": _beginner,
    "casual": partial(_person, EVEN_SCORE - 2 / SLOPE),
    "strong": partial(_person, EVEN_SCORE),
    "expert": _expert,
    "perfect": _perfect,
}


def stand_in(view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    """An answer that the person has written stands."""
    return {"type": "done"} if view["answer"] else _beginner(view, rules, chance)
