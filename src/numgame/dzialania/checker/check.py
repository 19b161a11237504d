"""Judges written answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, SupportsIndex

from dice.support.catalogues import ENGLISH
from dice.support.frames import rows_of
from dice.support.languages import checked_language
from dice.support.phrases import Phrase, said
from numgame.dzialania._core.expression import Calculator, plain_answer
from numgame.dzialania.checker._cards_used import cards_behind
from numgame.dzialania.checker._going_on import statements_in
from numgame.dzialania.checker._spellings import is_no_answer, spellings, with_dots_for_times
from numgame.dzialania.checker._steps import Step, Value, work_out
from numgame.dzialania.checker.limits import MOST_ANSWERS
from numgame.dzialania.checker.verdict import Fault, Reason, Verdict
from numgame.dzialania.checker.wording import phrase, written
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
)


def check(
    text: str | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
    *,
    language: str = ENGLISH,
) -> Verdict:
    """Read an answer and evaluate it exactly. Whatever the text, there is a verdict.

    Its message is in the `language`, such as "pl". Answers are read in the same way in all.

    >>> print(check("(6*15) + (5x55)+9-10 = 346", [10, 5, 55, 6, 15, 9], 344))
    364, not the 346 stated: 20 away
    """
    rules = checked_rules(rules)
    cards, target = checked_cards(cards, rules), checked_target(target)
    verdict = _check(text, cards, target, rules, Calculator(rules))
    return verdict if language is ENGLISH else _worded(verdict, checked_language(language))


def check_many(
    texts: Iterable[str | None],
    hands: Iterable[Iterable[SupportsIndex]],
    targets: Iterable[SupportsIndex] | SupportsIndex,
    rules: Rules | str = DZIALANIA,
    *,
    language: str = ENGLISH,
) -> list[Verdict]:
    """`check` for each text, with its hand and its target. One target may serve all.

    >>> [verdict.exact for verdict in check_many(["4 * 6", "4 + 6"], [[4, 6], [4, 6]], 24)]
    [True, False]
    """
    rules, language = checked_rules(rules), checked_language(language)
    calculator, answers = Calculator(rules), rows_of("texts", texts, 0, MOST_ANSWERS)
    count = len(answers)
    if isinstance(targets, Iterable) and getattr(targets, "ndim", None) != 0:
        goals = rows_of("targets", targets, count, count)
    else:
        goals = count * [checked_target(targets)]
    deals = rows_of("hands", hands, count, count)
    verdicts = [
        _check(text, checked_cards(cards, rules), checked_target(goal), rules, calculator)
        for text, cards, goal in zip(answers, deals, goals, strict=True)
    ]
    return verdicts if language == ENGLISH else [_worded(each, language) for each in verdicts]


def _worded(verdict: Verdict, language: str) -> Verdict:
    return replace(verdict, message=said(verdict.phrase or verdict.message, language))


def _check(
    text: object, cards: list[int], target: int, rules: Rules, calculator: Calculator
) -> Verdict:
    has_plain_cards = not (rules.join or rules.in_order)
    if has_plain_cards and type(text) is str and (plain := plain_answer(text, cards, calculator)):
        return _verdict(*plain, 1, len(text), cards, target, rules)
    return read_in_full(text, cards, target, rules).verdict


class Reading(NamedTuple):
    verdict: Verdict
    spelling: str = ""
    """The text in plain signs."""
    borne_out: int = 0
    """How many results it states rightly, the target aside."""


def read_in_full(text: object, cards: list[int], target: int, rules: Rules) -> Reading:
    """If 2.5 can be nothing else, it is 2 × 5, but only where a stated result says so."""
    if text is not None and not isinstance(text, str):
        return Reading(_illegal(phrase("unreadable.type", type=type(text).__name__), 0))
    reading = _likeliest(text := text or "", cards, target, rules)
    if not reading.verdict.legal and is_no_answer(text):
        return Reading(_illegal(phrase("empty.given_up"), 0))
    is_first_not_dealt = reading.verdict.reason is Reason.NOT_DEALT and not reading.verdict.position
    if is_first_not_dealt and text.startswith(label := f"{target}: "):
        # In "72: 44 + 28" a target that the cards cannot spell is a label, and is not divided.
        text = text.removeprefix(label).rjust(len(text))
        reading = _likeliest(text, cards, target, rules)
    if reading.verdict or rules.decimal_point or (dotless := with_dots_for_times(text)) == text:
        return reading
    other = _likeliest(dotless, cards, target, rules)
    return other if other.verdict and other.verdict.claimed == other.verdict.value else reading


def _likeliest(text: str, cards: list[int], target: int, rules: Rules) -> Reading:
    """Of the ways to read the text, the one that its own arithmetic bears out.

    Anyone can copy the target, so stating it decides nothing: or "- 30 + 12 + 7 = 49" would be
    two guesses, one with a bullet and one with a minus.
    """
    try:
        groups = spellings(text, rules, target)
    except Fault as fault:
        return Reading(_illegal(*fault.args))
    if len(groups) == len(groups[0]) == 1:
        return _judge(groups[0][0], cards, target, rules)
    readings = [
        max((_judge(spelling, cards, target, rules) for spelling in group), key=_merit)
        for group in groups
    ]
    return max(readings, key=lambda reading: reading.borne_out * reading.verdict.legal)


def _merit(reading: Reading) -> tuple[bool, int] | tuple[()]:
    """Illegal readings are all alike, so the fault of the first is given."""
    verdict = reading.verdict
    return (verdict.claimed in (None, verdict.value), len(verdict.cards_used)) if verdict else ()


def _illegal(words: Phrase, position: int) -> Verdict:
    return Verdict(False, None, None, (), None, Reason(words.code), str(words), position, words)


def _judge(text: str, cards: list[int], target: int, rules: Rules) -> Reading:
    try:
        statements = statements_in(text, len(cards), rules)
        used = None
        if len(statements) == 1 and len(statements[0]) == 1:
            # A wrong card explains more than a wrong step does, and needs no value.
            used = cards_behind([Step(statements[0][0], 0)], cards, rules)
        steps = work_out(statements, rules, len(cards))
        used = used or cards_behind(steps, cards, rules)
    except Fault as fault:
        return Reading(_illegal(*fault.args), text)
    last = steps[-1]
    outcome = last.value, used, last.side[0].position, last.claimed, last.claim_position
    return Reading(
        _verdict(*outcome, len(steps), len(text), cards, target, rules),
        text,
        sum(step.is_stated and not step.is_misstated and step.value != target for step in steps),
    )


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
    if not isinstance(value, int):
        words = phrase("not_whole.result", value=written(value))
        if claimed is not None and claimed != value:
            words = phrase("not_whole.misstated", value=written(value), claimed=_as_typed(claimed))
        return Verdict(False, None, None, used, claimed, Reason.NOT_WHOLE, str(words), start, words)
    is_misstated = claimed is not None and claimed != value
    if rules.all_cards == "required" and len(used) < len(cards):
        missing = list((Counter(cards) - Counter(used)).elements())
        words, position = phrase("card_missing", cards=missing), end
    elif is_misstated and rules.misstated == "void":
        words, position = _misstated(value, claimed, steps), claim_position
    else:
        distance = abs(value - target)
        if is_misstated:
            words, message = _legal(_misstated(value, claimed, steps), distance)
        else:
            words, message = _legal_value(value, distance)
        return Verdict(True, value, distance, used, claimed, None, message, None, words)
    reason = Reason(words.code)
    return Verdict(False, value, None, used, claimed, reason, str(words), position, words)


def _as_typed(claimed: Value) -> int | str | Phrase:
    """A rounded result, such as 2.67, as a decimal."""
    is_decimal = claimed.denominator > 1 and 10**3 % claimed.denominator == 0
    return str(float(claimed)) if is_decimal and -1e9 < claimed < 1e9 else written(claimed)


def _legal(value: int | str | Phrase, distance: int) -> tuple[Phrase, str]:
    words = phrase("not_exact" if distance else "exact", value=value, distance=written(distance))
    return words, str(words)


@lru_cache(maxsize=4096)
def _legal_value(value: int, distance: int) -> tuple[Phrase, str]:
    """Kept, since wording a plain answer's verdict takes longer than judging it."""
    return _legal(written(value), distance)


def _misstated(value: Value, claimed: Any, step: int) -> Phrase:
    stated = {"value": written(value), "claimed": written(claimed)}
    return (
        phrase("misstated.step", **stated, step=step) if step > 1 else phrase("misstated", **stated)
    )
