"""Turns an answer as people and programs write it into tokens."""

import re
from fractions import Fraction
from typing import Any

from numgame.dzialania.checker.verdict import LONGEST_TEXT, Fault, Reason

MOST_TOKENS = 1_000
MOST_DIGITS = 1_000

Token = tuple[str, Any, int]
"""(kind, detail, position). The kinds are n + - * / ! ( ) = ; and f, for \\frac."""

_SAME_AS = {
    "*": "xX×·⋅∙∗✕✖⨯⨉хХ",
    "/": "÷:∕⁄∶➗",
    "-": "−–—‐‑‒➖﹣",
    "+": "➕",
    " ": "\t\u00a0\u202f\u205f\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f"
    + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\r\v\f\x85\u2028\u2029",
    ";": "、",
    ".": "。",
}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_WIDE_AND_INVISIBLE = _NARROW | {
    ord(other): ord(plain) for plain in " \n;." for other in _SAME_AS[plain]
}
_KINDS = (
    {other: plain for plain in "*/-+" for other in plain + _SAME_AS[plain]}
    | dict.fromkeys("([{", "(")
    | dict.fromkeys(")]}", ")")
    | dict.fromkeys(";,\n", ";")
    | {"!": "!", "=": "="}
    | dict.fromkeys((r"\times", r"\cdot", r"\ast"), "*")
    | dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\cfrac"), "f")
    | {r"\div": "/", r"\{": "(", r"\}": ")", "\\\\": ";", "==": "="}
)
_LAYOUT = re.compile(
    r"[$`&]|\\[,;:! ()\[\]]|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|boxed)"
    r"|\\(?:begin|end)\{[a-z*]+\}"
)
_FORBIDDEN = re.compile(r"\*\*|//|[\^%√∛∜⁰¹²³⁴-⁹]|\\?(?:sqrt|cbrt|root|pow|mod|log|ln|exp|binom)")
_PIECE = re.compile(
    r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+|(?:(?:\{,\}|\\,)[0-9]{3})+)(?![0-9])"
    r"|[0-9]+(?:[.,][0-9]+)?"
    r"|\*\*|//|==|\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\.|[a-zA-Z]{2,}|[^ ]",
    re.DOTALL,
)
# "1. ", "2) ", "Step 3:", "Answer:" and bullets start a line; a full stop may end one.
_DECORATION = re.compile(
    r"^ *(?:[0-9]{1,2}[.)] +(?=[0-9(\[{\\$])|(?:step|krok) *[0-9]{1,2} *[:.)]"
    r"|(?:answer|result|wynik|odpowiedź) *:|•)|(?<!\.)\. *$",
    re.MULTILINE | re.IGNORECASE,
)
_COMMA_BETWEEN_STEPS = re.compile(r"(= *-?[0-9/]+),(?=[0-9]+ *[^0-9 ;,.=\n$])")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[^0-9.]+[0-9]{3})+")


def spellings(text: str) -> list[str]:
    """The text in plain characters, each in its old place, for each way to read its commas.

    In "5*6=30,30+1" the comma ends a step; in "15:2=7,5*4" it is a decimal comma.
    """
    if len(text) > LONGEST_TEXT:
        raise Fault(
            Reason.TOO_LONG, f"the limit of an answer is {LONGEST_TEXT:,} characters", LONGEST_TEXT
        )
    if not (text.isascii() and text.isprintable()):
        text = text.translate(_WIDE_AND_INVISIBLE)
    if "." in text or ":" in text or "•" in text or ")" in text[:4] or "\n" in text:
        text = _DECORATION.sub(lambda match: " " * len(match[0]), text)
    if "," in text and (split := _COMMA_BETWEEN_STEPS.sub(r"\1;", text)) != text:
        return [split, text]
    return [text]


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _PIECE.finditer(text):
        piece = match[0]
        if kind := _KINDS.get(piece):
            tokens.append((kind, piece[-1], match.start()))
        elif "0" <= piece[0] <= "9":
            tokens.append(("n", _number(piece, match.start()), match.start()))
        elif not _LAYOUT.fullmatch(piece):
            raise _stranger(piece, match.start())
    if len(tokens) > MOST_TOKENS:
        raise Fault(
            Reason.TOO_LONG,
            f"the limit of an answer is {MOST_TOKENS:,} numbers and signs",
            tokens[MOST_TOKENS][2],
        )
    return tokens


def _number(piece: str, position: int) -> int | Fraction:
    if len(piece) > MOST_DIGITS:
        raise Fault(Reason.TOO_LONG, f"the limit of a number is {MOST_DIGITS:,} digits", position)
    if piece.isdigit():
        return int(piece)
    if _GROUPED.fullmatch(piece):
        return int(re.sub("[^0-9]", "", piece))
    value = Fraction(piece.replace(",", "."))
    return value.numerator if value.denominator == 1 else value


def _stranger(piece: str, position: int) -> Fault:
    if piece == "‼":
        return double_factorial(position)
    if _FORBIDDEN.fullmatch(piece.lower()):
        return Fault(
            Reason.FORBIDDEN_OPERATION,
            f"{piece} is not allowed: the operations are + − × ÷ and factorial, "
            "with no powers, roots or remainders",
            position,
        )
    return Fault(Reason.UNREADABLE, f"{piece[:20]!r} is not a number or an operation", position)


def double_factorial(position: int) -> Fault:
    return Fault(
        Reason.AMBIGUOUS, "!! is ambiguous: for a factorial of a factorial, write (3!)!", position
    )
