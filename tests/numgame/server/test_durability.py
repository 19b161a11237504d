import asyncio
import json
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from in_process import InProcess
from release.test_releases import holds
from transports import NAMES, OverHttp, Server

from dice.table import IllegalMove
from numgame.referee import Match
from numgame.server.backup import back_up
from numgame.server.commits import Commits
from numgame.server.schema import SCHEMA_VERSION
from numgame.server.store import Store

SAMPLES = Path(__file__).parent / "samples"


class Player:
    """Plays on until the server dies, and remembers what was acknowledged."""

    def __init__(self, server, seed):
        self.match = OverHttp(server, "farkle", ["Ala"], rules={"goal": 100_000}, seed=seed)
        self.acknowledged, self.in_doubt = [], None

    def play(self):
        with pytest.raises(httpx.TransportError):
            while True:
                ticket = self.match.view(0)["ticket"]
                self.in_doubt = self.match.legal_actions(0)[0], ticket
                self.settle()

    def settle(self):
        if self.in_doubt:
            self.match.apply(0, *self.in_doubt)
            self.acknowledged.append(self.in_doubt[0]["keep"])
            self.in_doubt = None

    def stored(self):
        return [event["dice"] for event in self.match.events(0) if event["type"] == "kept"]


def kept_in(database, player):
    with closing(Store(database)) as store:
        match = Match.from_record(store.load(player.match.path.split("/")[-1]).record())
    return [event["dice"] for event in match.events(0) if event["type"] == "kept"]


@pytest.mark.parametrize("stops", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_a_stopped_server_loses_nothing_and_nor_does_a_backup(tmp_path, stops):
    chance, players, database = random.Random(1), [], tmp_path / "matches.sqlite"
    for number in range(stops + 1):
        with Server(database) as server, ThreadPoolExecutor(7) as pool:
            players = players or [Player(server, seed) for seed in range(6)]
            for player in players:
                player.match.server = server
                assert player.stored()[: len(player.acknowledged)] == player.acknowledged
                player.settle()
                assert player.stored() == player.acknowledged
            playing = [pool.submit(player.play) for player in players]
            time.sleep(chance.uniform(0.05, 0.2))
            before = [player.acknowledged[:] for player in players]
            back_up(database, copy := tmp_path / f"copy-{number}")
            with server.client.stream("GET", f"{players[0].match.path}/stream"):
                server.process.send_signal(signal.SIGKILL if number % 2 else signal.SIGTERM)
                assert server.process.wait(10) == (-9 if number % 2 else 0)
            for future in playing:
                future.result()
        for player, moves in zip(players, before, strict=True):
            assert kept_in(copy, player)[: len(moves)] == moves
        if not number % 2:  # the file alone then holds all
            copy.write_bytes(database.read_bytes())
            for player in players:
                assert kept_in(copy, player)[: len(player.acknowledged)] == player.acknowledged
    assert sum(len(player.acknowledged) for player in players) > stops
    files = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert players[0].match.tokens[0].encode() not in files


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_with_a_full_disk_an_action_does_not_happen(tmp_path):
    with Server(database := tmp_path / "matches.sqlite") as server:
        player, unlimited = Player(server, 1), (resource.RLIM_INFINITY,) * 2
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, unlimited[1]))
        with pytest.raises(IllegalMove, match="the database failed") as refused:
            player.play()
        assert (refused.value.code, player.stored()) == ("not_stored", player.acknowledged)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        player.settle()
    assert kept_in(database, player) == player.acknowledged != []


def test_the_clock_goes_on_through_a_restart_unless_it_is_paused(tmp_path):
    with InProcess(tmp_path / "matches.sqlite", lambda: 1000) as server:
        running, paused = (OverHttp(server, "dzialania", NAMES) for _ in range(2))
        paused.apply(None, {"type": "pause"})
    with InProcess(tmp_path / "matches.sqlite", lambda: 1100) as running.server:
        paused.server = running.server
        assert running.view(0)["time_left"] == 20
        assert paused.apply(None, {"type": "resume"})["time_left"] == 120


def test_a_refused_read_does_not_make_its_neighbours_write_again():
    async def together(commits):
        reading = commits.read(lambda store: store.load("0" * 32))
        return await asyncio.gather(commits.run(writes.append), reading, return_exceptions=True)

    with closing(Store()) as store:
        writes = []
        assert asyncio.run(together(Commits(store)))[1].code == "no_such_match"
    assert writes == [store]


def test_a_retry_is_known_after_a_restart(tmp_path):
    with InProcess(tmp_path / "matches.sqlite") as server:
        match = OverHttp(server, "farkle", ["Ala"], seed=1)
        sent = match.legal_actions(0)[0], match.view(0)["ticket"]
        after = match.apply(0, *sent)
    with InProcess(tmp_path / "matches.sqlite") as match.server:
        assert match.apply(0, *sent) == after


