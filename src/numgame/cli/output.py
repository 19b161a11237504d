"""Printing, progress bars and saving files."""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_ASCII = str.maketrans({"×": "*", "÷": "/", "−": "-", "█": "#", "ł": "l", "±": "+-"})
_IN_WORDS = "\u00a0\u3000\u200c\u200d"  # spaces and joiners that names and emoji need


def harmless(text: str) -> str:
    """Control characters spelled out, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _IN_WORDS else ascii(char)[1:-1] for char in text
    )


def say(text: str = "", file: IO[str] | None = None, end: str = "\n") -> None:
    stream = file or sys.stdout
    text = "\n".join(map(harmless, text.split("\n")))
    if "utf" not in (getattr(stream, "encoding", None) or "utf").lower():
        text = text.translate(_ASCII)
    print(text, file=stream, end=end)


def complain(message: str) -> None:
    say(f"error: {harmless(message)}", sys.stderr)


def note(message: str) -> None:
    say(f"note: {message}", sys.stderr)


def spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_table(rows: Sequence[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are flush left, and the others flush right."""
    cells = [[harmless(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(padded).rstrip())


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


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    if path.exists() and not path.is_file():  # a device or a pipe; a folder fails here
        with path.open("wb") as special:
            yield special
        return
    target = path.resolve()
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".numgame-")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        os.chmod(draft, target.stat().st_mode if target.exists() else 0o666 & ~_umask())
        os.replace(draft, target)
    except BaseException:
        os.unlink(draft)
        raise


def _umask() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return mask
