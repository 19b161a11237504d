"""Hints, advice and reviews at tables that no solver solves whole, against plain references."""

from dataclasses import replace

import numpy as np
import pytest
from farkle_tables import COARSE, FOUR_SPECIAL

from dice import farkle
from dice.farkle import Die, Rules
from numgame.referee import Match
from reference import farkle as plain

pytestmark = pytest.mark.filterwarnings("ignore::dice.farkle.ApproximationWarning")

BANK_THE_ONES = {"type": "bank", "keep": [1, 1, 1]}


def table(rules, scores, roll, resigned=()):
    """A match in which each seat has banked its score, and the first has just rolled."""
    match = Match("farkle", [f"P{seat}" for seat in range(len(scores))], rules, chance="frontend")
    match.apply(None, {"type": "first_player", "seat": 0})
    for score in scores:
        match.apply(None, {"type": "whole_turn", "points": score})
    for seat in resigned:
        match.apply(seat, {"type": "resign"})
    match.apply(None, {"type": "dice", "dice": roll})
    return match


def advised(match, action):
    return next(move for move in match.advice(0) if move["action"] == action)


@pytest.mark.parametrize(
    ("changes", "holds"),
    [
        ({"goal": 1000, "last_die_bonus": 0}, 0.0035),
        pytest.param({}, 0.0051, marks=pytest.mark.slow),
    ],
    ids=["without the bonus", "all four special rules"],
)
def test_a_thin_lead_does_not_start_the_final_round(changes, holds):
    rules = replace(FOUR_SPECIAL, final_round=True, **changes)
    match = table(rules, [rules.goal - 100] * 4, [1, 2, 3, 4, 4, 6])
    bank, best = advised(match, {"type": "bank", "keep": [1]}), match.advice(0)[0]
    assert match.hint(0) == best["action"] == {"type": "roll", "keep": [1]}
    assert (round(bank["value"], 4), bank["exact"], best["exact"]) == (holds, True, False)
    assert bank["value"] == pytest.approx(plain.lead_holds(rules, 100, 3, 6000), rel=1e-4)


@pytest.mark.parametrize(
    ("goal", "top", "error"),
    [(2000, 6000, 0.01), pytest.param(10_000, 20_000, 1e-6, marks=pytest.mark.slow)],
)
def test_a_bank_that_starts_the_final_round_counts_every_chaser(goal, top, error):
    rules = Rules(goal=goal, final_round=True)
    bank = advised(table(rules, [goal - 1000] * 4, [1, 1, 1, 2, 3, 4]), BANK_THE_ONES)
    assert (round(bank["value"], 3), bank["exact"]) == (0.369, True)
    assert bank["value"] == pytest.approx(plain.lead_holds(rules, 1000, 3, top), abs=error)


def test_the_first_of_five_has_about_a_fifth():
    """The reference is a race of five who play for points, in which the first wins a tie."""
    turn, scores, short = np.zeros(200), np.eye(200)[0], [1.0]
    for points, chance in farkle.solve_turn().distribution:
        turn[points // 50 : points // 50 + 1] += chance
    for _ in range(200):
        scores = np.convolve(scores, turn)[:200]
        short.append(scores.sum())
    first_wins = -np.diff(short) @ np.power(short[:-1], 4)
    match = table(farkle.STANDARD, [0] * 5, [1, 2, 3, 4, 4, 6])
    best, start = match.advice(0)[0], match.review()["chart"][0]
    assert start["chances"][0] == pytest.approx(first_wins, abs=0.01)
    assert first_wins - 0.03 < best["value"] < first_wins
    assert not best["exact"] and not start["exact"]


def test_a_leader_who_has_resigned_is_no_rival():
    best = table(Rules(goal=4000), [0, 0, 3900], [1, 1, 1, 2, 3, 4], [2]).advice(0)[0]
    assert (best["action"], round(best["value"], 3), best["exact"]) == (BANK_THE_ONES, 0.631, True)
    rules = replace(COARSE, goal=300)
    match = table(rules, [0, 200, 0], [1, 2, 2, 3, 4, 6], [1])
    bank = advised(match, {"type": "bank", "keep": [1]})
    other_wins = plain.duel(rules, 0, 100)[(0, True, 0), (200, True, 0)]
    assert bank["value"] == pytest.approx(1 - other_wins)


@pytest.mark.parametrize(
    "changes",
    [{}, {"final_round": True}, {"piggyback": True}, {"exact_finish": True}, FOUR_SPECIAL],
    ids=["standard", "final round", "piggyback", "exact finish", "special rules"],
)
def test_the_review_faults_nobody_who_follows_the_hints(changes):
    rules = replace(FOUR_SPECIAL if changes is FOUR_SPECIAL else Rules(**changes), goal=2000)
    match = Match("farkle", list("ABCD"), rules, seed=3)
    while not match.is_over:
        match.apply(match.to_act[0], match.hint(match.to_act[0]))
    review = match.review()
    assert len(review["decisions"]) > 10
    assert [player["mistakes"] for player in review["players"]] == [0] * 4
    assert (review["unit"], review["exact"]) == ("win_probability", False)


@pytest.mark.parametrize("players", [2, 4])
def test_a_sure_win_that_is_thrown_away_costs_its_risk(players):
    """The first seat rolls last in the final round, passes the leader, and rolls on."""
    rules = Rules(goal=2000, final_round=True)
    match = table(rules, [1500, 2000, 0, 0][:players], [1, 1, 1, 2, 3, 4])
    match.apply(0, {"type": "roll", "keep": [1, 1, 1]})
    match.apply(None, {"type": "dice", "dice": [2, 3, 4]})
    review, risk = match.review(), plain.outcomes(3, rules)[frozenset()]
    (decision,) = review["decisions"]
    assert (decision["best"]["value"], decision["best"]["exact"]) == (1, True)
    assert review["players"][0]["lost_to_skill"] == pytest.approx(risk)


@pytest.mark.parametrize(
    ("players", "changes"),
    [
        (2, {"goal": 10**6}),
        (3, {"piggyback": True, "goal": 50_000}),
        (32, {"final_round": True, "goal": 50_000}),
        (5, {"goal": 50_000, "loadouts": [[Die([n, 1, 1, 1, 1, 1])] * 6 for n in range(1, 6)]}),
    ],
    ids=["a far goal", "piggyback for three", "32 chasers", "five loadouts"],
)
def test_a_table_too_large_to_solve_gets_an_estimate(players, changes):
    match = table(Rules(**changes), [0] * players, [1, 1, 1, 2, 3, 4])
    best = match.advice(0)[0]
    assert (best["unit"], best["exact"]) == ("win_probability", False)
    assert match.hint(0) == best["action"] == BANK_THE_ONES


def test_a_small_risk_is_not_called_none():
    rules = Rules(goal=1000, loadouts=[[Die([4, 1, 1, 1, 4, 1])] * 6])
    move = advised(table(rules, [0, 0], [1, 2, 3, 4, 4, 6]), {"type": "roll", "keep": [1]})
    assert move["reason"] == "Plays on with 100, and the risk of a farkle is under 1%."
    assert 0 < move["reason_details"]["risk"] < 0.005
