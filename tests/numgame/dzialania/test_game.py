import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import dice.table
from dice.table import TABLE, Chance, IllegalMove
from numgame import BOTS, COUNTDOWN, DZIALANIA, TWENTY_FOUR, Game, Rules, check, score_deal

DEAL = [10, 5, 55, 6, 15, 9]


def dealt(players=2, rules=DZIALANIA):
    game = Game(players, rules)
    game.apply(TABLE, {"type": "roll", "dice": [3, 4, 4]})
    game.apply(TABLE, {"type": "cards", "cards": DEAL})
    return game


def answer(text, **more):
    return {"type": "answer", "text": text, **more}


def test_answers_can_be_replaced_until_time_is_up():
    game = dealt()
    assert isinstance(game, dice.table.Game)
    game.apply(0, answer("55x6"))
    game.apply(1, answer("55x6+9"))
    game.apply(TABLE, {"type": "clock", "seconds": 119.5})
    game.apply(0, answer("55x6+15"))
    assert game.time_left == 0.5
    events = game.apply(TABLE, {"type": "clock", "seconds": 0.5})
    assert game.scores == (1, 0)
    assert [verdict["value"] for verdict in events[1].public["verdicts"]] == [345, 339]
    assert check(events[1].public["best"], DEAL, 344).distance == 0
    with pytest.raises(IllegalMove) as refusal:
        game.apply(1, answer("55x6+9+5"))
    assert refusal.value.code == "not_your_turn"


def test_a_replaced_answer_loses_its_place():
    game = dealt(rules=Rules(ties="fastest"))
    game.apply(0, answer("55"))
    game.apply(1, answer("55x6", final=True))
    game.apply(0, answer("6x55", final=True))
    assert game.scores == (0, 1)


def test_the_talon_is_checked():
    game = Game(1)
    game.apply(TABLE, {"type": "roll", "dice": [1, 1, 1]})
    with pytest.raises(IllegalMove, match="holds 1 of card 100"):
        game.apply(TABLE, {"type": "cards", "cards": [100, 100, 5, 5, 5, 5]})
    assert game.view(None)["cards_left"] == 64


@pytest.mark.parametrize(
    ("answers", "rules", "points"),
    [
        (["55x6+15", "55x6+9+10-6", "5+5", None], DZIALANIA, (1, 0, 0, 0)),
        (["55x6+15", "6x55+15"], DZIALANIA, (1, 1)),
        (["55x6+9+5", "55x6+15"], DZIALANIA, (1, 0)),
        (["55x6+9+5"], Rules(all_cards="optional"), (2,)),
        (["55x6+9+5", "55x6+15"], COUNTDOWN, (10, 0)),
        (["55x6+9"], COUNTDOWN, (7,)),
        (["55x6+15+9"], COUNTDOWN, (5,)),
        (["55x6+15+10"], COUNTDOWN, (0,)),
    ],
)
def test_points(answers, rules, points):
    assert score_deal(answers, DEAL, 344, rules).points == points


def play(rules, bots, seed):
    """Play to the end, checking at each step that no seat sees another's answer."""
    game, chance = Game(len(bots), rules), Chance(seed)
    seats, turned_up, totals = [None, *range(len(bots))], Counter(), [0] * len(bots)
    while not game.is_over:
        if game.chance_due:
            outcome = game.draw(chance)
            turned_up.update(outcome.get("cards", []))
            events = game.apply(TABLE, outcome)
        elif game.time_left and not chance.below(12):
            events = game.apply(TABLE, {"type": "clock", "seconds": chance.below(150)})
        else:
            seat = chance.choice(game.to_act)
            action = BOTS[bots[seat]](game.view(seat), rules, chance)
            events = game.apply(seat, action)
            if "text" in action and game.to_act:
                assert check(action["text"], game.view(seat)["cards"], 0, rules).legal
                for other in seats:
                    view = game.view(other)
                    seen = [event.seen_by(other) for event in events]
                    assert any("text" in event for event in seen) == (other == seat)
                    assert (view.pop("answer") is not None) == (other in view["answered"])
                    assert "=" not in json.dumps(view | {"last_deal": None})
        for event in events:
            for seat, won in enumerate(event.public.get("points", [])):
                totals[seat] += won
    assert list(game.scores) == totals
    assert game.winners == tuple(seat for seat in seats[1:] if totals[seat] == max(totals))
    return game, turned_up


@pytest.mark.parametrize("games", [8, pytest.param(1000, marks=pytest.mark.slow)])
def test_bot_games_keep_the_invariants(games):
    for seed in range(games):
        pick = Chance(seed, "options").choice
        rules = Rules(
            all_cards=pick(["preferred", "required", "optional"]),
            ties=pick(["all", "fastest"]),
            misstated=pick(["recount", "void"]),
            scoring=pick(["dzialania", "countdown"]),
            max_factorial=pick([None, 6, 100]),
            time_limit=pick([None, 30, 120]),
            **{
                name: pick([True, True, False])
                for name in ("fractions", "negatives", "multiply", "divide")
            },
        )
        game, turned_up = play(rules, [pick(list(BOTS)) for _ in range(pick(range(1, 7)))], seed)
        assert game.view(None)["cards_left"] == 4
        assert turned_up.total() == 60
        assert turned_up <= Counter(rules.deck)


@pytest.mark.parametrize("rules", [COUNTDOWN, TWENTY_FOUR])
def test_the_other_presets_play_to_the_end(rules):
    game, _ = play(replace(rules, time_limit=None), ["beginner", "perfect"], 1)
    assert game.winners == (1,)


def test_each_bot_beats_the_one_before():
    rules, names = Rules(time_limit=None, deals=150, reshuffle=True), list(BOTS)
    for pair in pairwise(names):
        assert play(rules, pair, 3)[0].winners == (1,), pair
