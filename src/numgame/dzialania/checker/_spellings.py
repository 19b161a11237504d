"""Clears the layout from around an answer's arithmetic. Each character keeps its place."""

import re

from numgame.dzialania.checker.verdict import LONGEST_TEXT, Fault, Reason

_SAME_AS = {
    " ": "\t\u00a0\u202f\u205f\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f✓✔✅"
    + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\r\v\f\x85\u2028\u2029",
    ";": "、",
    ".": "。",
}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_WIDE_AND_INVISIBLE = _NARROW | {
    ord(other): ord(plain) for plain, others in _SAME_AS.items() for other in others
}

ANSWER_LABEL = (
    r"(?:final +)?(?:answer|solution|expression|equation)"
    r"|odpowied(?:ź|z\u0301?)|odp\.?|rozwi(?:ą|a\u0328?)zanie"
)
# "1. ", "2) ", "Step 3:", "Answer:" and bullets start a line; a full stop may end one.
_DECORATION = re.compile(
    r"^ *(?:[0-9]{1,2}[.)] +(?=[0-9(\[{\\$])|(?:step|krok) *[0-9]{1,2} *[:.)]"
    rf"|(?:{ANSWER_LABEL}|result|steps|wynik|dzia[łl]ani[ea]|obliczenia) *:|odp\.|•)|(?<!\.)\. *$",
    re.MULTILINE | re.IGNORECASE,
)
_NOTE = re.compile(
    r"[(\[] *(?:(?:numbers|cards|now) +)?"
    r"(?:left|remain(?:s|ing)?|us(?:ed|es|ing)|(?:po)?zosta\w+)\b[^()\[\]=\n]{0,200}[)\]]",
    re.IGNORECASE,
)
# After a number or a bracket, ** is a power.
_BOLD = re.compile(r"(?<![0-9)\]}!*])(?<![0-9)\]}!] )(\*\*|__)(?=\S)([^\n]{1,500}?)\1(?!\*)")
_BRACE = re.compile(r"\\[{}]|(\\(?:boxed|fbox|math[a-z]{2}|text[a-z]{0,2})\s*)?\{|\}")
_DASH = re.compile(r"^ *[-–—*+]( ?)", re.MULTILINE)
_COMMA_BETWEEN_STEPS = re.compile(r"(= *-?[0-9/]+),(?=[0-9]+ *[^0-9 ;,.=\n$])")
_SPACE_BETWEEN_STEPS = re.compile(
    r"(= *[-−]?[0-9]+(?:[./,][0-9]+)?) (?= *(?:[(\[]|[0-9AJQK][0-9.]* *[^0-9 ;,.=\n]))"
)


def spellings(text: str) -> list[str]:
    """The text in plain characters, for each way to read it, the likeliest first.

    In "5*6=30,30+1" the comma ends a step; in "15:2=7,5*4" it is a decimal comma. A space may end a
    step or group thousands, and a dash may be a bullet or a minus.
    """
    if len(text) > LONGEST_TEXT:
        raise Fault(
            Reason.TOO_LONG, f"the limit of an answer is {LONGEST_TEXT:,} characters", LONGEST_TEXT
        )
    if not (text.isascii() and text.isprintable()):
        text = text.translate(_WIDE_AND_INVISIBLE)
    text = _NOTE.sub(_blank, _BOLD.sub(r"  \2  ", _unboxed(text)))
    found = [_DECORATION.sub(_blank, each) for each in _with_and_without_dashes(text)]
    for between in (_COMMA_BETWEEN_STEPS, _SPACE_BETWEEN_STEPS):
        found = [each for whole in found for each in (between.sub(r"\1;", whole), whole)]
    return list(dict.fromkeys(found))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _unboxed(text: str) -> str:
    """A box round a whole statement is no bracket, and neither is \\text{}."""
    if "{" not in text:
        return text
    chars = list(text)
    opened: list[re.Match[str]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "}" and opened:
            first = opened.pop()
            inside = text[first.end() : brace.start()]
            if first[1] and ("=" in inside or first[1].rstrip() == r"\text"):
                chars[first.start() : first.end()], chars[brace.start()] = _blank(first), " "
        elif brace[0] not in ("}", r"\{", r"\}"):
            opened.append(brace)
    return "".join(chars)


def _with_and_without_dashes(text: str) -> list[str]:
    """A dash is a minus unless a stated result bears a bullet out; so is one with no space."""
    spaces = _DASH.findall(text)
    if spaces.count(" ") > 1 and "=" in text:
        return [_DASH.sub(_blank, text), text]
    may_be_bullets = "=" in text and (len(spaces) > 1 or spaces == [" "])
    return [text, _DASH.sub(_blank, text)] if may_be_bullets else [text]
