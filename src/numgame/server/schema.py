"""The database's tables in each version, and the way from one version to the next."""

import sqlite3
from contextlib import closing, suppress
from typing import Any
from zlib import crc32

from dice.support.errors import InputValueError
from numgame.server.stored import Tally, setup_checksum, table_digest, tokens_in

_APPLICATION = int.from_bytes(b"numg")
# Each takes the file from one version to the next.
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
    """
    ALTER TABLE matches ADD COLUMN step_count INTEGER;
    ALTER TABLE matches ADD COLUMN checksum INTEGER;  -- of the steps, turn_started and is_over
    ALTER TABLE tables ADD COLUMN checksum INTEGER;  -- of the code and the body
    -- Apart from the match's own row, so that it shows the loss of that, and outlasts it.
    CREATE TABLE setups (
        match TEXT PRIMARY KEY,
        checksum INTEGER NOT NULL,  -- of the id, the header and the tokens
        table_token TEXT  -- a second copy of its SHA-256, so that a damaged match can be deleted
    ) WITHOUT ROWID;
    """,
]
SCHEMA_VERSION = len(_MIGRATIONS)
FIRST_WITH_CHECKSUMS = 3

# Text is read as bytes throughout, since damaged text may not be UTF-8.
_MATCH = (
    "SELECT CAST(header AS BLOB), CAST(tokens AS BLOB), CAST(turn_started AS REAL), "
    "CAST(is_over AS INTEGER) FROM matches WHERE id = ?"
)
_STEPS = (
    "SELECT count(*), CAST(group_concat(printf('[%d,%s,%s,%s]', number, ifnull(seat, 'null'), "
    "action, ifnull(ticket, 'null')) || char(10), '') AS BLOB) "
    "FROM (SELECT * FROM steps WHERE match = ? ORDER BY number)"
)


def read_match(database: sqlite3.Connection, match: str) -> Any:
    """Its header, tokens, turn_started and is_over, unchecked; or None."""
    row = database.execute(_MATCH, (match,)).fetchone()
    return row and (row[0] or b"", row[1] or b"", row[2] or 0.0, row[3])


def read_steps(database: sqlite3.Connection, match: str) -> tuple[bytes, Tally]:
    count, lines = database.execute(_STEPS, (match,)).fetchone()
    return lines or b"", Tally(count, crc32(lines or b""))


def add_setup(database: sqlite3.Connection, match: str, header: bytes, tokens: bytes) -> None:
    row = match, setup_checksum(match, header, tokens), table_digest(tokens_in(tokens))
    database.execute("INSERT INTO setups VALUES (?, ?, ?)", row)


def table_checksum(code: bytes, body: bytes) -> int:
    return crc32(b"%s\n%s" % (code, body))


def text_of(key: bytes | None) -> str:
    return (key or b"").decode(errors="replace")


def is_damage(error: sqlite3.Error) -> bool:
    """As against a full disk, a lock and the like."""
    return type(error) in (sqlite3.DatabaseError, sqlite3.IntegrityError, sqlite3.DataError)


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
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(_MIGRATIONS[:version]))
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns = f"PRAGMA table_info({table})"
            if database.execute(columns).fetchall() != model.execute(columns).fetchall():
                raise sqlite3.DatabaseError(f"the table {table} is malformed")
    return version


def migrate(database: sqlite3.Connection, version: int) -> None:
    """All or nothing."""
    # SQLite lets no transaction write once it has met damage, so the steps are read before it.
    tallies = _tallies(database) if 0 < version < FIRST_WITH_CHECKSUMS else {}
    database.executescript(f"BEGIN; {''.join(_MIGRATIONS[version:])}")
    if version < FIRST_WITH_CHECKSUMS:
        _add_checksums(database, tallies)
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    database.commit()


def _tallies(database: sqlite3.Connection) -> dict[str, Tally]:
    """For a file without checksums. A match whose steps cannot be read gets a count of -1."""
    # A damaged row hides those after it from a search by match, but not from a scan of them all.
    highest: dict[str, int] = {}
    with suppress(sqlite3.DatabaseError):
        query = "SELECT CAST(match AS BLOB), max(CAST(number AS INTEGER)) FROM steps GROUP BY match"
        for key, number in database.execute(query):
            highest[text_of(key)] = max(number or 0, highest.get(text_of(key), 0))
    tallies = {}
    for (key,) in database.execute("SELECT CAST(id AS BLOB) FROM matches").fetchall():
        try:
            _, tally = read_steps(database, match := text_of(key))
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            tally = Tally(-1)
        tallies[match] = tally._replace(steps=max(tally.steps, highest.get(match, -1)))
    return tallies


def _add_checksums(database: sqlite3.Connection, tallies: dict[str, Tally]) -> None:
    for match, tally in tallies.items():
        if row := read_match(database, match):  # unless its very id is damaged
            header, tokens, turn_started, is_over = row
            add_setup(database, match, header, tokens)
            database.execute(
                "UPDATE matches SET step_count = ?, checksum = ? WHERE id = ?",
                (tally.steps, tally.with_state(turn_started, is_over), match),
            )
    database.create_function("table_checksum", 2, table_checksum)
    database.execute(
        "UPDATE tables SET checksum = table_checksum(CAST(code AS BLOB), CAST(body AS BLOB))"
    )
