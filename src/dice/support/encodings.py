"""Reads text in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import io
import re
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeVar

from dice.support.checks import shown
from dice.support.errors import InputError, InputValueError

LONGEST_TOML = 100_000

R = TypeVar("R")
Note = Callable[[str], None]

_BLOCK = 1 << 16
_BEYOND_ASCII = re.compile(rb"[\x00\x80-\xff]")
# A file of deals has few letters to go by: among all encodings, a lone × is taken for Thai.
_GUESSED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "mac-roman"),
)


class _Utf8(io.RawIOBase):
    """Any text as UTF-8. ASCII reads the same in all, so the first other block decides."""

    def __init__(self, raw: io.BufferedReader, encoding: str | None, note: Note) -> None:
        self._raw, self._note = raw, note
        self._encoding = encoding
        self._decoder = _decoder(encoding or "utf-8")
        self._ready = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready:
            block = self._raw.read(_BLOCK)
            if self._encoding is None and _BEYOND_ASCII.search(block):
                block += self._raw.read(_BLOCK)  # or its only accent might be cut in two
                self._guess(block)
            try:
                text = self._decoder.decode(block, not block)
            except UnicodeError as error:
                raise InputValueError(
                    f"the file is not in that encoding: {error}; choose another with --encoding, "
                    "unpack an archive, or save an old or locked workbook as .xlsx or CSV"
                ) from None
            self._ready = memoryview(text.encode("utf-8", "replace"))
            if not block:
                break
        count = min(len(buffer), len(self._ready))
        buffer[:count], self._ready = self._ready[:count], self._ready[count:]
        return count

    def _guess(self, block: bytes) -> None:
        import chardet  # slow to load

        found = chardet.detect(block, include_encodings=_GUESSED)["encoding"]
        if found is not None:
            self._encoding, self._decoder = found, _decoder(found)
            if not found.lower().startswith("utf"):
                self._note(f"the file is not UTF-8, so it is read as {found}; see --encoding")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as zip
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise InputValueError(
            f"unknown encoding {shown(encoding)}; some are utf-8, cp1250, cp1252 and mac-roman"
        ) from None


def open_bytes(path: Path) -> io.BufferedReader:
    """The path "-" is standard input."""
    from_stdin = str(path) == "-"
    return open(sys.stdin.fileno() if from_stdin else path, "rb", closefd=not from_stdin)


def as_text(raw: io.BufferedReader, encoding: str | None, note: Note) -> IO[str]:
    """`note` is told of an encoding that had to be guessed."""
    return io.TextIOWrapper(io.BufferedReader(_Utf8(raw, encoding, note)), "utf-8-sig")


def read_text(path: Path, longest: int) -> str:
    with open_bytes(path) as raw:
        text = as_text(raw, None, lambda message: None).read(longest + 1)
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


def rules_in_file(path: Path, rules_from: Callable[[object], R]) -> R:
    entries = read_toml(path)
    try:
        return rules_from(entries)
    except InputError as error:
        raise InputValueError(f"{path}: {error}") from None
