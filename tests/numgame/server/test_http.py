import json
import os
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from examples import ROOT
from transports import GAMES, NAMES, OverHttp, OverPipe, Pipe, Server, play_out

from dice.table import IllegalMove
from numgame.referee import Match


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("server") / "matches.sqlite"
    budget = "--budget", 120  # workers yield to all other processes
    with Server(database, *budget, "--allow-origin", "https://friend.example") as running:
        yield running


@pytest.mark.parametrize("game", GAMES)
def test_three_transports_give_one_record(server, game):
    options = {"seed": 7, "bots": [None, None, {"dzialania": "casual"}.get(game, "random")]}
    with Pipe() as pipe:
        matches = [
            play_out(Match(game, NAMES, **options)),
            play_out(OverPipe(pipe, game, NAMES, **options)),
            play_out(OverHttp(server, game, NAMES, **options)),
        ]
        direct, *others = ((match.record(), match.view(0), match.events(1)) for match in matches)
    assert direct[1]["is_over"]
    assert others == [direct, direct]
    assert server.call("POST", "/records", body={"record": direct[0]}).status_code == 201


def test_tokens_keep_seats_apart(server):
    match, other = (OverHttp(server, "skullking", NAMES, seed=987654321) for _ in range(2))
    bid = {"action": {"type": "bid", "tricks": 1}, "ticket": match.view(0)["ticket"]}
    for token, status in [
        (None, 401),
        ("guess", 401),
        (other.tokens[0], 401),
        (match.tokens[None], 422),
    ]:
        assert server.call("POST", f"{match.path}/actions", token, bid).status_code == status
    assert (
        server.call("POST", f"{match.path}/actions", match.tokens[0], bid | {"seat": 1}).status_code
        == 422
    )
    match.apply(0, bid["action"])
    for token in (None, match.tokens[None], match.tokens[1]):
        view, events = (
            server.call("GET", match.path + path, token).json() for path in ("", "/events")
        )
        assert view["bids"] == [None] * 3
        assert all(
            event.keys() == {"number", "type", "seat", "text"}
            for event in events
            if event.get("seat") == 0
        )
        assert "987654321" not in json.dumps([view, events])
        assert server.call("GET", f"{match.path}/record", token).status_code == 403
    assert server.call("DELETE", match.path, match.tokens[0]).status_code == 403
    assert server.call("DELETE", match.path, match.tokens[None]).status_code == 204
    assert server.call("GET", match.path).status_code == 404


def test_a_token_passes_beside_a_proxys_login(server):
    match, login = OverHttp(server, "farkle", ["Ala"], seed=1), {"Authorization": "Basic YTpi"}
    own = login | {"Numgame-Token": match.tokens[0]}
    assert server.call("GET", match.path, **login).json()["seat"] is None
    assert "Numgame-Token" in server.call("GET", f"{match.path}/actions", **login).json()["message"]
    view = server.call("GET", match.path, **own).json()
    move = {"action": match.legal_actions(0)[0], "ticket": view["ticket"]}
    assert server.call("POST", f"{match.path}/actions", body=move, **own).json()["seat"] == 0
    assert server.call("GET", match.path, **{"Numgame-Token": "guess"}).status_code == 401


def test_a_proxys_login_is_not_taken_for_a_wrong_token(server):
    match = OverHttp(server, "farkle", ["Ala"], seed=1)
    refused = server.client.get(f"{match.path}/moves", headers={"Authorization": "Basic YTpi"})
    assert refused.json()["details"] == {"phrase": "bad_token.missing"}


def test_what_is_not_there_is_named(server):
    assert server.call("GET", "/tables/aaa-aaa").json()["details"] == {"table": "AAAAAA"}
    assert server.call("PUT", "/health").json()["message"] == "'/health' takes GET, HEAD, not PUT"
    assert "nie ma ścieżki '/x'" in server.call("GET", "/x?language=pl").json()["message"]
    with Server(":memory:", "--root-path", "/games") as behind:
        assert behind.call("GET", "/games/health").json()["details"]["path"] == "/games/health"
        moved = behind.client.get("/health/", headers={"X-Forwarded-Proto": "https"})
        assert re.fullmatch("https://.*/games/health", moved.headers["location"])


def test_events_come_in_any_slice(server):
    options = {"rules": {"goal": 30_000}, "bots": ["threshold"] * 3, "seed": 1}
    match = OverHttp(server, "farkle", NAMES, **options)
    events = Match("farkle", NAMES, **options).events()
    assert len(events) > 450
    for query, wanted in [("", events), ("since=3&most=420", events[3:423]), ("most=0", [])]:
        assert server.call("GET", f"{match.path}/events?{query}").json() == wanted


