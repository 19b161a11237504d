"""Reads and writes Excel workbooks."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from dice.support.encodings import Note
from dice.support.errors import InputError, InputValueError
from numgame._extras import needing
from numgame.files.cells import TYPED, as_text, is_missing
from numgame.files.columns import Columns
from numgame.files.limits import (
    LARGEST_WORKBOOK,
    LINES_BEFORE_HEADER,
    LONGEST_SHEET_CELL,
    MOST_SHEET_ROWS,
)
from numgame.files.paths import listed, position_of
from numgame.files.rows import Row, Table, is_header, names_of, rows_under
from numgame.files.sheet_headings import puzzle_in

with needing("xlsx"):
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import get_column_letter, range_boundaries
    from openpyxl.utils.escape import unescape

_EXACT_BELOW = 10**15
_TEXT = "@"
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")

Records = Iterator[tuple[int, list[Any]]]


class Number(str):
    """A number as a CSV file would have it, which is how a deal is read."""

    result: Any


class Formula(str):
    """An answer that a pupil typed as =4*6. `result` is what Excel made of it."""

    result: Any


def xlsx_table(file: IO[bytes], columns: Columns, note: Note) -> Table:
    """Of the first sheet that has a header, starting with the one that was open."""
    with _as_damage():
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > LARGEST_WORKBOOK:
            raise InputValueError(
                f"the limit of a workbook is {LARGEST_WORKBOOK // 10**6} MB unpacked: "
                "save it as CSV"
            )
        reader = ExcelReader(file, read_only=True)
        reader.read()
        book, parts = (
            reader.wb,
            {each.name: part.target for each, part in reader.parser.find_sheets()},
        )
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
                with _as_damage():
                    areas = _merged_areas(
                        reader.archive.read(parts[sheet.title]), line + has_header
                    )
                named = [bool(cell) or not has_header for cell in cells]
                rows = rows_under(header, _unmerged(rest, areas, named))
                return Table(header, _results(rows, header, columns), {})
    raise InputValueError(
        f"no header names the {columns.cards or 'cards'}; a row has {listed(map(str, first))}: "
        "add the headings cards and target, or choose with --cards-column"
    )


def _records(file: IO[bytes], sheet: Any) -> Records:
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


def _merged_areas(sheet: bytes, first_row: int) -> dict[int, list[Any]]:
    """By their top rows. openpyxl finds them only if it holds the whole sheet in memory."""
    areas: dict[int, list[Any]] = {}
    for match in _MERGED.finditer(sheet):
        left, top, right, bottom = map(int, range_boundaries(match[1].decode()))  # type: ignore[arg-type]
        if top >= first_row:
            areas.setdefault(top, []).append((range(left - 1, right), bottom))
    return areas


def _unmerged(records: Records, areas: dict[int, list[Any]], named: list[bool]) -> Records:
    """A merged cell's value stands in each row that it spans, and under each heading."""
    spanning: dict[int, tuple[int, Any]] = {}
    for line, cells in records:
        cells += (len(named) - len(cells)) * [""]
        for places, bottom in areas.get(line, ()):
            for place in places[: max(0, len(named) - places[0])]:
                if named[place] or place == places[0]:
                    spanning[place] = bottom, cells[places[0]]
        for place, (bottom, value) in spanning.items():
            cells[place] = value if line <= bottom else cells[place]
        yield line, cells


def _values(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # the stated ones may be wrong, or vast
    return enumerate(islice(sheet.iter_rows(), MOST_SHEET_ROWS), 1)


def _cell(cell: Any) -> Any:
    """A date stays a date, which no answer is."""
    value = cell.value
    if cell.data_type == "f":
        return Formula(getattr(value, "text", value))
    if isinstance(value, int | float):
        number = Number(str(value).removesuffix(".0"))
        number.result = value
        return number
    if isinstance(value, str):  # which has a carriage return as _x000D_
        return unescape(value).replace("\r\n", "\n")
    return "" if value is None else value


def _results(rows: Iterator[Row], header: list[str], columns: Columns) -> Iterator[Row]:
    """A formula is itself in the answers' column, and its result in any other.

    A number is text in the columns of the deal, and stays a number in the user's own.
    """
    layout = columns.find(dict.fromkeys(header))
    answers = {layout.answer, *((name,) for name in header if puzzle_in(name))}
    dealt = {*layout.cards, *layout.more_cards, layout.target, *answers}
    for row in rows:
        for name, cell in row.cells.items():
            if isinstance(cell, Formula):
                cell = str(cell) if (name,) in answers else cell.result
            if isinstance(cell, Number):
                cell = str(cell) if (name,) in dealt else cell.result
            row.cells[name] = cell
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
    file: IO[bytes], columns: Sequence[str], is_form: bool, widths: Sequence[int] = ()
) -> Iterator[Callable[[Mapping[str, object]], None]]:
    """A form has wide columns, formatted as text so that Excel makes no date of 5-3."""
    book = openpyxl.Workbook(write_only=True)
    sheet, count = book.create_sheet("Answers" if is_form else "Results"), 0
    for place, column in enumerate(columns if is_form else (), 1):
        dimensions = sheet.column_dimensions[get_column_letter(place)]
        dimensions.width, dimensions.number_format = max(24, len(column) + 4), _TEXT
    for place, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(place)].width = width

    def cell(value: object) -> object:
        if is_missing(value) and not is_form:
            return None
        if isinstance(value, int | float) and abs(value) < _EXACT_BELOW:
            return value
        if isinstance(value, TYPED) and getattr(value, "tzinfo", None) is None:
            return value
        text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", "" if value is None else as_text(value))
        made = WriteOnlyCell(
            sheet, text if len(text) <= LONGEST_SHEET_CELL else f"…{text[-32_000:]}"
        )
        made.data_type = "s"  # or =1+2 would be a formula
        if is_form:
            made.number_format = _TEXT
        return made

    def write(row: Mapping[str, object]) -> None:
        nonlocal count
        if (count := count + 1) > MOST_SHEET_ROWS:
            raise InputValueError(f"the limit of a workbook is {MOST_SHEET_ROWS:,} rows: write CSV")
        sheet.append([cell(row.get(column)) for column in columns])

    sheet.freeze_panes = "B2" if is_form else "A2"
    write({column: column for column in columns})
    try:
        yield write
    finally:
        book.save(file)  # which also removes openpyxl's own draft
