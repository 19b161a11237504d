"""Writes a file whole or not at all."""

import errno
import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    if path.exists() and not path.is_file():  # a device or a pipe; a folder fails here
        with path.open("wb") as special:
            yield special
        return
    target = path.resolve()
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    with _unwinding_when_ended():
        yield from _through_a_draft(path, target)


def _through_a_draft(path: Path, target: Path) -> Iterator[IO[bytes]]:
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
        try:
            os.replace(draft, target)
        except PermissionError as error:  # Windows replaces no file that is open
            cause = "it cannot be replaced; close it if another program has it open"
            raise PermissionError(error.errno, cause, str(path)) from None
    except BaseException:
        os.unlink(draft)
        raise


@contextmanager
def _unwinding_when_ended() -> Iterator[None]:
    """A signal that would end the process raises SystemExit, so that the draft is removed."""

    def end(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    ending = [each for each in signal.Signals if is_main and each.name in ("SIGTERM", "SIGHUP")]
    taken = [each for each in ending if signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, end)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def _umask() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return mask
