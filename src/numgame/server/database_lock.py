"""Keeps a database to one server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor


@contextmanager
def claiming(database: Path | str) -> Iterator[None]:
    """Makes the file if there is none. Raises `BlockingIOError` if another server has it.

    The lock is on a file beside the database. SQLite's own kind would keep a backup out too, and
    on macOS and Windows any other lock on the database would keep SQLite out.
    """
    if not os.path.isfile(database):  # so that a wrong path is named, and leaves no lock behind
        os.close(_opened(database))
    with _locked(f"{os.path.realpath(database)}.lock"):
        with _locked(database):
            pass  # a server that knows only version 2 of the file locks the database itself
        yield


@contextmanager
def _locked(path: Path | str) -> Iterator[None]:
    file = _opened(path)
    try:
        if not lock_descriptor(file, blocking=False):
            raise BlockingIOError
        try:
            yield
        finally:
            unlock_descriptor(file)  # Windows may be slow to do so at the close
    finally:
        os.close(file)


def _opened(path: Path | str) -> int:
    """A database holds seeds and hands, so it is its owner's alone."""
    return os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
