"""No one client stops the others. `benchmarks/` has how much it slows them."""

import signal
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import load
import pytest
from transports import OverHttp, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

SLOW = {"roll": [1], "mine": 0, "rules": load.SLOW_RULES}


def server_with(*changes):
    script = "from numgame.server import connections, live_matches; from numgame.cli import main"
    return Server(
        ":memory:", command=[sys.executable, "-c", "; ".join([script, *changes, "main()"])]
    )


@pytest.mark.parametrize("matches", [12, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("abuse", load.ABUSES)
def test_matches_go_on_beside_an_abuse(tmp_path, abuse, matches):
    with Server(tmp_path / "m.sqlite") as server, load.abused(server.url, abuse):
        assert len(load.crowd(server.url, range(matches))[1]) > 20 * matches
        assert (
            server.call("POST", "/games/farkle/score", body={"roll": [1]}).json()["points"] == 100
        )


def workers_of(server):
    listed = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [child for path in listed for child in path.read_text().split()]


def soon(is_so):
    return any(is_so() or time.sleep(0.05) for _ in range(200))


def test_work_is_refused_on_an_estimate():
    with Server(":memory:") as server:
        refusal = server.call("POST", "/games/farkle/advise", body=SLOW | {"rules": "zilch"}).json()
        assert refusal["code"] == "too_much_work" and "can solve in about" in refusal["message"]
        assert not workers_of(server)


def test_work_ends_with_its_budget_its_client_or_the_server():
    with Server(":memory:", "--budget", "2") as server:
        refusal = server.call("POST", "/games/farkle/advise", body=SLOW).json()
        assert refusal["code"] == "too_much_work" and "2 seconds for this" in refusal["message"]
        assert soon(lambda: not workers_of(server))
    with Server(":memory:") as server:
        with pytest.raises(httpx.ReadTimeout):
            server.client.post("/games/farkle/advise", json=SLOW, timeout=1)
        assert soon(lambda: not workers_of(server))
        body = httpx.Request("POST", server.url, json=SLOW).content
        with socket.create_connection(load.address_of(server.url)) as client:
            head = b"POST /games/farkle/advise HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d"
            client.sendall(head % len(body) + b"\r\n\r\n" + body)
            assert soon(lambda: workers_of(server))
            (worker,) = workers_of(server)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 130
        assert not Path(f"/proc/{worker}/cwd").exists()


def test_stalled_connections_are_dropped_and_give_way():
    changes = "connections.STALL_SECONDS = 1", "connections.MOST_CONNECTIONS = 6"
    with server_with(*changes, "connections._SPARE_FILES = 0") as server, ExitStack() as stack:

        def connect(sent):
            client = stack.enter_context(socket.create_connection(load.address_of(server.url), 20))
            client.sendall(sent)
            return client

        body = b"POST /matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        stalled = [connect(sent) for sent in [b"", b"GET / HT", body] * 4]
        assert server.call("GET", "/health").is_success
        for client in stalled:
            with pytest.raises((ConnectionError, StopIteration)):
                next(iter(client.recv(1)))
        for _ in range(5):
            assert b"200 OK" in connect(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n").recv(
                999
            )
        refused = httpx.get(f"{server.url}/health", trust_env=False)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")


def test_spectators_cannot_take_a_seats_streams():
    with Server(":memory:") as server:
        match = OverHttp(server, "farkle", ["Ala"])
        with ExitStack() as stack:
            path = f"{match.path}/stream"
            opened = [stack.enter_context(server.client.stream("GET", path)) for _ in range(65)]
            assert [reply.status_code for reply in opened] == [200] * 64 + [429]
            assert opened[-1].headers["retry-after"]
            with server.client.stream("GET", f"{path}?token={match.tokens[0]}") as own:
                assert own.is_success
        assert soon(
            lambda: (
                server.client.send(server.client.build_request("GET", path), stream=True).is_success
            )
        )


@pytest.mark.counts_memory
@pytest.mark.parametrize(
    ("goal", "count"), [(20_000, 5), pytest.param(100_000, 12, marks=pytest.mark.slow)]
)
def test_long_matches_do_not_pile_up(goal, count):
    with server_with(f"live_matches.MOST_BYTES = {goal * 100}") as server:
        options, sizes = {"rules": {"goal": goal}, "bots": ["threshold"] * 32}, []
        for _ in range(2 + count):
            OverHttp(server, "farkle", ["Bot"] * 32, **options)
            sizes.append(load.megabytes(server))
        assert sizes[-1] - sizes[1] < count * goal * 1.5e-4  # a third of what they take in memory


@pytest.mark.slow
@pytest.mark.counts_memory
def test_memory_is_flat_from_200_to_2000_matches(tmp_path):
    with Server(tmp_path / "m.sqlite") as server:
        sizes = []
        for start in range(0, 2000, 200):
            load.crowd(server.url, range(start, start + 200))
            sizes.append(load.megabytes(server))
    assert sizes[-1] < 1.25 * sizes[0]
