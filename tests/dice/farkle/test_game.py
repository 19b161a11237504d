from itertools import pairwise

import pytest
from examples import examples

from dice import farkle
from dice.farkle import Game, Rules
from dice.table import TABLE, Chance, IllegalMove

NOTHING = [2, 2, 3, 3, 4, 6]
ONE = [1, 2, 3, 3, 4, 6]
THOUSAND = [1, 1, 1, 2, 3, 4]


def started(players=1, **rules):
    game = Game(players, Rules(**rules))
    if players > 1:
        game.apply(TABLE, {"type": "order", "dice": [6] + [1] * (players - 1)})
    return game


def throw(game, dice, keep=None, then="bank"):
    game.apply(TABLE, {"type": "dice", "dice": dice})
    if keep:
        game.apply(game.to_act[0], {"type": then, "keep": keep})


@pytest.mark.parametrize("turn", examples("farkle", "turn"), ids=lambda turn: turn["name"])
def test_worked_examples(turn):
    game = started(**turn.get("rules", {}))
    for step in turn["steps"][:-1]:
        throw(game, *step, "roll")
    throw(game, *turn["steps"][-1])
    assert (game.scores, game.view(0)["turn_points"]) == ((turn["points"],), 0)


def test_ties_for_the_order_roll_again():
    game = Game(4)
    game.apply(TABLE, {"type": "order", "dice": [2, 5, 1, 5]})
    game.apply(TABLE, {"type": "order", "dice": [3, 4]})
    assert game.view(None)["turn"] == 3
    throw(game, NOTHING)
    assert game.view(None)["turn"] == 0


def test_the_opening():
    game = started(opening=True)
    with pytest.raises(IllegalMove, match="first turn banks at 500"):
        throw(game, ONE, [1])
    assert game.legal_actions(0) == [{"type": "roll", "keep": [1]}]
    game.apply(0, {"type": "roll", "keep": [1]})
    throw(game, [4, 4, 4, 2, 3], [4, 4, 4])
    throw(game, ONE, [1])
    assert game.scores == (600,)


@pytest.mark.parametrize(
    ("counts", "scores"), [("first_roll", (0, -1000)), ("any_roll", (-1000, -2000))]
)
def test_the_penalty(counts, scores):
    game = started(farkle_penalty=True, penalty_counts=counts)
    throw(game, NOTHING)
    throw(game, NOTHING)
    throw(game, ONE, [1], "roll")
    throw(game, NOTHING[1:])
    throw(game, NOTHING)
    throw(game, NOTHING)
    assert game.scores == scores[:1]
    throw(game, NOTHING)
    assert game.scores == scores[1:]


def test_six_of_a_kind_wins_before_the_opening():
    game = started(2, six_of_a_kind_wins=True, opening=True)
    throw(game, NOTHING)
    throw(game, [2] * 6)
    assert game.winners == (1,)


@pytest.mark.parametrize(
    ("last", "winner"), [((THOUSAND, [1, 1, 1]), 1), (([1, 1, 1, 5, 3, 4], [1, 1, 1, 5]), 0)]
)
def test_the_final_round(last, winner):
    game = started(3, goal=1000, final_round=True)
    throw(game, NOTHING)
    throw(game, THOUSAND, [1, 1, 1])
    throw(game, NOTHING)
    assert not game.is_over
    throw(game, *last)
    assert game.winners == (winner,)


def test_the_goal_ends_the_game_at_once():
    game = started(8, goal=1000)
    throw(game, THOUSAND, [1, 1, 1])
    assert game.winners == (0,)


def test_each_bot_beats_the_one_before():
    names = list(farkle.BOTS)
    for count in (1, 3):
        for weaker, stronger in pairwise(names):
            result = farkle.simulate(
                [stronger, *[weaker] * count], 20_000, Rules(goal=3000), seed=1
            )
            assert result.intervals[0][0] > 1 / (count + 1), result


def test_the_simulator_is_seeded():
    bots = ["threshold", "best-points", "random"]
    result = farkle.simulate(bots, 5000, seed=1, threads=1)
    assert (
        result
        == farkle.simulate(bots, 5000, seed=1, threads=3)
        != farkle.simulate(bots, 5000, seed=2)
    )
    assert sum(result.wins) == 5000


