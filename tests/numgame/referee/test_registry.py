"""A game from outside the package needs nothing but its entry."""

import pickle
import subprocess
import sys
from dataclasses import replace

import nim
import pytest
from transports import OverPipe, Pipe, play_out, replayed

from dice.table import IllegalMove
from numgame.referee import Match, registry

COMMAND = [sys.executable, nim.__file__]
TABLE = {"rules": {"pile": 9}, "seed": 1, "bots": [None, "perfect"]}


@pytest.fixture(autouse=True)
def with_nim(monkeypatch):
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    registry.register(nim.ENTRY)


def test_through_match_and_the_pipe():
    match = Match("Nim", ["Ala", "Bot"], **TABLE)
    with pytest.raises(IllegalMove, match="from 1 to 2"):
        match.apply(0, {"type": "take", "count": 3})
    assert play_out(match).winners == (1,)
    assert replayed(match).view(0) == pickle.loads(pickle.dumps(match)).view(0) == match.view(0)
    with Pipe(COMMAND) as pipe:
        assert pipe.call("games")["nim"]["presets"] == {"standard": {"pile": 7}}
        piped = play_out(OverPipe(pipe, "nim", ["Ala", "Bot"], **TABLE))
        assert (piped.record(), piped.events(0)) == (match.record(), match.events(0))


def test_at_the_terminal():
    printed = subprocess.check_output([*COMMAND, "play", "nim"], input="9\n1\n2\n2\n", text=True)
    assert "a move must be from 1 to 2" in printed
    assert "Player 1 wins." in printed


@pytest.mark.parametrize(("name", "words"), [("farkle", "already"), ("Big Nim", "lower case")])
def test_a_name_is_checked(name, words):
    with pytest.raises(ValueError, match=words):
        registry.register(replace(nim.ENTRY, name=name))
