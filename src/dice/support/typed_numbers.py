"""Numbers and lists as people type them, and as spreadsheets save them."""

import re
import unicodedata

from dice.support.checks import shown
from dice.support.errors import InputValueError

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([, '’_])[0-9]{3})(?:\1[0-9]{3})*(?:\.0+)?")
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]{1,20}))?[eE]\+?([0-9]{1,2})")
_PLAIN = re.compile(r"([+-]?[0-9]{1,30})(?:[.,]0{1,2}|\.0{4,})?")


def read_number(name: str, text: str) -> int:
    """A whole number, perhaps with thousands grouped or with a spreadsheet's ".0"."""
    if text.isascii() and text.isdigit() and len(text) < 30:
        return int(text)
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace("−", "-")
    if match := _PLAIN.fullmatch(plain):
        return int(match[1])
    if match := _SCIENTIFIC.fullmatch(plain):
        digits, length = match[1] + (match[2] or ""), int(match[3]) + 1
        if len(digits) < length:
            raise InputValueError(
                f"{name} {plain} may have been rounded: save it with all its digits"
            )
        if not digits[length:].strip("0"):
            return int(digits[:length])
    if len(plain) < 40 and _GROUPED.fullmatch(plain):
        return int(re.sub("[^0-9]", "", plain.partition(".")[0]))
    hint = "; write it without a dot" if re.fullmatch(r"[0-9]+(\.[0-9]{3})+", plain) else ""
    raise InputValueError(f"{name} must be a whole number, not {shown(text)}{hint}")


def read_words(text: str) -> list[str]:
    """The items of a list typed with spaces or commas, perhaps in brackets."""
    return re.findall(r"[^\s,;|]+", unicodedata.normalize("NFKC", text).strip("'\"[](){} \t"))


def read_numbers(name: str, text: str) -> list[int]:
    grouped = re.search(r"[0-9]+,[0-9]{3}\b", text)
    if grouped and (re.search(r"[0-9]\s+[0-9]", text) or re.search(r",0[0-9]{2}\b", text)):
        raise InputValueError(
            f"{grouped[0]} could be one number or two: leave out the comma, or put a space after it"
        )
    words = read_words(text)
    for word in words:
        if re.fullmatch(r"0[0-9]{2}", word):
            raise InputValueError(
                f"{word} looks like part of a number: write thousands without a space"
            )
    return [read_number(name, word) for word in words]


def read_range(name: str, text: str) -> range | list[int]:
    """Either "1-100", with both ends included, or a list."""
    if match := re.fullmatch(r"\s*([0-9]+)\s*(?:-|–|\.\.|:)\s*([0-9]+)\s*", text):
        low, high = read_number(name, match[1]), read_number(name, match[2])
        if low > high:
            raise InputValueError(f"the range {low}-{high} is empty: put the lower end first")
        return range(low, high + 1)
    return read_numbers(name, text)
