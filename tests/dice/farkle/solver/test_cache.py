import os
import pwd
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from dice import farkle
from dice.support import cache

pytestmark = pytest.mark.filterwarnings("ignore::dice.farkle.ApproximationWarning")

RULES = farkle.Rules(goal=600, farkle_penalty=100, penalty_counts="any_roll")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMGAME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def solve(rules=RULES, players=2):
    """The game, and whether it had to be computed."""
    steps = []
    return farkle.solve_game(players, rules, progress=lambda *step: steps.append(step)), bool(steps)


@pytest.mark.parametrize("players", [2, 3])
def test_a_game_is_solved_once(folder, players):
    rules = farkle.Rules(goal=600, final_round=players == 2)
    first, _ = solve(rules, players)
    assert solve(rules, players) == (first, False)
    assert solve(replace(rules, goal=650), players)[1]


# Three players to 3,700 are just past what a bot solves by itself.
SEEDED = """
import sys
from dice import farkle
from numgame.referee import Match
rules = farkle.Rules(goal=3700)
if sys.argv[1:]:
    farkle.solve_game(3, rules)
print(farkle.simulate(["best-duel"] * 3, 300, rules, seed=1).wins)
match = Match("farkle", ["Ala", "Ola", "Ewa"], rules, seed=1)
print(match.advice(match.view(0)["turn"]))
"""


@pytest.mark.slow
def test_a_seeded_result_does_not_depend_on_the_cache(folder):
    def printed(*arguments):
        command = [sys.executable, "-W", "ignore", "-c", SEEDED, *arguments]
        return subprocess.run(command, capture_output=True, check=True, text=True).stdout

    before = printed()
    assert "'exact': False" in before
    assert printed("solve") == before
    assert len(list(folder.iterdir())) == 2


def test_a_damaged_file_is_solved_again(folder):
    first, _ = solve()
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + 8 * b"\x07" + whole[middle + 8 :]):
        path.write_bytes(damaged)
        assert solve() == (first, True)
    assert solve() == (first, False)


def test_an_entry_that_is_damaged_or_does_not_fit_is_removed(folder):
    cache.store("a", [np.zeros(3)])
    assert cache.load("a", lambda arrays: len(arrays) == 2) is None
    assert not list(folder.iterdir())
    cache.store("a", [np.zeros(3)])
    next(folder.iterdir()).write_bytes(b"PK")
    assert cache.load("a") is None
    assert not list(folder.iterdir())


@pytest.mark.parametrize("setting", ["off", __file__])
def test_without_a_cache(folder, monkeypatch, setting):
    monkeypatch.setenv("NUMGAME_CACHE", setting)
    assert [solve()[1], solve()[1]] == [True, True]


@pytest.mark.parametrize("setting", [None, "~/games"])
def test_without_a_home_folder(tmp_path, monkeypatch, setting):
    def no_such_user(number):
        raise KeyError(number)

    for name in ("HOME", "XDG_CACHE_HOME", "NUMGAME_CACHE"):
        monkeypatch.delenv(name, raising=False)
    if setting:
        monkeypatch.setenv("NUMGAME_CACHE", setting)
    monkeypatch.setattr(pwd, "getpwuid", no_such_user)
    monkeypatch.chdir(tmp_path)
    assert [solve()[1], solve()[1]] == [True, True]
    assert not list(tmp_path.iterdir())


def test_the_least_lately_used_go_and_nothing_else(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 20_000)
    for key in "ab":
        cache.store(key, [np.zeros(1000)])
    (folder / "mine.npz").write_bytes(30_000 * b"0")
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    cache.load("a")
    cache.store("c", [np.zeros(1000)])
    assert [cache.load(key) is not None for key in "abc"] == [True, False, True]
    assert (folder / "mine.npz").exists()


@pytest.mark.parametrize("rules", [RULES, farkle.Rules(goal=2000)])
def test_a_tolerance(rules):
    exact, rough = (farkle.solve_duel(rules, floor=-400, tolerance=t) for t in (1e-11, 1e-3))
    assert 0 < np.abs(exact._win - rough._win).max() < 1e-3
    with pytest.raises(ValueError, match="tolerance"):
        farkle.solve_duel(rules, tolerance=float("nan"))
