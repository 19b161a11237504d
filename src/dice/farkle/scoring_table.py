"""What each combination of dice is worth."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any, TypedDict

from dice.farkle.limits import MOST_POINTS
from dice.farkle.wording import phrase
from dice.support.catalogues import ENGLISH
from dice.support.checks import items, shown, whole
from dice.support.errors import InputValueError
from dice.support.flat import FlatResult
from dice.support.languages import checked_language, term
from dice.support.phrases import Phrasebook, terms
from dice.support.presets import settle

FACES = range(1, 7)

_KINDS = {"singles": 1, "triples": 3, "four_of_a_kind": 4, "five_of_a_kind": 5, "six_of_a_kind": 6}
_COUNTS = ("one", "two", "three", "four", "five", "six")
_NONE = (0,) * 6
_NOTHING = "six dice with no other score"


def _name_of_kind(count: int, face: int) -> str:
    return f"{_COUNTS[count - 1]} {face}{'s' * (count > 1)}"


_names = Phrasebook(
    terms(
        *(_name_of_kind(count, face) for count in _KINDS.values() for face in FACES),
        *("straight", "low straight", "high straight", "three pairs", "two triples"),
        *("four of a kind and a pair", _NOTHING, "nothing", "wild"),
    )
)


@dataclass(frozen=True, slots=True)
class Combination(FlatResult):
    """Dice that score as one, such as three 2s."""

    name: str
    dice: tuple[int, ...]
    points: int

    def __str__(self) -> str:
        return f"{self.name} {self.points}"


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """A scoring table; the defaults are the standard one. 0 means "is no combination".

    The rows from `singles` to `six_of_a_kind` give the points for the faces 1 to 6.
    """

    singles: tuple[int, ...] = (100, 0, 0, 0, 50, 0)
    """For the faces 1 to 6, as are the next four rows."""
    triples: tuple[int, ...] = (1000, 200, 300, 400, 500, 600)
    four_of_a_kind: tuple[int, ...] = _NONE
    five_of_a_kind: tuple[int, ...] = _NONE
    six_of_a_kind: tuple[int, ...] = _NONE
    straight: int = 3000
    low_straight: int = 0
    """1 to 5."""
    high_straight: int = 0
    """2 to 6."""
    three_pairs: int = 1500
    four_and_a_pair: int = 0
    two_triples: int = 0
    nothing: int = 0
    """For a roll of six dice in which nothing else scores."""
    other: tuple[tuple[str, int], ...] = ()
    """Any further combinations, as (dice, points), such as ("1234", 300)."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            name, value = field.name, getattr(self, field.name)
            if name == "other":
                settle(self, other=_other(value))
            else:
                settle(
                    self, **{name: _row(name, value) if name in _KINDS else _points(name, value)}
                )
        if not self.nothing and not any(self.combinations()):
            raise InputValueError(phrase("bad_scoring.empty"))

    def combinations(self) -> Iterator[Combination]:
        """Every set of dice that scores as one, apart from `nothing`."""
        return (entry for entry in self._entries() if entry.points)

    def _entries(self) -> Iterator[Combination]:
        for row, count in _KINDS.items():
            for face, points in zip(FACES, getattr(self, row), strict=True):
                yield Combination(_name_of_kind(count, face), (face,) * count, points)
        yield Combination("straight", (1, 2, 3, 4, 5, 6), self.straight)
        yield Combination("low straight", (1, 2, 3, 4, 5), self.low_straight)
        yield Combination("high straight", (2, 3, 4, 5, 6), self.high_straight)
        for a, b, c in combinations(FACES, 3):
            yield Combination("three pairs", (a, a, b, b, c, c), self.three_pairs)
        for a, b in permutations(FACES, 2):
            dice = tuple(sorted((a, a, a, a, b, b)))
            yield Combination("four of a kind and a pair", dice, self.four_and_a_pair)
        for a, b in combinations(FACES, 2):
            yield Combination("two triples", (a, a, a, b, b, b), self.two_triples)
        for digits, points in self.other:
            yield Combination("-".join(digits), tuple(map(int, digits)), points)


class ScoringRow(TypedDict):
    name: str
    dice: list[int]
    """An example."""
    points: int


def scoring_rows(table: Scoring, language: str = ENGLISH) -> list[ScoringRow]:
    """The table as people read it: a row for each name."""
    rows: dict[str, ScoringRow] = {}
    for entry in table.combinations():
        rows.setdefault(
            entry.name, ScoringRow(name=entry.name, dice=[*entry.dice], points=entry.points)
        )
    if table.nothing:
        rows[_NOTHING] = ScoringRow(name=_NOTHING, dice=[], points=table.nothing)
    language = checked_language(language)
    return [{**row, "name": term(name, language)} for name, row in rows.items()]


def changed_table(table: Scoring, entries: Mapping[str, Any]) -> dict[str, Any]:
    """Where `entries` gives a row for some faces only, fill it in from the table."""
    changes = dict(entries)
    for name, value in entries.items():
        if name in _KINDS and isinstance(value, Mapping):
            row = dict(zip(map(str, FACES), getattr(table, name), strict=True))
            for face in value:
                if str(face) not in row:
                    raise InputValueError(phrase("bad_scoring.face", name=name, given=shown(face)))
                row[str(face)] = value[face]
            changes[name] = tuple(row.values())
    return changes


def _points(name: str, value: object) -> int:
    return whole(name, value, 0, MOST_POINTS)


def _row(name: str, value: object) -> tuple[int, ...]:
    row = (value,) * 6 if isinstance(value, int | float | str) else items(name, value, 6, 6)
    return tuple(_points(name, points) for points in row)


def _other(value: object) -> tuple[tuple[str, int], ...]:
    entries: dict[str, int] = {}
    for entry in items(
        "other", list(value.items()) if isinstance(value, Mapping) else value, 0, 923
    ):
        digits, points = items("an entry of other", entry, 2, 2)
        if not isinstance(digits, str) or not 1 <= len(digits) <= 6 or set(digits) - set("123456"):
            raise InputValueError(phrase("bad_scoring.dice", given=shown(digits)))
        key = "".join(sorted(digits))
        if key in entries:
            raise InputValueError(phrase("bad_scoring.twice", dice=key))
        entries[key] = _points(f"other: {digits}", points)
    return tuple(sorted(entries.items()))
