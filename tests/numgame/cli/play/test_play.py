import json
import os
import subprocess
import sys

import pytest

from numgame.referee import Match

TYPED = {
    "dzialania": "hint\n5+\npass\n" * 10,
    "farkle": "hint\n7 r\nwhat\nb\n" * 300,
    "skullking": "hint\npad\n0\nb\nbla\nblu\nr\ny\nk\np\nm\n" * 50,
}


@pytest.mark.parametrize("game", TYPED)
def test_bots_alone_and_their_replay(run, game):
    played = run("play", game, "--humans", 0, "--seed", 1, "--save", "match.json").stdout
    assert "win" in played
    assert run("replay", "match.json").stdout.startswith(played)


@pytest.mark.parametrize("game", TYPED)
def test_a_match_can_be_left_and_resumed(run, tmp_path, game):
    start, lines = ["play", game, "--seed", 3, "--save"], TYPED[game].splitlines(keepends=True)
    assert "Hint: " in run(*start, "whole.json", stdin=TYPED[game]).stdout
    assert "--resume" in run(*start, "parts.json", stdin="".join(lines[:14]) + "quit\n").stdout
    run("play", "--resume", "parts.json", stdin="".join(lines[14:]))
    whole, parts = (
        json.loads((tmp_path / name).read_text()) for name in ("whole.json", "parts.json")
    )
    assert whole == parts
    assert Match.from_record(whole).is_over


def test_no_file_is_overwritten(run, tmp_path):
    (tmp_path / "match.json").write_text("precious")
    assert "exists" in run("play", "farkle", "--save", "match.json", status=2).stderr
    assert "not a match record" in run("play", "--resume", "match.json", status=2).stderr
    assert (tmp_path / "match.json").read_text() == "precious"


def test_names_and_answers_stay_text(run, tmp_path):
    name = "\x1b[2J{who}\nerror"
    played = run(
        "play", "dzialania", "--name", name, "--save", "match.json", stdin=b"\x1b]0;\xff\x07\n"
    ).stdout
    record = (tmp_path / "match.json").read_text()
    (tmp_path / "match.json").write_text(record, "utf-16")
    for printed in (played, run("replay", "match.json").stdout):
        assert "\\x1b[2J{who}\\nerror" in printed
        assert "\x1b" not in printed


def at_a_terminal(folder, typed, *arguments):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "numgame", "play", *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, cwd=folder) as process:
        os.close(theirs)
        os.write(ours, typed)
        printed = b""
        try:
            while chunk := os.read(ours, 4096):
                printed += chunk
        except OSError:  # how Linux ends a terminal
            pass
    os.close(ours)
    assert process.returncode == 0
    return printed.decode()


def test_the_screen_is_wiped_between_humans(tmp_path):
    printed = at_a_terminal(tmp_path, b"\n0\n\nquit\n", "skullking", "--humans", "2")
    assert [screen.count("Your dice") for screen in printed.split("\033[2J")] == [1, 1, 0]


def test_time_runs_out_at_the_prompt(tmp_path):
    (tmp_path / "quick.toml").write_text("time_limit = 1\ndeals = 2")
    assert (
        at_a_terminal(tmp_path, b"", "dzialania", "--rules", "quick.toml").count("Time is up") == 2
    )


def test_each_hint_tells_a_little_more(run):
    printed = run("play", "dzialania", "--seed", 3, stdin=12 * "hint\n").stdout
    hints = [line.partition("Hint: ")[2] for line in printed.splitlines() if "Hint: " in line]
    assert hints[0].startswith("It can")
    assert len(set(hints)) > 4
    assert "In one line" in hints[-1]
