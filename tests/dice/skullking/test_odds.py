import pickle
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from skullking_tables import at_round

from dice.skullking import BOTS, Die, Rules, _position, advise_bid, advise_play, trick_distribution
from dice.skullking._core.kernels import STRENGTH_STEPS
from dice.table import TABLE, Chance
from reference import skullking as plain

HAND = ["king", "black", "blue", "blue", "red", "yellow"]


def assert_alike(distribution, outcomes):
    counts = np.bincount(outcomes, minlength=len(distribution.probabilities))
    expected = distribution.probabilities * len(outcomes)
    assert np.all(np.abs(counts - expected) < 4.5 * np.sqrt(expected) + 2)


@pytest.mark.parametrize(
    ("hand", "players", "seat", "free"),
    [
        (["blue"], 3, 2, False),
        (HAND[:3], 5, 1, True),
        (HAND, 6, 5, False),
        (["yellow"] * 6 + ["mermaid", "pirate"] * 2 + ["red"] * 2, 3, 0, False),
    ],
)
def test_random_rounds_against_the_reference(hand, players, seat, free):
    rules, chance = Rules(special_lead="free" if free else "next_sets_colour"), random.Random(1)
    distribution = trick_distribution(hand, players, seat, rules, 400_000, seed=1)
    assert distribution.probabilities.sum() == pytest.approx(1)
    assert_alike(
        distribution, [plain.random_round(hand, players, seat, chance, free) for _ in range(8000)]
    )


def test_bid_advice_comes_true_in_real_games():
    hand, chance, dealer, rows = HAND[:3], Chance(2), random.Random(2), []
    for _ in range(2000):
        game = at_round(plain.deal(hand, 3, 1, dealer))
        game.apply(1, {"type": "bid", "tricks": 1})
        while game.view(None)["round"] == 3:
            seat = game.to_act[0] if game.to_act else TABLE
            bot = BOTS["rule-based"]
            game.apply(
                seat, game.draw(chance) if seat is TABLE else bot(game.view(seat), Rules(), chance)
            )
        rows.append(game.view(None)["pad"][-1])
    advice, points = advise_bid(hand, 3, 1, seed=1), [row["points"][1] for row in rows]
    assert_alike(advice.distributions[1], [row["tricks"][1] for row in rows])
    assert abs(np.mean(points) - advice.expected_scores[1]) < 4 * np.std(points) / len(rows) ** 0.5
    assert advice.standard_errors[1] == pytest.approx(np.std(points) / 30_000**0.5, rel=0.1)


def test_a_player_plays_for_the_bid():
    advice = advise_bid([*HAND, "red", "pirate"], 4, seed=1)
    means = [row.probabilities @ np.arange(9) for row in advice.distributions]
    assert means[0] + 0.4 < means[4]
    assert advice.standard_errors.max() < 0.5
    assert advice.bid == advice.expected_scores.argmax()


def test_the_seed_decides_and_threads_do_not():
    advice = advise_bid(HAND, 4, seed=1, threads=1)
    assert advice == advise_bid(HAND[::-1], 4, seed=1, threads=3) != advise_bid(HAND, 4, seed=2)
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_play_advice_heeds_the_colours_that_others_lack(monkeypatch):
    monkeypatch.setattr(_position, "_fits", lambda *_: [1] * STRENGTH_STEPS)  # bids tell nothing
    bag = (Die("high", 3, (9,) * 6), Die("mid", 3, (5,) * 6), Die("low", 5, (1,) * 6))
    rules = Rules(bag=bag, rounds=2)
    game = at_round([["high", "mid"], ["high", "low"], ["low", "low"]], rules)
    for seat in range(3):
        game.apply(seat, {"type": "bid", "tricks": 1})
    for seat, die in [(0, "high"), (1, "high"), (2, "low"), (1, "low"), (2, "low")]:
        game.apply(seat, {"type": "play", "die": die})
        game.apply(TABLE, game.draw(Chance(1)))
    assert advise_play(game.view(0), rules, 1).expected_scores.tolist() == [20]

    game = at_round([["high", "mid"], ["low", "low"], ["low", "mid"]], rules)
    for seat in range(3):
        game.apply(seat, {"type": "bid", "tricks": 2})
    for seat, die in enumerate(["high", "low", "low"]):
        game.apply(seat, {"type": "play", "die": die})
        game.apply(TABLE, game.draw(Chance(1)))
    # The others hold no high die, so two of the unseen mid and low ones. Only two lows lose to us.
    pairs = Counter(combinations(["mid"] * 2 + ["low"] * 3, 2))
    wins = pairs["low", "low"] / pairs.total()
    advice = advise_play(game.view(0), rules, 1, samples=200_000)
    assert advice.expected_scores[0] == pytest.approx(40 * wins - 10 * (1 - wins), abs=0.4)


@pytest.mark.parametrize(
    "change",
    [{"hand": ["red"] * 5}, {"seat": 1}, {"seat": None}, {"played": [{}]}, {"bids": [9, 0, 0]}],
)
def test_a_spoilt_view_is_refused(change):
    game = at_round([["red", "blue"]] * 3)
    for seat in range(3):
        game.apply(seat, {"type": "bid", "tricks": 0})
    assert advise_play(game.view(0), seed=1).dice == ("blue", "red")
    with pytest.raises((ValueError, TypeError)):
        advise_play(game.view(0) | change)


def test_the_bag_must_suffice():
    with pytest.raises(ValueError, match="more than the bag's 36"):
        advise_bid([*HAND, "red"], 6)
