import sys
import time

import load
import pytest
from in_process import InProcess
from transports import Server

from numgame.server import limits
from numgame.server.lan import qr_picture


@pytest.fixture(scope="module")
def server():
    with InProcess() as running:
        yield running


class Table:
    def __init__(self, server, game, **setup):
        made = server.call("POST", "/tables", body={"game": game, **setup}).json()
        self.server, self.path, self.host = server, f"/tables/{made['code']}", made["table_token"]

    def call(self, method, path="", token=None, **body):
        return self.server.call(method, self.path + path, token, body or None).json()

    def join(self, name):
        return self.call("POST", "/seats", name=name)["token"]

    def act(self, token, **action):
        path = f"/matches/{self.call('GET')['match']}"
        move = {"action": action, "ticket": self.server.call("GET", path, token).json()["ticket"]}
        return self.server.call("POST", f"{path}/actions", token, move).json()


def test_an_evening(server):
    setup = {"game": "skullking", "open_seats": 3, "bots": ["random"], "hints": False}
    table = server.call("POST", "/tables", body=setup).json()
    path, host = f"/tables/{table['code']}", table["table_token"]

    def post(step, token=None, **body):
        return server.call("POST", f"{path}/{step}", token, body or None).json()

    ala = post("seats", name=" Ala ")
    assert post("start", host)["code"] == "too_few_players"
    assert post("seats", name="ALA")["code"] == "name_taken"
    typed = f"/tables/{table['code'][:3].lower()}-{table['code'][3:]}/seats"
    ola = server.call("POST", typed, body={"name": "Ola"})
    assert (ola.json()["seat"], ola.json()["names"]) == (1, ["Ala", "Ola"])
    assert post("start", ala["token"])["code"] == "forbidden"
    first = post("start", host)["match"]
    assert post("start", host)["match"] == first
    assert post("seats", name="Ula")["code"] == "table_started"
    assert post("rematch", host)["code"] == "match_not_over"
    shown = ola.text + server.call("GET", path).text
    assert host not in shown and ala["token"] not in shown

    def act(match, token, **action):
        move = {
            "action": action,
            "ticket": server.call("GET", f"/matches/{match}", token).json()["ticket"],
        }
        return server.call("POST", f"/matches/{match}/actions", token, move).json()

    assert server.call("GET", f"/matches/{first}/hint", ala["token"]).json()["code"] == "no_hints"
    assert act(first, host, type="set_bot", seat=2, bot=None)["code"] == "no_token"
    act(first, ala["token"], type="resign")
    assert act(first, ola.json()["token"], type="resign")["winners"] == [2]
    second = post("rematch", host)["match"]
    view = act(second, ala["token"], type="bid", tricks=0)
    assert (second != first, view["seat"], view["names"]) == (True, 0, ["Ala", "Ola", "Bot 1"])


def test_a_key_gets_its_own_seat_again(server):
    def new_table():
        return server.call("POST", "/tables", body={"game": "farkle", "open_seats": 2}).json()

    def join(table, name, key):
        body = {"name": name, "key": key}
        return server.call("POST", f"/tables/{table['code']}/seats", body=body).json()

    table, ala, ola = new_table(), "a" * 32, "o" * 200
    for key in ("a" * 31, "o" * 201, 10**40, [ala]):
        assert "key must be random text of 32 to 200" in join(table, "Ala", key)["message"]
    first = join(table, "Ala", ala)
    assert join(table, "Ala", ala) == first
    assert join(table, "Ala", ola)["code"] == "name_taken"
    assert join(table, "Ola", ola)["seat"] == 1
    server.call("POST", f"/tables/{table['code']}/start", table["table_token"])
    again = join(table, "Ala", ala)
    assert (again["token"], again["seat"], again["names"]) == (first["token"], 0, ["Ala", "Ola"])
    assert server.call("GET", f"/matches/{again['match']}", again["token"]).json()["seat"] == 0
    assert join(new_table(), "Ala", ala)["token"] != first["token"]


def test_a_full_table_and_a_bad_one(server):
    code = server.call("POST", "/tables", body={"game": "farkle", "open_seats": 1}).json()["code"]
    joins = [server.call("POST", f"/tables/{code}/seats", body={"name": name}) for name in "AB"]
    assert joins[1].json()["code"] == "table_full"
    for setup in (
        {"open_seats": 2},
        {"open_seats": 3, "rules": "none"},
        {"open_seats": 3, "seed": 1},
    ):
        assert (
            server.call("POST", "/tables", body={"game": "skullking", **setup}).status_code == 422
        )


