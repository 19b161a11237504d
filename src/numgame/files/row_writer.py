"""Writes results as CSV or JSON Lines."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from dice.support.atomic import replacing
from dice.support.text import harmless

Write = Callable[[Mapping[str, object]], None]

# What a spreadsheet would run as a formula, or turn into a number, a date or a time.
_NOT_TEXT = re.compile(r"\s*[=+\-@'＝＋－＠]|[\d\s.,:/()%eE+-]+$")


def cell(value: object) -> object:
    if isinstance(value, str):
        text = "\n".join(map(harmless, value.splitlines()))
        return f"'{text}" if _NOT_TEXT.match(text) else text
    if isinstance(value, bool):
        return str(value).lower()
    return json.dumps(value) if isinstance(value, list | dict) else value


@contextmanager
def row_writer(path: Path | None, as_json: bool, columns: Sequence[str]) -> Iterator[Write]:
    """To standard output if there is no path. A path that ends in .jsonl gets JSON Lines."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield _writer(sys.stdout, as_json, columns)
        return
    as_json = as_json or path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    with replacing(path) as raw:
        # Excel needs the byte order mark to read × and ÷.
        encoding = "utf-8" if as_json else "utf-8-sig"
        file = io.TextIOWrapper(raw, encoding, "backslashreplace", newline="")
        yield _writer(file, as_json, columns)
        file.detach()


def _writer(file: IO[str], as_json: bool, columns: Sequence[str]) -> Write:
    if as_json:
        return lambda row: print(json.dumps(row), file=file)
    table = csv.writer(file, lineterminator="\n")
    table.writerow(columns)
    return lambda row: table.writerow([cell(row.get(column)) for column in columns])
