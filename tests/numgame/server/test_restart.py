"""A whole match through two restarts, in ways that every system has."""

import signal
import socket
import sqlite3
import sys
from contextlib import closing

from transports import NAMES, OverHttp, Server, choose, play_out, replayed

from dice.table import Chance

# Windows sends Ctrl-C only to a whole console, so the server raises it in itself.
INTERRUPTIBLE = """
import signal, socket, sys, threading
from numgame.cli import main
def interrupt():
    with socket.create_connection(("127.0.0.1", int(port))) as order:
        order.recv(1)
    signal.raise_signal(signal.SIGINT)
port = sys.argv.pop(1)
threading.Thread(target=interrupt, daemon=True).start()
main()
"""


def test_a_match_goes_on_after_a_kill_and_after_ctrl_c(tmp_path, run):
    database, chance = tmp_path / "matches.sqlite", Chance(1)

    def move_a_little():
        for _ in range(4):
            seat = match.view(None)["to_act"][0]
            match.apply(seat, choose(match, seat, chance))
        return match.events(None)

    with Server(database) as server:
        match = OverHttp(server, "farkle", NAMES, rules={"goal": 2000}, seed=1)
        events = move_a_little()
    with socket.create_server(("127.0.0.1", 0)) as orders:
        command = [sys.executable, "-c", INTERRUPTIBLE, str(orders.getsockname()[1])]
        with Server(database, command=command) as match.server:
            assert match.events(None) == events
            events = move_a_little()
            assert "copy: 1" in run("backup", database, "copy").stdout
            orders.accept()[0].close()
            assert match.server.process.wait(60) == 128 + signal.SIGINT
    assert not database.with_name("matches.sqlite-wal").exists()
    with closing(sqlite3.connect(database)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Server(database) as match.server:
        assert match.events(None) == events
        assert play_out(match).view(None)["winners"] == list(replayed(match).winners) != []
        assert match.review()  # which a worker process makes
