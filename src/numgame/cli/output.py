"""Printing and progress bars."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import IO

from dice.support.catalogues import ENGLISH
from dice.support.phrases import Phrase, Phrasebook, said
from dice.support.text import harmless, table_lines

_SIGNS = {"×": "*", "·": "*", "÷": "/", "−": "-", "√": "sqrt", "█": "#", "±": "+-"}
_ASCII = str.maketrans(_SIGNS)  # even where a code page has them: its reader's may be another
_LETTERS = str.maketrans(_SIGNS | dict(zip("łŁ„”“’–—", 'lL"""\'--', strict=True)))

LANGUAGE = ContextVar("language", default=ENGLISH)
"""That of the running command, in which every phrase is printed. `--language` sets it."""

_phrase = Phrasebook({"error": "error: {value}", "note": "note: {value}"})


def worded(words: Phrase | str) -> str:
    return said(words, LANGUAGE.get())


def say(words: Phrase | str = "", file: IO[str] | None = None, end: str = "\n") -> None:
    stream = file or sys.stdout
    text = "\n".join(map(harmless, worded(words).split("\n")))
    if "utf" not in (getattr(stream, "encoding", None) or "utf").lower():
        text = text.translate(_ASCII)
    print(text, file=stream, end=end)


def nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """An error handler for a stream in a code page: what it lacks loses its accent, if it can."""
    from unicodedata import normalize

    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start]
    plain = normalize("NFKD", lacking.translate(_LETTERS)).encode("ascii", "ignore")
    return (plain or lacking.encode("ascii", "backslashreplace")).decode(), error.start + 1


def complain(message: Phrase | str) -> None:
    say(_phrase("error", value=harmless(worded(message))), sys.stderr)


def note(message: Phrase | str) -> None:
    say(_phrase("note", value=worded(message)), sys.stderr)


def say_json(value: object) -> None:
    import json

    print(json.dumps(value))


def say_lines(lines: Iterable[Phrase | str]) -> None:
    for line in lines:
        say(line)


def say_table(rows: Sequence[Sequence[object]], left: int = 1) -> None:
    cells = [[worded(cell) if isinstance(cell, Phrase) else cell for cell in row] for row in rows]
    say_lines(table_lines(cells, left))


def bar(share: float, width: int = 40) -> str:
    return "█" * round(share * width)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """A function of (done, total) that draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
