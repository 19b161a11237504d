"""Unknown hands, bonuses that cannot be, and advice that reads the table."""

import json
from itertools import product
from pathlib import Path

import pytest

from dice import skullking
from dice.skullking import BOTS, STANDARD, Game
from dice.skullking._position import bid_fit
from dice.skullking.table_view import view_at_table
from dice.table import TABLE, Chance, IllegalMove
from numgame.referee import Match
from reference import skullking as plain


def test_any_real_game_can_be_reported_with_unknown_hands():
    for seed in range(12):
        real, reported, chance = Game(3 + seed % 4), Game(3 + seed % 4), Chance(seed)
        while not real.is_over:
            seat = real.to_act[0] if real.to_act else TABLE
            action = real.draw(chance) if seat is TABLE else chance.choice(real.legal_actions(seat))
            assert seat is TABLE or action in reported.legal_actions(seat)
            hidden = action["type"] == "draw" and "Seat 0" not in real.chance_due["prompt"]
            real.apply(seat, action)
            reported.apply(seat, action | {"dice": None} if hidden else action)
        assert reported.view(0) | {"unknown": []} == real.view(0)


def test_reported_dice_are_checked_against_the_bag_and_the_colours_shown():
    game, chance = Game(3), Chance(1)
    game.apply(TABLE, {"type": "starter", "seat": 0})
    while game.view(0)["round"] < 2:
        seat = game.to_act[0] if game.to_act else TABLE
        game.apply(seat, game.draw(chance) if seat is TABLE else game.legal_actions(seat)[0])
    for dice in (["king", "red"], None, None):
        game.apply(TABLE, {"type": "draw", "dice": dice})
    for seat in range(3):
        game.apply(seat, {"type": "bid", "tricks": 0})

    def play(die, face):
        game.apply(game.to_act[0], {"type": "play", "die": die})
        game.apply(TABLE, {"type": "face", "face": face})

    assert game.to_act == (1,)
    with pytest.raises(IllegalMove, match="every king die is accounted for"):
        play("king", "king")
    with pytest.raises(IllegalMove, match="not reported"):
        BOTS["advice"](game.view(1), STANDARD, chance)
    play("blue", 3)
    play("black", 7)
    assert BOTS["advice"](game.view(0), STANDARD, chance)["type"] == "play"
    play("red", 1)
    with pytest.raises(IllegalMove, match="did not follow blue"):
        play("blue", 3)
    assert {move["die"] for move in game.legal_actions(2)} == {
        "pirate",
        "mermaid",
        "black",
        "red",
        "yellow",
    }


def test_only_possible_bonuses_are_scored(run):
    def is_possible(bonus):
        try:
            return skullking.round_score(2, 2, 8, bonus) > 0
        except ValueError:
            return False

    assert list(filter(is_possible, range(600))) == [0, 30, 50, 60, 90]
    with pytest.raises(ValueError, match="too few Kings"):
        pad = skullking.ScorePad(3)
        pad.add_round([0, 0, 1], [0, 0, 1])
        pad.add_round([1, 1, 0], [1, 1, 0], [30, 50, 0])
    line = "skullking score --bid 1 --tricks 1 --round 3 --bonus 500"
    assert "impossible" in run(*line.split(), status=2).stderr


@pytest.mark.parametrize(("shown", "die"), [("king", "mermaid"), ("pirate", "king")])
def test_the_rule_based_bot_takes_a_bonus(shown, die):
    for others, bid in product(product(["black", "red", "yellow"], repeat=2), (1, 2)):
        view = view_at_table(
            [die, *others], [1, 1, bid], [(shown, shown), ("blue", "3")], None, STANDARD
        )
        assert BOTS["rule-based"](view, STANDARD, Chance(1))["die"] == die


