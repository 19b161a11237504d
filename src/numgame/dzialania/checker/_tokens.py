"""Turns an answer as people and programs write it into tokens."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from numgame.dzialania.checker.verdict import Fault, Reason

MOST_TOKENS = 1_000
MOST_DIGITS = 1_000

Token = tuple[str, Any, int]
"""(kind, detail, position). The kinds are n + - * / ! ( ) = ; and f, for \\frac."""

_SAME_AS = {
    "*": "xX×·⋅∙∗✕✖⨯⨉хХ",
    "/": "÷:∕⁄∶➗",
    "-": "−–—‐‑‒➖﹣",
    "+": "➕",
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
    r"[$`&]|\\[,;:! ()\[\]]|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)"
    r"|\\(?:boxed|fbox|mathbf|mathrm|textbf)"
    r"|\\(?:begin|end)\{[a-z*]+\}"
)
FORBIDDEN = re.compile(r"\*\*|//|[\^%√∛∜⁰¹²³⁴-⁹]|\\?(?:sqrt|cbrt|root|pow|mod|log|ln|exp|binom)")
_PIECE = re.compile(
    r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+|(?:(?:\{,\}|\\,)[0-9]{3})+)(?![0-9])"
    r"|[0-9]+(?:[.,][0-9]+)?"
    r"|\*\*|//|==|\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\.|[a-zA-Z]{2,}|[^ ]",
    re.DOTALL,
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[^0-9.]+[0-9]{3})+")


def tokenize(text: str, faces: Mapping[str, int]) -> list[Token]:
    tokens: list[Token] = []
    for match in _PIECE.finditer(text):
        piece = match[0]
        if kind := _KINDS.get(piece):
            tokens.append((kind, piece[-1], match.start()))
        elif "0" <= piece[0] <= "9":
            tokens.append(("n", _number(piece, match.start()), match.start()))
        elif piece.isascii() and all(char in faces or char == "X" for char in piece.upper()):
            for place, char in enumerate(piece.upper(), match.start()):  # as in KxQ
                tokens.append(("*", char, place) if char == "X" else ("n", faces[char], place))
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
    if FORBIDDEN.fullmatch(piece.lower()):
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
