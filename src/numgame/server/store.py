"""Matches in SQLite. Each write is one transaction, which is on disk when the call returns."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple

from dice.support.errors import InputError, InputValueError
from numgame.referee.log import Taken

SCHEMA_VERSION = 1
_APPLICATION = int.from_bytes(b"numg")
_SCHEMA = f"""
BEGIN;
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
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Stored(NamedTuple):
    record: dict[str, Any]
    tokens: dict[str, int | None]
    turn_started: float


class Store:
    """Any thread may call it. Only one process may have the file open."""

    def __init__(self, path: str | os.PathLike[str] = ":memory:") -> None:
        self._lock = Lock()
        try:
            if path != ":memory:":  # it holds seeds and hands, so it is its owner's alone
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            try:
                self._open()
            except BaseException:
                self._database.close()
                raise
        except (sqlite3.Error, InputError) as error:
            hint = ": another server is using it" if "locked" in str(error) else ""
            raise InputValueError(f"{path}: {error}{hint}") from None

    def _open(self) -> None:
        def ask(question: str) -> Any:
            return self._database.execute(question).fetchone()[0]

        ask("PRAGMA locking_mode = EXCLUSIVE")
        is_new = not ask("SELECT count(*) FROM sqlite_master")
        if not is_new and ask("PRAGMA application_id") != _APPLICATION:
            raise InputValueError("this database belongs to another program")
        if not is_new and (version := ask("PRAGMA user_version")) != SCHEMA_VERSION:
            raise InputValueError(
                f"the database has version {version}, and this release reads {SCHEMA_VERSION}"
            )
        ask("PRAGMA journal_mode = WAL")
        self._database.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            + (_SCHEMA if is_new else "BEGIN EXCLUSIVE; COMMIT;")
        )

    def close(self) -> None:
        with self._lock:
            self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database:
            yield self._database

    def count(self) -> int:
        with self._transaction() as database:
            return int(database.execute("SELECT count(*) FROM matches").fetchone()[0])

    def add(self, match: str, record: Mapping[str, Any], tokens: object, now: float) -> None:
        header = json.dumps({name: record[name] for name in record if name != "steps"})
        steps = [(step["seat"], step["action"]) for step in record["steps"]]
        with self._transaction() as database:
            row = match, header, json.dumps(tokens), now
            database.execute("INSERT INTO matches VALUES (?, ?, ?, ?)", row)
            _insert(database, match, 0, steps, None)

    def append(
        self, match: str, before: int, steps: Sequence[Taken], ticket: int | None, started: float
    ) -> None:
        """The ticket belongs to the first of the steps, which set off the others."""
        with self._transaction() as database:
            _insert(database, match, before, steps, ticket)
            database.execute("UPDATE matches SET turn_started = ? WHERE id = ?", (started, match))

    def load(self, match: str) -> Stored | None:
        with self._transaction() as database:
            row = database.execute(
                "SELECT header, tokens, turn_started FROM matches WHERE id = ?", (match,)
            ).fetchone()
            rows = database.execute(
                "SELECT seat, action FROM steps WHERE match = ? ORDER BY number", (match,)
            ).fetchall()
        if row is None:
            return None
        steps = [{"seat": seat, "action": json.loads(action)} for seat, action in rows]
        return Stored(json.loads(row[0]) | {"steps": steps}, json.loads(row[1]), row[2])

    def sent_with(self, match: str, seat: int | None, ticket: int) -> object:
        """The action that used this ticket, if any did."""
        with self._transaction() as database:
            row = database.execute(
                "SELECT action FROM steps WHERE match = ? AND number > ? AND seat IS ? "
                "AND ticket = ? LIMIT 1",
                (match, ticket, seat, ticket),
            ).fetchone()
        return row and json.loads(row[0])

    def delete(self, match: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM matches WHERE id = ?", (match,))


def _insert(
    database: sqlite3.Connection,
    match: str,
    before: int,
    steps: Sequence[Taken],
    ticket: int | None,
) -> None:
    database.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
        [
            (match, before + 1 + place, seat, json.dumps(action), None if place else ticket)
            for place, (seat, action) in enumerate(steps)
        ],
    )
