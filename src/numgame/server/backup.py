"""A checked copy of a database, also while a server writes to it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame.referee.errors import Refusal
from numgame.referee.state import replayed
from numgame.server.schema import FIRST_WITH_CHECKSUMS, SCHEMA_VERSION, text_of, version_of
from numgame.server.store import Store, naming
from numgame.server.stored import replaying


class DamagedDatabase(InputValueError):
    """Each of its `faults` names a match, a table or a part of the file."""

    faults: Sequence[str] = ()


class Backup(NamedTuple):
    matches: int
    faults: list[str]


def back_up(database: Path, copy: Path, allow_damage: bool = False) -> Backup:
    """The copy is one whole file, or is not there."""
    if not database.is_file():
        raise InputValueError(f"there is no database {database}")
    if os.path.lexists(copy):
        raise InputValueError(f"{copy} exists: choose another name")
    if not copy.parent.is_dir():
        raise InputValueError(f"there is no folder {copy.parent}")
    with TemporaryDirectory(dir=copy.parent, prefix=".backup-") as folder:
        draft = Path(folder, "copy")
        draft.touch(0o600)
        with (
            naming(database),
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            if not (version := version_of(source)):
                raise InputValueError("it is empty")
            source.backup(target)  # in one step, so of one moment
            target.text_factory = text_of
            faults = [line for (line,) in target.execute("PRAGMA integrity_check") if line != "ok"]
            count = int(target.execute("SELECT count(*) FROM matches").fetchone()[0])
        faults = [*_faults_in(draft, version), *faults]
        if faults and not allow_damage:
            error = DamagedDatabase(
                f"{database} is damaged, so no copy was made; --allow-damage makes one all the same"
            )
            error.faults = faults
            raise error
        with naming(database), closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = DELETE")
        draft.rename(copy)
    return Backup(count, faults)


def _faults_in(path: Path, version: int) -> Iterator[str]:
    if version < SCHEMA_VERSION:  # opening it would migrate it
        path = Path(shutil.copy(path, path.with_name("migrated")))
    try:
        with closing(Store(path)) as store:
            for match in store.matches():
                try:
                    stored = store.load(match)
                    if version < FIRST_WITH_CHECKSUMS:  # only the rules can tell
                        with replaying():
                            replayed(stored.record())
                except Refusal as error:
                    yield f"match {match if match.isalnum() else shown(match)}: {error}"
            for code in store.tables():
                try:
                    store.table(code)
                except Refusal as error:
                    yield f"table {shown(code)}: {error}"
    except (sqlite3.DatabaseError, InputValueError, UnicodeDecodeError) as error:
        yield str(error).removeprefix(f"{path}: ")
