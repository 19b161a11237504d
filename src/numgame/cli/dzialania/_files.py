"""Runs a command on each deal in a file."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from dice.support.encodings import open_text
from dice.support.errors import InputError, InputValueError
from numgame.cli.output import complain, progress_bar
from numgame.files.deal_reader import read_rows
from numgame.files.row_writer import row_writer

_PROGRESS_EVERY = 256


def run_file(
    file: Path,
    output: Path | None,
    as_json: bool,
    default_target: int | None,
    columns: Sequence[str],
    work: Callable[[list[int], int, Any], dict[str, Any]],
    needs_answer: bool = False,
) -> None:
    if output is not None and output.exists() and file.exists() and output.samefile(file):
        raise InputValueError("--output would replace the file of deals: choose another name")
    required = {"target"} if default_target is None else set()
    bad = 0
    with open_text(file) as text:
        rows = read_rows(text, required | {"answer"} if needs_answer else required)
        with (
            row_writer(output, as_json, ["line", "id", "cards", "target", *columns]) as write,
            progress_bar("Deals") as progress,
        ):
            for done, row in enumerate(rows):
                try:
                    hand, goal = row.deal(default_target)
                    result = work(hand, goal, row.fields.get("answer"))
                except InputError as error:
                    bad += 1
                    complain(f"line {row.line}: {error}")
                    continue
                deal = {"line": row.line, "id": row.fields.get("id"), "cards": hand, "target": goal}
                write(deal | result)
                if done % _PROGRESS_EVERY == 0:
                    progress(done, None)
    if bad:
        complain(f"{bad:,} row{' was' if bad == 1 else 's were'} left out")
        sys.exit(1)
