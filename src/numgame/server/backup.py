"""A checked copy of a database, also while a server writes to it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame.referee.errors import Refusal
from numgame.referee.state import replayed
from numgame.server.schema import (
    FIRST_WITH_CHECKSUMS,
    SCHEMA_VERSION,
    is_damage,
    text_of,
    version_of,
)
from numgame.server.store import Store, naming
from numgame.server.stored import replaying


class DamagedDatabase(InputValueError):
    """Each of its `faults` names a match, a table or a part of the file."""

    faults: Sequence[str] = ()


class Backup(NamedTuple):
    matches: int
    faults: list[str]


def back_up(
    database: Path, copy: Path, allow_damage: bool = False, skip_damaged: bool = False
) -> Backup:
    """The copy is one whole file, or is not there."""
    if allow_damage and skip_damaged:
        raise InputValueError("give --allow-damage or --skip-damaged, not both")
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
            faults = list(_structure_faults(target))
            count = int(target.execute("SELECT count(*) FROM matches").fetchone()[0])
        if skip_damaged:
            with naming(database):
                count, named = _rescue(draft, version)
        else:
            named = list(_check(draft, version))
        faults = [*named, *faults]
        if faults and not (allow_damage or skip_damaged):
            error = DamagedDatabase(
                f"{database} is damaged, so no copy was made; --skip-damaged copies what is whole, "
                "and --allow-damage copies the file as it is"
            )
            error.faults = faults
            raise error
        with naming(database), closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = DELETE")
        draft.rename(copy)
    return Backup(count, faults)


def _structure_faults(database: sqlite3.Connection) -> Iterator[str]:
    try:
        for (line,) in database.execute("PRAGMA integrity_check"):
            if line != "ok":
                yield f"the file's structure: {' '.join(line.splitlines())}"
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        yield f"the file's structure: {error}"


def _faults_in(store: Store, version: int, rescue: Store | None) -> Iterator[str]:
    """Each match and table that has no fault is added to `rescue`."""
    for match in store.matches():
        try:
            stored = store.load(match)
            if version < FIRST_WITH_CHECKSUMS:  # only the rules can tell
                with replaying():
                    replayed(stored.record())
            if rescue:
                with replaying():
                    header, steps = stored.header.decode(), stored.steps()
                rescue.add(match, header, stored.tokens)
                rescue.append(match, steps, stored.turn_started, stored.is_over)
        except Refusal as error:
            yield f"match {match if match.isalnum() else shown(match)}: {error}"
    for code in store.tables():
        try:
            if (table := store.table(code)) is not None and rescue:
                rescue.put_table(code, table, time.time())
        except Refusal as error:
            yield f"table {shown(code)}: {error}"


def _rescue(path: Path, version: int) -> Backup:
    """Replaces the file by a new one, so that no damage to its structure comes along."""
    try:
        store = Store(path)
    except InputValueError as error:
        raise InputValueError(str(error).removeprefix(f"{path}: ")) from None
    with closing(store), closing(Store(new := path.with_name("rescued"))) as rescue:
        faults = list(_faults_in(store, version, rescue))
        rescue.commit()
        count = len(rescue.matches())
    new.replace(path)
    return Backup(count, faults)


def _check(path: Path, version: int) -> Iterator[str]:
    if version < SCHEMA_VERSION:  # opening it would migrate it
        path = Path(shutil.copy(path, path.with_name("migrated")))
    try:
        with closing(Store(path)) as store:
            yield from _faults_in(store, version, None)
    except (sqlite3.DatabaseError, InputValueError, UnicodeDecodeError) as error:
        yield str(error).removeprefix(f"{path}: ")
