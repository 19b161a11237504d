"""Matches and tables in SQLite: the file, its versions, and each statement."""

import fcntl
import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from dice.support.errors import InputError, InputValueError

MEMORY = ":memory:"
_APPLICATION = int.from_bytes(b"numg")
# Each takes the file from one version to the next, all or nothing.
_MIGRATIONS = [
    f"""
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        header TEXT NOT NULL,  -- the record without its steps
        tokens TEXT NOT NULL,  -- the SHA-256 of each token, with its seat
        turn_started REAL NOT NULL
    );
    CREATE TABLE steps (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        action TEXT NOT NULL,
        ticket INTEGER,  -- on steps that a client sent
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
    PRAGMA application_id = {_APPLICATION};
    """,
    """
    ALTER TABLE matches ADD COLUMN is_over INTEGER;  -- NULL until a match of version 1 is replayed
    CREATE TABLE tables (code TEXT PRIMARY KEY, body TEXT NOT NULL, changed REAL NOT NULL);
    """,
]
SCHEMA_VERSION = len(_MIGRATIONS)

Tokens = dict[str, int | None]
Row = tuple[int, int | None, str, int | None]
"""A step: its number from 1, its seat, its action as JSON, and its ticket."""


class Stored(NamedTuple):
    header: str
    steps: str
    """A line for each: the JSON of [number, seat, action, ticket]."""
    tokens: Tokens
    turn_started: float
    is_over: bool | None

    def rows(self) -> Iterator[list[Any]]:
        for number, line in enumerate(self.steps.splitlines(), 1):
            if (row := json.loads(line))[0] != number:
                raise InputValueError(f"step {number} is missing")
            yield row

    def record(self) -> dict[str, Any]:
        steps = [{"seat": seat, "action": action} for _, seat, action, _ in self.rows()]
        return {**json.loads(self.header), "steps": steps}


def version_of(database: sqlite3.Connection) -> int:
    """0 for an empty file."""
    if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return 0
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise InputValueError("this database belongs to another program")
    version = int(database.execute("PRAGMA user_version").fetchone()[0])
    if not 1 <= version <= SCHEMA_VERSION:
        raise InputValueError(
            f"the database has version {version}, and this release reads 1 to {SCHEMA_VERSION}"
        )
    return version


@contextmanager
def naming(path: object) -> Iterator[None]:
    """Turns what goes wrong with a file into a message."""
    try:
        yield
    except (sqlite3.Error, InputError, BlockingIOError) as error:
        cause = str(error)
        if isinstance(error, BlockingIOError) or "locked" in cause:
            cause = "another server is using it"
        elif "malformed" in cause:
            cause = f"it is damaged ({cause}), and was left as it is: restore a backup"
        raise InputValueError(f"{path}: {cause}") from None


class Store:
    """One thread at a time. Writes wait in a transaction until `commit`."""

    def __init__(self, path: Path | str = MEMORY) -> None:
        with naming(path), ExitStack() as opened:
            if str(path) != MEMORY:  # it holds seeds and hands, so it is its owner's alone
                file = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
                opened.callback(os.close, file)
                # Not SQLite's own kind of lock, which would keep a backup out too.
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            opened.callback(self._database.close)
            self._open()
            self._opened = opened.pop_all()

    def _open(self) -> None:
        database = self._database
        if version := version_of(database):
            database.execute("SELECT count(*) FROM matches").fetchone()  # before any write
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
        )
        if version < SCHEMA_VERSION:
            changes = "".join(_MIGRATIONS[version:])
            database.executescript(
                f"BEGIN; {changes} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
            )
        self.match_count = int(self._one("SELECT count(*) FROM matches")[0])
        self.table_count = int(self._one("SELECT count(*) FROM tables")[0])

    def close(self) -> None:
        """This also moves the write-ahead log into the file."""
        self._opened.close()

    def commit(self) -> None:
        self._database.commit()

    def rollback(self) -> None:
        self._database.rollback()

    def _one(self, query: str, *values: object) -> Any:
        return self._database.execute(query, values).fetchone()

    def add(self, match: str, header: str, tokens: Tokens, now: float, is_over: bool) -> None:
        row = match, header, json.dumps(tokens), now, is_over
        self._database.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)

    def append(self, match: str, rows: str, started: float, is_over: bool) -> None:
        """`rows` is the JSON of a list of `Row`s: one statement, however many there are."""
        columns = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(4))
        self._database.execute(
            f"INSERT INTO steps SELECT ?, {columns} FROM json_each(?)", (match, rows)
        )
        self._database.execute(
            "UPDATE matches SET turn_started = ?, is_over = ? WHERE id = ?",
            (started, is_over, match),
        )

    def tokens(self, match: str) -> Tokens | None:
        row = self._one("SELECT tokens FROM matches WHERE id = ?", match)
        return None if row is None else dict(json.loads(row[0]))

    def load(self, match: str) -> Stored | None:
        row = self._one(
            "SELECT header, tokens, turn_started, is_over FROM matches WHERE id = ?", match
        )
        if row is None:
            return None
        (steps,) = self._one(
            "SELECT group_concat(printf('[%d,%s,%s,%s]', number, ifnull(seat, 'null'), action, "
            "ifnull(ticket, 'null')), char(10)) "
            "FROM (SELECT * FROM steps WHERE match = ? ORDER BY number)",
            match,
        )
        is_over = None if row[3] is None else bool(row[3])
        return Stored(row[0], steps or "", dict(json.loads(row[1])), float(row[2]), is_over)

    def delete(self, match: str) -> None:
        self._database.execute("DELETE FROM matches WHERE id = ?", (match,))

    def maybe_finished(self, before: float) -> list[tuple[str, bool]]:
        """Each match that has not changed since, with whether it is known to be over."""
        query = "SELECT id, is_over IS 1 FROM matches WHERE turn_started < ? AND is_over IS NOT 0"
        return self._database.execute(query, (before,)).fetchall()

    def table(self, code: str) -> Any:
        row = self._one("SELECT body FROM tables WHERE code = ?", code)
        return row and json.loads(row[0])

    def put_table(self, code: str, body: Mapping[str, Any], now: float) -> None:
        row = code, json.dumps(body), now
        self._database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)

    def drop_tables(self, before: float) -> int:
        """Those unchanged since, unless their match is still in play. Returns how many are left."""
        self._database.execute(
            "DELETE FROM tables WHERE changed < ? AND NOT EXISTS (SELECT 1 FROM matches "
            "WHERE id = json_extract(body, '$.match') AND (is_over IS 0 OR turn_started >= ?))",
            (before, before),
        )
        return int(self._one("SELECT count(*) FROM tables")[0])
