"""Reads text in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import io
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
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Stray bytes in UTF-8 most likely come from Excel. × and ÷ are alike in its code pages."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("dice-windows", _as_windows_text)


def marked_encoding(head: bytes) -> str | None:
    """The encoding, if the first bytes give it away."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputValueError(
            "this is an archive or an old or locked workbook: unpack it, or save it as .xlsx or CSV"
        )
    if 0 in head[:2] and len(head) > 1:
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return None


class _Utf8(io.RawIOBase):
    """Any text as UTF-8. The encoding is chosen where the first byte that is not ASCII turns up."""

    def __init__(self, raw: io.BufferedReader, encoding: str | None, note: Note) -> None:
        self._raw, self._note = raw, note
        self._decoder = None if encoding is None else _decoder(encoding)
        self._ready = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready:
            block = self._raw.read1(_BLOCK)
            if self._decoder is None and not block.isascii():
                block += self._raw.read(_BLOCK)
                self._decoder = self._choose(block)
            self._ready = memoryview(block if self._decoder is None else self._as_utf8(block))
            if not block:
                break
        count = min(len(buffer), len(self._ready))
        buffer[:count], self._ready = self._ready[:count], self._ready[count:]
        return count

    def _choose(self, sample: bytes) -> codecs.IncrementalDecoder:
        text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample, len(sample) < _BLOCK)
        broken = text.count("\ufffd") - sample.count("\ufffd".encode())
        if sample.startswith(codecs.BOM_UTF8) or 2 * broken <= sum(char > "~" for char in text):
            return _decoder("utf-8", "dice-windows")
        from dice.support.code_pages import guess_code_page

        encoding, name = guess_code_page(sample)
        self._note(f"the file is not UTF-8, so it is read as {name} ({encoding})")
        return _decoder(encoding, "replace")

    def _as_utf8(self, block: bytes) -> bytes:
        assert self._decoder is not None
        try:
            return self._decoder.decode(block, not block).encode("utf-8", "replace")
        except UnicodeError as error:
            raise InputValueError(f"the file is not in that encoding: {error}") from None


def _decoder(encoding: str, errors: str = "strict") -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as zip
        return codecs.getincrementaldecoder(encoding)(errors)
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
    if encoding is None and (marked := marked_encoding(raw.peek(4)[:4])):
        return io.TextIOWrapper(raw, marked, "dice-windows")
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