def test_a_typed_move_is_read(server):
    match = OverHttp(server, "farkle", ["Ala"], chance="frontend")
    match.apply(None, {"type": "dice", "dice": [1, 1, 5, 2, 3, 4]})
    read, unread = (
        server.call("POST", f"{match.path}/parse", match.tokens[0], {"text": text})
        for text in ("115 r", "?!")
    )
    assert read.json() == {"type": "roll", "keep": [1, 1, 5]}
    assert (unread.status_code, unread.json()["code"]) == (422, "unreadable_move")


def test_a_retry_is_applied_once(server):
    match = OverHttp(server, "farkle", ["Ala"], seed=1)
    ticket, action = match.view(0)["ticket"], match.legal_actions(0)[-1]
    assert match.apply(0, action, ticket) == match.apply(0, action, ticket) == match.view(0)
    assert match.view(0)["ticket"] > ticket


def test_of_two_racing_actions_one_wins(server):
    for seed in range(20):
        match, start = OverHttp(server, "farkle", ["Ala"], seed=seed), threading.Barrier(2)
        view, actions = match.view(0), match.legal_actions(0)[:2]

        def send(action, match=match, view=view, start=start):
            start.wait()
            try:
                return match.apply(0, action, view["ticket"]) and "applied"
            except IllegalMove as refusal:
                return refusal.code

        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(send, actions)) == ["applied", "stale_ticket"]
        assert sum(event["type"] == "kept" for event in match.events(0)) == 1


def test_a_table_with_real_dice(server):
    match = OverHttp(server, "farkle", ["Ala"], chance="frontend")
    assert match.view(None)["chance_due"]["type"] == "dice"
    with pytest.raises(IllegalMove, match="not the turn"):
        match.apply(0, {"type": "dice", "dice": [1] * 6})
    assert match.apply(None, {"type": "dice", "dice": [1] * 6})["roll"] == [1] * 6
    assert match.apply(None, {"type": "undo"})["roll"] == []


def listen(match, until, **headers):
    events, path = [], f"{match.path}/stream?token={match.tokens[0]}"
    with match.server.client.stream("GET", path, headers=headers) as response:
        for line in response.iter_lines():
            if line.startswith("data:"):
                events.append(json.loads(line[5:]))
                if events[-1]["type"] == until:
                    break
    return events


def test_a_stream_resumes_and_ends(server):
    match = OverHttp(server, "skullking", NAMES, rules=GAMES["skullking"])
    first = listen(match, "drew")
    with ThreadPoolExecutor(1) as pool:
        rest = pool.submit(listen, match, None, **{"Last-Event-ID": str(first[-1]["number"])})
        play_out(match)
        assert first + rest.result() == match.events(0)
    assert (
        server.call("GET", f"{match.path}/stream?since={len(match.events(0))}").status_code == 204
    )


def test_a_stream_is_framed_in_plain_lines(server):
    match = OverHttp(server, "farkle", ["Ala"], seed=1)
    match.apply(0, {"type": "resign"})
    reply = server.call("GET", f"{match.path}/stream")
    events = match.events(None)
    assert reply.text == "".join(f"id: {e['number']}\ndata: {json.dumps(e)}\n\n" for e in events)
    assert (reply.headers["cache-control"], reply.headers["x-accel-buffering"]) == (
        "no-store",
        "no",
    )


def test_the_clock_runs_by_itself_and_a_late_answer_misses(server):
    match = OverHttp(server, "dzialania", ["Ala"], rules={"time_limit": 1})
    ticket = match.view(0)["ticket"]
    assert listen(match, "time_up")[-1]["type"] == "time_up"
    with pytest.raises(IllegalMove, match="moved on"):
        match.apply(0, {"type": "answer", "text": "5"}, ticket)


def test_foreign_sites_are_turned_away(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert server.call("GET", "/games", Origin="https://stranger.example").status_code == 403
    assert server.call("GET", "/games", Host="stranger.example").status_code == 403
    assert server.call("GET", "/games", Origin=server.url).status_code == 200
    friendly = server.call("GET", "/games", Origin="https://friend.example")
    assert friendly.headers["access-control-allow-origin"] == "https://friend.example"


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        (
            "/games/dzialania/solve",
            {"cards": [1] * 99, "target": 1, "rules": "countdown"},
            "invalid_params",
        ),
        (
            "/games/farkle/advise",
            {"roll": [1], "mine": 0, "exact": True, "rules": {"goal": 90_000}},
            "too_much_work",
        ),
        (
            "/games/skullking/advise",
            {"hand": ["red"], "players": 3, "samples": 10**9},
            "too_much_work",
        ),
        (
            "/matches",
            {"game": "dzialania", "players": ["A"], "rules": {"targets": [10**9], "hand_size": 7}},
            "too_much_work",
        ),
        ("/matches", {"game": "farkle", "players": ["A" * 2_000_000]}, "body_too_large"),
        ("/matches", {"game": "farkle", "players": ["A"], "\ud800": 1}, "invalid_params"),
        ("/games/farkle/score", {"roll": [True]}, "invalid_params"),
    ],
    ids=range(7),
)
def test_limits(server, path, body, code):
    response = server.call("POST", path, body=body)
    assert (response.is_client_error, response.json()["code"]) == (True, code)
    assert response.json()["details"].get("phrase") != "too_much_work.time"  # but at once


