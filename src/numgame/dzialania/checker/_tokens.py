"""Turns an answer as people and programs write it into tokens."""

import re
import unicodedata
from fractions import Fraction
from typing import Any, NamedTuple

from numgame.dzialania.checker.limits import MOST_DIGITS, MOST_TOKENS
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase
from numgame.dzialania.rules import Rules, faces


class Token(NamedTuple):
    kind: str
    """An operator's sign, ( ) = or ;, "n" for a number, "frac" for \\frac, or "nth" for a root
    whose index follows in brackets of its own, as in \\sqrt[3]{8}."""
    detail: Any
    """A number's value, or else the last character."""
    position: int
    digits: str = ""
    """A number as it is written, since 2.0 takes other cards than 2 does."""


_new = tuple.__new__  # a NamedTuple's own constructor is a function in Python

_SAME_AS = {
    "*": "xX×·⋅∙∗•∘✕✖⨯⨉хХ",
    "/": "÷:∕⁄∶➗",
    "-": "−–—‐‑‒➖﹣",
    "+": "➕",
}
_KINDS = (
    {other: plain for plain in "*/-+" for other in plain + _SAME_AS[plain]}
    | {f"\\{plain}": plain for plain in "*/-+="}  # as Markdown and JSON escape them
    | dict.fromkeys("([{", "(")
    | dict.fromkeys(")]}", ")")
    | dict.fromkeys(";,\n∵", ";")
    | {"!": "!", "‼": "!!", "=": "="}
    | dict.fromkeys((r"\times", r"\cdot", r"\ast", "&times;"), "*")
    | dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\cfrac"), "frac")
    | {r"\div": "/", "&divide;": "/", r"\{": "(", r"\}": ")", "\\\\": ";", "==": "="}
)
_WIDER_KINDS = {"^": "^", "**": "^", "√": "sqrt", "sqrt": "sqrt", "surd": "sqrt", "root": "root"}
_RULE_OF = {"^": "powers", "sqrt": "square_roots", "root": "roots", "nth": "roots"}
_INDEX_OF = {"∛": "3", "cbrt": "3", "∜": "4"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_LOWERED = str.maketrans(_RAISED, "0123456789+-()")
_LAYOUT = re.compile(
    r"[$`&~]|\\[,;:! ()\[\]]|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)"
    r"|\\(?:boxed|fbox|mathbf|mathrm|textbf)"
    r"|\\(?:begin|end)\{[a-z*]+\}"
)
FUNCTIONS = "sqrt|cbrt|root|pow|mod|log|ln|exp|binom"
_FORBIDDEN = re.compile(rf"//|%|\\?(?:{FUNCTIONS})")
_BARE_FRAC = re.compile(r"\\[dt]?frac(?: ?[0-9]){1,2}")  # in LaTeX, \frac13 is \frac{1}{3}
_PIECE = re.compile(
    rf"{_BARE_FRAC.pattern}|(?:[0-9]{{1,9}} ?)?[{_VULGAR}]"
    r"|[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+|(?:(?:\{,\}|\\,)[0-9]{3})+)(?![0-9])"
    r"|[0-9]+ [1-9][0-9]{0,2}/[1-9][0-9]{0,2}(?![0-9])|[0-9]+(?:[.,][0-9]+)?|(?<![0-9])\.[0-9]+"
    r"|\*\*|//|==|&times;|&divide;|\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\."
    rf"|[xX](?=sqrt|cbrt|root)|[a-zA-Z]{{2,}}|[{_RAISED}]+√?|[^ ]",
    re.DOTALL,
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[^0-9./]+[0-9]{3})+")


def tokenize(text: str, rules: Rules, offset: int = 0) -> list[Token]:
    tokens: list[Token] = []
    for match in _PIECE.finditer(_with_indices_ended(text) if "root" in text else text):
        piece, position = match[0], offset + match.start()
        if kind := _KINDS.get(piece):
            tokens.append(_new(Token, (kind, piece[-1], position, "")))
        elif "0" <= piece[-1] <= "9" and piece[0] != "\\":
            tokens.append(_number(piece, position))
        elif piece[-1] in _VULGAR and piece[0] != "\\":
            part = unicodedata.normalize("NFKC", piece[-1]).replace("⁄", "/")
            spelt = f"{piece[:-1].strip()} {part}" if piece[:-1] else f"({part})"
            tokens += [token._replace(position=position) for token in tokenize(spelt, rules)]
        elif _BARE_FRAC.fullmatch(piece):
            spelt = re.sub("[0-9]", r"{\g<0>}", piece)
            tokens += [token._replace(position=position) for token in tokenize(spelt, rules)]
        elif not _LAYOUT.fullmatch(piece):
            has_index = text.startswith("[", match.end())
            tokens += _powers_and_roots(piece, has_index, position, rules) or _letters(
                piece, position, rules
            )
    if len(tokens) > MOST_TOKENS:
        raise Fault(phrase("too_long.tokens", most=MOST_TOKENS), tokens[MOST_TOKENS].position)
    return tokens


def _with_indices_ended(text: str) -> str:
    """In root(5-2,8) the first comma ends the index, and is no decimal comma."""
    chars, awaits_comma = list(text), [False]
    for mark in re.finditer(r"root *\(|[(),;]", text):
        if mark[0].endswith("("):
            awaits_comma.append(mark[0] != "(")
        elif mark[0] == ")" and len(awaits_comma) > 1:
            awaits_comma.pop()
        elif awaits_comma[-1]:
            chars[mark.start()], awaits_comma[-1] = ";", False
    return "".join(chars)


def _number(piece: str, position: int) -> Token:
    if len(piece) > MOST_DIGITS:
        raise Fault(phrase("too_long.digits", most=MOST_DIGITS), position)
    if piece.isdigit():
        return _new(Token, ("n", int(piece), position, piece))
    if _GROUPED.fullmatch(piece):
        return _number(re.sub("[^0-9]", "", piece), position)
    if "/" in piece:  # a mixed number, such as 4 4/5
        whole, part = map(Fraction, piece.split())
        if part >= 1:
            raise Fault(phrase("unreadable.no_operation"), position + piece.index(" ") + 1)
        return Token("n", whole + part, position, piece)
    value = Fraction(digits := piece.replace(",", "."))
    return Token("n", value.numerator if value.denominator == 1 else value, position, digits)


def _powers_and_roots(piece: str, has_index: bool, position: int, rules: Rules) -> list[Token]:
    """None if the piece is neither. An exponent or an index that it spells is put in brackets."""
    name, inside = piece.removeprefix("\\").lower(), ""
    if piece[0] in _RAISED:
        kind = "nth" if piece.endswith("√") else "^"
        inside = piece.removesuffix("√").translate(_LOWERED)
    elif name in _INDEX_OF:
        kind, inside = "nth", _INDEX_OF[name]
    elif name in _WIDER_KINDS:
        kind = "nth" if piece == r"\sqrt" and has_index else _WIDER_KINDS[name]
    else:
        return []
    if not getattr(rules, _RULE_OF[kind]):
        is_indexed = kind == "nth" and name == "sqrt"  # a plain \sqrt may be allowed
        raise _forbidden(r"\sqrt[n]" if is_indexed else piece[:20], position, rules)
    sign = Token(kind, piece[-1], position)
    if not inside:
        return [sign]
    opener, closer = Token("(", "(", position), Token(")", ")", position)
    return [sign, opener, *tokenize(inside, rules, position), closer]


def _letters(piece: str, position: int, rules: Rules) -> list[Token]:
    """Playing cards, as in KxQ."""
    cards = faces(rules)
    if piece.isascii() and all(char in cards or char == "X" for char in piece.upper()):
        return [
            Token("*", char, place) if char == "X" else Token("n", cards[char], place)
            for place, char in enumerate(piece.upper(), position)
        ]
    if _FORBIDDEN.fullmatch(piece.lower()):
        raise _forbidden(piece, position, rules)
    raise Fault(phrase("unreadable.piece", piece=piece[:20]), position)


def _forbidden(sign: str, position: int, rules: Rules) -> Fault:
    is_wider = any(getattr(rules, rule) for rule in _RULE_OF.values())
    is_narrower = rules.max_factorial is None or not (rules.multiply and rules.divide)
    key = "forbidden_operation.wider" if is_wider or is_narrower else "forbidden_operation"
    return Fault(phrase(key, sign=sign), position)