@pytest.mark.parametrize(
    ("people", "bots", "words"),
    [
        (2, 0, "for 3 to 6 players, people and bots together, not 2"),
        (24, 0, "together, not 24"),
        (1, 7, "together, not 8"),
        (0, 3, "a seat for at least one person"),
    ],
)
def test_a_wrong_number_of_seats_is_refused_in_a_players_words(server, people, bots, words):
    setup = {"game": "skullking", "open_seats": people, "bots": ["random"] * bots}
    assert server.call("POST", "/tables", body=setup).json()["message"].endswith(words)


def test_guessing_is_held_back_but_not_those_who_are_seated():
    with InProcess() as server:
        table, joined = (Table(server, "farkle", open_seats=2) for _ in range(2))
        server.come_from("127.0.0.2")
        assert joined.call("GET")["open_seats"] == 2
        guesses = [server.call("GET", f"/tables/{number}").status_code for number in range(12)]
        assert guesses == [404] * 10 + [429] * 2
        right = server.call("GET", table.path)
        assert (right.status_code, int(right.headers["retry-after"]) > 30) == (429, True)
        assert joined.join("Ala")
        assert server.call("GET", table.path, table.host).is_success


def test_the_host_changes_a_table_between_matches(server):
    table = Table(server, "skullking", open_seats=3, hints=False)
    ala, ola = table.join("Ala"), table.join("bot  1")
    assert table.call("PATCH", token=ala, bots=["random"])["code"] == "forbidden"
    for wrong in ({"open_seats": 0}, {"rules": {"rounds": -1}}, {"bots": ["no"]}, {"game": "24"}):
        assert table.call("PATCH", token=table.host, **wrong)["code"] == "invalid_params"
    seen = table.call("PATCH", token=table.host, open_seats=0, bots=["random"], rules={"rounds": 2})
    assert (seen["rules"]["rounds"], seen["options"]["hints"]) == (2, False)
    first = table.call("POST", "/start", table.host)["match"]
    view = server.call("GET", f"/matches/{first}").json()
    assert (view["names"], view["rules"]) == (["Ala", "bot  1", "Bot 2"], seen["rules"])
    assert seen["bot_names"] == ["Bot 2"]
    assert table.call("PATCH", token=table.host, open_seats=1)["code"] == "match_not_over"
    assert table.call("DELETE", "/seats/0", ala)["code"] == "match_not_over"
    for token in (ala, ola):
        table.act(token, type="resign")
    table.call("PATCH", token=table.host, open_seats=1, bots=[])
    ula = table.join("Ula")
    seen = table.call("POST", "/rematch", table.host)
    assert seen["previous_match"] == first != seen["match"]
    assert table.act(ula, type="bid", tricks=0)["seat"] == 2


def test_guests_rename_and_leave(server):
    table = Table(server, "farkle", open_seats=3)
    ala, ola, ula = map(table.join, ["Ala", "Ola", "Ula"])
    for alike in ("ｏla", "O\u200bla", "\ufeffOla "):
        assert table.call("PATCH", "/seats/0", ala, name=alike)["code"] == "name_taken"
    assert "can be seen" in table.call("PATCH", "/seats/0", ala, name="\u200b")["message"]
    assert table.call("PATCH", "/seats/0", ola, name="Ela")["code"] == "forbidden"
    assert table.call("PATCH", "/seats/0", ala, name="ALA")["names"] == ["ALA", "Ola", "Ula"]
    assert table.call("DELETE", "/seats/0", ola)["code"] == "forbidden"
    assert table.call("DELETE", "/seats/3", table.host)["code"] == "no_such_guest"
    assert table.call("DELETE", "/seats/-1", table.host)["code"] == "invalid_params"
    assert table.call("DELETE", "/seats/0", ala)["seat"] is None
    assert table.call("DELETE", "/seats/0", ala)["code"] == "bad_token"
    assert [table.call("GET", token=token)["seat"] for token in (ola, ula)] == [0, 1]
    seen = table.call("DELETE", "/seats/0", table.host)
    assert (seen["names"], seen["open_seats"]) == (["Ula"], 2)


