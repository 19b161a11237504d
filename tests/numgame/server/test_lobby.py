import pytest
from in_process import InProcess


@pytest.fixture(scope="module")
def server():
    with InProcess() as running:
        yield running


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


def test_guessing_is_held_back_but_not_those_who_are_seated():
    with InProcess() as server:
        table = server.call("POST", "/tables", body={"game": "farkle", "open_seats": 2}).json()
        guesses = [server.call("GET", f"/tables/{number}").status_code for number in range(12)]
        assert guesses == [404] * 10 + [429] * 2
        right = server.call("GET", f"/tables/{table['code']}")
        assert (right.status_code, int(right.headers["retry-after"]) > 30) == (429, True)
        assert server.call("GET", f"/tables/{table['code']}", table["table_token"]).is_success
