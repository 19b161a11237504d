"""Bad input is the user's to mend, and a bug is ours. Neither is shown as the other."""

import os
import re
import subprocess
import sys

import pytest
from examples import ROOT
from transports import COMMAND, Server

BROKEN = """
import numgame.dzialania.effort.grades as grades, numgame.cli
def broken(*arguments):
    raise {}("ours")
grades.checked_target = broken
numgame.cli.main()
"""
bugs = pytest.mark.parametrize("error", ["ValueError", "TypeError"])


def broken(error):
    return [sys.executable, "-c", BROKEN.format(error)]


def test_no_check_raises_a_plain_error():
    raising = {
        path.name
        for path in (ROOT / "src").rglob("*.py*")
        if path.suffix in (".py", ".pyx")
        and re.search(r"raise (Value|Type)Error", path.read_text(encoding="utf-8"))
    }
    assert raising <= {"expression.pyx"}  # which has no constructor


@bugs
@pytest.mark.parametrize("deal", [["1", "2", "-t", "3"], ["--file", "-"]])
def test_a_bug_at_the_command_line(error, deal):
    rows = "cards,target\n1 2,3\n"
    done = subprocess.run(
        [*broken(error), "solve", *deal], input=rows, capture_output=True, text=True
    )
    assert done.returncode == 70
    assert f"{error}: ours" in done.stderr
    assert "a bug in numgame" in done.stderr


@bugs
def test_a_bug_on_the_pipe(error):
    request = '{"jsonrpc": "2.0", "id": 1, "method": "dzialania.solve", "params": [[1], 1]}\n'
    done = subprocess.run(
        [*broken(error), "referee"], input=request, capture_output=True, text=True
    )
    assert '"code": -32603' in done.stdout
    assert f"{error}: ours" in done.stderr


def test_a_bug_over_http(tmp_path):
    script = BROKEN.format("ValueError").replace("grades.checked_target", "operations.games")
    script = f"from numgame.referee import operations\n{script}"
    server = Server(tmp_path / "matches.sqlite", command=[sys.executable, "-c", script])
    with pytest.raises(AssertionError, match="ValueError in /games"), server:  # from its log
        reply = server.call("GET", "/games")
    assert (reply.status_code, reply.json()["code"]) == (500, "internal_error")


@pytest.mark.parametrize("closed", ["at the start", "by the reader"])
@pytest.mark.parametrize(
    "line",
    [
        "solve 1 2 -t 3",
        "solve 0 3 4 5 6 7 -t 0 --all",
        "generate 1000000",
        "farkle strategy",
        "play farkle --humans 0",
        "referee",
        "--help",
    ],
)
def test_a_closed_output_ends_a_command_quietly(line, closed):
    reader, writer = os.pipe()
    os.close(reader)
    shell = ["sh", "-c", '"$@" >&-', "sh"] if closed == "at the start" else []
    done = subprocess.run(
        [*shell, *COMMAND, *line.split()],
        input=b"{}\n",
        stdout=writer,
        stderr=subprocess.PIPE,
        timeout=60,
    )
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode in (1, 141)


@pytest.mark.parametrize(("line", "status"), [("referee <&-", 0), ("solve 1 2 2>&-", 2)])
def test_other_closed_streams(line, status):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")
