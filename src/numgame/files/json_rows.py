"""Rows from JSON: one on each line, or a document with the rows somewhere inside it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from dice.support.errors import InputError, InputValueError
from numgame.files.columns import Columns
from numgame.files.deal_cells import cards_and_target
from numgame.files.limits import DEEPEST, LONGEST_DOCUMENT, LONGEST_LINE, MOST_COLUMNS
from numgame.files.rows import TOO_LONG, Row, names_of

_DECODER = json.JSONDecoder()
_LEFT_OPEN = re.compile(r'\{|.*[:\[] *[\[{]|\{ *"[^"]*":[^,\[]*,')
_PUNCTUATION = re.compile(r"[\s,:]*")


def starts_a_document(first_line: str, columns: Columns) -> bool:
    """Whether a line that starts with { is more than the first row of JSON Lines."""
    try:
        return _wraps_rows(json.loads(first_line), columns)
    except (ValueError, RecursionError):
        return len(first_line) > LONGEST_LINE or bool(_LEFT_OPEN.fullmatch(first_line.strip()))


def line_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            yield Row(number, {}, TOO_LONG)
        elif line.strip():
            try:
                yield _row(number, json.loads(line))
            except (ValueError, RecursionError) as error:
                yield Row(number, {}, _not_json(error))


def document_rows(text: str, columns: Columns) -> Iterator[Row]:
    """Each row's line is where it starts."""
    if len(text) > LONGEST_DOCUMENT:
        raise InputValueError(
            f"the limit of a JSON array is {LONGEST_DOCUMENT:,} characters: save it as JSON Lines"
        )
    line, counted = 1, 0
    try:
        for place, entry in _entries(text, columns):
            line, counted = line + text.count("\n", counted, place), place
            yield _row(line, entry)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputValueError(
            f"line {getattr(error, 'lineno', line)}: {_not_json(error)}"
        ) from None


def _entries(text: str, columns: Columns) -> Iterator[tuple[int, Any]]:
    place = _past_punctuation(text, 0)
    if text[place] == "[":  # one entry at a time, since the array may be most of the memory
        for start, entry, end in _members(text, place):
            yield from _unwrapped(text, start, entry, columns)
            place = end - 1
        if text[place + 1 :].strip(", \t\n") != "]":
            raise InputValueError("there is more after the JSON array")
        return
    while place < len(text):
        entry, end = _DECODER.raw_decode(text, place)
        yield from _unwrapped(text, place, entry, columns)
        place = _past_punctuation(text, end)


def _unwrapped(text: str, place: int, entry: Any, columns: Columns) -> Iterator[tuple[int, Any]]:
    """The entry itself, unless it only wraps the rows."""
    if not _wraps_rows(entry, columns):
        yield place, entry
        return
    has_rows = _is_list_of_rows(entry, columns)
    for start, member, _ in _members(text, place):
        if has_rows and (isinstance(entry, list) or isinstance(member, dict)):
            yield start, member
        elif _wraps_rows(member, columns):
            yield from _unwrapped(text, start, member, columns)


def _members(text: str, place: int) -> Iterator[tuple[int, Any, int]]:
    """The start, the value and the end of each in the array or the object, names included."""
    place = _past_punctuation(text, place + 1)
    while not text.startswith(("]", "}"), place):
        member, end = _DECODER.raw_decode(text, place)
        yield place, member, end
        place = _past_punctuation(text, end)


def _wraps_rows(entry: Any, columns: Columns, depth: int = 0) -> bool:
    if _is_list_of_rows(entry, columns):
        return True
    if not isinstance(entry, dict) or depth == DEEPEST:
        return False
    members = (member for member in entry.values() if isinstance(member, list | dict))
    wraps = any(_wraps_rows(member, columns, depth + 1) for member in members)
    return wraps and not _has_cards(entry, columns, deepest=1)


def _is_list_of_rows(entry: Any, columns: Columns) -> bool:
    """An object counts as a list if it has the rows under their ids."""
    if isinstance(entry, dict) and len(entry) > 1:
        return all(_has_cards(member, columns, deepest=1) for member in entry.values())
    return isinstance(entry, list) and any(_has_cards(member, columns) for member in entry[:10])


def _has_cards(entry: Any, columns: Columns, deepest: int = DEEPEST) -> bool:
    if not isinstance(entry, dict):
        return False
    try:
        cards = Columns(columns.rules, cards=columns.cards).find(entry).cards
    except InputError:  # a chosen column is not there, or two could be the same one
        return columns.cards is None and not any(isinstance(v, dict) for v in entry.values())
    return bool(cards) and (len(cards[0]) <= deepest or columns.cards is not None)


def _past_punctuation(text: str, place: int) -> int:
    return match.end() if (match := _PUNCTUATION.match(text, place)) else place


def _row(line: int, entry: Any) -> Row:
    if isinstance(entry, dict):
        return Row(line, entry)
    if not isinstance(entry, list) or len(entry) > MOST_COLUMNS:
        return Row(line, {}, "a deal is a JSON object with cards and a target")
    if all(isinstance(each, int | float) for each in entry):
        return Row(line, {"deal": entry})
    cells = dict(zip(names_of([None for _ in entry]), entry, strict=True))
    return Row(line, cells | {"deal": entry} if cards_and_target(entry) else cells)


def _not_json(error: Exception) -> str:
    return f"not valid JSON: {getattr(error, 'msg', 'too large or deep')}"
