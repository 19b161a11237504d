"""Rows from text: CSV, TSV, JSON Lines, a JSON array or bare lines of numbers."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from dice.support.errors import InputValueError
from numgame.files.columns import Columns, listed, position_of
from numgame.files.rows import LINES_BEFORE_HEADER, Row, Table, is_header, names_of, rows_under

LONGEST_LINE = 4_000_000
LONGEST_ARRAY = 100_000_000

_TOO_LONG = f"the limit of a row is {LONGEST_LINE:,} characters"
_DELIMITERS = ",;\t|"
_BARE_DEAL = re.compile(r"[\[(]?(?:[0-9AJQK]|[\s,;|\])=:→]|->)+")
_SPACE = re.compile(r"\s*")

Lines = Iterator[tuple[int, str]]


def text_table(file: IO[str], columns: Columns) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    start = file.read(1024)
    if re.match(r"\s*\[\s*(\{|\]|\[)", start):
        return Table(None, _array_rows(start + file.read(LONGEST_ARRAY + 1 - len(start))))
    first = (start + file.readline(LONGEST_LINE + 1)).split("\n")
    lines = enumerate(_bounded_lines(file, first), 1)
    head: list[tuple[int, str]] = []
    for number, line in islice((pair for pair in lines if pair[1].strip()), LINES_BEFORE_HEADER):
        head.append((number, line[: LONGEST_LINE + 1]))
        if line.lstrip().startswith("{"):
            return Table(None, _json_rows(chain(head, lines)))
        for delimiter in _DELIMITERS if not _is_by_position(columns) else _splitting(line, columns):
            if is_header(cells := _split(line, delimiter), columns):
                header = names_of(cells)
                return Table(header, rows_under(header, _records(lines, delimiter)))
            if _is_by_position(columns):
                return _headless(chain(head[-1:], lines), line, delimiter)
    if not head:
        raise InputValueError("the file is empty")
    if columns.cards is None and _BARE_DEAL.fullmatch(head[0][1].lstrip()):
        bare = ((number, line.strip()) for number, line in chain(head, lines))
        return Table(["deal"], (Row(number, {"deal": line}) for number, line in bare if line))
    widest = max((_split(head[0][1], delimiter) for delimiter in _DELIMITERS), key=len)
    raise InputValueError(
        f"no header names the {columns.cards or 'cards'}; the first line has {listed(widest)}: "
        "start the file with the line cards,target or choose with --cards-column"
    )


def _is_by_position(columns: Columns) -> bool:
    return columns.cards is not None and columns.cards.isdecimal()


def _splitting(line: str, columns: Columns) -> list[str]:
    """The delimiter that gives each chosen position a cell. Commas may be within the cards."""
    needed = max(map(position_of, (columns.cards, columns.target, columns.answer)))
    fitting = [each for each in "\t;|," if len(_split(line, each)) >= max(2, needed)]
    return fitting[:1] or (["\t"] if needed == 1 else [])


def _headless(lines: Lines, first: str, delimiter: str) -> Table:
    header = names_of([None for _ in _split(first, delimiter)])
    return Table(header, rows_under(header, _records(lines, delimiter)))


def _split(line: str, delimiter: str) -> list[str]:
    return _cells(iter([line[:100_000].replace("\0", "")]), "", delimiter)


def _bounded_lines(file: IO[str], first: list[str]) -> Iterator[str]:
    """`first` was read already. A line past the limit is cut, and stays too long to be taken."""
    yield from (f"{line}\n".lstrip("\ufeff") for line in first[:-1])
    line = first[-1] or file.readline(LONGEST_LINE + 1)
    while line:
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(LONGEST_LINE)
        yield line.lstrip("\ufeff")
        line = file.readline(LONGEST_LINE + 1)


def _json_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            yield Row(number, {}, _TOO_LONG)
        elif line.strip():
            try:
                yield _json_row(number, json.loads(line))
            except (ValueError, RecursionError) as error:
                yield Row(number, {}, _not_json(error))


def _array_rows(text: str) -> Iterator[Row]:
    """Each row's line is where it starts."""
    if len(text) > LONGEST_ARRAY:
        raise InputValueError(
            f"the limit of a JSON array is {LONGEST_ARRAY:,} characters: save it as JSON Lines"
        )
    decoder, line, counted = json.JSONDecoder(), 1, 0
    place = _past_space(text, text.index("[") + 1)
    while not text.startswith("]", place):
        line, counted = line + text.count("\n", counted, place), place
        try:
            entry, place = decoder.raw_decode(text, place)
        except (ValueError, RecursionError) as error:
            raise InputValueError(f"line {line}: {_not_json(error)}") from None
        yield _json_row(line, entry)
        place = _past_space(text, place)
        place = _past_space(text, place + text.startswith(",", place))
    if text[place + 1 :].strip():
        raise InputValueError("there is more after the JSON array")


def _past_space(text: str, place: int) -> int:
    return space.end() if (space := _SPACE.match(text, place)) else place


def _json_row(line: int, entry: Any) -> Row:
    if isinstance(entry, list) and all(isinstance(each, int | float) for each in entry):
        return Row(line, {"deal": entry})
    if isinstance(entry, list):
        return Row(line, dict(zip(names_of([None for _ in entry]), entry, strict=True)))
    if isinstance(entry, dict):
        return Row(line, entry)
    return Row(line, {}, "a deal is a JSON object with cards and a target")


def _not_json(error: Exception) -> str:
    return f"not valid JSON: {getattr(error, 'msg', 'too large or deep')}"


def _records(lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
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
            yield number, _TOO_LONG
            continue
        taken = [first]
        try:
            yield number, _cells(feed(taken), line, delimiter)
        except csv.Error:
            again.extend(reversed(taken[1:]))
            yield number, "a quoted cell is not closed properly"


def _cells(lines: Iterator[str], first: str, delimiter: str) -> list[str]:
    # Strictness finds a stray quote, but would also refuse spaces after a closing one.
    strict = first.count('"') % 2 == 1
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), [])