def test_an_exact_finish():
    game = started(2, goal=1100, exact_finish=True, farkle_penalty=500, penalty_counts="any_roll")
    throw(game, THOUSAND, [1, 1, 1])
    throw(game, NOTHING)
    throw(game, [1, 5, 2, 3, 4, 4])
    assert [move for move in game.legal_actions(0) if move["keep"] == [1, 5]] == [
        {"type": "roll", "keep": [1, 5]}
    ]
    events = game.apply(0, {"type": "bank", "keep": [1, 5]})
    assert events[1].public == {
        "type": "farkle",
        "seat": 0,
        "lost": 150,
        "streak": 1,
        "overshot": True,
    }
    assert (game.scores, game.view(None)["turn"]) == ((1000, 0), 1)
    report(game, 1150)
    assert (game.scores, game.view(None)["farkles"]) == ((1000, 0), [1, 2])
    throw(game, ONE, [1])
    assert game.winners == (0,)


def report(game, points, **more):
    return game.apply(TABLE, {"type": "whole_turn", "points": points, **more})


@pytest.mark.parametrize(
    "rules",
    [
        {"opening": True, "farkle_penalty": True, "last_die_bonus": True, "dice": 3},
        {"farkle_penalty": 500, "penalty_counts": "any_roll", "final_round": True},
        {"exact_finish": True, "piggyback": True, "minimum_bank": 100},
    ],
)
def test_turns_reported_whole_leave_the_game_as_their_rolls_did(rules):
    for seed in range(8):
        rolled, reported = (started(3, goal=1500, **rules) for _ in range(2))
        chance, is_first, left = Chance(seed), True, 0
        for _ in range(600):
            if rolled.is_over:
                break
            seat = rolled.to_act[0] if rolled.to_act else TABLE
            dice = len(rolled.view(None)["roll"])
            step = (
                rolled.draw(chance) if seat is TABLE else chance.choice(rolled.legal_actions(seat))
            )
            for event in (event.public for event in rolled.apply(seat, step)):
                if event["type"] == "kept":
                    is_first, left = False, dice - len(event["dice"])
                elif event["type"] in ("banked", "farkle"):
                    if event["type"] == "banked":
                        report(reported, event["points"], dice_left=left)
                    else:
                        report(reported, 0, first_roll=is_first)
                    is_first = True
                    assert rolled.is_over or reported.view(None) == rolled.view(None)
        assert (reported.scores, reported.winners) == (rolled.scores, rolled.winners)


@pytest.mark.parametrize(
    ("points", "more", "key"),
    [
        (450, {}, "too_few_points.first"),
        (520, {}, "impossible_outcome.unit"),
        (50, {}, "impossible_outcome.held"),
        (0, {"first_roll": True}, "impossible_outcome.first_roll"),
        (0, {"dice_left": 2}, "impossible_outcome.dice_left"),
        (-50, {}, None),
        ("500", {}, None),
        (500, {"dice_left": 6}, None),
    ],
)
def test_a_turn_that_cannot_be_changes_nothing(points, more, key):
    game = started(2, opening=True)
    throw(game, ONE, [1], "roll")
    before = game.view(None)
    with pytest.raises(IllegalMove) as caught:
        report(game, points, **more)
    assert caught.value.details["phrase"] == key if key else caught.value.code == "malformed_action"
    assert game.view(None) == before


def test_who_starts_is_reported_once():
    game = Game(3, "zilch")
    with pytest.raises(IllegalMove, match="who starts"):
        report(game, 300)
    game.apply(TABLE, {"type": "first_player", "seat": 2})
    report(game, 300)
    assert game.scores == (0, 0, 300)
    with pytest.raises(IllegalMove, match="has begun"):
        game.apply(TABLE, {"type": "first_player", "seat": 1})


def test_a_refusal_names_the_field_that_was_sent():
    game = Game(2)
    game.apply(TABLE, {"type": "first_player", "seat": 0})
    game.apply(TABLE, {"type": "dice", "dice": [1, 2, 3, 3, 4, 6]})
    with pytest.raises(IllegalMove, match=r"^keep must be a list"):
        game.apply(0, {"type": "roll", "keep": "1"})