def test_finished_matches_expire_and_all_are_counted(tmp_path):
    with Server(tmp_path / "m.sqlite", "--keep-days", "0", "--max-matches", "2") as server:
        playing, over = (OverHttp(server, "farkle", ["Ala"]) for _ in range(2))
        full = server.call("POST", "/matches", body={"game": "farkle", "players": ["Ala"]})
        assert (full.json()["code"], full.headers["retry-after"]) == ("too_many_matches", "2")
        over.apply(0, {"type": "resign"})
        for _ in range(100):
            if server.call("GET", over.path).status_code == 404:
                break
            time.sleep(0.1)
        assert OverHttp(server, "farkle", ["Ala"]).view(0) and playing.view(0)


def test_a_long_match_gives_a_record_that_is_taken_back(tmp_path):
    with InProcess(tmp_path / "m.sqlite") as server:
        options = {"rules": {"goal": 100_000}, "bots": ["threshold"] * 32, "seed": 1}
        record = OverHttp(server, "farkle", ["Bot"] * 32, **options).record()
        assert len(json.dumps(record)) > 1 << 20
        loaded = server.call("POST", "/records", body={"record": record}).json()
        assert server.call("GET", f"/matches/{loaded['match']}/record").json() == record


# It forks for each statement, so that the imports are paid for once.
KILLED_AT_EACH_STATEMENT = """
import itertools, os, shutil, sqlite3, sys
from numgame.server.store import Store
connect = sqlite3.connect
def traced(path, **options):
    database = connect(path, **options)
    if path != ":memory:":
        database.set_trace_callback(lambda _: next(statements, 0) or os.kill(os.getpid(), 9))
    return database
sqlite3.connect = traced
for last in itertools.count():
    statements, path = iter(range(1, last + 1)), shutil.copy(sys.argv[1], f"{last}.sqlite")
    if not os.fork():
        Store(path)
        os._exit(0)
    if (status := os.wait()[1]) != 9:
        sys.exit(status > 0)
"""


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION))
def test_a_migration_can_be_killed_at_any_statement(tmp_path, version):
    sample, versions, records = SAMPLES / f"database-{version}.sqlite", set(), []
    names = [each["match"] for each in json.loads(sample.with_suffix(".json").read_text())]
    subprocess.run(
        [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, sample], cwd=tmp_path, check=True
    )
    for path in list(tmp_path.glob("*.sqlite")):
        with closing(sqlite3.connect(path)) as database:
            versions.add(database.execute("PRAGMA user_version").fetchone()[0])
        with closing(Store(path)) as store:
            records.append([store.load(name).record() for name in names])
    assert versions == {version, SCHEMA_VERSION}
    assert len(records) > 20 and all(each == records[0] for each in records)
    assert all(record["steps"] and Match.from_record(record) for record in records[0])


def test_each_version_has_a_sample():
    assert len(list(SAMPLES.glob("database-*.sqlite"))) == SCHEMA_VERSION


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("database-*.sqlite")), ids=lambda path: path.stem
)
def test_released_databases_open(tmp_path, path):
    (tmp_path / path.name).write_bytes(path.read_bytes())
    with InProcess(tmp_path / path.name, clock=lambda: 0) as server:  # so that no time is up
        for sample in json.loads(path.with_suffix(".json").read_text()):
            view = server.call("GET", f"/matches/{sample['match']}", sample["token"]).json()
            if "code" in sample:
                table = server.call("GET", f"/tables/{sample['code']}", sample["token"]).json()
                assert table["match"] == sample["match"]
            for clock in ("time_left", "move_time_left"):
                assert (view.get(clock) is None) == (sample["view"].pop(clock, None) is None)
            for seen in (view, sample["view"]):
                if deal := seen.get("last_deal"):  # the best answer is not stored, but found again
                    deal["best"] = deal["best"].rpartition("=")[2]
            assert holds(view, sample["view"])


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA user_version = 99", "version 99"),
        ("PRAGMA application_id = 0", "another program"),
        (None, "not a database"),
    ],
)
def test_a_strange_file_is_left_alone(tmp_path, run, script, words):
    path = tmp_path / "matches.sqlite"
    if script is None:
        path.write_text("precious" * 100)
    else:
        Store(path).close()
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    before = path.read_bytes()
    assert words in run("serve", "--port", 0, "--database", path, status=2).stderr
    assert path.read_bytes() == before


def test_one_file_has_one_server(tmp_path, run):
    with closing(Store(tmp_path / "matches.sqlite")):
        assert (
            "another server"
            in run("serve", "--port", 0, "--database", "matches.sqlite", status=2).stderr
        )
