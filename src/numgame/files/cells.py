"""Any value of a row as it is written out, so that text stays text and a number a number."""

import datetime
import json
import math
import re
from decimal import Decimal

from dice.support.text import harmless

_FORMULA = "[=+\\-@＝＋－＠]"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch|zec|ca)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|sty|lut|kwi|maja?|cze|lip|sie|wrz|paź|lis|gru)"
)
# What a spreadsheet would run as a formula, or turn into a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    rf"\s*(?:{_FORMULA}|')|\s*(?:true|false|#[a-z/0]+[!?]?)\s*$"
    rf"|(?=\D*\d)(?:[\d\s.,:/()%e+$€£tz-]|{_MONTH}|[ap]m|zł)++$|[\s.,:/()%e+-]+$",
    re.IGNORECASE,
)
# A spreadsheet that expects another delimiter starts a new cell, or a new row, within ours.
_INNER_BREAKS = {"\t": r"[;,\n]"} | dict.fromkeys(",;|", r"[;\n]")
_STARTS_FORMULA = rf'(?=[ "]*{_FORMULA})'
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
TYPED = (Decimal, datetime.date, datetime.time)
"""What a table holds besides JSON's values."""


def json_of(value: object, ascii: bool = True) -> str:
    """Valid JSON, which has no NaN."""
    try:
        return json.dumps(value, ensure_ascii=ascii, default=_for_json, allow_nan=False)
    except ValueError:
        loose = json.dumps(value, default=_for_json)
        return json.dumps(json.loads(loose, parse_constant=lambda name: None), ensure_ascii=ascii)


def _for_json(value: object) -> object:
    if isinstance(value, Decimal) and Decimal(repr(number := float(value))) == value:
        return int(value) if number.is_integer() else number
    return str(value)


def as_json_text(value: object) -> str:
    return json_of(value, False) if isinstance(value, list | tuple | dict | bool) else str(value)


def as_text(value: object) -> str:
    """With line breaks, but no other control characters."""
    return "\n".join(map(harmless, as_json_text(value).splitlines()))


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def csv_cell(value: object, delimiter: str = ",") -> object:
    if is_missing(value):
        return None
    if type(value) in (int, float) or isinstance(value, TYPED):
        return value
    text = as_text(value)
    if isinstance(value, bool):
        return text
    text = re.sub(rf"({_INNER_BREAKS[delimiter]}){_STARTS_FORMULA}", r"\1'", text)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unguarded(text: str, delimiter: str) -> str:
    """Without the apostrophes that `csv_cell` puts inside a text."""
    if "'" not in text:
        return text
    return re.sub(rf"({_INNER_BREAKS[delimiter]})'{_STARTS_FORMULA}", r"\1", text)


def typed_cell(value: object) -> object:
    """A cell of a text file is a number if that is written back just as it stood."""
    if isinstance(value, str) and (match := _PLAIN_NUMBER.fullmatch(value)):
        for kind in (float, Decimal) if match[1] else (int,):  # a Decimal keeps the 0 of 4.50
            if str(number := kind(value)) == value:
                return number
    return value