@pytest.mark.parametrize("bids", [[1, 0, 0], [1, 1, 0], [1, 1, 1]])
def test_the_others_dice_are_dealt_to_fit_their_bids(bids):
    dice, weights, wins = [die for die in STANDARD.bag for _ in range(die.count)], 0, 0
    dice.remove(STANDARD.bag[3])
    for (place, one), (other_place, other) in product(enumerate(dice), repeat=2):
        if place != other_place:
            steps = (int(plain.strength(die.name, 3) * 8) for die in (one, other))
            first, second = (
                bid_fit(bid, (step + 0.5) / 8, 1) for bid, step in zip(bids[1:], steps, strict=True)
            )
            weights += first * second
            wins += first * second * skullking.trick_odds(["black", one.name, other.name])[0]
    advice = skullking.advise_play(
        view_at_table(["black"], bids, [], None, STANDARD), seed=1, samples=200_000
    )
    assert advice.expected_scores[0] == pytest.approx(30 * wins / weights - 10, abs=0.25)


def test_the_last_round_is_played_for_the_standings():
    rules = skullking.Rules(rounds=1)

    def bid_with(scores):
        view = view_at_table(["yellow"], [None] * 3, [], scores, rules)
        return BOTS["advice"](view, rules, Chance(1))["tricks"]

    assert (bid_with([0, 0, 0]), bid_with([0, 25, 0])) == (0, 1)


def test_advice_in_mid_round_at_the_command_line(run):
    line = ["skullking", "play", "mermaid", "red", "--bids", "1,0,1", "--seed", 1]
    assert run(*line, "--played", "king:king blue:4").stdout.startswith("Play mermaid.")
    assert "has no 7" in run(*line, "--played", "blue:7", status=2).stderr


def test_a_saved_pad(run, tmp_path):
    def pad(*words, status=0):
        return run("skullking", "pad", "p.json", *words, status=status)

    assert "start it" in pad(status=2).stderr
    (tmp_path / "p.json").write_bytes(
        sample := (Path(__file__).parent / "samples/pad-1.json").read_bytes()
    )
    assert "add up to 2" in pad("--bids", "1 1 0", "--tricks", "1 0 0", status=2).stderr
    assert (tmp_path / "p.json").read_bytes() == sample
    assert "Ala wins" in pad("--bids", "2, 0, 0", "--tricks", "2 0 0", "--bonuses", "30 0 0").stdout
    assert [row["totals"] for row in json.loads(pad("--undo", "--json").stdout)["rounds"]] == [
        [20, 10, -10]
    ]


def at_a_real_table(rounds=2):
    match = Match("skullking", ["Ala", "Ola", "Ula"], {"rounds": rounds}, chance="frontend")
    match.apply(TABLE, {"type": "starter", "seat": 0})
    return match


def whole_round(bids, tricks, **more):
    return {"type": "whole_round", "bids": bids, "tricks": tricks, **more}


def test_a_round_reported_whole_or_from_any_point_scores_as_one_that_was_followed():
    real, chance = Game(3, skullking.Rules(rounds=4)), Chance(2)
    steps = []
    while not real.is_over:
        seat = real.to_act[0] if real.to_act else TABLE
        action = real.draw(chance) if seat is TABLE else chance.choice(real.legal_actions(seat))
        steps.append((real.view(None)["round"], seat, action))
        real.apply(seat, action)
    pad = real.view(None)["pad"]
    for cut in range(1, len(steps)):
        game = Game(3, skullking.Rules(rounds=4))
        for _, seat, action in steps[:cut]:
            game.apply(seat, action)
        for number, row in list(enumerate(pad, 1))[steps[cut][0] - 1 :]:
            assert game.view(None)["leader"] is not None and game.view(None)["round"] == number
            game.apply(TABLE, whole_round(row["bids"], row["tricks"], bonuses=row["bonuses"]))
        assert (game.view(None)["pad"], game.winners) == (pad, real.winners)


