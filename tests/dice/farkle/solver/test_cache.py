import os
from dataclasses import replace

import numpy as np
import pytest

from dice import farkle
from dice.farkle import helpers, workload
from dice.farkle.solver import solved_game
from dice.support import cache

RULES = farkle.Rules(goal=600, farkle_penalty=100, penalty_counts="any_roll")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMGAME_CACHE", str(tmp_path / "cache"))
    solved_game._in_memory.clear()
    return tmp_path / "cache"


def solve(rules=RULES):
    """The duel, and whether it had to be computed."""
    solved_game._in_memory.clear()
    steps = []
    return solved_game.usual_game(2, rules, lambda *step: steps.append(step)), bool(steps)


@pytest.mark.parametrize("players", [2, 3])
def test_a_game_is_solved_once_and_hints_then_use_it(folder, monkeypatch, players):
    monkeypatch.setattr(workload, "QUICK_SECONDS", 0)
    rules, steps = farkle.Rules(goal=600), []
    view = farkle.Game(players, rules).view(0)
    assert helpers.adviser(rules, view) == "best-points"
    first = farkle.solve_game(players, rules)
    solved_game._in_memory.clear()
    assert helpers.adviser(rules, view) == "best-duel"
    assert farkle.solve_game(players, rules, progress=steps.append) == first
    assert (steps, solve(replace(rules, goal=650))[1]) == ([], True)


def test_a_damaged_file_is_solved_again(folder):
    first, _ = solve()
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + 8 * b"\x07" + whole[middle + 8 :]):
        path.write_bytes(damaged)
        assert solve() == (first, True)
    assert solve() == (first, False)


@pytest.mark.parametrize("setting", ["off", __file__])
def test_without_a_cache(folder, monkeypatch, setting):
    monkeypatch.setenv("NUMGAME_CACHE", setting)
    assert [solve()[1], solve()[1]] == [True, True]


def test_the_least_lately_used_go_and_nothing_else(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 20_000)
    for key in "ab":
        cache.store(key, [np.zeros(1000)])
    (folder / "mine.npz").write_bytes(30_000 * b"0")
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    cache.load("a")
    cache.store("c", [np.zeros(1000)])
    assert list(map(cache.is_cached, "abc")) == [True, False, True]
    assert (folder / "mine.npz").exists()


@pytest.mark.parametrize("rules", [RULES, farkle.Rules(goal=2000)])
def test_a_tolerance(rules):
    exact, rough = (farkle.solve_duel(rules, floor=-400, tolerance=t) for t in (1e-11, 1e-3))
    assert 0 < np.abs(exact._win - rough._win).max() < 1e-3
    with pytest.raises(ValueError, match="tolerance"):
        farkle.solve_duel(rules, tolerance=float("nan"))
