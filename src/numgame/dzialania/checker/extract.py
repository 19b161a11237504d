"""Finds the final answer in a language model's completion. Each pass over the text is linear."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dice.support.checks import shown
from dice.support.errors import InputTypeError, InputValueError
from numgame.dzialania.checker._spellings import ANSWER_LABEL, spellings
from numgame.dzialania.checker._tokens import FORBIDDEN, tokenize
from numgame.dzialania.checker.verdict import LONGEST_TEXT, Fault
from numgame.dzialania.rules import TWENTY_FOUR, faces

LONGEST_COMPLETION = 1_000_000

_MOST_LABELS = 100
_END_MARK = re.compile(r"<[|｜][^<>\n]{1,40}[|｜]>|</s>|<eos>|<end_of_turn>|<pad>")
_TAG = re.compile(r"<(/?)answer ?>", re.IGNORECASE)
_LABEL = re.compile(
    r"(?<!of the )(?<!check the )(?<!verify the )"
    r"\b(?:answer|final (?:solution|expression|equation)|odpowied(?:ź|z\u0301?)|odp\.?)"
    r"(?:[*_ ]{0,4}[:：=—]| is\b:?)|^[#* ]{0,8}(?:final )?answer[* ]{0,4}\r?$",
    re.IGNORECASE | re.MULTILINE,
)
# Remarks use these words too, as in "check the expression: 4 × 6".
_WEAK_LABEL = re.compile(rf"\b(?:{ANSWER_LABEL})(?:[*_ ]{{0,4}}[:：]| is\b:?)", re.IGNORECASE)
_FENCE = re.compile(r"```(?:[a-z]{2,20}(?=\r?\n))?")
_STRESSED = re.compile(r"(?<![0-9)])\*\*((?:[^*\n]|\*(?!\*)){1,500})\*\*|`([^`\n]{1,500})`")
_ARITHMETIC = re.compile(
    r"[0-9)\]}!AJQK]\s{0,9}(?:[-+*/×÷x·⋅−–^＋－＊／]|\\(?:times|div|cdot))\s{0,9}[-*(\[{0-9\\AJQK]"
    r"|[0-9)](?: : |:)[0-9(]|\\[dt]?frac|[0-9)] ?\([0-9]|[0-9]!"
)
_PROSE = re.compile(r"(?<![\\\w{])[^\W\d_]{2,}\b(?!\()|(?<![0-9]\n[0-9])\.(?= [^0-9(])|```|[→⇒]")
_GIVES_UP = re.compile(r"none|no |not |impossible|cannot|n/a", re.IGNORECASE)
_FACES = faces(TWENTY_FOUR)


class _Found(NamedTuple):
    end: int
    text: str
    stands: bool
    """It is an attempt, and not a remark such as "the answer is 24"."""


def extract_answer(text: str | None) -> str | None:
    r"""The final answer in a completion, or None. Of several, the last counts.

    An <answer> tag, \boxed{} and an "Answer:" line come before a code fence and bold text. A text
    that is all arithmetic is its own answer.

    >>> extract_answer("Is it 4 + 6? No.\n**Answer:** 4 * 6 = 24. Both cards are used.")
    '4 * 6 = 24'
    """
    if text is None:
        return None
    if not isinstance(text, str):
        raise InputTypeError(f"a completion must be text, not {shown(text)}")
    if len(text) > LONGEST_COMPLETION:
        raise InputValueError(f"the limit of a completion is {LONGEST_COMPLETION:,} characters")
    text = _END_MARK.sub("", text)
    text = text.rpartition("</think>")[2].strip() or text
    marked = [found for mark in (_tag, _box, _line) if (found := mark(text))]
    attempts = [found for found in marked if found.stands] or [
        found for mark in (_fence, _stressed, _weak_line) if (found := mark(text))
    ]
    if not attempts and is_readable(text):
        return text
    last = max(attempts or marked, key=lambda found: found.end, default=None)
    return None if last is None else last.text.strip() or None


def is_readable(text: str) -> bool:
    """Whether it has a number, and nothing but what an answer is written with."""
    try:
        return any(token[0] == "n" for token in tokenize(spellings(text)[0], _FACES))
    except Fault:
        return False


def _tag(text: str) -> _Found | None:
    found = start = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            found, start = (tag.end(), text[start : tag.start()]), None
    if start is not None and is_readable(text[start:]):  # the closing tag was a stop word
        found = len(text), text[start:]
    return None if found is None else _Found(found[0], _arithmetic_in(found[1]), True)


def _box(text: str) -> _Found | None:
    start, depth = text.rfind(r"\boxed{"), 0
    braces = re.finditer("[{}]", text[start : start + LONGEST_TEXT]) if start >= 0 else ()
    for brace in braces:
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            end = start + brace.start()
            inside = text[start + len(r"\boxed{") : end]
            before = text[:start].rpartition("\n")[2][-LONGEST_TEXT:]
            if not _ARITHMETIC.search(inside) and before.rstrip().endswith("="):
                inside = _last(_runs(before + inside)) or inside  # 4 × 6 = \boxed{24}
            return _Found(end, inside, _is_attempt(inside))
    return None


def _line(text: str, labels: re.Pattern[str] = _LABEL) -> _Found | None:
    """The last label with an attempt after it, or else the last label."""
    plain, limit = None, len(text)
    for label in reversed(deque(labels.finditer(text), _MOST_LABELS)):
        rest, limit = text[label.end() : min(limit, label.end() + LONGEST_TEXT)], label.start()
        line = rest.partition("\n")[0]
        if not re.search(r"\w", line):  # the answer is on the next lines
            below = re.match(r"[\s*_]*(?:```.*?```|.*?(?:\n\s*\n|$))", rest, re.DOTALL)
            line = below[0] if below else rest
        answer = _arithmetic_in(re.sub(r"^[*_]{2}(?=\s)", "", line))
        found = _Found(label.end() + len(line), answer, _is_attempt(answer))
        if found.stands:
            return found
        plain = plain or (found if is_readable(answer) else None)
    return plain


def _weak_line(text: str) -> _Found | None:
    found = _line(text, _WEAK_LABEL)
    return found if found and _ARITHMETIC.search(found.text) else None


def _fence(text: str) -> _Found | None:
    marks = list(_FENCE.finditer(text))
    pairs = zip(marks[::2], marks[1::2], strict=False)
    return _last_arithmetic(
        (close.end(), text[mark.end() : close.start()]) for mark, close in pairs
    )


def _stressed(text: str) -> _Found | None:
    return _last_arithmetic((mark.end(), mark[1] or mark[2]) for mark in _STRESSED.finditer(text))


def _last_arithmetic(places: Iterable[tuple[int, str]]) -> _Found | None:
    found = deque((place for place in places if _ARITHMETIC.search(place[1])), maxlen=1)
    return _Found(found[0][0], _arithmetic_in(found[0][1]), True) if found else None


def _is_attempt(text: str) -> bool:
    return bool(_ARITHMETIC.search(text) or _GIVES_UP.match(text.removeprefix(r"\text{")))


def _arithmetic_in(text: str) -> str:
    """Without the words and the marks around it. Of "a or b" it takes b."""
    text = text.strip().removesuffix(".").strip("\"'“”")
    if len(text) > LONGEST_TEXT:
        return text
    if (box := _box(text)) and box.stands and "\n" not in text[: box.end].strip("\\[$ \r\n"):
        return box.text
    if not is_readable(text):
        text = next(_runs(re.split(r"\b(?:or|lub|albo)\b(?=.*[0-9])", text)[-1]), text)
    marked = _STRESSED.fullmatch(text := text.strip().removesuffix("."))
    return marked[1] or marked[2] if marked else text


def _runs(text: str) -> Iterator[str]:
    """The stretches of arithmetic between words."""
    start = 0
    for word in (*_PROSE.finditer(text), None):
        if word and (FORBIDDEN.fullmatch(word[0].lower()) or re.fullmatch("[AJQKx]+", word[0])):
            continue
        run = text[start : word.start() if word else None]
        if _ARITHMETIC.search(run):
            run = run.lstrip(" \r\n:,.").rstrip(" \r\n,.;:(-–—")
            yield run.strip("*") if run.count("**") == 1 else run
        start = word.end() if word else start


def _last(texts: Iterable[str]) -> str | None:
    return next(iter(deque(texts, maxlen=1)), None)
