"""Gives a deal's easiest answer away, a little at a time."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from dice.support.catalogues import ENGLISH
from dice.support.languages import checked_language
from dice.support.phrases import Phrase
from numgame.dzialania._core.expression import OPERATORS
from numgame.dzialania.effort.grades import Grade, grade
from numgame.dzialania.effort.wording import phrase
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_rules
from numgame.dzialania.solver.solve import Expression, Solution


def hints(
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
    *,
    language: str = ENGLISH,
) -> list[str]:
    """Texts that reveal the easiest answer by stages: whether it can be done, the idea, each step.

    >>> print(*hints([2, 3, 4], 14), sep="\\n")
    It can be done exactly.
    Use all the cards. The last step is an addition.
    Work back: 12 + 2 = 14.
    Step 1: 4 × 3 = 12.
    Step 2: 12 + 2 = 14. In one line: 4 × 3 + 2 = 14.
    """
    language = checked_language(language)
    return [hint.say(language) for hint in hint_phrases(cards, target, rules)]


def hint_phrases(
    cards: Iterable[SupportsIndex], target: SupportsIndex, rules: Rules | str
) -> list[Phrase]:
    """The hints, for a caller that words them later."""
    rules = checked_rules(rules)
    cards = checked_cards(cards, rules)
    graded = grade(cards, target, rules)
    if (answer := graded.solution) is None:
        return [phrase("hint_unknown.nothing" if graded.is_estimate else "hint_outlook.nothing")]
    return [_outlook(graded, answer), *_stages(answer, len(cards))]


def _outlook(graded: Grade, answer: Solution) -> Phrase:
    if graded.answers:
        return phrase("hint_outlook.exact")
    if not answer.distance:
        return phrase("hint_outlook.fewer" if answer.is_best else "hint_unknown.fewer")
    key = "hint_outlook.nearest" if answer.is_best else "hint_unknown.best"
    return phrase(key, result=answer.value, distance=answer.distance)


def _stages(answer: Solution, dealt: int) -> list[Phrase]:
    steps = answer.steps
    if not steps and _is_numeral(answer.expression):
        numeral = str(answer.expression)
        return [phrase("hint_idea.no_step"), phrase("hint_step.numeral", answer=numeral)]
    if not steps:
        return [phrase("hint_idea.one_card"), phrase("hint_step.card", card=answer.value)]
    idea = phrase("hint_idea", sentences=list(_idea(answer, dealt)))
    each = [phrase("hint_step", number=number, step=step) for number, step in enumerate(steps, 1)]
    if len(steps) == 1:
        return [idea, *each]
    last = phrase("hint_step.last", number=len(steps), step=steps[-1], answer=str(answer))
    back = phrase("hint_back", step=_deciding(answer.expression).steps()[-1])
    return [idea, back, *each[:-1], last]


def _deciding(expression: Expression) -> Expression:
    """The part that makes the value, without last steps such as × 1 that only use up cards."""
    for operand in expression.operands:
        if operand.operands and operand.value == expression.value:
            return _deciding(operand)
    return expression


def _idea(answer: Solution, dealt: int) -> Iterator[Phrase]:
    if len(answer.cards_used) == dealt:
        yield phrase("hint_idea.all_cards")
    else:
        yield phrase("hint_idea.some_cards", cards=answer.cards_used)
    inner = [part for operand in answer.expression.operands for part in _parts(operand)]
    numerals = list(filter(_is_numeral, inner))
    if any(len(numeral.cards) > 1 for numeral in numerals):
        yield phrase("hint_idea.join")
    if any("." in str(numeral) for numeral in numerals):
        yield phrase("hint_idea.point")
    signs = {part.operator for part in inner}.difference("+-*/")
    for sign, row in OPERATORS.items():
        if sign in signs:
            yield phrase("hint_idea.operator", step=row.name)
    if any(part.value.denominator != 1 for part in inner):
        yield phrase("hint_idea.fraction")
    deciding = _deciding(answer.expression)
    if len(deciding.cards) < len(answer.cards_used):
        yield phrase("hint_idea.spare", cards=sorted(deciding.cards))
    else:
        yield phrase("hint_idea.last", step=OPERATORS[str(deciding.operator)].name)


def _is_numeral(part: Expression) -> bool:
    """Whether it is cards side by side, or has a point."""
    return part.operator is None and str(part) != str(part.cards[0])


def _parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    for operand in expression.operands:
        yield from _parts(operand)
