"""The headings of an answer sheet, which has a row for each pupil and a column for each puzzle.

    Pupil | A1) 2 5 8 9 = 24 | A2) 1 3 4 6 = 24 | numgame sheet 1: {"preset": "twenty_four"}

The last heading gives the format's version and the rules. A sheet typed by hand may leave it out.
Each further variant starts with a row of headings of its own.
"""

import dataclasses
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from dice.support.errors import InputError, InputValueError
from dice.support.presets import from_mapping
from numgame.dzialania.rules import PRESETS, Rules
from numgame.files.paths import parsed

VERSION = 1

_PUZZLE = re.compile(
    r"\s*(?:([A-Z]?[0-9]{1,3})[.)]\s+)?((?:[0-9]++|[AJQK])(?:[ ,]++(?:[0-9]++|[AJQK]))*+)"
    r"\s*(?:=|→|->)\s*([0-9]+)\s*"
)
_STAMP = re.compile(r"\s*numgame sheet ([0-9]{1,9}):(.*)", re.DOTALL | re.IGNORECASE)
_ONLY_FOR_DEALING = {
    *("deck", "hand_size", "targets", "deals", "reshuffle", "difficulty", "time_limit", "ties")
}


class Heading(NamedTuple):
    puzzle: str | None
    cards: str
    target: str


def heading_of(puzzle: str, cards: Sequence[int], target: int) -> str:
    """In ASCII, which survives whatever a spreadsheet saves it as."""
    return f"{puzzle}) {' '.join(map(str, cards))} = {target}"


def puzzle_in(cell: object) -> Heading | None:
    match = _PUZZLE.fullmatch(cell) if isinstance(cell, str) else None
    is_sure = match and (match[1] or not match[2].isalnum())
    return Heading(*match.groups()) if match and is_sure else None


def heads_a_sheet(cells: Sequence[object]) -> bool:
    """Whether it names the pupils, and then a puzzle with its number."""
    numbered = (each and each.puzzle for each in map(puzzle_in, cells[1:]))
    return any(numbered) and any(map(str.isalpha, str(cells[0])))


def stamp_of(rules: Rules) -> str:
    """The nearest preset, and what differs from it in the marking."""
    names = [each.name for each in dataclasses.fields(rules) if each.name not in _ONLY_FOR_DEALING]
    tables = (
        {"preset": preset}
        | {
            name: getattr(rules, name)
            for name in names
            if getattr(rules, name) != getattr(of, name)
        }
        for preset, of in sorted(PRESETS.items(), key=lambda pair: pair[1].deck != rules.deck)
    )
    return f"numgame sheet {VERSION}: {json.dumps(min(tables, key=len))}"


def is_stamp(cell: str) -> bool:
    return bool(_STAMP.fullmatch(cell))


def rules_in(headings: Sequence[str]) -> Rules | None:
    if (stamp := next(filter(None, map(_STAMP.fullmatch, headings)), None)) is None:
        return None
    if int(stamp[1]) > VERSION:
        raise InputValueError("this answer sheet is from a later release of numgame: upgrade")
    try:
        return from_mapping(parsed(stamp[2]), PRESETS)
    except InputError as error:
        raise InputValueError(
            f"the rules in the sheet's last heading are damaged: {error}"
        ) from None


def mark_alike(rules: Rules, other: Rules) -> bool:
    names = {each.name for each in dataclasses.fields(rules)} - _ONLY_FOR_DEALING
    return all(getattr(rules, name) == getattr(other, name) for name in names)