def test_an_absent_seat_goes_to_a_bot_and_back():
    script = "from numgame.server import limits; from numgame.cli import main; "
    command = [sys.executable, "-c", script + "limits.ABSENT_SECONDS = 0; main()"]
    with Server(":memory:", command=command) as server:
        table = Table(server, "skullking", open_seats=3)
        ala, ola, _ = map(table.join, ["Ala", "Ola", "Ula"])
        assert table.call("POST", "/seats/0/bot", ola, bot="random")["code"] == "table_not_started"
        path = f"/matches/{table.call('POST', '/start', table.host)['match']}"
        with server.client.stream("GET", f"{path}/stream?token={ala}"):
            assert table.call("GET")["absent"] == [1, 2]
            assert (
                table.call("POST", "/seats/0/bot", ola, bot="random")["code"] == "seat_is_present"
            )
        assert load.soon(lambda: 0 in table.call("GET")["absent"])
        for _ in range(2):
            table.call("POST", "/seats/0/bot", ola, bot="random")
        assert server.call("GET", path).json()["to_act"] == [1, 2]
        assert table.call("POST", "/seats/0/bot", ola, bot=None)["code"] == "forbidden"
        table.call("POST", "/seats/0/bot", ala, bot=None)
        events = server.call("GET", f"{path}/events").json()
        assert [event["bot"] for event in events if event["type"] == "bot_set"] == ["random", None]


def test_a_request_keeps_a_seat_present(server, monkeypatch):
    monkeypatch.setattr(limits, "ABSENT_SECONDS", 100)
    table = Table(server, "farkle", open_seats=2)
    ala, _ = map(table.join, ["Ala", "Ola"])
    seen = table.call("POST", "/start", table.host)
    assert seen["absent"] == []
    monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 200)
    server.call("GET", f"/matches/{seen['match']}", ala)
    assert table.call("GET")["absent"] == [1]


def test_the_others_end_a_pause_only_once_the_host_is_absent(server, monkeypatch):
    def wait():
        monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 200)

    monkeypatch.setattr(limits, "ABSENT_SECONDS", 100)
    table = Table(server, "farkle", open_seats=1)
    ala, path = table.join("Ala"), f"/matches/{table.call('POST', '/start', table.host)['match']}"
    table.act(table.host, type="pause")
    wait()
    assert not table.call("GET", token=table.host)["host_is_absent"]
    assert table.call("POST", "/resume", ala)["code"] == "host_is_present"
    wait()
    assert server.call("GET", path).json()["paused"]  # a spectator is not the host
    assert table.call("GET")["host_is_absent"]
    assert table.call("POST", "/resume")["code"] == "bad_token"
    for _ in range(2):
        assert table.call("POST", "/resume", ala)["seat"] == 0
    assert not server.call("GET", path).json()["paused"]


def test_without_hints_the_solver_refuses_a_running_deal():
    def ask(helper, cards, **more):
        body = {"cards": cards, "target": 100, **more}
        return server.call("POST", f"/games/dzialania/{helper}", body=body).status_code

    def dealt(hints):
        table = Table(server, "dzialania", open_seats=1, hints=hints)
        token, match = table.join("Ala"), table.call("POST", "/start", table.host)["match"]
        return table, token, server.call("GET", f"/matches/{match}", token).json()["cards"]

    with InProcess() as server:
        assert ask("solve", dealt(hints=True)[2]) == 200
        table, token, cards = dealt(hints=False)
        assert ask("solve", cards) == ask("grade", cards[::-1]) == 403
        assert ask("score", cards, answers=["1"]) == 403
        assert ask("check", cards, text="1") == ask("solve", [1, 2]) == 200
        server.come_from("127.0.0.2")  # so that no table can lock strangers out of the solver
        assert ask("solve", cards) == 200
        table.act(token, type="resign")
        assert ask("solve", cards) == 200


def test_a_qr_code_of_the_tables_link(server):
    table = Table(server, "farkle", open_seats=1)
    link = f"http://localhost:8000/#{table.path}"
    picture = server.client.get(f"{table.path}/qr", params={"link": link})
    assert (picture.headers["content-type"], picture.content) == ("image/svg+xml", qr_picture(link))
    assert b"viewBox" in picture.content
    for wrong in ("http://localhost/", link + "x" * 300):
        assert server.client.get(f"{table.path}/qr", params={"link": wrong}).status_code == 422
