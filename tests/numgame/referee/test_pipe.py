import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transports import NAMES, OverPipe

from dice.table import IllegalMove


def request(method="games", **more):
    return {"jsonrpc": "2.0", "method": method, **more}


@pytest.mark.parametrize(
    ("message", "code", "id_"),
    [
        (b"{", -32700, None),
        (b"\xff\x00", -32700, None),
        (b"NaN", -32700, None),
        (b"[" * 100_000, -32700, None),
        (b"9" * 5000, -32700, None),
        (b" " * 17_000_000, -32600, None),
        (b'{"jsonrpc": "2.0", "method": "games", "id": 1e999}', -32600, None),
        ([], -32600, None),
        (3, -32600, None),
        (request(1), -32600, None),
        (request(id=[]), -32600, None),
        (request(id=1, params="x"), -32600, 1),
        ({"method": "games", "id": 0}, -32600, 0),
        (request("__init__", id="a"), -32601, "a"),
        (request("view", id=None), -32602, None),
        (request(id=2, params={"self": 1}), -32602, 2),
        (request("view", id=2.5, params=["\ud800"]), -32000, 2.5),
    ],
    ids=range(17),
)
def test_errors_by_the_specification(pipe, message, code, id_):
    reply = pipe.exchange(message)
    assert (reply["jsonrpc"], reply["error"]["code"], reply["id"]) == ("2.0", code, id_)


def test_notifications_and_batches(pipe):
    for silent in (
        b"",
        b'{"jsonrpc":"2.0","method":"nothing"}',
        b'[{"jsonrpc":"2.0","method":"games"}]',
    ):
        pipe.send(silent)
    replies = pipe.exchange([request(id=7), request(), 1, request("nothing", id=8)])
    assert [(reply["id"], "result" in reply) for reply in replies] == [
        (7, True),
        (None, False),
        (8, False),
    ]


def test_helpers(pipe):
    deal = {"cards": [10, 5, 55, 6, 15, 9], "target": 344}
    assert pipe.call("dzialania.solve", **deal, rules="countdown")["solution"]["distance"] == 0
    assert pipe.call("dzialania.check", text="55x6", **deal)["value"] == 330
    assert pipe.call("dzialania.score", answers=["55x6", "55x6+9"], **deal)["points"] == [0, 1]
    assert pipe.call("farkle.score", [1, 1, 1], "commercial")["points"] == 300
    won = pipe.call("farkle.advise", roll=[5, 2], turn_points=450, mine=500, rules={"goal": 1000})
    assert (won["moves"][0]["action"], won["moves"][0]["value"]) == ("bank", 1)
    assert pipe.call("skullking.trick", ["pirate", "king"]) == {"winner": 1, "bonus": 30}
    assert pipe.call("skullking.legal", ["red", "blue"], ["red"]) == {"dice": ["red"]}
    assert pipe.call("skullking.advise", ["red"], 4, seed=1)["bid"] == 0


def test_many_matches_and_their_records(pipe):
    first, second = (OverPipe(pipe, "farkle", NAMES, seed=str(2**64 - n)) for n in (1, 2))
    assert pipe.call("view", pipe.call("load", first.record())["match"]) == first.view(None)
    first.delete()
    with pytest.raises(IllegalMove, match="no match"):
        first.view(None)
    assert second.record()["seed"] == str(2**64 - 2)


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.sampled_from(["farkle", "red", "", 1.5, 10**30]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["type", "bag", "scoring", "preset"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=settings.default.max_examples // 4)
@given(st.data())
def test_no_params_cause_an_internal_error(pipe, data):
    methods = pipe.exchange(request("?", id=1))["error"]["message"].replace(",", "").split()[3:]
    for method in methods:
        params = data.draw(st.lists(json_values, max_size=4))
        reply = pipe.exchange(request(method, id=1, params=params))
        assert "result" in reply or reply["error"]["code"] in (-32602, -32000)
