"""Judges written answers."""

from collections import Counter
from collections.abc import Iterable
from typing import SupportsIndex

from dice.support.frames import rows_of
from numgame.dzialania._core.expression import Calculator, plain_answer
from numgame.dzialania.checker._cards_used import cards_behind, cards_in
from numgame.dzialania.checker._parser import parse
from numgame.dzialania.checker._spellings import spellings
from numgame.dzialania.checker._steps import Value, work_out
from numgame.dzialania.checker._tokens import tokenize
from numgame.dzialania.checker.verdict import Fault, Reason, Verdict, written
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
    faces,
)

MOST_ANSWERS = 10_000_000


def check(
    text: str | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
) -> Verdict:
    """Read an answer and evaluate it exactly. Whatever the text, there is a verdict.

    >>> print(check("(6*15) + (5x55)+9-10 = 346", [10, 5, 55, 6, 15, 9], 344))
    364, not the 346 stated: 20 away
    """
    rules = checked_rules(rules)
    cards, target = checked_cards(cards, rules, searched=False), checked_target(target)
    return _check(text, cards, target, rules, Calculator(rules))


def check_many(
    texts: Iterable[str | None],
    hands: Iterable[Iterable[SupportsIndex]],
    targets: Iterable[SupportsIndex] | SupportsIndex,
    rules: Rules | str = DZIALANIA,
) -> list[Verdict]:
    """`check` for each text, with its hand and its target. One target may serve all.

    >>> [verdict.exact for verdict in check_many(["4 * 6", "4 + 6"], [[4, 6], [4, 6]], 24)]
    [True, False]
    """
    rules = checked_rules(rules)
    calculator, answers = Calculator(rules), rows_of("texts", texts, 0, MOST_ANSWERS)
    count = len(answers)
    if isinstance(targets, Iterable) and getattr(targets, "ndim", None) != 0:
        goals = rows_of("targets", targets, count, count)
    else:
        goals = count * [checked_target(targets)]
    deals = rows_of("hands", hands, count, count)
    return [
        _check(text, checked_cards(cards, rules, False), checked_target(goal), rules, calculator)
        for text, cards, goal in zip(answers, deals, goals, strict=True)
    ]


def _check(
    text: object, cards: list[int], target: int, rules: Rules, calculator: Calculator
) -> Verdict:
    if type(text) is str and (plain := plain_answer(text, cards, calculator)):
        return _verdict(*plain, 1, len(text), cards, target, rules)
    return read_in_full(text, cards, target, rules)


def read_in_full(text: object, cards: list[int], target: int, rules: Rules) -> Verdict:
    """The reading that is best for the player; if none is legal, the fault of the first."""
    if text is not None and not isinstance(text, str):
        return _illegal(Reason.UNREADABLE, f"an answer is text, not a {type(text).__name__}", 0)
    try:
        verdicts = [_judge(spelling, cards, target, rules) for spelling in spellings(text or "")]
    except Fault as fault:
        return _illegal(*fault.args)
    legal = (verdict for verdict in verdicts if verdict.legal)
    return max(legal, key=_merit, default=verdicts[0])


def _merit(verdict: Verdict) -> tuple[bool, int]:
    return verdict.claimed in (None, verdict.value), len(verdict.cards_used)


def _illegal(reason: Reason, message: str, position: int) -> Verdict:
    return Verdict(False, None, None, (), None, reason, message, position)


def _judge(text: str, cards: list[int], target: int, rules: Rules) -> Verdict:
    try:
        statements = parse(tokenize(text, faces(rules)), len(text), len(cards))
        if len(statements) == 1 and len(statements[0]) == 1:
            cards_in(statements[0][0], cards)  # a wrong card explains more than a wrong step
        steps = work_out(statements, rules, len(cards))
        used = cards_behind(steps, cards)
    except Fault as fault:
        return _illegal(*fault.args)
    last = steps[-1]
    outcome = last.value, used, last.side[0][2], last.claimed, last.claim_position
    return _verdict(*outcome, len(steps), len(text), cards, target, rules)


def _verdict(
    value: Value,
    used: tuple[int, ...],
    start: int,
    claimed: Value | None,
    claim_position: int,
    steps: int,
    end: int,
    cards: list[int],
    target: int,
    rules: Rules,
) -> Verdict:
    """On an answer whose steps and cards are in order. `start` is where its last step is."""
    outcome, is_misstated = written(value), claimed is not None and claimed != value
    if not isinstance(value, int):
        message = f"the result is {outcome}, which is not a whole number"
        return Verdict(False, None, None, used, claimed, Reason.NOT_WHOLE, message, start)
    if claimed is not None and is_misstated:
        outcome += f", not the {written(claimed)} stated{f' in step {steps}' if steps > 1 else ''}"
    if rules.all_cards == "required" and len(used) < len(cards):
        missing = " ".join(map(str, (Counter(cards) - Counter(used)).elements()))
        problem = Reason.CARD_MISSING, f"every card must be used; left out: {missing}", end
    elif is_misstated and rules.misstated == "void":
        problem = Reason.MISSTATED, outcome, claim_position
    else:
        distance = abs(value - target)
        message = f"{outcome}: {written(distance)} away" if distance else f"{outcome}: exact"
        return Verdict(True, value, distance, used, claimed, None, message, None)
    return Verdict(False, value, None, used, claimed, *problem)
