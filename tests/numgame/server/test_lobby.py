import pytest
from transports import Server


@pytest.fixture(scope="module")
def server():
    with Server(":memory:") as running:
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
    with Server(":memory:") as server:
        table = server.call("POST", "/tables", body={"game": "farkle", "open_seats": 2}).json()
        guesses = [server.call("GET", f"/tables/{number}").status_code for number in range(12)]
        assert guesses == [404] * 10 + [429] * 2
        right = server.call("GET", f"/tables/{table['code']}")
        assert (right.status_code, int(right.headers["retry-after"]) > 30) == (429, True)
        assert server.call("GET", f"/tables/{table['code']}", table["table_token"]).is_success
