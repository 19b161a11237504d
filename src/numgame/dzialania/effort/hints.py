"""Gives a deal's easiest answer away, a little at a time."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from dice.support.text import spaced
from numgame.dzialania.effort.grades import Grade, grade
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards
from numgame.dzialania.solver.solve import Expression, Solution

_STEPS = {
    "+": "an addition",
    "-": "a subtraction",
    "*": "a multiplication",
    "/": "a division",
    "!": "a factorial",
}


def hints(
    cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules = DZIALANIA
) -> list[str]:
    """Texts that reveal the easiest answer by stages: whether it can be done, the idea, each step.

    >>> print(*hints([2, 3, 4], 14), sep="\\n")
    It can be done exactly.
    Use all the cards. The last step is an addition.
    Work back: 12 + 2 = 14.
    Step 1: 4 × 3 = 12.
    Step 2: 12 + 2 = 14. In one line: 4 × 3 + 2 = 14.
    """
    cards = checked_cards(cards, rules)
    graded = grade(cards, target, rules)
    if (answer := graded.solution) is None:
        return ["It cannot be done: these rules leave no whole value."]
    if not answer.steps:
        return [_outlook(graded, answer), "One card is enough.", f"Take the card {answer.value}."]
    texts = [_outlook(graded, answer), " ".join(_idea(answer, len(cards)))]
    if len(answer.steps) > 1:
        texts.append(f"Work back: {answer.steps[-1]}.")
    texts += (f"Step {number}: {step}." for number, step in enumerate(answer.steps, 1))
    if len(answer.steps) > 1:
        texts[-1] += f" In one line: {answer}."
    return texts


def _outlook(graded: Grade, answer: Solution) -> str:
    if graded.answers:
        return "It can be done exactly."
    if not answer.distance:
        return "It cannot be done with all the cards, but it can with fewer."
    return f"It cannot be done exactly. The nearest is {answer.value}, {answer.distance} away."


def _idea(answer: Solution, dealt: int) -> Iterator[str]:
    used = answer.cards_used
    yield "Use all the cards." if len(used) == dealt else f"Use only {spaced(used)}."
    inner = [part for operand in answer.expression.operands for part in _parts(operand)]
    if any(part.operator == "!" for part in inner):
        yield "It takes a factorial."
    if any(part.value.denominator != 1 for part in inner):
        yield "It passes through a fraction."
    yield f"The last step is {_STEPS[str(answer.expression.operator)]}."


def _parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    for operand in expression.operands:
        yield from _parts(operand)
