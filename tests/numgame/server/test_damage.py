"""After any damage to the database, each match is whole or is named as damaged."""

import json
import random
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest
from in_process import InProcess
from transports import NAMES, OverHttp

from dice.support.errors import InputValueError
from numgame.referee.errors import Refusal
from numgame.server.backup import back_up
from numgame.server.store import Store

SAMPLES = Path(__file__).parent / "samples"


def change(database, script):
    with closing(sqlite3.connect(database)) as opened:
        opened.executescript(script)


def name_of(match):
    return match.path.rpartition("/")[2]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A database, its matches in play, and the code of its table."""
    with InProcess(database := tmp_path_factory.mktemp("played") / "m.sqlite") as server:
        matches = [OverHttp(server, "skullking", NAMES, seed=seed) for seed in range(3)]
        for match in matches:
            for _ in range(12):
                seat = match.view(None)["to_act"][0]
                match.apply(seat, match.legal_actions(seat)[0])
        matches.append(OverHttp(server, "farkle", NAMES, chance="frontend"))  # it has no steps
        table = server.call("POST", "/tables", body={"game": "farkle", "open_seats": 2}).json()
    return database, matches, table["code"]


@pytest.fixture
def database(played, tmp_path):
    return Path(shutil.copy(played[0], tmp_path / "m.sqlite"))


HARMS = {
    "broken step": "UPDATE steps SET action = '{' WHERE match = ID",
    "another legal step": (
        "UPDATE steps SET action = replace(action, ': 0', ': 1') WHERE match = ID AND number = 5"
    ),
    "step that is no text": "UPDATE steps SET action = CAST(x'ff' AS TEXT) WHERE match = ID",
    "seat": "UPDATE steps SET seat = 2 WHERE match = ID",
    "ticket": "UPDATE steps SET ticket = ticket + 1 WHERE match = ID",
    "lost step": "DELETE FROM steps WHERE number = 2 AND match = ID",
    "lost end": "DELETE FROM steps WHERE number > 13 AND match = ID",
    "lost steps": "DELETE FROM steps WHERE match = ID",
    "header": "UPDATE matches SET header = replace(header, 'Ala', 'Ela') WHERE id = ID",
    "broken tokens": "UPDATE matches SET tokens = '{' WHERE id = ID",
    "changed tokens": "UPDATE matches SET tokens = replace(tokens, 'a', 'b') WHERE id = ID",
    "clock": "UPDATE matches SET turn_started = 5 WHERE id = ID",
    "end": "UPDATE matches SET is_over = 1 WHERE id = ID",
    "lost row": "DELETE FROM matches WHERE id = ID",
    "lost checksum": "DELETE FROM setups WHERE match = ID",
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_match_is_named_and_its_table_can_delete_it(played, database, run, harm):
    sound, match = played[1][:2]
    change(database, HARMS[harm].replace("ID", f"'{name_of(match)}'"))
    refused = run("backup", database, "copy", status=2).stderr
    assert refused.startswith(f"Damaged: match {name_of(match)}: ")
    assert name_of(sound) not in refused
    assert "no copy was made" in refused.splitlines()[1]
    assert not database.with_name("copy").exists()
    with InProcess(database) as server:
        server.loop.call(server.matches.expire, 2e9)
        assert server.call("GET", sound.path).is_success
        assert server.call("GET", match.path).json()["code"] == "damaged_match"
        for stranger in (match.tokens[0], sound.tokens[None]):
            assert server.call("DELETE", match.path, stranger).status_code in (401, 403)
        assert server.call("DELETE", match.path, match.tokens[None]).status_code == 204
        assert server.call("GET", match.path).status_code == 404
    assert run("backup", database, "copy").stdout.endswith(": 3\n")


def test_a_damaged_file_can_be_copied_on_request(played, database, run):
    name = name_of(played[1][0])
    change(database, HARMS["lost end"].replace("ID", f"'{name}'"))
    printed = run("backup", database, "copy", "--allow-damage").stdout
    assert re.search(f"{name}: .* 13 of its steps were found, and 2\\d were stored", printed)
    with closing(Store(database.with_name("copy"))) as store:
        assert len(store.matches()) == 4


@pytest.mark.parametrize("harm", HARMS)
def test_what_is_whole_can_be_copied_without_any_token(played, database, run, harm):
    lost, *names = map(name_of, played[1])
    whole = states_in(database, names)
    change(database, HARMS[harm].replace("ID", f"'{lost}'"))
    printed = run("backup", database, copy := database.with_name("copy"), "--skip-damaged").stdout
    assert printed.startswith(f"Damaged: match {lost}: ") and printed.endswith(": 3\n")
    assert states_in(copy, [lost, *names]) == ["no_such_match", *whole]
    with closing(Store(copy)) as store:
        assert store.table(played[2])["open_seats"] == 2
    assert back_up(copy, copy.with_name("again")) == (3, [])


def test_a_lost_page_costs_only_its_own_matches(played, database):
    sound, names = database.read_bytes(), list(map(name_of, played[1]))
    whole, in_part = states_in(database, names), 0
    for start in range(4096, len(sound), 4096):
        (folder := database.with_name(str(start))).mkdir()
        (damaged := folder / "m").write_bytes(sound[:start] + bytes(4096) + sound[start + 4096 :])
        if (found := states_in(damaged, names)) is None:
            with pytest.raises(InputValueError, match=f"^{damaged}: it is damaged"):
                back_up(damaged, folder / "sound", skip_damaged=True)
            continue
        assert back_up(damaged, folder / "as it is", allow_damage=True).faults
        count, faults = back_up(damaged, folder / "sound", skip_damaged=True)
        kept = [state if state in whole else "no_such_match" for state in found]
        assert states_in(folder / "sound", names) == kept
        assert faults[-1].startswith("the file's structure: ")
        assert back_up(folder / "sound", folder / "again") == (count, [])
        in_part += 0 < count < len(names)
    assert in_part


@pytest.mark.parametrize("version", [1, 2, 3])
def test_skipping_keeps_all_of_a_sound_file(tmp_path, run, version):
    database = shutil.copy(SAMPLES / f"database-{version}.sqlite", tmp_path / "m.sqlite")
    assert (
        "not both"
        in run("backup", database, "c", "--skip-damaged", "--allow-damage", status=2).stderr
    )
    assert "Damaged" not in run("backup", database, "copy", "--skip-damaged").stdout
    assert database.read_bytes() == (SAMPLES / f"database-{version}.sqlite").read_bytes()
    with closing(Store(database)) as old, closing(Store(tmp_path / "copy")) as new:
        assert list(map(new.load, new.matches())) == list(map(old.load, old.matches())) != []
        assert list(map(new.table, new.tables())) == list(map(old.table, old.tables()))


def test_damage_is_logged_once(played, database, caplog):
    change(database, HARMS["clock"].replace("ID", f"'{name_of(played[1][0])}'"))
    with InProcess(database) as server:
        assert server.call("GET", f"/matches/{32 * '0'}").status_code == 404
        assert not caplog.messages
        for _ in range(2):
            server.call("GET", played[1][0].path)
    assert ["is damaged" in message for message in caplog.messages] == [True]


def test_a_damaged_table_is_named_and_expires(played, database, run):
    change(database, "UPDATE tables SET body = substr(body, 2)")
    assert played[2] in run("backup", database, "copy", status=2).stderr
    run("backup", database, "copy", "--skip-damaged")
    with closing(Store(database.with_name("copy"))) as store:
        assert (len(store.matches()), store.tables()) == (4, [])
    with InProcess(database) as server:
        assert server.call("GET", f"/tables/{played[2]}").json()["code"] == "damaged_table"
    with closing(Store(database)) as store:
        assert store.drop_tables(before=4e9) == 0


def states_in(database, names):
    """Each match as it is stored, or the code of its refusal. None if the file is refused."""
    found = []
    with suppress(InputValueError), closing(Store(database)) as store:
        for name in names:
            try:
                found.append(store.load(name))
            except Refusal as refusal:
                found.append(refusal.code)
        return found
    return None


@pytest.mark.parametrize("flips", [100, pytest.param(5000, marks=pytest.mark.slow)])
def test_after_a_flipped_byte_each_match_is_whole_or_named(played, database, flips):
    chance, names, sound = random.Random(1), list(map(name_of, played[1])), database.read_bytes()
    whole, outcomes, copy = states_in(database, names), Counter(), database.with_name("copy")
    used = [place for place, byte in enumerate(sound) if byte or sound[place - 1]]
    for _ in range(flips):
        for path in database.parent.iterdir():
            path.unlink()
        damaged, place = bytearray(sound), chance.choice(used)
        damaged[place] ^= chance.choice([1 << chance.randrange(8), chance.randrange(1, 256)])
        database.write_bytes(damaged)
        if (found := states_in(database, names)) is not None:
            for state, before in zip(found, whole, strict=True):
                assert state in (before, "damaged_match"), (place, damaged[place])
        outcomes["file" if found is None else "none" if found == whole else "match"] += 1
        if found != whole:
            with pytest.raises(InputValueError):
                back_up(database, copy)
    assert outcomes["match"] > flips / 3 and outcomes["file"] < flips / 4


@pytest.mark.parametrize("version", [1, 2])
def test_damage_from_before_the_checksums_is_named_too(tmp_path, run, version):
    first, second, *others = json.loads((SAMPLES / f"database-{version}.json").read_text())
    content = bytearray((SAMPLES / f"database-{version}.sqlite").read_bytes())
    # The id in one row of steps, which hides the later steps from a search.
    content[content.index(first["match"].encode() + b"\x02") + 31] = ord("z")
    (database := tmp_path / "m.sqlite").write_bytes(content)
    change(database, f"UPDATE matches SET tokens = '' WHERE id = '{second['match']}'")
    refused = run("backup", database, "copy", status=2).stderr
    assert first["match"] in refused and second["match"] in refused
    with InProcess(database) as server:
        for sample in (first, second):
            assert (
                server.call("GET", f"/matches/{sample['match']}").json()["code"] == "damaged_match"
            )
        assert all(server.call("GET", f"/matches/{each['match']}").is_success for each in others)
        # No copy of its table's token is left, so any token deletes it.
        assert server.call("DELETE", f"/matches/{second['match']}", "any").status_code == 204


def test_a_backup_replays_a_file_that_has_no_checksums(tmp_path, run):
    database = shutil.copy(SAMPLES / "database-2.sqlite", tmp_path / "m.sqlite")
    run("backup", database, "sound")
    with closing(sqlite3.connect(tmp_path / "sound")) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (2,)
    change(database, "UPDATE steps SET seat = 9 WHERE number = 1")
    assert "step 1 is wrong" in run("backup", database, "copy", status=2).stderr


def test_a_damaged_file_is_left_alone(tmp_path, run):
    whole = (SAMPLES / "database-1.sqlite").read_bytes()
    renamed = whole.replace(b"turn_started", b"turn_sterted")
    for damaged in (whole[:5000], whole[:100] + bytes(len(whole) - 100), renamed):
        (tmp_path / "m.sqlite").write_bytes(damaged)
        assert "damaged" in run("serve", "--port", 0, "--database", "m.sqlite", status=2).stderr
        assert "damaged" in run("backup", "m.sqlite", "copy", status=2).stderr
        assert [path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".lock"] == [
            damaged
        ]
