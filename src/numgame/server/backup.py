"""A copy of a database, also while a server writes to it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from dice.support.errors import InputValueError
from numgame.server.store import naming, version_of


def back_up(database: Path, copy: Path) -> int:
    """The copy is one whole file, or is not there. Returns the number of matches."""
    if not database.is_file():
        raise InputValueError(f"there is no database {database}")
    if os.path.lexists(copy):
        raise InputValueError(f"{copy} exists: choose another name")
    if not copy.parent.is_dir():
        raise InputValueError(f"there is no folder {copy.parent}")
    with TemporaryDirectory(dir=copy.parent, prefix=".backup-") as folder, naming(database):
        draft = Path(folder, "copy")
        draft.touch(0o600)
        with (
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            if not version_of(source):
                raise InputValueError("it is empty")
            source.backup(target)  # in one step, so of one moment
            target.execute("PRAGMA journal_mode = DELETE")
            if (verdict := target.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise InputValueError(f"it is damaged, so no copy was made: {verdict}")
            count = int(target.execute("SELECT count(*) FROM matches").fetchone()[0])
        draft.rename(copy)
    return count
