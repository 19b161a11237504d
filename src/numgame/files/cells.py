"""Any value of a row as text."""

import json
import re

from dice.support.text import harmless

# What a spreadsheet would run as a formula, or turn into a number, a date or a time.
_NOT_TEXT = re.compile(r"\s*[=+\-@'＝＋－＠]|[\d\s.,:/()%eE+-]+$")
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9][0-9]{0,14})")


def as_json_text(value: object) -> str:
    if isinstance(value, list | tuple | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def as_text(value: object) -> str:
    """With line breaks, but no other control characters."""
    return "\n".join(map(harmless, as_json_text(value).splitlines()))


def csv_cell(value: object) -> object:
    if value is None or type(value) in (int, float):
        return value
    text = as_text(value)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def own_cell(value: object) -> object:
    """A cell of the user's that was a plain number stays one."""
    return int(value) if isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value) else value
