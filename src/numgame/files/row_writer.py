"""Writes results in the format that a file's name asks for."""

import csv
import io
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from dice.support.atomic import replacing
from dice.support.errors import InputValueError
from numgame.files.cells import csv_cell, json_of

Write = Callable[[Mapping[str, object]], None]

_JSON = (".jsonl", ".ndjson", ".json")
_NOT_WRITTEN = re.compile(
    r"\.(pdf|xls[mb]?|od[st]|docx?|pptx?|rtf|html?|xml|ya?ml|numbers|zip|gz|bz2|xz|zst|np[yz]"
    r"|feather|arrow|pkl|pickle|h5|sqlite3?|db|png|jpe?g)"
)


def format_of(path: Path | None, as_json: bool) -> str:
    """csv, jsonl, tsv, xlsx or parquet."""
    suffix = "" if path is None else path.suffix.lower()
    if _NOT_WRITTEN.fullmatch(suffix):
        raise InputValueError(
            f"{suffix} is not written: choose .csv, .tsv, .jsonl, .xlsx or .parquet"
        )
    if suffix in (".xlsx", ".parquet") and as_json:
        raise InputValueError(f"--json does not go with a {suffix} file")
    if as_json or suffix in _JSON:
        return "jsonl"
    return suffix[1:] if suffix in (".tsv", ".xlsx", ".parquet") else "csv"


@contextmanager
def row_writer(
    path: Path | None,
    as_json: bool,
    columns: Sequence[str],
    own: Mapping[str, Any] | None = None,
    is_form: bool = False,
    separator: str = ",",
) -> Iterator[Write]:
    """To standard output if there is no path. A file appears whole or not at all.

    `own` has the columns that are the user's, each with its Arrow type if it came with one.
    A form is for typing into. The `separator` parts the cells of CSV.
    """
    kind = format_of(path, as_json)
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield _text_writer(sys.stdout, kind, columns, separator)
    elif kind == "xlsx":
        from numgame.files.xlsx import xlsx_writer

        with replacing(path) as raw, xlsx_writer(raw, columns, is_form) as write:
            yield write
    elif kind == "parquet":
        from numgame.files.parquet import parquet_writer

        with replacing(path) as raw, parquet_writer(raw, columns, own or {}) as write:
            yield write
    else:
        with replacing(path) as raw:
            # Excel needs the byte order mark to read ł, × and ÷.
            encoding = "utf-8" if kind == "jsonl" else "utf-8-sig"
            file = io.TextIOWrapper(raw, encoding, "backslashreplace", newline="")
            yield _text_writer(file, kind, columns, separator)
            file.detach()


def _text_writer(file: IO[str], kind: str, columns: Sequence[str], separator: str) -> Write:
    if kind == "jsonl":
        return lambda row: print(json_of(row), file=file)
    delimiter = "\t" if kind == "tsv" else separator
    table = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    table.writerow([csv_cell(column, delimiter) for column in columns])
    return lambda row: table.writerow([csv_cell(row.get(column), delimiter) for column in columns])
