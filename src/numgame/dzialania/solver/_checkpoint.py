"""The totals of a deck search so far, in a `.npz` file that a kill cannot spoil."""

import json
import os
import time
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Self
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from dice.support.atomic import replacing
from dice.support.checks import path_of, shown
from dice.support.errors import InputValueError

FORMAT = "numgame-deck-search"
VERSION = 1
UNKNOWN = -1
SECONDS_BETWEEN_SAVES = 10.0
_LARGEST_HEADER = 1 << 24
_DAMAGE = (BadZipFile, EOFError, OSError, ValueError, NotImplementedError, RuntimeError, zlib.error)


class Checkpoint:
    """`totals[n]` has an entry for each choice of n candidates. With no path, nothing is saved."""

    def __init__(self, path: object, search: Mapping[str, object], sizes: list[int]) -> None:
        self._path = None if path is None else path_of("checkpoint", path)
        self._header = {"format": FORMAT, "version": VERSION, "search": search}
        self._all = np.full(sum(sizes), UNKNOWN, np.int64)
        self.totals = np.split(self._all, np.cumsum(sizes)[:-1])
        self._saved_at, self._changed = time.monotonic(), False
        if self._path is not None and os.path.lexists(self._path):
            self._all[:] = self._read(self._path, search)
        else:
            self._save()  # a place that cannot be written fails now, and not after hours

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._changed:
            self._save()

    def note_change(self) -> None:
        self._changed = True
        if time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        if self._path is not None:
            with replacing(self._path) as file:
                np.savez(file, header=json.dumps(self._header), totals=self._all)
        self._saved_at, self._changed = time.monotonic(), False

    def _read(self, path: Path, search: Mapping[str, object]) -> NDArray[np.int64]:
        def refuse(why: str) -> InputValueError:
            return InputValueError(f"{path} {why}; it was left as it is")

        if not path.is_file():
            raise refuse("is not a file")
        path.open("rb").close()  # a file that may not be read is not damaged
        try:
            header = json.loads(str(_member(path, "header", _LARGEST_HEADER)))
        except KeyError:
            header = None
        except _DAMAGE:
            raise refuse("is damaged, or is not a checkpoint of a deck search") from None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise refuse("is not a checkpoint of a deck search")
        if (version := header.get("version")) != VERSION:
            raise refuse(f"has version {shown(version)}, and this release reads version {VERSION}")
        stored = header["search"] if isinstance(header.get("search"), dict) else {}
        for name, value in search.items():
            if stored.get(name) != value:
                was = shown(stored.get(name))
                raise refuse(f"is of another search: it has {name} {was}, not {shown(value)}")
        try:
            totals = _member(path, "totals", self._all.nbytes + 1024)
        except (KeyError, *_DAMAGE):
            raise refuse("is damaged") from None
        if totals.shape != self._all.shape or totals.dtype.kind != "i" or totals.min() < UNKNOWN:
            raise refuse("is damaged")
        return totals


def _member(path: Path, name: str, largest: int) -> NDArray[np.int64]:
    """Read in full, so that its checksum is compared."""
    with ZipFile(path) as archive:
        if archive.getinfo(f"{name}.npy").file_size > largest:
            raise BadZipFile(f"{name} is too large")
        array: NDArray[np.int64] = np.load(BytesIO(archive.read(f"{name}.npy")))
        return array
