"""Our side alone, for pytest-benchmark: compare two commits with --benchmark-compare."""

import numpy as np
import pytest
from compare_puzzles import generate
from compare_referee import play_matches
from compare_search import draw_deals, list_solutions
from compare_skullking import HAND

import numgame
from dice import farkle, skullking
from numgame import COUNTDOWN, DZIALANIA
from numgame.referee import Match

both_rules = pytest.mark.parametrize("rules", [COUNTDOWN, DZIALANIA], ids=repr)


@both_rules
def test_census(benchmark, rules):
    result = benchmark.pedantic(numgame.census, (rules, 1), rounds=2)
    assert result.solvable.sum() == (10_871_986 if rules == COUNTDOWN else 12_383_770)


@both_rules
def test_solve(benchmark, rules):
    deals = draw_deals(rules, 1000)
    found = benchmark(lambda: [numgame.solve(*deal, rules).value for deal in deals])
    assert found == numgame.solve_many(*zip(*deals, strict=True), rules).values.tolist()


def test_solutions(benchmark):
    assert len(benchmark(list_solutions, [25, 50, 75, 100, 3, 6], 952)) == 2


def test_check(benchmark):
    text = "(6x55) + (15-9) + 10-5 = 341"
    assert benchmark(numgame.check, text, [10, 5, 55, 6, 15, 9], 344).value == 341


def test_generate(benchmark):
    assert all(puzzle.solution.distance == 0 for puzzle in benchmark(generate))


def test_duel(benchmark):
    assert round(benchmark(farkle.solve_duel, farkle.SIMPLE, 1).win_probability(), 6) == 0.536953


def test_score_many(benchmark):
    rolls = np.random.default_rng(1).integers(1, 7, (1_000_000, 6))
    assert benchmark(farkle.score_many, rolls)[-1] == farkle.score(rolls[-1])


def test_bid_advice(benchmark):
    assert benchmark(skullking.advise_bid, HAND, 4, seed=1, threads=1).standard_errors.max() < 0.5


@pytest.mark.parametrize("game", ["farkle", "skullking"])
def test_match_steps(benchmark, game):
    assert (
        Match.from_record((match := benchmark(play_matches, game)).record()).view() == match.view()
    )
