"""Reads deals from CSV or JSON Lines, a row at a time."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_number, read_numbers

LONGEST_LINE = 100_000
_LINES_BEFORE_HEADER = 50
_NAMES = {
    "cards": ("cards", "numbers", "nums", "hand", "karty"),
    "target": ("target", "cel"),
    "answer": ("answer", "expression", "solution", "odpowiedź"),
    "id": ("id", "name", "player"),
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names}
_ONE_CARD = re.compile(r"(?:card|karta|c|n)[0-9]")


class Row(NamedTuple):
    """Either `problem` or the fields, which are still as the file has them."""

    line: int
    fields: dict[str, Any]
    problem: str | None = None

    def deal(self, default_target: int | None) -> tuple[list[Any], Any]:
        if self.problem:
            raise InputValueError(self.problem)
        cards, target = self.fields.get("cards"), self.fields.get("target")
        if cards is None or cards == "":
            raise InputValueError("the cards are missing")
        if target is None or target == "":
            if default_target is None:
                raise InputValueError("the target is missing")
            target = default_target
        if isinstance(cards, str):
            cards = read_numbers("a card", cards)
        elif isinstance(cards, list):
            cards = [_number("a card", card) for card in cards]
        return cards, _number("the target", target)


def _number(name: str, value: object) -> object:
    if isinstance(value, float) and value.is_integer():  # JSON has one kind of number
        return int(value)
    return read_number(name, value) if isinstance(value, str) else value


def read_rows(file: IO[str], required: set[str]) -> Iterator[Row]:
    """Raises ValueError at once if the file as a whole cannot be read."""
    lines = enumerate(_bounded_lines(file), 1)
    head: list[tuple[int, str]] = []
    for number, line in islice(
        ((n, text) for n, text in lines if text.strip()), _LINES_BEFORE_HEADER
    ):
        head.append((number, line))
        if len(head) == 1 and re.match(r"\s*\[\s*(\{|$)", line):
            raise InputValueError(
                "this is a JSON array; give JSON Lines, with one deal on each line"
            )
        if line.lstrip().startswith("{"):
            return _json_rows(chain(head, lines))
        for delimiter in ",;\t|":
            columns = _columns(line, delimiter)
            if "cards" in columns or "card" in columns:
                if missing := required - {*columns, "cards"}:
                    raise InputValueError(
                        f"line {number}: the header has no column {min(missing)!r}"
                    )
                _refuse_twins(columns, number)
                return _csv_rows(lines, columns, delimiter)
    if not head:
        raise InputValueError("the file is empty")
    wanted = ",".join(name for name in _NAMES if name in required | {"cards", "target"})
    raise InputValueError(f"no header was found: start the file with the line {wanted}")


def _bounded_lines(file: IO[str]) -> Iterator[str]:
    """A line past the limit is cut, and stays too long for the readers to take."""
    while line := file.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(LONGEST_LINE)
        yield line.lstrip("\ufeff")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _columns(line: str, delimiter: str) -> list[str | None]:
    keys = (
        [_key(cell) for cell in line.split(delimiter)]
        if '"' not in line
        else [
            _key(cell)
            for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        ]
    )
    columns = ["card" if _ONE_CARD.fullmatch(key) else _FIELDS.get(key) for key in keys]
    # A field's own name wins over its other names.
    return [
        None if field != key and field in keys else field
        for field, key in zip(columns, keys, strict=True)
    ]


def _refuse_twins(columns: list[str | None], number: int) -> None:
    for field in ("cards", "target", "answer"):
        if columns.count(field) + (field == "cards" and "card" in columns) > 1:
            raise InputValueError(f"line {number}: more than one column could be the {field}")


def _json_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        if not line.strip():
            continue
        if len(line) > LONGEST_LINE:
            yield _too_long(number)
            continue
        try:
            entries = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield Row(number, {}, f"not valid JSON: {getattr(error, 'msg', 'too large or deep')}")
            continue
        if not isinstance(entries, dict):
            yield Row(number, {}, "a deal is a JSON object with cards and a target")
            continue
        named = {key if key in _FIELDS else _key(key): value for key, value in entries.items()}
        fields = {_FIELDS[key]: value for key, value in named.items() if key in _FIELDS}
        yield Row(number, fields | {key: named[key] for key in _NAMES if key in named})


def _too_long(number: int) -> Row:
    return Row(number, {}, f"the limit of a row is {LONGEST_LINE:,} characters")


def _csv_rows(
    lines: Iterator[tuple[int, str]], columns: list[str | None], delimiter: str
) -> Iterator[Row]:
    for number, cells in _records(lines, delimiter):
        if isinstance(cells, Row):
            yield cells
        elif any(cell.strip() for cell in cells[len(columns) :]):
            problem = f"{len(cells)} cells under {len(columns)} headings: put a list in quotes"
            yield Row(number, {}, problem)
        elif any(cell.strip() for cell in cells):
            fields: dict[str, Any] = {}
            for column, cell in zip(columns, cells, strict=False):
                if column == "card" and cell.strip():
                    fields.setdefault("cards", []).append(cell)
                elif column is not None:
                    fields.setdefault(column, cell.strip().removeprefix("'"))
            if _FIELDS.get(_key(str(fields.get("cards"))[:20])) != "cards":  # a repeated header
                yield Row(number, fields)


def _records(
    lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str] | Row]]:
    """A quoted cell may span lines, but a quote that never closes costs only its own row."""
    again: list[tuple[int, str]] = []

    def feed(taken: list[tuple[int, str]]) -> Iterator[str]:
        size = len(taken[0][1])
        yield taken[0][1]
        while size <= LONGEST_LINE and (entry := again.pop() if again else next(lines, None)):
            taken.append(entry)
            size += len(entry[1])
            yield entry[1]

    while first := again.pop() if again else next(lines, None):
        number, line = first
        if len(line) > LONGEST_LINE:
            yield number, _too_long(number)
            continue
        taken = [first]
        try:
            yield number, _cells(feed(taken), line, delimiter)
        except csv.Error:
            again.extend(reversed(taken[1:]))
            yield number, Row(number, {}, "a quoted cell is not closed properly")


def _cells(lines: Iterator[str], first: str, delimiter: str) -> list[str]:
    # Strictness finds a stray quote, but would also refuse spaces after a closing one.
    strict = first.count('"') % 2 == 1
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), [])
