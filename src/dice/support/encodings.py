"""Reads text in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import io
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from dice.support.errors import InputError, InputValueError

LONGEST_TOML = 100_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 most likely come from Excel. × and ÷ are alike in its code pages."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("dice-windows", _as_windows_text)


def encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputValueError(
            "this is a workbook or an archive, not text: save it as CSV, or unpack it"
        )
    if 0 in head[:2] and len(head) > 1:
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8-sig"


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """The path "-" is standard input."""
    from_stdin = str(path) == "-"
    with open(sys.stdin.fileno() if from_stdin else path, "rb", closefd=not from_stdin) as raw:
        yield io.TextIOWrapper(raw, encoding_of(raw.peek(4)[:4]), "dice-windows")


def read_text(path: Path, longest: int) -> str:
    with open_text(path) as file:
        text = file.read(longest + 1)
    if len(text) > longest:
        raise InputValueError(f"the limit of this file is {longest:,} characters")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if not (text := read_text(path, LONGEST_TOML)).strip():
            raise InputValueError("the file is empty")
        return _parse_toml(text.replace("\u00a0", " "))
    except InputError as error:
        raise InputValueError(f"{path}: {error}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # a number too long is a plain ValueError
        raise InputValueError(str(error)) from None
