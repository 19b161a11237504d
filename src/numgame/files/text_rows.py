"""Rows from text: CSV, TSV, JSON or bare lines of numbers."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import IO, Any

from dice.support.errors import InputError, InputValueError
from numgame.files.cells import unguarded
from numgame.files.columns import Columns
from numgame.files.json_rows import document_rows, line_rows, starts_a_document
from numgame.files.limits import LINES_BEFORE_HEADER, LONGEST_DOCUMENT, LONGEST_LINE
from numgame.files.paths import listed, position_of
from numgame.files.rows import TOO_LONG, Row, Table, is_header, names_of, rows_under

_DELIMITERS = ",;\t|"
_BARE_DEAL = re.compile(r"[\[(]?(?:[0-9AJQK]|[\s,;|\])=:→]|->)+")
_LINES_OF_A_HEADER = 200


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = enumerate(lines, 1)
        self._again: list[tuple[int, str]] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self._again.pop() if self._again else next(self._lines)

    def put_back(self, taken: list[tuple[int, str]]) -> "_Lines":
        self._again += reversed(taken)
        return self


def text_table(file: IO[str], columns: Columns) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    start = file.read(1024) + file.readline(LONGEST_LINE + 1)
    first = start.lstrip().partition("\n")[0]
    if re.match(r"\s*\[\s*(\{|\]|\[)", start) or (
        first.startswith("{") and starts_a_document(first, columns)
    ):
        return Table(None, document_rows(start + file.read(LONGEST_DOCUMENT + 1), columns), {})
    lines = _Lines(_bounded_lines(file, start.split("\n")))
    head: list[tuple[int, str]] = []
    for number, line in islice((pair for pair in lines if pair[1].strip()), LINES_BEFORE_HEADER):
        head.append((number, line[: LONGEST_LINE + 1]))
        if line.lstrip().startswith("{"):
            return Table(None, line_rows(chain(head, lines)), {})
        for delimiter in _DELIMITERS if not _is_by_position(columns) else _splitting(line, columns):
            cells, below = _record(line, lines, delimiter, _LINES_OF_A_HEADER)
            if cells is not None and is_header(cells, columns):
                return _table(names_of(cells), lines, delimiter, columns)
            lines.put_back(below)
            if _is_by_position(columns):
                header = names_of([None for _ in cells or _split(line, delimiter)])
                return _table(header, lines.put_back(head[-1:]), delimiter, columns)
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


def _split(line: str, delimiter: str) -> list[str]:
    return next(_reader(iter([line[:100_000]]), delimiter, strict=False), [])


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


def _table(header: list[str], lines: _Lines, delimiter: str, columns: Columns) -> Table:
    def is_row(line: str) -> bool:
        if len(cells := _split(line, delimiter)) != len(header):
            return False
        row = dict(zip(header, cells, strict=True))
        try:
            return len(columns.deal(row, columns.find(row))[0]) > 1
        except InputError:
            return False

    return Table(header, rows_under(header, _records(lines, delimiter, is_row)))


def _records(
    lines: _Lines, delimiter: str, is_row: Callable[[str], bool]
) -> Iterator[tuple[int, list[str] | str]]:
    """A quoted cell may span lines, but a stray quote costs only its own row.

    A second stray quote would close the first, so a cell that holds whole rows is refused too.
    """
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            yield number, TOO_LONG
            continue
        cells, below = _record(line, lines, delimiter, LONGEST_LINE)
        rows = [is_row(each) for _, each in below]
        # With a name on two lines, the second has the rest of the row, and the first has no deal.
        if rows and rows[-1]:
            rows[-1] = is_row(line) or is_row(line.replace('"', ""))
        if cells is None or any(rows):
            lines.put_back(below)
            yield number, "a quoted cell is not closed properly"
        else:
            yield number, [unguarded(cell, delimiter) for cell in cells]


def _record(
    line: str, lines: _Lines, delimiter: str, most_lines: int
) -> tuple[list[str] | None, list[tuple[int, str]]]:
    """The cells that start on this line, or None, and the further lines that they took."""
    below: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        yield line
        size = len(line)
        for entry in islice(lines, most_lines):
            below.append(entry)
            yield entry[1]
            if (size := size + len(entry[1])) > LONGEST_LINE:
                return

    try:
        # Strictness finds a stray quote, but would also refuse spaces after a closing one.
        alone = _reader(iter([line, ""]), delimiter, strict=False)
        cells: list[str] = next(alone, [])
        if alone.line_num > 1 or line.count('"') % 2:
            cells = next(_reader(feed(), delimiter, strict=True), [])
    except csv.Error:
        return None, below
    return cells, below


def _reader(lines: Iterator[str], delimiter: str, strict: bool) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
