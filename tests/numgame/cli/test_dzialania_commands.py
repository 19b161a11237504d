import csv
import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import numgame

DEAL = [10, 5, 55, 6, 15, 9]
CLEAN = 'cards,target\n"10,5,55,6,15,9",344\n3 8,1024\n'


def test_solve(run):
    printed = run("solve", *DEAL, "--target", 344).stdout
    verdict = numgame.check(printed.splitlines()[0], DEAL, 344)
    assert (verdict.distance, len(verdict.cards_used)) == (0, 6)
    assert run("solve", "10,5,", "55,6,15,9", "-t", 344).stdout == printed
    assert run("solve", *DEAL, "-t", 344, PYTHONIOENCODING="ascii").stdout.isascii()
    near = run("solve", 2, 5, "-t", 60, "--no-factorial", "--no-multiply", "--json").stdout
    assert json.loads(near)["value"] == 7


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve 1 2", "give the target"),
        ("solve 1.5 2 -t 3", "whole number"),
        ("solve 1 2 -t 1.23E+08", "may have been rounded"),
        ("solve 1 2 -t 1.25E+01", "whole number"),
        ("solve 1,000 2 -t 3", "one number or two"),
        ("solve 1 2 -t 3 --rules chess", "presets are"),
        ("solve 1 2 -t 3 --max-value 9", "--no-fractions"),
        ("solve --file missing.csv", "missing.csv"),
        ("check 1+2 1 2 -t 3 --jsn", "no such option"),
        ("census -o census.txt", ".npz or .csv"),
        ("census -o nowhere/census.npz", "nowhere"),
        ("generate --rules countdown --needs fraction", "allow none"),
    ],
)
def test_mistakes_are_named(run, arguments, words):
    done = run(*arguments.split(), status=2)
    assert words in done.stderr
    assert not done.stdout


def test_check(run):
    assert "Legal: 325" in run("check", "-5+55x6", *DEAL, "-t", 344).stdout
    refused = run("check", "5+5", *DEAL, "-t", 344, "--json", status=1).stdout
    assert json.loads(refused)["reason"] == "card_overused"


def test_census_files(run, tmp_path):
    printed = run("census", "--rules", 24, "-o", "all.npz").stdout
    assert "1,362" in printed and "1,820 hands × 1 target = 1,820 deals" in printed
    run("census", "--rules", 24, "-o", "all.csv")
    saved, table = (
        np.load(tmp_path / "all.npz"),
        np.loadtxt(tmp_path / "all.csv", delimiter=",", skiprows=1),
    )
    assert (saved["version"], saved["solvable"].sum()) == (1, 1362)
    assert np.array_equal(
        table, np.column_stack([saved[name] for name in ("hands", "weights", "solvable")])
    )


def test_generated_puzzles_can_be_checked(run):
    for name in ("puzzles.csv", "puzzles.jsonl"):
        run("generate", 20, "--seed", 1, "-o", name)
        rows = list(csv.DictReader(io.StringIO(run("check", "--file", name).stdout)))
        assert [row["distance"] for row in rows] == ["0"] * 20


def test_bad_rows_are_reported_and_the_others_kept(run):
    text = 'cards,target\n1 2,3\n1 x,3\n"1 2,3\n1 2,\n1,2,3\n4 5,9\n'
    done = run("solve", "--file", "-", "--json", stdin=text, status=1)
    assert [json.loads(line)["line"] for line in done.stdout.splitlines()] == [2, 7]
    assert all(f"line {number}:" in done.stderr for number in (3, 4, 5, 6))


def test_a_refused_file_leaves_the_output_alone(run, tmp_path):
    (tmp_path / "out.csv").write_text("precious")
    run("solve", "--file", "-", "-o", "out.csv", stdin="a,b,c\n", status=2)
    run("generate", 1400, "--rules", 24, "-o", "out.csv", status=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def peak_kilobytes(folder, deals, options):
    generator = np.random.default_rng(1)
    table = np.column_stack(
        [generator.integers(1, 26, (deals, 6)), generator.integers(100, 999, deals)]
    )
    np.savetxt(folder / "in.csv", table, "%d", ",", header="c1,c2,c3,c4,c5,c6,target", comments="")
    script = (
        "import atexit, numgame.cli;"
        "status = lambda: open('/proc/self/status').read();"
        "atexit.register(lambda: print(status().split('VmHWM:')[1].split()[0]));"
        "numgame.cli.main()"
    )
    command = [sys.executable, "-c", script, "solve", "-f", "in.csv", "-o", "out.csv", *options]
    peak = int(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    with (folder / "out.csv").open("rb") as results:
        assert sum(1 for _ in results) == deals + 1
    return peak


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="reads Linux's /proc")
@pytest.mark.parametrize(
    ("deals", "options"),
    [(60_000, ["--quick"]), pytest.param(1_000_000, [], marks=pytest.mark.slow)],
)
def test_a_file_is_solved_in_flat_memory(tmp_path, deals, options):
    # The peak is that of the hardest deal so far, so the small file needs hard deals too.
    small = peak_kilobytes(tmp_path, deals // 10, options)
    assert peak_kilobytes(tmp_path, deals, options) < small + 15_000


def test_grade_and_solve_give_the_easiest_answer(run):
    graded = numgame.grade(DEAL, 344)
    printed = json.loads(run("grade", *DEAL, "-t", 344, "--json").stdout)
    assert printed == {"cards": DEAL, "target": 344, **graded.to_json()}
    for command in ("solve", "grade"):
        assert str(graded.solution) in run(command, *DEAL, "-t", 344).stdout
        rows = list(
            csv.DictReader(io.StringIO(run(command, "-f", "-", stdin=CLEAN.encode()).stdout))
        )
        assert rows[0]["answer"] == str(graded.solution)
    assert [row["difficulty"] for row in rows] == [graded.difficulty, "impossible"]
    listed = run("solve", *DEAL, "-t", 344, "--all", "--limit", 2).stdout
    assert listed.startswith(str(graded.solution))
    quick = run("solve", *DEAL, "-t", 344, "--quick").stdout
    assert quick.startswith(str(numgame.solve(DEAL, 344)))
