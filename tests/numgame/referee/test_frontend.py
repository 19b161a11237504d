"""What a frontend with no game logic is given, and that none of it tells a secret."""

import json

import jsonschema
import pytest
from transports import GAMES, NAMES, play_out

from dice import farkle
from dice.table import Chance
from numgame.referee import Match, schemas

ODD = {"weights": [4, 1, 4, 1, 4, 1], "wilds": [2]}
LOADED = {"goal": 1500, "piggyback": True, "loadouts": [[ODD, ODD, *[[1] * 6] * 4]] * 3}


@pytest.mark.parametrize(("game", "rules"), [*GAMES.items(), ("farkle", LOADED)])
def test_all_fits_the_schemas_and_the_past_is_as_it_was(game, rules):
    fits = {
        name: jsonschema.Draft202012Validator(each).validate for name, each in schemas(game).items()
    }
    match, chance, views = Match(game, NAMES, rules, 1, wait_for_ready=True), Chance(1), {}
    match.apply(2, {"type": "resign"})
    while seats := match.to_act:
        view, moves = match.view(seats[0]), match.moves(seats[0])
        views[view["last_event"], seats[0]] = view
        assert [move["action"] for move in moves] == match.legal_actions(seats[0])
        assert len({move["label"] for move in moves}) == len(moves)
        fits["view"](view)
        fits["action"](action := chance.choice(moves)["action"])
        match.apply(seats[0], action)
    fits["rules"](match.view(0)["rules"])
    for event in match.events(0)[:60]:
        fits["event"](event)
    assert all(event["text"][-1] in ".!" for event in match.events(None))
    for (at, seat), view in list(views.items())[::5]:
        assert match.view(seat, at=at) == view
    for field in schemas(game)["rules"]["properties"].values():
        assert "default" in field and ("title" in field or "$ref" in field)
    with pytest.raises(jsonschema.ValidationError):
        fits["view"]({**view, "scores": "many"})


def farkle_at(*rolls, rules=None, players=2):
    match = Match("farkle", NAMES[:players], rules or {"goal": 2000}, chance="frontend")
    if players > 1:
        match.apply(None, {"type": "order", "dice": [6, *[1] * (players - 1)]})
    match.apply(None, {"type": "dice", "dice": list(rolls)})
    return match


def test_labels_points_and_advice():
    match = farkle_at(1, 1, 1, 5, 2, 3)
    move = match.moves(0)[1]
    assert move["action"] == {"type": "bank", "keep": [1, 1, 1, 5]}
    assert (move["label"], move["points"]) == ("Keep 1 1 1 5 and bank 1050", 1050)
    advice, duel = match.advice(0), farkle.solve_duel(farkle.Rules(goal=2000))
    assert [each["value"] for each in advice] == [m.value for m in duel.advise([1, 1, 1, 5, 2, 3])]
    assert (advice[0]["action"], advice[0]["unit"]) == (match.hint(0), "win_probability")
    assert advice[0]["reason"] == "Makes sure of 1050, for 1050 in all."


def test_a_review_finds_the_blunder_and_forgets_what_was_undone():
    match = farkle_at(1, 1, 1, 5, 2, 3)
    values = {each["label"]: each["value"] for each in match.advice(0)}
    match.apply(0, {"type": "roll", "keep": [1]})
    match.undo()
    match.apply(0, {"type": "bank", "keep": [5]})
    review = match.review()
    (decision,) = review["decisions"]
    assert (decision["move"]["label"], decision["best"]["label"]) == (
        "Keep 5 and bank 50",
        next(iter(values)),
    )
    assert decision["cost"] == max(values.values()) - values["Keep 5 and bank 50"] > 0.2
    assert match.view(0, at=decision["at"])["roll"] == [1, 1, 1, 2, 3, 5]
    assert review["chart"][-1]["chances"][0] == pytest.approx(values["Keep 5 and bank 50"])
    # Without the blunder, this roll would have left the first player well ahead.
    assert review["players"][0]["lost_to_luck"] == pytest.approx(0.5 - max(values.values()))
    assert review["players"][1]["lost_to_luck"] == pytest.approx(max(values.values()) - 0.5)