def test_a_report_that_cannot_be_true_changes_nothing():
    match = at_a_real_table()
    match.apply(TABLE, whole_round([1, 0, 0], [1, 0, 0]))
    for _ in range(3):
        match.apply(TABLE, {"type": "draw", "dice": None})
    for seat in range(3):
        match.apply(seat, {"type": "bid", "tricks": 1})
    for die, face in (("black", 7), ("red", 1), ("red", 2)):
        match.apply(match.to_act[0], {"type": "play", "die": die})
        match.apply(TABLE, {"type": "face", "face": face})
    before = match.view(None)
    for report, key in [
        (whole_round([1, 1, 0], [0, 2, 0]), "impossible_outcome.other_bids"),
        (whole_round([1, 1, 1], [1, 0, 1]), "impossible_outcome.fewer_tricks"),
        (whole_round([1, 1, 1], [1, 1, 1]), "tricks_do_not_add_up"),
        (whole_round([1, 1, 1], [1, 1, 0], bonuses=[7, 0, 0]), "impossible_bonus"),
    ]:
        with pytest.raises(IllegalMove) as caught:
            match.apply(TABLE, report)
        assert (caught.value.code, caught.value.details["phrase"]) == ("impossible_outcome", key)
    for bids in ([1, 1], [1, 1, "1"], [1, 1, 3], None):
        with pytest.raises(IllegalMove) as caught:
            match.apply(TABLE, whole_round(bids, [1, 1, 0]))
        assert caught.value.code == "malformed_action"
    assert match.view(None) == before
    match.apply(TABLE, whole_round([1, 1, 1], [1, 1, 0]))
    assert Match.from_record(match.record()).scores == (40, 30, 0)
    match.undo()
    assert match.scores == (20, 10, 10)


def test_the_review_says_where_it_could_weigh_no_move(run, tmp_path):
    match = at_a_real_table(rounds=1)
    for _ in range(3):
        match.apply(TABLE, {"type": "draw", "dice": None})
    match.apply(0, {"type": "bid", "tricks": 1})
    match.apply(TABLE, whole_round([1, 0, 0], [1, 0, 0]))
    review = match.review()
    assert [own["unweighed"] for own in review["players"]] == [2, 1, 1]
    assert not review["exact"]
    (tmp_path / "match.json").write_text(json.dumps(match.record()))
    printed = run("review", "match.json").stdout
    assert printed.startswith("No move could be weighed.")
    assert "hand that was not reported" in printed and "Lost to skill" not in printed


def test_a_seat_that_resigned_is_no_rival():
    """Ula's lead cannot be caught, so Ala can win only once Ula has resigned."""
    rules = skullking.Rules(rounds=1)
    view = view_at_table(["red"], [0, 0, 0], [], [50, 0, 500], rules)
    with_ula = skullking.advise_play(view, rules, seed=1, samples=500)
    without = skullking.advise_play(view | {"resigned": [2]}, rules, seed=1, samples=500)
    assert (with_ula.win_probabilities[0], without.win_probabilities[0]) == (0, 1)

    match = Match("skullking", ["Ala", "Ola", "Ula"], rules, seed=1)
    match.apply(2, {"type": "resign"})
    advice = match.advice(0)
    assert {(move["exact"], move["reason_code"]) for move in advice} == {(False, "makes_bid")}
    assert (
        advice[0]["value"] > Match("skullking", match.players, rules, seed=1).advice(0)[0]["value"]
    )


def test_advice_reads_the_standings_from_a_pad(run):
    def ask(line, status=0):
        return run("skullking", *line.split(), status=status)

    ask("pad p.json --name Ala --name Ola --name Ula --bids 1,1,0 --tricks 0,1,0")
    for name, scores in (("ala", "10,-10,20"), ("Ol", "-10,20,10")):  # the second to play
        play = "play black red --bids 1,0,1 --played red:2 --seed 1 --samples 500 --json"
        assert (
            ask(f"{play} --pad p.json --name {name}").stdout
            == ask(f"{play} --scores {scores}").stdout
        )
    bid = "bid king black --seed 1 --samples 500 --pad p.json --name"
    behind, ahead = (json.loads(ask(f"{bid} {name} --json").stdout) for name in ("Ala", "Ola"))
    assert behind["moves"][0]["value"] < ahead["moves"][0]["value"]
    assert "about" in ask(f"{bid} Ala").stdout
    assert "one of Ala, Ola, Ula" in ask(f"{bid} Ela", 2).stderr
    assert "at round 2" in ask("bid red --pad p.json --name Ala", 2).stderr
    assert "go together" in ask("bid red red --pad p.json", 2).stderr
