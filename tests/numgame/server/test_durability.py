import json
import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from transports import NAMES, OverHttp, Server

from numgame.referee.operations import Operations
from numgame.server import live_matches
from numgame.server.live_matches import LiveMatches
from numgame.server.operations import SharedOperations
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


@pytest.mark.parametrize("kills", [4, pytest.param(50, marks=pytest.mark.slow)])
def test_a_killed_server_loses_nothing(tmp_path, kills):
    chance, players = random.Random(1), []
    for _ in range(kills + 1):
        with Server(tmp_path / "matches.sqlite") as server, ThreadPoolExecutor(6) as pool:
            players = players or [Player(server, seed) for seed in range(6)]
            for player in players:
                player.match.server = server
                assert player.stored()[: len(player.acknowledged)] == player.acknowledged
                player.settle()
                assert player.stored() == player.acknowledged
            playing = [pool.submit(player.play) for player in players]
            time.sleep(chance.uniform(0.1, 0.6))
            server.process.kill()
            for future in playing:
                future.result()
    assert sum(len(player.acknowledged) for player in players) > kills
    files = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert players[0].match.tokens[0].encode() not in files


def test_the_clock_survives_a_restart(tmp_path):
    def view_at(now):
        with closing(Store(tmp_path / "matches.sqlite")) as store:
            return SharedOperations(LiveMatches(store, clock=lambda: now)).view(match, 0)

    with closing(Store(tmp_path / "matches.sqlite")) as store:
        match = SharedOperations(LiveMatches(store, clock=lambda: 1000)).create("dzialania", NAMES)[
            "match"
        ]
    views = [view_at(now) for now in (1100, 5000, 5001)]
    assert [(view["deal"], view["time_left"]) for view in views] == [(1, 20), (2, 120), (2, 119)]


def test_an_action_that_was_not_stored_did_not_happen():
    with closing(Store()) as store:
        operations = Operations(LiveMatches(store))
        match = operations.create("farkle", ["Ala"], seed=1)["match"]
        before, action = operations.view(match, 0), operations.hint(match, 0)
        store._database.execute("PRAGMA query_only = ON")
        with pytest.raises(sqlite3.Error):
            operations.apply(match, 0, action)
        assert operations.view(match, 0) == before


def test_matches_are_limited_in_the_store_and_in_memory(monkeypatch):
    monkeypatch.setattr(live_matches, "_KEPT_IN_MEMORY", 2)
    with closing(Store()) as store:
        operations = Operations(held := LiveMatches(store, most=5))
        matches = [operations.create("farkle", NAMES)["match"] for _ in range(5)]
        assert list(map(operations.view, matches)) == list(map(operations.view, matches))
        assert len(held._loaded) == 2
        with pytest.raises(ValueError, match="limit is 5 matches"):
            operations.create("farkle", NAMES)
        operations.delete(matches[0])
        assert operations.create("farkle", NAMES)


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("database-*.sqlite")), ids=lambda path: path.stem
)
def test_released_databases_open(tmp_path, path):
    (tmp_path / path.name).write_bytes(path.read_bytes())
    with closing(Store(tmp_path / path.name)) as store:
        operations = SharedOperations(LiveMatches(store, clock=lambda: 10))
        for sample in json.loads(path.with_suffix(".json").read_text()):
            view = operations.view(
                sample["match"], operations.seat_of(sample["match"], sample["token"])
            )
            for seen in (view, sample["view"]):
                if deal := seen.get("last_deal"):  # the best answer is not stored, but found again
                    deal["best"] = deal["best"].rpartition("=")[2]
                    for verdict in deal["verdicts"]:
                        verdict.setdefault("exact", verdict["distance"] == 0)
            assert {name: view[name] for name in sample["view"]} == sample["view"]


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
    Store(tmp_path / "matches.sqlite").close()
    with Server(tmp_path / "matches.sqlite"):
        assert (
            "another server"
            in run("serve", "--port", 0, "--database", "matches.sqlite", status=2).stderr
        )
