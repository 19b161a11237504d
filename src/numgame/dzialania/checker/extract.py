"""Finds the final answer in a language model's completion, in time linear in its length.

The marks are in `_marks.py`. One rule chooses among them: of the marks that hold an attempt, the
last of the best rank counts. A mark inside another is part of what the outer one holds.
"""

import re
from collections import deque
from collections.abc import Iterator

from dice.support.checks import shown
from dice.support.errors import InputTypeError, InputValueError
from numgame.dzialania.checker import _prose
from numgame.dzialania.checker._marks import (
    BARE_ANALYSIS,
    MARKS,
    OTHER_REASONING_MARKS,
    REASONING,
    SPECIAL_TOKEN,
    Mark,
    Rank,
)
from numgame.dzialania.checker._parser import parse
from numgame.dzialania.checker._prose import NEARBY, Attempt
from numgame.dzialania.checker._spellings import is_clean, plain_characters
from numgame.dzialania.checker._tokens import tokenize
from numgame.dzialania.checker.limits import LONGEST_COMPLETION, LONGEST_TEXT
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.rules import Rules

_MOST_MARKS = 100
"""Of one rank, counted from the end."""
_REST_OF_SENTENCE = re.compile(r"(?:[^\n.]|\.(?!\s)|\. +(?=(?:then|and|now)\b))*", re.IGNORECASE)
_ANSWER_TAG = re.compile(r"<answer>([^<]*)</answer>")


def extract_answer(text: str | None) -> str | None:
    r"""The final answer in a completion, or None. Of several, the last counts.

    Reasoning is left out. An <answer> tag, \boxed{} and an "Answer:" line come before a code fence
    and bold text. A text that is all arithmetic is its own answer.

    >>> extract_answer("Is it 4 + 6? No.\n**Answer:** 4 * 6 = 24. Both cards are used.")
    '4 * 6 = 24'
    """
    if text is None:
        return None
    if not isinstance(text, str):
        raise InputTypeError(f"a completion must be text, not {shown(text)}")
    if len(text) > LONGEST_COMPLETION:
        raise InputValueError(f"the limit of a completion is {LONGEST_COMPLETION:,} characters")
    return _final_answer("\n".join(_outside_reasoning(text)).strip()).strip() or None


def strict_answer(text: str, rules: Rules) -> str | None:
    """What the one answer tag after the reasoning holds, if that is one expression or gives up."""
    *earlier, last = _outside_reasoning(text)
    tag = _ANSWER_TAG.search(last)
    if tag is None or sum(part.lower().count("<answer>") for part in (*earlier, last)) > 1:
        return None
    answer = tag[1].strip()
    if _prose.is_changed(*_around(last, *tag.span())):
        return None
    return answer if calls_impossible(answer) or _is_one_expression(answer, rules) else None


def calls_impossible(answer: str) -> bool:
    """Whether an extracted answer says that there is none, and makes no guess besides."""
    is_none = re.fullmatch(r"\W*(?:text\W*)?(?:none|null)\W*", answer, re.IGNORECASE)
    return bool(is_none or _prose.IMPOSSIBLE.search(answer)) and not _prose.has_arithmetic(answer)


def is_arithmetic(answer: str, rules: Rules) -> bool:
    """Whether it has a number, and nothing but what an answer is written with."""
    return _prose.is_readable(answer, rules)


def _is_one_expression(text: str, rules: Rules) -> bool:
    text = plain_characters(text)
    if len(text) > LONGEST_TEXT or re.search(r"[$`=;\n]|\\(?:boxed|fbox|text|math|[(\[])", text):
        return False
    try:
        return len(parse(tokenize(text, rules), len(text), 64, rules)) == 1
    except Fault:
        return False


def _outside_reasoning(text: str) -> list[str]:
    """The parts before, between and after its blocks. A text cut off in one has only a blank."""
    for other, tag in OTHER_REASONING_MARKS:
        text = text.replace(other, tag)
    parts, start, is_open = [], 0, bool(BARE_ANALYSIS.match(text))
    for mark in REASONING.finditer(text):
        if mark["opens"] and not is_open:
            parts.append(text[start : mark.start()])
        elif not mark["opens"]:
            parts, start = parts if is_open else [], mark.end()  # the prompt may have opened it
        is_open = bool(mark["opens"])
    return [""] if is_open else [SPECIAL_TOKEN.sub("", part) for part in (*parts, text[start:])]