def test_a_body_of_unstated_length_is_limited_too(server):
    assert server.client.post("/matches", content=iter([b" " * 600_000] * 2)).status_code == 413


def test_names_come_back_as_they_went_in(server):
    odd = ["\x1b[2J\n", "'; DROP TABLE steps; --", "\ud800"]
    for names in (odd, ["Łucja 🎲"]):
        reply = server.call("GET", OverHttp(server, "farkle", names).path)
        assert (reply.json()["names"], reply.content.isascii()) == (names, True)


@pytest.mark.parametrize(
    ("game", "examples"),
    [("farkle", 2), *(pytest.param(game, 300, marks=pytest.mark.slow) for game in [None, *GAMES])],
)
def test_schemathesis_finds_no_fault(server, tmp_path, game, examples):
    command = [
        sys.executable,
        "-c",
        "from schemathesis.cli import schemathesis; schemathesis()",
        "run",
    ]
    checks = "not_a_server_error,status_code_conformance,"
    checks += "content_type_conformance,response_schema_conformance,response_headers_conformance"
    command += [f"{server.url}/openapi.json", "-c", checks, "-n", str(examples), "--seed", "1"]
    command += [
        "--phases",
        "coverage,fuzzing" if examples > 2 else "fuzzing",
        "--suppress-health-check",
        "all",
        "--exclude-path-regex",
    ]
    if game is None:
        command += ["stream"]  # it never ends
    else:  # with a real match and token, so that requests reach the game
        match = OverHttp(server, game, NAMES)
        name = match.path.split("/")[-1]
        (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.match" = "{name}"\n')
        command += [
            "stream|^/games|^/records|^/matches$|^/tables",
            "-H",
            f"Authorization: Bearer {match.tokens[0]}",
        ]
    environment = os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", GAMES)
def test_the_javascript_client(server, tmp_path, game):
    manual = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    (tmp_path / "client.mjs").write_text(re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1])
    done = subprocess.run(
        ["node", "client.mjs", server.url, game], cwd=tmp_path, capture_output=True, text=True
    )
    assert re.fullmatch(r"Won by \w.*\n", done.stdout), done.stderr


def test_mistakes_in_a_request_are_named(server):
    match = OverHttp(server, "farkle", ["Ala"], seed=1)
    for path in ("actions", "moves", "hint", "advice"):
        refused = server.call("GET", f"{match.path}/{path}", match.tokens[None])
        assert (refused.status_code, "seat's token" in refused.text) == (403, True)
    bare = server.call("GET", match.path, Authorization=match.tokens[0])
    assert (bare.status_code, "Bearer" in bare.text, match.tokens[0] in bare.text) == (
        401,
        True,
        False,
    )
    assert (
        server.client.post("/games/farkle/score", content='{"roll": [1]}').json()["points"] == 100
    )
    assert "no Content-Type" in server.client.post("/games/farkle/score", content="roll=1").text
    assert server.call("GET", match.path, match.tokens[0]).headers["cache-control"] == "no-store"


def test_the_document_says_which_routes_need_a_token(server):
    match, paths = (
        OverHttp(server, "farkle", ["Ala"]),
        server.call("GET", "/openapi.json").json()["paths"],
    )
    code = server.call("POST", "/tables", body={"game": "farkle", "open_seats": 1}).json()["code"]
    for path, methods in paths.items():
        url = (
            path.replace("/matches/{match}", match.path)
            .replace("{code}", code)
            .replace("{seat}", "0")
        )
        for method, operation in methods.items():
            assert "503" in operation["responses"]
            with server.client.stream(method, url, json={}) as reply:
                is_needed = bool(operation["security"]) and {} not in operation["security"]
                assert (reply.status_code == 401) == is_needed
                assert str(reply.status_code) in operation["responses"]


def test_behind_a_proxy_and_offline():
    with Server(":memory:", "--root-path", "games/") as server:
        assert server.call("GET", "/health").json() == {"status": "ok"}
        assert server.call("GET", "/openapi.json").json()["servers"] == [{"url": "/games"}]
        assert OverHttp(server, "farkle", ["Ala"]).view(0)["names"] == ["Ala"]
        for path in ("/docs", "/"):
            links = re.findall(r'(?:src|href)="([^"#]+)"', server.call("GET", path).text)
            assert links and all(server.call("GET", f"/{link}").is_success for link in links)
    assert not os.path.exists(":memory:")
