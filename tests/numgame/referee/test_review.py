"""A review places each move, and says what it estimated or left out."""

import pytest
from transports import NAMES

from numgame.referee import Match


def test_each_move_is_placed_and_summed():
    match = Match("farkle", ["Ala", "Ola"], {"goal": 2000}, chance="frontend")
    match.apply(None, {"type": "order", "dice": [6, 1]})

    def turn(seat, dice, keep):
        match.apply(None, {"type": "dice", "dice": dice})
        match.apply(seat, {"type": "bank", "keep": keep})

    turn(0, [1, 1, 1, 5, 2, 3], [1, 1, 1, 5])
    turn(1, [1, 2, 2, 3, 4, 6], [1])
    match.undo()
    match.apply(1, {"type": "bank", "keep": [1]})
    match.apply(None, {"type": "dice", "dice": [2, 2, 3, 3, 4, 6]})
    turn(1, [5, 5, 5, 2, 3, 3], [5])
    review = match.review()
    assert [(d["seat"], d["turn"], d["roll"], d["scores"]) for d in review["decisions"]] == [
        (0, 1, [1, 1, 1, 2, 3, 5], [0, 0]),
        (1, 1, [1, 2, 2, 3, 4, 6], [1050, 0]),
        (1, 2, [2, 3, 3, 5, 5, 5], [1050, 100]),
    ]
    costs, (ala, ola) = [d["cost"] for d in review["decisions"][1:]], review["players"]
    assert (ala["mistakes"], ola["mistakes"], ola["worst_cost"]) == (0, 2, max(costs))
    assert ola["average_cost"] == pytest.approx(sum(costs) / 2)
    assert (review["exact"], review["notes"]) == (True, [])


def test_a_deal_is_placed_by_its_number_and_the_scores_before_it():
    match = Match("dzialania", ["Bot"], {"deals": 2}, seed=1, bots=["perfect"])
    first, second = match.review()["decisions"]
    points = next(e["points"] for e in match.events() if e["type"] == "deal_scored")
    assert [(d["turn"], d["scores"]) for d in (first, second)] == [(1, [0]), (2, points)]


def test_simulated_values_are_called_estimates():
    review = Match("skullking", NAMES, {"rounds": 1}, seed=1, bots=["random"] * 3).review()
    assert (review["exact"], [note["code"] for note in review["notes"]]) == (False, ["estimated"])


def test_moves_with_unknown_hands_are_not_weighed():
    match = Match("skullking", NAMES, {"rounds": 1}, chance="frontend")
    match.apply(None, {"type": "starter", "seat": 0})
    for hand in (["red"], None, None):
        match.apply(None, {"type": "draw", "dice": hand})
    for seat in range(3):
        match.apply(seat, {"type": "bid", "tricks": 0})
    for seat, (die, face) in enumerate((("red", 1), ("blue", 3), ("black", 5))):
        match.apply(seat, {"type": "play", "die": die})
        match.apply(None, {"type": "face", "face": face})
    review = match.review()
    assert [(p["decisions"], p["unweighed"]) for p in review["players"]] == [(1, 0), (0, 2), (0, 2)]
    (note,) = (each for each in review["notes"] if each["code"] == "unweighed")
    assert note["text"].startswith("4 moves could not be weighed: ")
    assert (note["details"]["seats"], note["details"]["cause"]["code"]) == ([1, 2], "hand_unknown")


def test_a_reported_turn_is_not_weighed_unless_it_is_undone():
    match = Match("farkle", ["Ala", "Ola"], {"goal": 2000}, chance="frontend")
    match.apply(None, {"type": "first_player", "seat": 1})
    for points in (350, 0, 500):
        match.apply(None, {"type": "whole_turn", "points": points})
    match.undo()
    review = match.review()
    assert [(p["decisions"], p["unweighed"]) for p in review["players"]] == [(0, 1), (0, 1)]
    causes = [note["details"]["cause"]["code"] for note in review["notes"]]
    assert (review["exact"], causes) == (False, ["only_reported"])
