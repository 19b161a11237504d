"""Finds a cell in a row, by its name, its position or a path into nested values."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame.files.limits import DEEPEST

Path = tuple[str, ...]


def parsed(value: Any) -> Any:
    """A cell that holds a JSON object or array, as that."""
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value


def at(row: Any, path: Path | None) -> Any:
    if path is None:
        return None
    for name in path:
        row = parsed(row)
        if isinstance(row, list) and 1 <= (position := position_of(name)) <= len(row):
            row = row[position - 1]
        else:
            row = row.get(name) if isinstance(row, Mapping) else None
    return row.tolist() if hasattr(row, "tolist") else row


def position_of(name: str | None) -> int:
    """The position from 1 that a column's name gives, or 0 if it is no number."""
    return int(name[:9]) if name and name.isdecimal() else 0


def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).lower())


def listed(names: Iterable[str]) -> str:
    found = [shown(name) for name in names]
    return ", ".join(found[:30]) + (", …" if len(found) > 30 else "")


def column_named(name: str, row: Mapping[str, Any]) -> Path:
    """By its name, its position from 1, or a dotted path into it."""
    if name in row:
        return (name,)
    if 1 <= (position := position_of(name)) <= len(row):
        return (list(row)[position - 1],)
    for first, *rest in ([name], name.split(".")):
        for column in row:
            if key_of(column) == key_of(first):
                return column, *rest
    raise InputValueError(f"there is no column {shown(name)}; the columns are {listed(row)}")


def paths_in(row: Mapping[str, Any], opens_text: bool, above: Path = ()) -> Iterator[Path]:
    """With `opens_text`, also the paths into cells that hold a JSON object as text."""
    for name, cell in row.items():
        path, inside = (*above, str(name)), parsed(cell) if opens_text else cell
        if not isinstance(cell, Mapping) or len(above) == DEEPEST:
            yield path
        if isinstance(inside, Mapping) and len(above) < DEEPEST:
            yield from paths_in(inside, opens_text, path)
