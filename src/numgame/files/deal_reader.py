"""Reads deals from a file in any format, a row at a time."""

import io
import os
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from dice.support.checks import flag, instance, path_of, shown
from dice.support.encodings import Note, as_text, open_bytes
from dice.support.errors import InputError, InputTypeError, InputValueError
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_target
from numgame.files.columns import Columns, Layout, answer_text, at, key_of, listed
from numgame.files.rows import Row, Table
from numgame.files.text_rows import text_table

FIRST_ROWS = 50  # where rows name their own cells, these tell the columns


@dataclass(frozen=True, slots=True)
class Deal:
    """A row of a file of deals."""

    line: int
    cards: tuple[int, ...]
    target: int
    answer: Any
    """The text, or None. A cell that is not text comes as it is, and `check` says so."""
    id: Any
    columns: Mapping[str, Any] = field(hash=False)
    """Every cell of the row, by its heading."""


class BadRow(NamedTuple):
    line: int
    error: str
    id: Any
    columns: Mapping[str, Any]


class DealFile(NamedTuple):
    rows: Iterator[tuple[Deal | BadRow, Layout | None]]
    first_rows: list[tuple[Deal | BadRow, Layout | None]]


def read_deals(
    path: str | os.PathLike[str],
    rules: Rules = DZIALANIA,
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
        instance("rules", rules, Rules),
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
    with open_deals(path, columns, encoding, warnings.warn) as file:
        for row, _ in file.rows:
            if isinstance(row, Deal):
                yield row
            elif skips:
                warnings.warn(f"line {row.line}: {row.error}", stacklevel=2)
            else:
                raise InputValueError(f"line {row.line}: {row.error}")


@contextmanager
def open_deals(
    path: Path, columns: Columns, encoding: str | None, note: Note
) -> Iterator[DealFile]:
    """Raises ValueError at once if the file as a whole cannot be read."""
    with ExitStack() as stack:
        header, rows = _table(stack.enter_context(open_bytes(path)), columns, encoding, note, stack)
        head = list(islice(rows, 1 if header else FIRST_ROWS))
        samples = [dict.fromkeys(header)] if header else [row.cells for row in head if row.cells]
        layout = _check_columns(samples, columns, header is not None, note)
        fixed = layout if header else None
        first = [_deal(row, columns, fixed) for row in head]
        yield DealFile(chain(first, (_deal(row, columns, fixed) for row in rows)), first)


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


def _check_columns(
    samples: list[dict[str, Any]], columns: Columns, is_header: bool, note: Note
) -> Layout | None:
    """The layout of the first sample that has all that is needed."""
    layouts = []
    for cells in samples:
        with suppress(InputError):
            layouts.append(columns.find(cells))
    if not samples:
        return None
    layout = next((each for each in layouts if each.answer), None) or (
        layouts[0] if layouts else columns.find(samples[0])
    )
    found = f"the columns are {listed(samples[0])}"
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
    return layout


def _deal(row: Row, columns: Columns, layout: Layout | None) -> tuple[Deal | BadRow, Layout | None]:
    try:
        if row.problem:
            raise InputValueError(row.problem)
        layout = layout or columns.find(row.cells)
        cards, target = columns.deal(row.cells, layout)
        hand = tuple(checked_cards(cards, columns.rules, searched=False))
        answer, id = answer_text(at(row.cells, layout.answer)), at(row.cells, layout.id)
        return Deal(row.line, hand, checked_target(target), answer, id, row.cells), layout
    except InputError as error:
        return BadRow(row.line, str(error), at(row.cells, layout and layout.id), row.cells), layout
