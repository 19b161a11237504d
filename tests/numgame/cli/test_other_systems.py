"""What Windows does differently, acted out on any system. test_platforms.py runs the real thing."""

import errno
import os
import subprocess
import sys

import pytest
from commands import COMMAND
from transports import OverHttp, Server, play_out

WITHOUT_POSIX = """
import os, signal, sys, asyncio, subprocess, anyio, filelock, psutil
sys.modules.update(fcntl=None, resource=None)
vars(os).pop("nice", None), vars(signal).pop("alarm", None)
from numgame.cli import main
from numgame.server.worker_process import run_job
assert run_job(lambda: 7, 1, 1 << 30, False) == 7
main()
"""


def test_the_server_needs_no_module_that_only_posix_has(tmp_path):
    with Server(tmp_path / "m.sqlite", command=[sys.executable, "-c", WITHOUT_POSIX]) as server:
        match = OverHttp(server, "skullking", ["Ala", "Ola", "Ela"], rules={"rounds": 1}, seed=1)
        assert play_out(match).view(None)["winners"]


@pytest.mark.parametrize(
    ("code_page", "name"),
    [("cp1250", "Łucja Żak"), ("cp852", "Łucja Żak"), ("cp1252", "Lucja Zak")],
)
def test_a_game_through_pipes_in_a_code_page(tmp_path, code_page, name):
    """The player's line is in UTF-8 or in the code page, and is understood in either."""
    game = "play", "dzialania", "--name", "Łucja Żak", "--seed", "1", "--language", "pl"
    done = subprocess.run(
        [*COMMAND, *game],
        input="1001 × 2\n".encode() + "1002 ÷ 2\n".encode(code_page),
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": code_page},
    )
    printed = (done.stdout + done.stderr).decode(code_page)
    assert name in printed and "1001" in printed and "1002" in printed
    assert not set(printed) & set("\\×÷")


def test_a_root_in_a_code_page_is_spelt_out():
    done = subprocess.run(
        [*COMMAND, "check", "sqrt(5) + 1", "5", "1", "--target", "3", "--rules", "year-game"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1250"},
    )
    assert b"sqrt5" in done.stdout


def test_a_file_that_is_open_elsewhere_is_named_and_left_whole(tmp_path, run, monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied", draft)

    (kept := tmp_path / "deals.csv").write_text("precious")
    with kept.open():
        if os.name != "nt":
            monkeypatch.setattr(os, "replace", refuse)
        refused = run("generate", 1, "--output", "deals.csv", status=2).stderr
    assert "deals.csv: it cannot be replaced; close it" in refused
    assert (kept.read_text(), os.listdir(tmp_path)) == ("precious", ["deals.csv"])


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command, buffered = [*COMMAND, "farkle", "score", "115"], {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(command, stdout=pipe, stderr=-1, env=os.environ | buffered)
    assert (done.returncode, done.stderr) == (141, b"")
