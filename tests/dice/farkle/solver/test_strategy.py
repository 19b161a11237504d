import pickle
from dataclasses import replace
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from farkle_tables import COARSE, SPECIAL, cases

from dice import farkle
from dice.farkle import ApproximationWarning, Game, Rules, Scoring, solve_duel, solve_turn
from dice.table import TABLE, Chance
from reference import farkle as plain


@pytest.mark.parametrize(
    ("rules", "points", "first", "behind"),
    [
        (farkle.SIMPLE, 446.57144, 0.536953032, 0.504002188),
        (farkle.STANDARD, 562.44744, 0.530422761, 0.508863428),
    ],
)
def test_reference_figures(rules, points, first, behind):
    assert round(solve_turn(rules).expected_points, 5) == points
    duel = solve_duel(rules)
    assert (round(duel.win_probability(), 9), round(duel.win_probability(0, 200), 9)) == (
        first,
        behind,
    )


@pytest.mark.parametrize("name", cases(SPECIAL, slow={"final round", "last die", "all four"}))
def test_the_duel_against_value_iteration(name):
    rules = replace(COARSE, **SPECIAL[name])
    floor = -rules.farkle_penalty
    duel = solve_duel(rules, floor=floor)
    for (me, them), chance in plain.duel(rules, floor, 100, 12_000 * rules.final_round).items():
        if all(player[1] or player[0] in (0, floor) for player in (me, them)):
            _, opened, farkles = zip(me, them, strict=True)
            found = duel.win_probability(me[0], them[0], opened=opened, farkles=farkles)
            assert found == pytest.approx(chance, abs=1e-9), (me, them)


@pytest.mark.parametrize(
    ("name", "games"),
    [("all four", 600), *(pytest.param(name, 40_000, marks=pytest.mark.slow) for name in SPECIAL)],
)
def test_real_games_agree_with_the_duel(name, games):
    rules = replace(COARSE, **SPECIAL[name] | {"goal": 1500})
    expected = solve_duel(rules, floor=-4 * rules.farkle_penalty).win_probability()
    chance, wins = Chance(1), 0
    for _ in range(games):
        game = Game(2, rules)
        game.apply(TABLE, {"type": "order", "dice": [2, 1]})
        while not game.is_over:
            for seat in game.to_act:
                game.apply(seat, farkle.BOTS["best-duel"](game.view(seat), rules, chance))
            if game.chance_due:
                game.apply(TABLE, game.draw(chance))
        wins += game.winners == (0,)
    assert abs(wins / games - expected) < 3.5 * 0.5 / games**0.5


@pytest.mark.parametrize(
    ("change", "opened"),
    [
        ({}, True),
        ({"opening": 900}, False),
        ({"last_die_bonus": 500}, True),
        ({"minimum_bank": 400}, True),
    ],
)
def test_the_turn_against_the_reference(change, opened):
    rules = replace(COARSE, **change)
    strategy = solve_turn(rules, opened=opened)
    least = max(1, rules.opening, rules.minimum_bank)
    expected = plain.turn_value(rules, least, 25_000, lambda points: points, 0, 0)
    points, chances = np.array(strategy.distribution).T
    assert strategy.expected_points == pytest.approx(expected, abs=1e-6)
    assert (chances.sum(), points @ chances) == pytest.approx((1, expected))
    assert (points[0], chances[0]) == (0, strategy.farkle_probability)
    assert points[1] >= least


def test_advice_follows_the_thresholds():
    strategy = solve_turn()
    for left, threshold in enumerate(strategy.thresholds[:5], 1):
        roll = [5, 2, 2, 3, 3, 4][: left + 1]
        actions = [strategy.advise(roll, threshold - short)[0].action for short in (100, 50)]
        assert actions == ["roll", "bank"]


@pytest.mark.parametrize("name", ["all four", "final round"])
def test_the_best_advice_averages_to_the_position(name):
    rules = replace(COARSE, **SPECIAL[name] | {"goal": 2000})
    duel, position = solve_duel(rules, floor=0), {"mine": 400, "theirs": 1500, "turn_points": 300}
    bust = 1 - duel.win_probability(1500, 400)
    values = [
        duel.advise(roll, **position)[0].value if farkle.score(roll, rules) else bust
        for roll in product(range(1, 7), repeat=3)
    ]
    assert np.mean(values) == pytest.approx(duel.win_probability(dice=3, **position), abs=1e-9)


def test_advice_lists_every_legal_move_in_order():
    rules = replace(COARSE, opening=400, goal=2000)
    solvers = solve_turn(rules, opened=False), solve_duel(rules)
    for roll in list(combinations_with_replacement(range(1, 7), 6))[::7]:
        game = Game(1, rules)
        game.apply(TABLE, {"type": "dice", "dice": roll})
        for advice in (solver.advise(roll) for solver in solvers):
            moves = [{"type": move.action, "keep": list(move.keep.dice)} for move in advice]
            assert sorted(moves, key=str) == sorted(game.legal_actions(0), key=str)
            assert [move.value for move in advice] == sorted(
                (m.value for m in advice), reverse=True
            )


def test_threads_and_vector_paths_agree(vector_paths):
    rules = replace(COARSE, **SPECIAL["all four"] | {"goal": 4000})
    duel = solve_duel(rules, 1, floor=-200)
    assert duel == solve_duel(rules, 3, floor=-200) == pickle.loads(pickle.dumps(duel))
    for _ in vector_paths:
        assert np.abs(solve_duel(rules, floor=-200)._win - duel._win).max() < 1e-9


def test_a_solver_says_what_it_leaves_out():
    with pytest.warns(ApproximationWarning, match="below -400"):
        assert solve_duel(replace(COARSE, farkle_penalty=100)).notes
    with pytest.warns(ApproximationWarning, match="six of a kind"):
        assert solve_turn(Rules(six_of_a_kind_wins=True)).notes
    with pytest.raises(ValueError, match="too many for memory"):
        solve_duel(Rules(goal=1_000_000))
    with pytest.warns(ApproximationWarning, match="need never farkle"):
        solve_turn(Rules(scoring=Scoring(singles=50)))


def test_progress():
    calls = []
    solve_duel(Rules(goal=2000), progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize("held", [700, 1100, 1400, 1600])
def test_advice_for_points_knows_the_goal(held):
    rules = replace(farkle.KINGDOM_COME, goal=1500)
    roll = plain.rolling(rules, 1, 1500, lambda points: min(points, 1500), 0, 0)
    advice = solve_turn(rules).advise([1, 1, 5, 2, 3, 4], held)
    for move in advice:
        points, left = held + move.keep.points, 6 - len(move.keep.dice) or 6
        expected = min(points, 1500) if move.action == "bank" else roll(points, left, 0)
        assert move.value == pytest.approx(expected)
    assert held < 1400 or (advice[0].action, advice[0].value) == ("bank", 1500)
