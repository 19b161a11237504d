"""Keeps arrays that were slow to compute in the user's cache folder. Losing one costs only time."""

import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dice.support.atomic import replacing

MOST_BYTES = 500_000_000
_PREFIX = "solved-"

Arrays = list[NDArray[np.float64]]


def _path_of(key: str) -> Path | None:
    """None if the cache is off, or belongs in a home folder and there is none."""
    setting = os.environ.get("NUMGAME_CACHE")
    if setting is not None and setting.lower() in ("", "0", "off", "no", "false", "none"):
        return None
    from platformdirs import user_cache_path  # here, so that `import dice` does not load it

    try:
        folder = (user_cache_path("numgame") if setting is None else Path(setting)).expanduser()
    except (RuntimeError, KeyError, OSError):
        return None
    return folder / f"{_PREFIX}{blake2b(key.encode(), digest_size=16).hexdigest()}.npz"


def load(key: str, fits: Callable[[Arrays], bool] = bool) -> Arrays | None:
    """None if it is not there. An entry that is damaged, or does not fit, is removed."""
    if (path := _path_of(key)) is None or not os.path.isfile(path):
        return None
    try:
        arrays = _read(path, key)
    except (MemoryError, PermissionError):
        return None  # the entry may well be whole
    except Exception:  # damage to a zip file can raise almost any error
        arrays = []
    is_whole = bool(arrays) and fits(arrays)
    with suppress(OSError):
        if is_whole:
            path.touch()  # the least lately used go first
        else:
            path.unlink()
    return arrays if is_whole else None


def _read(path: Path, key: str) -> Arrays:
    """Nothing if the key or a checksum is wrong."""
    arrays = []
    with zipfile.ZipFile(path) as archive:
        if archive.read("key") == key.encode() and archive.testzip() is None:
            for name in archive.namelist()[1:]:
                with archive.open(name) as file:
                    arrays.append(np.ascontiguousarray(np.lib.format.read_array(file), np.float64))
    return arrays


def store(key: str, arrays: Arrays) -> None:
    """A folder that cannot be written is no error."""
    if (path := _path_of(key)) is None or sum(array.nbytes for array in arrays) > MOST_BYTES:
        return
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr("key", key)
            for number, array in enumerate(arrays):
                with archive.open(f"{number}.npy", "w") as member:
                    np.lib.format.write_array(member, array)
        total = 0
        for each in sorted(path.parent.glob(f"{_PREFIX}*.npz"), key=os.path.getmtime, reverse=True):
            if (total := total + each.stat().st_size) > MOST_BYTES:
                each.unlink()
