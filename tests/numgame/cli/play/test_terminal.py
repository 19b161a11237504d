"""Each game played through in a real terminal."""

import os
import re
import sys

import pytest

pytest.importorskip("termios", reason="Windows has no such terminal")
pexpect = pytest.importorskip("pexpect")

UP, LEFT = "\x1b[A", "\x1b[D"


def start(*words):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = ["-m", "numgame", "play", *words, "--name", "Ala", "--seed", "1"]
    terminal = pexpect.spawn(
        sys.executable, command, env=environment, encoding="utf-8", dimensions=(50, 120), timeout=60
    )
    terminal.delaybeforesend = None
    return terminal


def type_in(terminal, keys):
    terminal.expect_exact("\x1b[?2004h")  # a new prompt takes the keyboard
    terminal.send(keys + "\r")


@pytest.mark.parametrize("words", ["farkle --goal 600 --piggyback", "skullking --rounds 2"])
def test_a_dice_game_by_its_hints(words):
    terminal = start(*words.split())
    type_in(terminal, "help")
    terminal.expect("three pairs +1500|Mermaid beats King")
    while terminal.expect_exact(["\x1b[?2004h", pexpect.EOF]) == 0:
        terminal.send("hint\r")
        terminal.expect(r"Hint: (.*?)\r")
        type_in(terminal, re.sub(r"(?<=bank) \d+|(?<=roll) \d+ \w+", "", terminal.match[1]))
    assert re.search("wins|share the win", terminal.before)
    assert terminal.wait() == 0


def test_a_typo_is_mended_from_the_history_and_the_clock_runs_out():
    terminal = start("dzialania", "--deals", "2", "--time-limit", "6")
    terminal.expect(r"from (\d+) (\d+)")
    first, second = terminal.match.groups()
    type_in(terminal, f"{first} +( {second}")
    terminal.expect("That would not count")
    type_in(terminal, "rules")
    terminal.expect("Fractions are allowed")
    type_in(terminal, UP * 2 + LEFT * (len(second) + 1) + "\x7f")
    terminal.expect_exact(f"Ala: {first} + {second}")
    for shown in ("Deal 2", r"\([1-6] s\)", "Time is up", "wins|share", pexpect.EOF):
        terminal.expect(shown)
