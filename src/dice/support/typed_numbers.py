"""Numbers and lists as people type them, and as spreadsheets save them."""

import re
import unicodedata

from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        "not_a_whole_number.typed": "{name} must be a whole number, not {value}",
        "not_a_whole_number.dotted": "{name} must be a whole number, not {value}; "
        "write it without a dot",
        "rounded_number": "{name} {value} may have been rounded: save it with all its digits",
        "unclear_thousands.comma": "{value} could be one number or two: leave out the comma, "
        "or put a space after it",
        "unclear_thousands.space": "{value} looks like part of a number: "
        "write thousands without a space",
        "empty_range": "the range {low}-{high} is empty: put the lower end first",
    }
)

# Not compiled here, since most programs never need them.
_GROUPED = r"[1-9][0-9]{0,2}(?:([, '’_])[0-9]{3})(?:\1[0-9]{3})*(?:\.0+)?"
_SCIENTIFIC = r"([0-9])(?:[.,]([0-9]{1,20}))?[eE]\+?([0-9]{1,2})"
_PLAIN = r"([+-]?[0-9]{1,30})(?:[.,]0{1,2}|\.0{4,})?"


def read_number(name: str, text: str) -> int:
    """A whole number, perhaps with thousands grouped or with a spreadsheet's ".0"."""
    if text.isascii() and text.isdigit() and len(text) < 30:
        return int(text)
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace("−", "-")
    if match := re.fullmatch(_PLAIN, plain):
        return int(match[1])
    if match := re.fullmatch(_SCIENTIFIC, plain):
        digits, length = match[1] + (match[2] or ""), int(match[3]) + 1
        if len(digits) < length:
            raise InputValueError(phrase("rounded_number", name=name, value=plain))
        if not digits[length:].strip("0"):
            return int(digits[:length])
    if len(plain) < 40 and re.fullmatch(_GROUPED, plain):
        return int(re.sub("[^0-9]", "", plain.partition(".")[0]))
    if re.fullmatch(r"[0-9]+(\.[0-9]{3})+", plain):
        raise InputValueError(phrase("not_a_whole_number.dotted", name=name, value=shown(text)))
    raise InputValueError(phrase("not_a_whole_number.typed", name=name, value=shown(text)))


def read_words(text: str) -> list[str]:
    """The items of a list typed with spaces or commas, perhaps in brackets."""
    return re.findall(r"[^\s,;|]+", unicodedata.normalize("NFKC", text).strip("'\"[](){} \t"))


def read_numbers(name: str, text: str) -> list[int]:
    grouped = re.search(r"[0-9]+,[0-9]{3}\b", text)
    if grouped and (re.search(r"[0-9]\s+[0-9]", text) or re.search(r",0[0-9]{2}\b", text)):
        raise InputValueError(phrase("unclear_thousands.comma", value=grouped[0]))
    words = read_words(text)
    for word in words:
        if re.fullmatch(r"0[0-9]{2}", word):
            raise InputValueError(phrase("unclear_thousands.space", value=word))
    return [read_number(name, word) for word in words]


def read_range(name: str, text: str) -> range | list[int]:
    """Either "1-100", with both ends included, or a list."""
    if match := re.fullmatch(r"\s*([0-9]+)\s*(?:-|–|\.\.|:)\s*([0-9]+)\s*", text):
        low, high = read_number(name, match[1]), read_number(name, match[2])
        if low > high:
            raise InputValueError(phrase("empty_range", low=low, high=high))
        return range(low, high + 1)
    return read_numbers(name, text)
