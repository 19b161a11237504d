"""Runs a command on each deal in a file."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from dice.support.errors import InputError, InputValueError
from numgame.cli.dzialania._deals import FileOptions, default_target
from numgame.cli.output import complain, note, progress_bar
from numgame.dzialania.rules import Rules
from numgame.files.cells import typed_cell
from numgame.files.columns import Columns
from numgame.files.deal_reader import BadRow, Deal, open_deals
from numgame.files.headings import Layout
from numgame.files.paths import at
from numgame.files.row_writer import format_of, row_writer

_PROGRESS_EVERY = 256
_DEAL = ("line", "id", "cards", "target")
# A column of the user's with one of these names is renamed, whichever the command.
_OURS = {*_DEAL, "answer", "legal", "exact", "value", "distance", "points", "claimed", "reason"}
_OURS |= {"message", "position", "cards_used", "difficulty", "score", "answers", "error"}

Work = Callable[[Deal], dict[str, Any]]
Tally = Callable[[Deal | BadRow, Mapping[str, Any]], None]


class _NothingToSave(Exception):
    pass


def run_file(
    options: FileOptions,
    rules: Rules,
    target: str | None,
    as_json: bool,
    results: Sequence[str],
    work: Work,
    *,
    needs_answer: bool = False,
    extracts: bool = False,
    tally: Tally | None = None,
    adopt: Callable[[Rules], None] | None = None,
) -> int:
    """Gives the exit status. With a `tally`, rows are written only to an output that was named.

    `adopt` is told the rules that an answer sheet was made for.
    """
    assert options.file is not None
    output, kind = options.output, format_of(options.output, as_json and not tally)
    keep_apart(options.file, output)
    keeps = kind not in ("csv", "jsonl") if options.keep_bad_rows is None else options.keep_bad_rows
    chosen = options.cards_column, options.target_column, options.answer_column
    columns = Columns(rules, default_target(target, rules), *chosen, needs_answer, extracts)
    ours, good, bad = _OURS.union(results), 0, 0
    with (
        open_deals(options.file, columns, options.encoding, note, needs_answer) as file,
        suppress(_NothingToSave),
    ):
        if adopt is not None and file.rules is not None:
            adopt(file.rules)
        # A column of samples is written one sample at a time, so not with its own type.
        own = {
            name: None
            if layout and (heading,) == layout.answer
            else (file.types or {}).get(heading)
            for cells, layout in file.samples
            for name, heading in _own(cells, layout, columns, ours).items()
        }
        names = [*_DEAL, *results, *(["error"] if keeps else []), *own]
        writes = output is not None or tally is None
        with (
            row_writer(output, kind == "jsonl", names, dict(own))
            if writes
            else nullcontext() as write,
            progress_bar("Deals") as progress,
        ):
            for row, layout in file.rows:
                fields = _fields(row, layout, work, needs_answer)
                if "error" in fields:
                    complain(f"line {row.line}: {fields['error']}")
                good, bad = good + ("error" not in fields), bad + ("error" in fields)
                if tally is not None:
                    tally(row, fields)
                if write is not None and (keeps or "error" not in fields):
                    headings = _own(row.columns, layout, columns, ours)
                    cells = {name: row.columns[heading] for name, heading in headings.items()}
                    if kind != "jsonl" and (new := cells.keys() - own.keys()):
                        own |= dict.fromkeys(new)
                        note(f"line {row.line}: column {min(new)!r} comes too late to be copied")
                    write(fields | (cells if kind == "jsonl" else _typed(cells, file.types)))
                if (good + bad) % _PROGRESS_EVERY == 1:
                    progress(good + bad, None)
            if not good and output is not None and output.is_file():
                note(f"no row succeeded, so {output} is left as it was")
                raise _NothingToSave
    if bad:
        complain(f"{bad:,} row{' was' if bad == 1 else 's were'} {'bad' if keeps else 'left out'}")
    return 1 if bad else 0


def keep_apart(file: Path, output: Path | None) -> None:
    with suppress(OSError):  # one of them is not there
        read = os.fstat(sys.stdin.fileno()) if str(file) == "-" else file.stat()
        if output is not None and output.is_file() and os.path.samestat(read, output.stat()):
            raise InputValueError("--output would replace the file of deals: choose another name")


def _fields(
    row: Deal | BadRow, layout: Layout | None, work: Work, is_judged: bool
) -> dict[str, Any]:
    start = {"line": row.line, "id": row.id}
    if isinstance(row, Deal):
        deal = start | {"cards": list(row.cards), "target": row.target}
        try:
            return deal | work(row)
        except InputError as error:
            return deal | {"error": str(error)}
    if layout is not None:
        cards = [at(row.columns, path) for path in layout.cards]
        start["cards"] = cards[0] if len(cards) == 1 else cards
        start["target"] = typed_cell(at(row.columns, layout.target))
        start |= {"answer": at(row.columns, layout.answer)} if is_judged else {}
    return start | {"error": row.error}


def _own(
    cells: Mapping[str, Any], layout: Layout | None, columns: Columns, ours: set[str]
) -> dict[str, str]:
    """The headings that no column of ours repeats, by their names in the output."""
    taken = set()
    if layout is not None:
        taken = {*layout.cards, layout.target, layout.id if layout.id == ("id",) else None}
        taken |= {layout.answer} if columns.needs_answer and not columns.extracts else set()
    own: dict[str, str] = {}
    for heading in cells:
        if (heading,) not in taken:
            name = heading
            while name in ours or name in own:
                name = f"input_{name}"
            own[name] = heading
    return own


def _typed(cells: dict[str, Any], types: Mapping[str, Any] | None) -> dict[str, Any]:
    """An empty cell has no type, and a text file's cells have the ones that they look like."""
    typed = cells if types is not None else {name: typed_cell(cell) for name, cell in cells.items()}
    return typed if types else {name: None if cell == "" else cell for name, cell in typed.items()}
