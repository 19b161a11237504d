"""Judges one written answer."""

from collections import Counter
from collections.abc import Iterable
from typing import SupportsIndex

from numgame.dzialania.checker._cards_used import cards_behind, cards_in
from numgame.dzialania.checker._parser import parse
from numgame.dzialania.checker._steps import Step, work_out
from numgame.dzialania.checker._tokens import spellings, tokenize
from numgame.dzialania.checker.verdict import Fault, Reason, Verdict, written
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_target


def check(
    text: str | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules = DZIALANIA,
) -> Verdict:
    """Read an answer and evaluate it exactly. Whatever the text, there is a verdict.

    >>> print(check("(6*15) + (5x55)+9-10 = 346", [10, 5, 55, 6, 15, 9], 344))
    364, not the 346 stated: 20 away
    """
    cards, target = checked_cards(cards, rules), checked_target(target)
    if text is not None and not isinstance(text, str):
        return _illegal(Reason.UNREADABLE, f"an answer is text, not a {type(text).__name__}", 0)
    try:
        verdicts = [_judge(spelling, cards, target, rules) for spelling in spellings(text or "")]
    except Fault as fault:
        return _illegal(*fault.args)
    # A comma may end a step or be a decimal one. The first reading that is legal counts, and if
    # none is, the fault of the first.
    return next((verdict for verdict in verdicts if verdict.legal), verdicts[0])


def _illegal(reason: Reason, message: str, position: int) -> Verdict:
    return Verdict(False, None, None, (), None, reason, message, position)


def _judge(text: str, cards: list[int], target: int, rules: Rules) -> Verdict:
    try:
        statements = parse(tokenize(text), len(text))
        if len(statements) == 1 and len(statements[0]) == 1:
            cards_in(statements[0][0], cards)  # a wrong card explains more than a wrong step
        steps = work_out(statements, rules)
        used = cards_behind(steps, cards)
    except Fault as fault:
        return _illegal(*fault.args)
    last = steps[-1]
    value = last.value if isinstance(last.value, int) else None
    if value is None:
        message = f"the result is {written(last.value)}, which is not a whole number"
        problem = Reason.NOT_WHOLE, message, last.side[0][2]
    elif rules.all_cards == "required" and len(used) < len(cards):
        missing = " ".join(map(str, (Counter(cards) - Counter(used)).elements()))
        problem = Reason.CARD_MISSING, f"every card must be used; left out: {missing}", len(text)
    elif last.is_misstated and rules.misstated == "void":
        problem = Reason.MISSTATED, _outcome(steps), last.claim_position
    else:
        distance = abs(value - target)
        message = f"{_outcome(steps)}: {f'{written(distance)} away' if distance else 'exact'}"
        return Verdict(True, value, distance, used, last.claimed, None, message, None)
    return Verdict(False, value, None, used, last.claimed, *problem)


def _outcome(steps: list[Step]) -> str:
    last = steps[-1]
    if last.claimed is None or not last.is_misstated:
        return written(last.value)
    where = f" in step {len(steps)}" if len(steps) > 1 else ""
    return f"{written(last.value)}, not the {written(last.claimed)} stated{where}"
