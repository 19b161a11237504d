"""Reads and writes Excel workbooks."""

import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from dice.support.encodings import Note
from dice.support.errors import InputError, InputValueError
from numgame._extras import needing
from numgame.files.cells import as_text
from numgame.files.columns import Columns, listed, position_of
from numgame.files.rows import LINES_BEFORE_HEADER, Row, Table, is_header, names_of, rows_under

with needing("xlsx"):
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

MOST_UNPACKED = 200_000_000
MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767
_EXACT_BELOW = 10**15


class Formula(str):
    """An answer that a pupil typed as =4*6. `result` is what Excel made of it."""

    result: Any


def xlsx_table(file: IO[bytes], columns: Columns, note: Note) -> Table:
    """Of the first sheet that has a header, starting with the one that was open."""
    with _as_damage():
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_UNPACKED:
            raise InputValueError(
                f"the limit of a workbook is {MOST_UNPACKED // 10**6} MB unpacked: save it as CSV"
            )
        book = openpyxl.load_workbook(file, read_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
    first: list[Any] = []
    for sheet in sheets:
        records = _records(file, sheet)
        for line, cells in islice(records, LINES_BEFORE_HEADER):
            first = max(first, cells, key=len)
            has_header = is_header(cells, columns)
            if has_header or 1 <= position_of(columns.cards) <= len(cells):
                if len(sheets) > 1:
                    note(f"of the {len(sheets)} sheets, {sheet.title!r} is read")
                header = names_of(cells if has_header else [None for _ in cells])
                rest = records if has_header else chain([(line, cells)], records)
                return Table(header, _results(rows_under(header, rest), header, columns))
    raise InputValueError(
        f"no header names the {columns.cards or 'cards'}; a row has {listed(map(str, first))}: "
        "add the headings cards and target, or choose with --cards-column"
    )


def _records(file: IO[bytes], sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    results: Iterator[tuple[int, Any]] | None = None
    rows = _values(sheet)
    while True:
        with _as_damage():
            if (entry := next(rows, None)) is None:
                return
            line, cells = entry[0], list(map(_cell, entry[1]))
            if any(isinstance(cell, Formula) for cell in cells):
                if results is None:  # a second pass over the sheet, so only where it is needed
                    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
                    results = _values(book[sheet.title])
                stored = next(row for number, row in results if number == line)
                for cell, result in zip(cells, stored, strict=True):
                    if isinstance(cell, Formula):
                        cell.result = _cell(result)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def _values(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # the stated ones may be wrong, or vast
    return enumerate(islice(sheet.iter_rows(), MOST_ROWS), 1)


def _cell(cell: Any) -> Any:
    """Numbers as a CSV file would have them. A date stays a date, which no answer is."""
    value = cell.value
    if cell.data_type == "f":
        return Formula(getattr(value, "text", value))
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    return "" if value is None else value


def _results(rows: Iterator[Row], header: list[str], columns: Columns) -> Iterator[Row]:
    """A formula is itself in the answers' column, and its result in any other."""
    answer = columns.find(dict.fromkeys(header)).answer
    for row in rows:
        for name, cell in row.cells.items():
            if isinstance(cell, Formula):
                row.cells[name] = str(cell) if (name,) == answer else cell.result
        yield row


@contextmanager
def _as_damage() -> Iterator[None]:
    """openpyxl has no one error for a file that it cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputValueError(f"this is not a workbook, or it is damaged: {error}") from None


@contextmanager
def xlsx_writer(
    file: IO[bytes], columns: Sequence[str]
) -> Iterator[Callable[[Mapping[str, object]], None]]:
    book = openpyxl.Workbook(write_only=True)
    sheet, count = book.create_sheet("Results"), 0

    def cell(value: object) -> object:
        if value is None or (isinstance(value, int | float) and abs(value) < _EXACT_BELOW):
            return value
        text = as_text(value)
        made = WriteOnlyCell(sheet, text if len(text) <= LONGEST_CELL else f"…{text[-32_000:]}")
        made.data_type = "s"  # or =1+2 would be a formula
        return made

    def write(row: Mapping[str, object]) -> None:
        nonlocal count
        if (count := count + 1) > MOST_ROWS:
            raise InputValueError(f"the limit of a workbook is {MOST_ROWS:,} rows: write CSV")
        sheet.append([cell(row.get(column)) for column in columns])

    sheet.freeze_panes = "A2"
    write({column: column for column in columns})
    try:
        yield write
    finally:
        book.save(file)  # which also removes openpyxl's own draft
