"""Reads deals from a file in any format, a row at a time."""

import io
import os
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from dice.support.checks import flag, path_of, shown
from dice.support.encodings import Note, as_text, open_bytes
from dice.support.errors import InputError, InputTypeError, InputValueError
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_rules, checked_target
from numgame.files.answer_sheet import by_answer
from numgame.files.cells import as_json_text
from numgame.files.columns import Columns
from numgame.files.deal_cells import answer_text, samples_in
from numgame.files.headings import Layout, holds_samples
from numgame.files.limits import FIRST_ROWS
from numgame.files.paths import at, key_of, listed
from numgame.files.rows import Row, Table
from numgame.files.sheet_headings import heads_a_sheet, rules_in
from numgame.files.text_rows import text_table


@dataclass(frozen=True, slots=True)
class Deal:
    """A row of a file of deals, or one of the answers of a row that has several."""

    line: int
    cards: tuple[int, ...]
    target: int
    answer: Any
    """The text, or None. A cell that is not text comes as it is, and `check` says so."""
    id: Any
    columns: Mapping[str, Any] = field(hash=False)
    """Every cell of the row, by its heading."""

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values, without `columns`. The answer and the id are text, or None."""
        answer, id = (
            None if cell is None else as_json_text(cell) for cell in (self.answer, self.id)
        )
        deal = {"line": self.line, "cards": list(self.cards), "target": self.target}
        return deal | {"answer": answer, "id": id}


class BadRow(NamedTuple):
    line: int
    error: str
    id: Any
    columns: Mapping[str, Any]


class DealFile(NamedTuple):
    rows: Iterator[tuple[Deal | BadRow, Layout | None]]
    samples: Sequence[tuple[Mapping[str, Any], Layout | None]]
    """Cells that tell the columns: the header's, or else those of the first rows."""
    types: Mapping[str, Any] | None
    """As in a `Table`."""
    rules: Rules | None
    """Those that an answer sheet was made for."""


def read_deals(
    path: str | os.PathLike[str],
    rules: Rules | str = DZIALANIA,
    *,
    target: int | None = None,
    cards_column: str | int | None = None,
    target_column: str | int | None = None,
    answer_column: str | int | None = None,
    encoding: str | None = None,
    skip_bad_rows: bool = False,
) -> Iterator[Deal]:
    """The deals of a CSV, TSV, JSON, JSON Lines, .xlsx, Parquet or plain text file, lazily.

    A column is a name, a dotted path or a position from 1. `target`, or the rules' only one, serves
    rows without one. A bad row raises ValueError, or with `skip_bad_rows` gives a warning, as an
    encoding that was guessed does.
    """
    columns = Columns(
        checked_rules(rules),
        None if target is None else checked_target(target),
        _column(cards_column),
        _column(target_column),
        _column(answer_column),
    )
    if encoding is not None and not isinstance(encoding, str):
        raise InputTypeError(f"encoding must be text, not {shown(encoding)}")
    deals = _deals(
        path_of("the path", path), columns, encoding, flag("skip_bad_rows", skip_bad_rows)
    )
    return chain(list(islice(deals, 1)), deals)  # a file that cannot be read fails here


def _column(name: object) -> str | None:
    if name is not None and (not isinstance(name, str | int) or isinstance(name, bool)):
        raise InputTypeError(f"a column is a name or a position, not {shown(name)}")
    return name if name is None or isinstance(name, str) else shown(name)


def _deals(path: Path, columns: Columns, encoding: str | None, skips: bool) -> Iterator[Deal]:
    with open_deals(path, columns, encoding, warnings.warn, each_answer=True) as file:
        for row, _ in file.rows:
            if isinstance(row, Deal):
                yield row
            elif skips:
                warnings.warn(f"line {row.line}: {row.error}", stacklevel=2)
            else:
                raise InputValueError(f"line {row.line}: {row.error}")


