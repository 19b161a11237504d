"""Players for Działania. Each takes a seat's view, the rules and a source of chance."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from dice.table import Action, Bot, Chance
from numgame._core.exact import Calculator, ForbiddenStep
from numgame.rules import Rules
from numgame.solver import Solution, solve


def _running_totals(tries: int, view: Mapping[str, Any], rules: Rules, chance: Chance) -> Action:
    """Take the cards in a random order, each time with the step that lands nearest."""
    calculator = Calculator(replace(rules, fractions=False, negatives=False))
    cards, target = view["cards"], view["target"]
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
                    steps.append((calculator.apply(operator, total, card), operator))
            if not steps:
                break
            total, operator = min(steps, key=lambda step: abs(step[0] - target))
            text += f" {operator} {card} = {total}"
    return _answer(min(found)[2] if found else None)


def _expert(view: Mapping[str, Any], rules: Rules, chance: Chance) -> Action:
    plain = replace(rules, fractions=False, max_factorial=None)
    return _answer(solve(view["cards"], view["target"], plain))


def _perfect(view: Mapping[str, Any], rules: Rules, chance: Chance) -> Action:
    return _answer(solve(view["cards"], view["target"], rules))


def _answer(answer: Solution | str | None) -> Action:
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
