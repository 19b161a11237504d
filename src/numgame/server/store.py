"""Matches and tables in SQLite: the file, and each statement. What is read is checked."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from dice.support.errors import InputError, InputValueError
from numgame.referee.errors import Refusal
from numgame.referee.operations import no_such_match
from numgame.server import schema
from numgame.server.database_lock import claiming
from numgame.server.stored import (
    NewSteps,
    Stored,
    Tokens,
    damaged,
    setup_checksum,
    table_digest,
    tokens_in,
)
from numgame.server.wording import phrase

MEMORY = ":memory:"


@contextmanager
def naming(path: object) -> Iterator[None]:
    """Turns what goes wrong with a file into a message."""
    try:
        yield
    except (sqlite3.Error, InputError, BlockingIOError, UnicodeDecodeError) as error:
        # SQLite's message may quote damaged text, which Python then cannot decode.
        cause = "malformed text" if isinstance(error, UnicodeDecodeError) else str(error)
        if isinstance(error, BlockingIOError) or "locked" in cause:
            cause = "another server is using it"
        elif "malformed" in cause:
            cause = f"it is damaged ({cause}), and was left as it is: restore a backup"
        raise InputValueError(f"{path}: {cause}") from None


@contextmanager
def _noticing_damage(code: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not schema.is_damage(error):
            raise
        raise Refusal(phrase(f"{code}.file", cause=str(error))) from None


class Store:
    """One thread at a time. Writes wait in a transaction until `commit`."""

    def __init__(self, path: Path | str = MEMORY) -> None:
        with naming(path), ExitStack() as opened:
            if str(path) != MEMORY:
                opened.enter_context(claiming(path))
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            opened.callback(self._database.close)
            self._open()
            self._opened = opened.pop_all()

    def _open(self) -> None:
        database = self._database
        if version := schema.version_of(database):
            database.execute("SELECT count(*) FROM matches").fetchone()  # before any write
        database.execute("PRAGMA journal_mode = WAL")
        # Foreign keys stay off: `delete` must also find the steps of a match whose row is lost.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
        if version < schema.SCHEMA_VERSION:
            schema.migrate(database, version)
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

    def add(self, match: str, header: str, tokens: Tokens) -> None:
        """The match is whole once `append` has followed."""
        listed = json.dumps(tokens)
        self._database.execute(
            "INSERT INTO matches (id, header, tokens, turn_started) VALUES (?, ?, ?, 0)",
            (match, header, listed),
        )
        schema.add_setup(self._database, match, header.encode(), listed.encode())

    def append(
        self, match: str, steps: NewSteps, turn_started: float, is_over: bool | None
    ) -> None:
        """One statement takes all the steps, so that a thread waits for the interpreter once."""
        self._database.execute(
            "INSERT INTO steps SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), "
            "json_extract(value, '$[2]'), json_extract(value, '$[3]') FROM json_each(?)",
            (match, steps.rows),
        )
        checksum = steps.tally.with_state(turn_started, is_over)
        self._database.execute(
            "UPDATE matches SET turn_started = ?, is_over = ?, step_count = ?, checksum = ? "
            "WHERE id = ?",
            (turn_started, is_over, steps.tally.steps, checksum, match),
        )

    def load(self, match: str) -> Stored:
        """The match just as it was stored, or else `no_such_match` or `damaged_match`."""
        with _noticing_damage("damaged_match"):
            row, setup = schema.read_match(self._database, match), self._setup(match)
            lines, tally = schema.read_steps(self._database, match)
            expected = self._one(
                "SELECT CAST(step_count AS INTEGER), CAST(checksum AS INTEGER) FROM matches "
                "WHERE id = ?",
                match,
            )
        if not (row or setup or tally.steps):
            raise no_such_match(match)
        if not (row and setup):
            raise damaged(phrase("damage.setup"))
        header, listed, turn_started, is_over = row
        if setup[0] != setup_checksum(match, header, listed) or not (tokens := tokens_in(listed)):
            raise damaged(phrase("damage.setup"))
        if tally.steps != expected[0]:
            raise damaged(phrase("damage.count", found=tally.steps, stored=expected[0]))
        if tally.with_state(turn_started, is_over) != expected[1]:
            raise damaged(phrase("damage.steps"))
        is_over = None if is_over is None else bool(is_over)
        return Stored(header, lines, tokens, turn_started, is_over, tally)

    def _setup(self, match: str) -> Any:
        query = "SELECT CAST(checksum AS INTEGER), CAST(table_token AS BLOB) FROM setups"
        return self._one(f"{query} WHERE match = ?", match)

    def keys_to_delete(self, match: str) -> Tokens | None:
        """The match's tokens, with the table's from both of its copies, in case one is damaged.

        None if both are lost, so that nobody can show the match to be theirs.
        """
        with _noticing_damage("damaged_match"):
            row, setup = schema.read_match(self._database, match), self._setup(match)
            if not (row or setup or self._one("SELECT 1 FROM steps WHERE match = ?", match)):
                raise no_such_match(match)
        tokens = (row and tokens_in(row[1])) or {}
        if setup and setup[1]:
            tokens[schema.text_of(setup[1])] = None
        return tokens if table_digest(tokens) else None

    def delete(self, match: str) -> None:
        with _noticing_damage("damaged_match"):
            for table, key in (("steps", "match"), ("setups", "match"), ("matches", "id")):
                self._database.execute(f"DELETE FROM {table} WHERE {key} = ?", (match,))

    def matches(self) -> list[str]:
        """Every id of which there is any trace."""
        return self._traces(
            "SELECT CAST(id AS BLOB) FROM matches",
            "SELECT CAST(match AS BLOB) FROM setups",
            "SELECT CAST(match AS BLOB) FROM (SELECT DISTINCT match FROM steps)",
        )

    def _traces(self, *queries: str) -> list[str]:
        """The keys that any of them gives before it meets a damaged page."""
        keys: set[str] = set()
        for query in queries:
            try:
                keys.update(schema.text_of(key) for (key,) in self._database.execute(query))
            except sqlite3.Error as error:
                if not schema.is_damage(error):
                    raise
        return sorted(keys)

    def maybe_finished(self, before: float) -> list[str]:
        """The matches that have not changed since, unless they are known to be in play."""
        query = "SELECT CAST(id AS BLOB) FROM matches WHERE turn_started < ? AND is_over IS NOT 0"
        return [schema.text_of(key) for (key,) in self._database.execute(query, (before,))]

    def tables(self) -> list[str]:
        return self._traces("SELECT CAST(code AS BLOB) FROM tables")

    def table(self, code: str) -> Any:
        """None if there is none."""
        query = "SELECT CAST(body AS BLOB), CAST(checksum AS INTEGER) FROM tables WHERE code = ?"
        with _noticing_damage("damaged_table"):
            if (row := self._one(query, code)) is None:
                return None
        if row[1] == schema.table_checksum(code.encode(), row[0] or b""):
            with suppress(ValueError):  # damage from before there were checksums
                return json.loads(row[0])
        raise Refusal(phrase("damaged_table"))

    def put_table(self, code: str, table: Mapping[str, Any], now: float) -> None:
        body = json.dumps(table)
        row = code, body, now, schema.table_checksum(code.encode(), body.encode())
        self._database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", row)

    def drop_tables(self, before: float) -> int:
        """Those unchanged since, unless their match is still in play. Returns how many are left."""
        self._database.execute(
            "DELETE FROM tables WHERE changed < ? AND NOT EXISTS (SELECT 1 FROM matches "
            "WHERE id = CASE WHEN json_valid(body) THEN json_extract(body, '$.match') END "
            "AND (is_over IS 0 OR turn_started >= ?))",
            (before, before),
        )
        return int(self._one("SELECT count(*) FROM tables")[0])
