"""Keeps arrays that were slow to compute in the user's cache folder. Losing one costs only time."""

import os
import zipfile
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dice.support.atomic import replacing

MOST_BYTES = 500_000_000
_PREFIX = "solved-"


def _path_of(key: str) -> Path | None:
    from platformdirs import user_cache_path

    setting = os.environ.get("NUMGAME_CACHE")
    if setting is not None and setting.lower() in ("", "0", "off", "no", "false", "none"):
        return None
    folder = user_cache_path("numgame") if setting is None else Path(setting).expanduser()
    return folder / f"{_PREFIX}{blake2b(key.encode(), digest_size=16).hexdigest()}.npz"


def is_cached(key: str) -> bool:
    path = _path_of(key)
    return path is not None and os.path.isfile(path)


def load(key: str) -> list[NDArray[np.float64]] | None:
    """None if it is not there, or is damaged, which the archive's checksum shows."""
    if (path := _path_of(key)) is None:
        return None
    # Damage to a zip file can raise almost any error.
    with suppress(Exception), zipfile.ZipFile(path) as archive:
        if archive.read("key") != key.encode() or archive.testzip() is not None:
            return None
        arrays = []
        for name in archive.namelist()[1:]:
            with archive.open(name) as file:
                arrays.append(np.ascontiguousarray(np.lib.format.read_array(file), np.float64))
        with suppress(OSError):
            path.touch()  # the least lately used go first
        return arrays
    return None


def store(key: str, arrays: list[NDArray[np.float64]]) -> None:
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