def _final_answer(text: str) -> str:
    if (tag := _ANSWER_TAG.fullmatch(text)) and is_clean(answer := tag[1].strip()):
        return answer  # the usual completion, which has no other mark to weigh
    remarks: list[Attempt] = []
    if named := _prose.last_of(_attempts(text, Rank.NAMED, remarks), text):
        return named.text
    # "The answer is 24" names no working, but points at the working above it.
    result = next((remark for remark in remarks if _prose.is_readable(remark.text)), None)
    if _prose.is_readable(text):
        return _prose.arithmetic_in(text)
    unmarked = [*_conclusion(text), *(_working_above(text, result.start) if result else ())]
    attempts = sorted([*_attempts(text, Rank.SET_OFF, []), *unmarked], key=lambda each: -each.end)
    displayed = _attempts(text, Rank.DISPLAYED, [])
    found = _prose.last_of(attempts, text) or _prose.last_of(displayed, text) or result
    return found.text if found else ""


def _attempts(text: str, rank: Rank, remarks: list[Attempt]) -> Iterator[Attempt]:
    """From the last backwards. Marks that hold no attempt are added to `remarks`."""
    limit = len(text)
    for mark, opener in reversed(_openers(text, rank)):
        start, end = opener.span()
        if mark.extent is None:
            held = opener[opener.lastindex or 0]
        else:
            held, length = mark.extent(text[end : min(limit, end + LONGEST_TEXT + 1)])
            end += length
        limit = start
        attempt = Attempt(_prose.arithmetic_in(held), start, end)
        if _is_attempt(attempt.text, mark):
            yield _in_context(attempt, text)
            if mark.is_final:
                return
        else:
            remarks.append(attempt)


def _openers(text: str, rank: Rank) -> list[tuple[Mark, re.Match[str]]]:
    """In order, without those inside a closed mark. Of two at one place, the table's first."""
    lowered = text.replace("İ", "I").lower()  # the one letter that would become two
    found = [
        (mark, opener)
        for mark in MARKS
        if mark.rank == rank
        for opener in deque(mark.openers(text, lowered), _MOST_MARKS)
    ]
    outermost, end = [], 0
    for mark, opener in sorted(found, key=lambda pair: pair[1].start()):
        if opener.start() >= end:
            outermost.append((mark, opener))
            end = opener.end()
    return outermost[-_MOST_MARKS:]


def _is_attempt(held: str, mark: Mark) -> bool:
    """Arithmetic is one, and so is giving up where the answer is named. A tag takes any number."""
    if _prose.has_arithmetic(held):
        return True
    has_number = mark.is_final and re.search(r"[0-9]|\b[AJQK]\b", held)
    return mark.rank == Rank.NAMED and bool(has_number or _prose.gives_up(held))


def _in_context(attempt: Attempt, text: str) -> Attempt:
    """With the words around its mark, if they change it, as in "half of \\boxed{4 * 6}"."""
    before, after = _around(text, attempt.start, attempt.end)
    if _prose.is_changed(before, after):
        return attempt._replace(text=before + text[attempt.start : attempt.end] + after)
    if re.match(r"\W*or\b", after) and _prose.goes_on(attempt.text, after):
        return attempt._replace(text=_prose.arithmetic_in(after))
    return attempt


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of a mark's sentence, on each side of it."""
    before = re.split(r"\n|\. |</\w+>|\}(?=[ ,;]*$)", text[max(0, start - NEARBY) : start])[-1]
    after = _REST_OF_SENTENCE.match(text[end : end + NEARBY])
    return before, after[0] if after else ""


def _conclusion(text: str) -> Iterator[Attempt]:
    """A last sentence that says that there is no answer."""
    sentence = re.split(r"\n|\. ", text[-NEARBY:].rstrip(". "))[-1]
    is_qualified = re.search(r"\b(?:other|without|only|unless|if|simpler)\b", sentence)
    if calls_impossible(sentence) and not is_qualified:
        yield Attempt(sentence, len(text) - len(sentence), len(text) + 1)


def _working_above(text: str, end: int) -> Iterator[Attempt]:
    """The last lines with arithmetic before that place, from the last backwards."""
    lines = text[max(0, end - LONGEST_TEXT) : end + NEARBY].split("\n")
    end = min(len(text), end + NEARBY)
    block: list[str] = []
    for line in (*reversed(lines[-_MOST_MARKS:]), "?"):
        is_working = _prose.is_readable(line) or not re.search(r"[\w?]", line.replace("\\", ""))
        if block and not (is_working and line.strip()):
            working = "\n".join(block)
            if _prose.has_arithmetic(working):
                yield Attempt(_prose.arithmetic_in(working), end, end + len(working))
            block = []
        block.insert(0, line)
        end -= len(line) + 1
