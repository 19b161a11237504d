"""Clients that stall, pipeline, never read, or ask for another protocol."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx
import load
import pytest
from transports import OverHttp, Server

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
SCORE = b"POST /games/farkle/score HTTP/1.1\r\nHost: localhost\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
ROLL = b'Content-Length: 13\r\n\r\n{"roll": [1]}'


def server_with(**changed):
    script = "from numgame.server import limits; from numgame.cli import main; "
    script += f"vars(limits).update({changed}); main()"
    return Server(":memory:", command=[sys.executable, "-c", script])


@pytest.fixture(scope="module")
def server():
    """It fails at its end if anything was logged."""
    with server_with(STALL_SECONDS=1) as running:
        yield running


@pytest.fixture
def connect(server):
    def connect(sent, to=server):
        client = stack.enter_context(socket.create_connection(load.address_of(to.url), 20))
        client.sendall(sent)
        return client

    with ExitStack() as stack:
        yield connect


def rest_of(client):
    """All until the server closes. A connection that stays open fails by its time-out."""
    received = b""
    with suppress(ConnectionError):
        while more := client.recv(1 << 16):
            received += more
    return received


def reply_on(client):
    (reply := HTTPResponse(client)).begin()
    return json.loads(reply.read())


def test_half_a_request_is_dropped_wherever_it_stands(server, connect):
    stream = f"GET {OverHttp(server, 'farkle', ['Ala']).path}/stream".encode() + HEALTH[11:]
    halves = [b"GET / HT", SCORE + ROLL[:-3], SCORE + H2C + ROLL[:-3]]
    clients = [connect(before + half) for before in (b"", HEALTH, stream) for half in halves[:2]]
    clients += connect(halves[2]), connect(b"")
    blank, idle = connect(HEALTH), connect(HEALTH)
    assert reply_on(blank) == reply_on(idle) == {"status": "ok"}
    blank.sendall(b"\r\n")
    answered = [rest_of(client).count(b"200 OK") for client in [*clients, blank]]
    assert answered == [0, 0, 1, 1, 1, 1, 0, 0, 0]
    idle.sendall(HEALTH)
    assert reply_on(idle) == {"status": "ok"}


def test_pipelined_requests_are_answered_in_order_up_to_a_limit(connect):
    last = HEALTH[:-2] + b"Connection: close\r\n\r\n"
    replies = rest_of(connect((HEALTH + SCORE + ROLL) * 100 + last)).split(b"HTTP/1.1 200 OK")[1:]
    assert [b"points" in reply for reply in replies] == [False, True] * 100 + [False]
    assert rest_of(connect(HEALTH * 1400)).count(b"200 OK") < 1400


def test_a_client_that_never_reads_is_dropped_in_silence(connect):
    with server_with(STALL_SECONDS=0.3) as server:
        server.call("GET", "/openapi.json")
        client = connect(HEALTH.replace(b"health", b"openapi.json") * 900, server)
        with pytest.raises(ConnectionError):
            for _ in range(400):
                client.sendall(b"\r\n")  # which fails once the server has dropped it
                time.sleep(0.05)
        assert server.call("GET", "/health").is_success


def test_at_the_limit_a_stalled_connection_gives_way(connect):
    with server_with(MOST_CONNECTIONS=4, STALL_SECONDS=600) as server:
        stalled = [connect(sent, server) for sent in [b"", b"GET / HT", SCORE + ROLL[:-3]] * 2]
        for _ in range(4):
            assert reply_on(connect(HEALTH, server)) == {"status": "ok"}
        assert [rest_of(client) for client in stalled] == [b""] * 6
        refused = httpx.get(f"{server.url}/health", trust_env=False)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")


def test_head_on_a_stream_ends_and_keeps_no_place(server, connect):
    match = OverHttp(server, "farkle", ["Ala"])
    head = f"HEAD {match.path}/stream?token={match.tokens[0]}".encode() + HEALTH[11:]
    replies = rest_of(connect(head * 9 + HEALTH[:-2] + b"Connection: close\r\n\r\n"))
    assert (replies.count(b"200 OK"), replies.count(b"text/event-stream")) == (10, 9)
    assert b"data:" not in replies


@pytest.mark.parametrize(
    "body", [ROLL, b'Transfer-Encoding: chunked\r\n\r\nd\r\n{"roll": [1]}\r\n0\r\n\r\n']
)
def test_an_offer_of_http_2_is_declined_and_the_body_is_read(connect, body):
    request, client = SCORE + H2C + body, connect(b"")
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for cut in (0, 70, request.index(b"\r\n\r\n") + 4, len(request) - 8):
        client.sendall(request[:cut])
        time.sleep(0.02)
        client.sendall(request[cut:])
        assert reply_on(client)["points"] == 100
    closing = SCORE + b"Connection: close\r\n" + H2C + body
    assert rest_of(connect(request * 2 + closing)).count(b'{"points":100') == 3


JAVA = """
import java.net.URI;
import java.net.http.*;

class Score {
    public static void main(String[] given) throws Exception {
        var body = HttpRequest.BodyPublishers.ofString("{\\"roll\\": [1]}");
        var request = HttpRequest.newBuilder(URI.create(given[0])).POST(body).build();
        var reply = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        System.out.print(reply.body());
    }
}
"""


@pytest.mark.parametrize(
    "command",
    [
        ["curl", "--silent", "--noproxy", "*", "--http2", "--data", '{"roll": [1]}'],
        pytest.param(["java", "Score.java"], marks=pytest.mark.slow),
    ],
    ids=["curl", "java"],
)
def test_real_clients_that_offer_http_2(server, tmp_path, command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    (tmp_path / "Score.java").write_text(JAVA)
    printed = subprocess.check_output([*command, f"{server.url}/games/farkle/score"], cwd=tmp_path)
    assert json.loads(printed)["points"] == 100


def test_spectators_cannot_take_a_seats_streams(server):
    match = OverHttp(server, "farkle", ["Ala"])
    with ExitStack() as stack:
        path = f"{match.path}/stream"
        opened = [stack.enter_context(server.client.stream("GET", path)) for _ in range(65)]
        assert [reply.status_code for reply in opened] == [200] * 64 + [429]
        assert opened[-1].headers["retry-after"]
        with server.client.stream("GET", f"{path}?token={match.tokens[0]}") as own:
            assert own.is_success
    assert load.soon(lambda: server.call("HEAD", path).is_success)
