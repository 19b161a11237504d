"""Players for Działania. Each takes a seat's view, the rules and a source of chance."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from dice.table import Bot, Chance
from numgame.dzialania._core.exact import Calculator, ForbiddenStep
from numgame.dzialania.messages import DzialaniaView, SeatAction
from numgame.dzialania.rules import Rules, checked_target
from numgame.dzialania.solver.solve import Solution, solve


def _running_totals(tries: int, view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    """Take the cards in a random order, each time with the step that lands nearest."""
    calculator = Calculator(replace(rules, fractions=False, negatives=False))
    cards, target = _deal(view)
    found = []
    for _ in range(tries):
        total, *rest = chance.sample(cards, len(cards))
        text = str(total)
        while True:
            if not rest or rules.all_cards != "required":
                found.append((abs(total - target), len(rest), text))
            if not rest:
                break
            card, steps = rest.pop(), []
            for operator in "+-*/":
                with suppress(ForbiddenStep):
                    steps.append((int(calculator.apply(operator, total, card)), operator))
            if not steps:
                break
            total, operator = min(steps, key=lambda step: abs(step[0] - target))
            text += f" {operator} {card} = {total}"
    return _answer(min(found)[2] if found else None)


def _expert(view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    plain = replace(rules, fractions=False, max_factorial=None)
    return _answer(solve(*_deal(view), plain))


def _perfect(view: DzialaniaView, rules: Rules, chance: Chance) -> SeatAction:
    return _answer(solve(*_deal(view), rules))


def _deal(view: DzialaniaView) -> tuple[list[int], int]:
    return view["cards"], checked_target(view["target"])


def _answer(answer: Solution | str | None) -> SeatAction:
    if answer is None:
        return {"type": "done"}
    return {"type": "answer", "text": str(answer), "final": True}


BOTS: Mapping[str, Bot[Rules]] = {
    "beginner": partial(_running_totals, 1),
    "casual": partial(_running_totals, 6),
    "strong": partial(_running_totals, 50),
    "expert": _expert,
    "perfect": _perfect,
}