@contextmanager
def open_deals(
    path: Path, columns: Columns, encoding: str | None, note: Note, each_answer: bool
) -> Iterator[DealFile]:
    """Raises ValueError at once if the file as a whole cannot be read.

    With `each_answer`, a row that holds several completions gives a deal for each.
    """
    with ExitStack() as stack:
        raw = stack.enter_context(open_bytes(path))
        table, rules = _table(raw, columns, encoding, note, stack), None
        if table.header and columns.cards is None and heads_a_sheet(table.header):
            rules = rules_in(table.header)
            table = by_answer(table)
        header, rows, types = table
        head = list(islice(rows, FIRST_ROWS))
        cells = [row.cells for row in head if row.cells]
        samples = [cells[0] if cells else dict.fromkeys(header)] if header else cells
        if header:
            columns.find(dict.fromkeys(header))  # two equal cells do not excuse two headings
        if layout := _likeliest_layout(samples, columns):
            columns = columns.with_target_from(cells, layout)
            layout = _likeliest_layout(samples, columns)
        if layout:
            _check_layout(layout, samples[0], columns, header is not None, note)
        fixed = layout if header else None
        deals = (_deal(row, columns, fixed) for row in chain(head, rows))
        if each_answer:
            deals = (each for deal in deals for each in _by_sample(*deal, columns.extracts))
        laid_out = [(each, fixed or _likeliest_layout([each], columns, layout)) for each in samples]
        yield DealFile(deals, laid_out, types, rules)


def _table(
    raw: io.BufferedReader, columns: Columns, encoding: str | None, note: Note, stack: ExitStack
) -> Table:
    """The first bytes tell the format, and not the name."""
    mark = raw.peek(4)[:4]
    if mark not in (b"PK\x03\x04", b"PAR1"):
        return text_table(as_text(raw, encoding, note), columns)
    file: IO[bytes] = raw
    if not raw.seekable():
        file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(raw, file)
    if mark == b"PAR1":
        from numgame.files.parquet import parquet_table

        return parquet_table(file)
    from numgame.files.xlsx import xlsx_table

    return xlsx_table(file, columns, note)


def _likeliest_layout(
    samples: list[dict[str, Any]], columns: Columns, default: Layout | None = None
) -> Layout | None:
    """That of the first sample that has an answer, or else of the first that has any."""
    layouts = []
    for cells in samples:
        with suppress(InputError):
            layouts.append(columns.find(cells))
    if not layouts:
        return default or (columns.find(samples[0]) if samples else None)
    return next((each for each in layouts if each.answer), layouts[0])


def _check_layout(
    layout: Layout, cells: dict[str, Any], columns: Columns, is_header: bool, note: Note
) -> None:
    found = f"the columns are {listed(cells)}"
    if columns.needs_answer and layout.answer is None:
        raise InputValueError(f"there is no column 'answer'; {found}: choose with --answer-column")
    has_target = layout.target or columns.holds_target(layout) or columns.usual_target is not None
    if is_header and not has_target:
        raise InputValueError(
            f"there is no column 'target'; {found}: give --target, or choose with --target-column"
        )
    others = [path for path in layout.other_answers if key_of(path[-1]) != "steps"]
    if columns.needs_answer and layout.answer and others:
        taken, other = (shown(".".join(path)) for path in (layout.answer, others[0]))
        note(f"the answers are taken from {taken}, not from {other}; see --answer-column")


def _deal(row: Row, columns: Columns, layout: Layout | None) -> tuple[Deal | BadRow, Layout | None]:
    try:
        if row.problem:
            raise InputValueError(row.problem)
        layout = layout or columns.find(row.cells)
        cards, target = columns.deal(row.cells, layout)
        hand = tuple(checked_cards(cards, columns.rules))
        answer, id = answer_text(at(row.cells, layout.answer)), at(row.cells, layout.id)
        return Deal(row.line, hand, checked_target(target), answer, id, row.cells), layout
    except InputError as error:
        return BadRow(row.line, str(error), at(row.cells, layout and layout.id), row.cells), layout


def _by_sample(
    row: Deal | BadRow, layout: Layout | None, extracts: bool
) -> Iterator[tuple[Deal | BadRow, Layout | None]]:
    path = layout and layout.answer
    if isinstance(row, BadRow) or not path or not holds_samples(path, extracts):
        yield row, layout
        return
    for sample in samples_in(at(row.columns, path)):
        cells = {**row.columns, path[0]: sample} if len(path) == 1 else row.columns
        yield replace(row, answer=answer_text(sample), columns=cells), layout
