"""Finds the arithmetic among words, and passes over no word that could change its value."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from numgame.dzialania.checker._spellings import (
    SPELT_EQUALS,
    SPELT_SIGNS,
    is_clean,
    plain_characters,
    spellings,
)
from numgame.dzialania.checker._steps import EVERY_STEP
from numgame.dzialania.checker._tokens import FUNCTIONS, tokenize
from numgame.dzialania.checker.limits import LONGEST_TEXT
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.rules import TWENTY_FOUR, Rules

NEARBY = 200
"""How many characters on each side of an answer are read for words that change it."""

_ANY_RULES = replace(EVERY_STEP, deck=TWENTY_FOUR.deck)  # so that A, J, Q and K are numbers
_SIGN = r"(?:\\?[-+*/]|[×÷x·⋅∙•−–^]|\\(?:times|div|cdot))"
_ARITHMETIC = re.compile(
    rf"[0-9)\]}}!AJQK]\s{{0,9}}(?:{_SIGN}|(?i:{SPELT_SIGNS}))\s{{0,9}}[-−*(\[{{0-9\\.√AJQKsr]"
    r"|[0-9)](?: : |:)[0-9(]|\\[dt]?frac|[0-9)][ .]?\([0-9]|[0-9][!‼]|[0-9)][⁰¹²³⁴-⁹]|[√∛∜]|sqrt"
    r"|root\("
)
_ONE_MORE_STEP = re.compile(rf" *(?:[-+*/×÷]|(?i:{SPELT_SIGNS})) *[0-9]+ *(=.*|\.)?")
_NUMBER = re.compile(r"[0-9]+|\b[AJQK]\b")
_STEP_NUMBER = re.compile(r"^ *(?:[-–—*+•] +)?(?:step *)?[0-9]{1,2}[.):] ", re.IGNORECASE)
_EQUALS = re.compile(rf"=|(?<=[0-9)] )(?i:{SPELT_EQUALS})(?= [-0-9(])")
_RESULT = re.compile(r"= *([0-9]+(?:[./][0-9]+)?)\W*$")
_MARKUP = re.compile(
    # Between two operands, with or without spaces on both sides, ** is a power.
    r"(?<=[0-9)])\*\*(?=[-0-9(])|(?<=[0-9)]) \*\* (?=[-0-9(])"
    r"|(\*\*|__|```[a-z]*|`|</?[a-zA-Z_]{1,20}>)|\\text[a-z]{0,2}\{([^{}0-9]{0,200})\}"
)
_BETWEEN_RUNS = re.compile(
    rf"\\[a-zA-Z]+(?:\{{[a-z*]+\}})?|(?:{FUNCTIONS}|[AJQKx]+)(?![^\W\d])"  # these belong to a run
    r"|((?![⁰¹²³⁴-⁹])[^\W\d]+|(?<![0-9]\n[0-9])(?<!^[0-9])[.?](?=\s)|\n\s*\n|[\"'“”#✅❌✗≠≈])"
)

# What may stand directly before an answer or after it. Any other word there may be part of it.
_LEADS_IN = re.compile(
    r"(?:^|[^\w\s]|\n|[为是即得式]|\b(?:is|be|are|was|as|so|thus|therefore|hence|then|or|but|and"
    r"|get|gets|got|gives?|have|use|using|try|find|found|write|obtain|calculate|compute|take|by"
    r"|maybe|perhaps|actually|instead|rather|namely|simply|first|next|finally|now|that|with|since"
    r"|these|those|this|them|we|makes?|do|probably|likely|possibly|indeed|clearly|just"
    r"|answer|solution|expression|equation|result|guess|example|to|jest|czyli|lub|albo))\s*\Z",
    re.IGNORECASE,
)
_FOLLOWS = re.compile(
    r"[\s\-–—]*(?:$|\n|[^\w\s]|等于|[就即是]|(?:is|are|equals?|gives?|makes?|yields|results|reaches"
    r"|evaluates|simplifies|produces|comes|works|satisfies|meets|solves|uses?|using|with|which|that"
    r"|this|it|as|so|and|then|because|since|where|does|will|would|should|for|to|in|all|each|exactly"
    r"|correct|i|jest|daje|czyli|bo)\b)",
    re.IGNORECASE,
)
_AMOUNT = (
    r"(?:[0-9]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|a half"
    r"|a hundred|it|itself|this|that|the (?:result|total|sum|lot)"
    r"|jeden|dwa|trzy|cztery|pięć|sześć|siedem|osiem|dziewięć|dziesięć|sto|pół)\b"
)
_CHANGES_WHAT_FOLLOWS = re.compile(
    r"(?:\b(?:half|twice|thrice|double|triple|halve|negate|negative|opposite|inverse|reciprocal"
    r"|third|quarter|square|cube|root|factorial|percent|than|except|anything but|not|never|isn't"
    rf"|połowa|połowę|nie|(?:sum|difference|product|quotient|ratio|mean|average) \w+ {_AMOUNT} and"
    rf"|{SPELT_SIGNS}|(?:add|subtract|take) {_AMOUNT} (?:to|from))\b|不是|一半)"
    r"(?:\W+(?:of|the|a|value|result|expression|following|this|be|z)\b){0,4}\W*$"
    rf"|[0-9)] ?(?:{_SIGN} ?)[$(\[]*$|(?<![\w-])[-−]$|[0-9)]$|\\(?:[dt]?frac|sqrt)\S*$"
    # "Wrong answer:" disowns what follows, but "that is wrong" speaks of what came before.
    r"|(?:(?<!\bis )(?<!was )(?<!'s )\b(?:wrong|incorrect|invalid|błędna|zła) |错误的?)"
    r"(?:(?:answer|solution|expression|equation|guess|odpowiedź|答案)(?: is|是)?[:：]? *)?\Z",
    re.IGNORECASE,
)
_CHANGES_WHAT_PRECEDES = re.compile(
    rf"^[ $)\]}}]*(?:{_SIGN} ?[0-9(\\{{]|[⁰¹²³⁴-⁹])|^[)\]}}]*!(?:\S| *=)"
    rf"|\b(?:{SPELT_SIGNS}|over|less|mod|modulo|add(?:ed|ing)?|subtract(?:ed|ing)?|take away"
    r"|multiply(?:ing)?|divid(?:e|ing)|(?:in|de)creased?|reduced?|raised?|double|halve|square"
    r"|dodaj|odejmij|pomnóż|podziel)"
    rf"(?: by| to| with)? {_AMOUNT}(?! (?:and|from|to|by) [0-9])"
    rf"|\b{_AMOUNT} (?:more|less|added|subtracted)\b|\bthe power\b"
    r"|[加减乘除][上去以]? ?(?:[0-9]|[一二两三四五六七八九十百](?![则种个次步起下些]))|的[一平两]"
    r"|一半|减半|[翻加]倍|平方|相反数|倒数|取[反负]|\b(?:do kwadratu|na pół|połow[aę]|podw[oó]j)"
    r"|\b(?:squared?|cubed?|half|halved?|doubled?|tripled?|negated?|invert(?:ed)?|factorial)\b"
    r"|\b(?:flipped|reversed|backwards|rounded|replaced|swapped|in base)\b"
    r"|\bto the (?:[a-z]+th|second|third|[0-9]+[a-z]*)\b|^ ?[-−] ?[b-z]\b"
    r"|(?:\bnot|n't|\bnever) (?:\w+ )?(?:works?|right|correct|valid|it|equal|reach|give|make"
    r"|answer|solution|[0-9]+)\b|\b(?:wrong|incorrect|invalid|fails?|no solution|impossible)\b"
    r"|[❌✗≠]|\\neq?\b",
    re.IGNORECASE,
)
_CHECKS = re.compile(
    r"check|verif|confirm|proof|explan|explain|break|because|since|where\b|which|indeed|first"
    r"|evaluat|simplif|calculat|step|\bas\b|\bus(?:es|ing)\b|sprawdz|验证|因为",
    re.IGNORECASE,
)
_CORRECTS = re.compile(
    r"\b(?:or|lub|albo|but|no|not|wait|actually|instead|sorry|wrong|maybe|perhaps|try)\b",
    re.IGNORECASE,
)
_OR = re.compile(r"(?i)\W{0,9}(?:or(?: else| maybe)?|alternatively|lub|albo|或者?)\W{0,9}")
_GIVES_UP = re.compile(r"\W*(?:\\text\W*)?(?:none|null|no|not|cannot|n/a|brak)\b", re.IGNORECASE)
IMPOSSIBLE = re.compile(
    r"\b(?<!not )(?<!n't )(?<!never )"
    r"(?:impossible|not possible|unsolvable|not solvable|cannot be (?:done|solved|made|reached)"
    r"|no (?:(?:valid|exact|possible|such) )?(?:solution|expression|equation|way)s?"
    r"|niemożliwe|nie da się|(?:nie ma|brak) rozwiązania)\b|(?<!不是)(?<![非不])无解",
    re.IGNORECASE,
)


class Attempt(NamedTuple):
    text: str
    start: int
    end: int


def has_arithmetic(text: str) -> bool:
    return bool(_ARITHMETIC.search(plain_characters(text)))


def gives_up(text: str) -> bool:
    return bool(_GIVES_UP.match(text) or IMPOSSIBLE.search(text))


def is_or(line: str) -> bool:
    """Whether a line only announces one more guess."""
    return bool(_OR.fullmatch(line))


def is_readable(text: str, rules: Rules = _ANY_RULES) -> bool:
    """Whether it has a number, and nothing but what an answer is written with."""
    if is_clean(text):
        return True
    try:
        return any(token.kind == "n" for token in tokenize(spellings(text, rules)[0][0], rules))
    except Fault:
        return False


def is_changed(before: str, after: str) -> bool:
    """Whether the text around an answer changes its value or takes it back."""
    if not before and not after:
        return False
    after = without_markup(after)
    if check := _CHECKS.search(after):  # what follows explains the answer
        after = after if check[0].lower() in ("which", "as", "using") else after[: check.start()]
    return bool(
        _CHANGES_WHAT_FOLLOWS.search(without_markup(before[-60:]))
        or _CHANGES_WHAT_PRECEDES.search(after)
    )


def last_of(attempts: Iterable[Attempt], text: str) -> Attempt | None:
    """The attempt that counts, of those in the text, which are given from the last backwards.

    It is the last, unless that only checks an earlier one: it has fewer numbers, and a word such as
    "check" comes between them, with none such as "wait".
    """
    earlier = iter(attempts)
    if (last := next(earlier, None)) is None:
        return None
    for attempt in earlier:
        if last.start - attempt.end > LONGEST_TEXT:
            break
        if _size(attempt.text) > _size(last.text) > 0:
            gap = text[attempt.end : last.start]
            return attempt if _CHECKS.search(gap) and not _CORRECTS.search(gap) else last
    return last


def goes_on(working: str, line: str) -> bool:
    """Whether a line is a further step or guess, and no remark on the lines above it."""
    if not is_readable(line):
        numbers = Counter(_numbers(arithmetic_in(working)))
        line = _STEP_NUMBER.sub("", plain_characters(without_markup(line)))
        runs = () if _CHECKS.search(line) else _runs(line)
        return bool(numbers) and any(Counter(_numbers(run.text)) >= numbers for run in runs)
    is_step = _leads_to(working, line) or _ONE_MORE_STEP.fullmatch(line)
    return bool(is_step or _size(line) >= _size(working))


def arithmetic_in(text: str) -> str:
    """Without the words and the marks around it, or with them if they change it."""
    text = text.strip().removesuffix(".").strip("\"'“”").strip()
    if len(text) > LONGEST_TEXT or is_clean(text):
        return text
    text = without_markup(text).strip()
    if is_readable(text):
        return _unwrapped(re.sub(r"^x *= *", "", text.removesuffix(".")))  # a name, and no sign
    plain = plain_characters(text)
    runs = list(_runs(plain))
    last = last_of(reversed(runs), plain)
    if last is None:
        return text
    steps = [last]
    for run in reversed(runs[: runs.index(last)]):  # as in "first 9 - 5 = 4, and with that 4 * 6"
        if _leads_to(run.text, *(step.text for step in steps)):
            steps.insert(0, run)
    before, after = plain[: last.start][-NEARBY:], plain[last.end :]
    if is_changed(before, after) or not (_LEADS_IN.search(before) and _FOLLOWS.match(after)):
        return text
    return "\n".join(_unwrapped(step.text) for step in steps)


def without_markup(text: str) -> str:
    return _MARKUP.sub(
        lambda mark: "" if mark[1] else mark[0] if mark[2] is None else mark[2], text
    )


def _unwrapped(text: str) -> str:
    box = re.fullmatch(r"(?:\s|\$|\\[(\[])*\\boxed\{([^{}]*)\}(?:\s|\$|\\[)\]])*", text)
    return box[1] if box else text


def _size(text: str) -> int:
    return len(_numbers(text))


def _numbers(text: str) -> list[str]:
    """Those of the first expression."""
    line = _STEP_NUMBER.sub("", text.partition("\n")[0])
    return max(map(_NUMBER.findall, _EQUALS.split(line)[:2]), key=len)


def _leads_to(step: str, *later: str) -> bool:
    """Whether a later step works with the result that this one states."""
    result = _RESULT.search(step[-60:])
    operands = (re.findall(r"[0-9]+(?:[./][0-9]+)?", each.partition("=")[0]) for each in later)
    return result is not None and any(result[1] in each and len(each) > 1 for each in operands)


def _runs(text: str) -> Iterator[Attempt]:
    """The stretches of arithmetic between words."""
    start = 0
    for word in (*(each for each in _BETWEEN_RUNS.finditer(text) if each[1]), None):
        stretch = text[start : word.start() if word else None]
        if _ARITHMETIC.search(stretch):
            # A number before a colon or after a comma belongs to the words: "for 24: …, 4 cards".
            lead = re.match(r"[\s:,.;!)]*(?:[0-9]+: +|[-–—] )?", stretch)
            run = stretch[lead.end() if lead else 0 :].rstrip(" \n,.;:(-–—")
            run = re.sub(r"[,(] ?[0-9]+$", "", run) if word and word[0].isalpha() else run
            run = run.removesuffix(")") if run.count(")") > run.count("(") else run
            place = start + (lead.end() if lead else 0)
            yield Attempt(run.rstrip(), place, place + len(run))
        start = word.end() if word else start
