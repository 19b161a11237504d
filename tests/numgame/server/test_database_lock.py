"""One server for each database, with no lock on the database that SQLite's could meet."""

import os
import sqlite3
from contextlib import closing

import pytest
from filelock import lock_descriptor

from dice.support.errors import InputError
from numgame.server.store import Store


def test_the_database_itself_is_not_kept_locked(tmp_path):
    with closing(Store(path := tmp_path / "m.sqlite")):
        with pytest.raises(InputError, match="another server"):
            Store(path)
        with path.open("r+b") as file:
            assert lock_descriptor(file.fileno(), blocking=False)
    Store(path).close()


def test_a_server_that_locks_the_database_itself_is_noticed(tmp_path):
    with (path := tmp_path / "m.sqlite").open("wb") as file:
        assert lock_descriptor(file.fileno(), blocking=False)  # flock, as such a server takes
        with pytest.raises(InputError, match="another server"):
            Store(path)
    assert path.read_bytes() == b""
    Store(path).close()


def test_a_reader_is_not_taken_for_a_server(tmp_path):
    Store(path := tmp_path / "m.sqlite").close()
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("SELECT * FROM matches").fetchall()
        with closing(Store(path)) as store:
            assert store.match_count == 0


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege")
def test_a_link_leads_to_the_same_lock(tmp_path):
    (link := tmp_path / "link").symlink_to(path := tmp_path / "m.sqlite")
    with closing(Store(path)), pytest.raises(InputError, match="another server"):
        Store(link)


def test_a_folder_is_named_and_gets_no_lock(tmp_path, run):
    (tmp_path / "games").mkdir()
    assert "games: " in run("serve", "--port", 0, "--database", "games", status=2).stderr
    assert os.listdir(tmp_path) == ["games"]