@pytest.mark.parametrize(
    ("game", "rules", "bots"),
    [
        ("farkle", {"goal": 3000}, ["best-duel", "random"]),
        ("farkle", {"goal": 1000, "final_round": True}, ["best-duel", "random", "random"]),
        ("farkle", {"goal": 1500, "piggyback": True}, ["best-duel", "random"]),
        ("farkle", {}, ["best-points", "random", "random", "threshold"]),
        ("skullking", {"rounds": 5}, ["advice", "random", "random"]),
        ("dzialania", {"deals": 4}, ["perfect", "beginner"]),
    ],
)
def test_a_strong_player_loses_least_to_skill(game, rules, bots):
    review = Match(game, bots, rules, seed=2, bots=bots).review()
    strong, weak, *_ = (player["lost_to_skill"] for player in review["players"])
    assert strong < weak / 5
    assert bool(review["chart"]) == (game != "dzialania")
    assert game != "skullking" or len(review["chart"]) == rules["rounds"] + 1
    assert all(sum(point["chances"]) == pytest.approx(1) for point in review["chart"])
    json.dumps(review, allow_nan=False)


def told(match, seat):
    last = match.view(seat)["last_event"]
    seen = [match.events(seat), match.review(), [match.view(seat, at=at) for at in range(last + 1)]]
    return seen + (
        [] if seat is None else [match.moves(seat), match.advice(seat), match.hint(seat)]
    )


def test_nothing_depends_on_another_seats_dice_or_bid():
    def second_round(hand, bid):
        match = Match("skullking", NAMES, seed=1, chance="frontend")
        steps = [(None, "starter", 0), *((None, "draw", [die]) for die in ("red", "blue", "black"))]
        steps += [(seat, "bid", 0) for seat in range(3)]
        for seat, (die, face) in enumerate((("red", 1), ("blue", 3), ("black", 5))):
            steps += (seat, "play", die), (None, "face", face)
        steps += [(None, "draw", dice) for dice in (["red", "black"], hand, ["blue", "blue"])]
        for seat, kind, value in [*steps, (1, "bid", bid)]:
            name = {"starter": "seat", "draw": "dice", "bid": "tricks", "play": "die"}.get(
                kind, kind
            )
            match.apply(seat, {"type": kind, name: value})
        return match

    one, other = second_round(["king", "pirate"], 2), second_round(["yellow", "red"], 0)
    assert one.review()["decisions"]
    assert [told(one, seat) for seat in (None, 0, 2)] == [
        told(other, seat) for seat in (None, 0, 2)
    ]
    assert one.events(1) != other.events(1)


def test_nothing_depends_on_another_seats_answer():
    one, other = (Match("dzialania", NAMES, seed=1) for _ in range(2))
    for match, text in ((one, "1 + 1"), (other, one.hint(1)["text"])):
        match.apply(1, {"type": "answer", "text": text})
        match.apply(1, {"type": "done"})
    assert [told(one, seat) for seat in (None, 0)] == [told(other, seat) for seat in (None, 0)]
    assert one.events(1)[-2]["text"] == "1 + 1"


def test_the_review_at_the_command_line(run, tmp_path):
    record = play_out(Match("farkle", ["Ala", "\x1b[2J"], {"goal": 2000}, seed=1)).record()
    (tmp_path / "m.json").write_text(json.dumps(record))
    printed = run("review", "m.json").stdout
    assert (
        all(words in printed for words in ("Lost to luck", "Keep", "█")) and "\x1b" not in printed
    )
    assert (
        json.loads(run("review", "m.json", "--json").stdout) == Match.from_record(record).review()
    )
