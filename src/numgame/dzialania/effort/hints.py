"""Gives a deal's easiest answer away, a little at a time."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from dice.support.text import spaced
from numgame.dzialania._core.expression import OPERATORS
from numgame.dzialania.effort.grades import Grade, grade
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_rules
from numgame.dzialania.solver.solve import Expression, Solution


def hints(
    cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules | str = DZIALANIA
) -> list[str]:
    """Texts that reveal the easiest answer by stages: whether it can be done, the idea, each step.

    >>> print(*hints([2, 3, 4], 14), sep="\\n")
    It can be done exactly.
    Use all the cards. The last step is an addition.
    Work back: 12 + 2 = 14.
    Step 1: 4 × 3 = 12.
    Step 2: 12 + 2 = 14. In one line: 4 × 3 + 2 = 14.
    """
    rules = checked_rules(rules)
    cards = checked_cards(cards, rules)
    graded = grade(cards, target, rules)
    if (answer := graded.solution) is None:
        if graded.is_estimate:
            return ["No answer turned up, though there may be one."]
        return ["It cannot be done: these rules leave no whole value."]
    if not answer.steps and _is_numeral(answer.expression):
        return [_outlook(graded, answer), "It needs no step.", f"Write the cards as {answer}."]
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
    if not answer.is_best:
        found = f"The best found is {answer.value}, {answer.distance} away"
        if not answer.distance:
            found = "It can be done with fewer cards"
        return f"No exact answer turned up, though there may be one. {found}."
    if not answer.distance:
        return "It cannot be done with all the cards, but it can with fewer."
    return f"It cannot be done exactly. The nearest is {answer.value}, {answer.distance} away."


def _idea(answer: Solution, dealt: int) -> Iterator[str]:
    used = answer.cards_used
    yield "Use all the cards." if len(used) == dealt else f"Use only {spaced(used)}."
    inner = [part for operand in answer.expression.operands for part in _parts(operand)]
    numerals = [str(part) for part in inner if _is_numeral(part)]
    if any(len(part.cards) > 1 for part in inner if _is_numeral(part)):
        yield "It joins cards into one number."
    if any("." in numeral for numeral in numerals):
        yield "It takes a decimal point."
    signs = {part.operator for part in inner}.difference("+-*/")
    yield from (f"It takes {row.name}." for sign, row in OPERATORS.items() if sign in signs)
    if any(part.value.denominator != 1 for part in inner):
        yield "It passes through a fraction."
    yield f"The last step is {OPERATORS[str(answer.expression.operator)].name}."


def _is_numeral(part: Expression) -> bool:
    """Whether it is cards side by side, or has a point."""
    return part.operator is None and str(part) != str(part.cards[0])


def _parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    for operand in expression.operands:
        yield from _parts(operand)
