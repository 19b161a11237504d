import csv
import io
import json

import openpyxl
import pyarrow.parquet as pq
import pytest

from numgame import read_deals
from numgame.files.cells import csv_cell

CLASS = """Uczeń;Nr;Karty;Cel;Odpowiedź;value
Żaneta;1;4 6;24;4*6;=1+1
Żaneta;1;4 7;24;4*6;x
Łukasz;2;4 x;24;4*6;x
Łukasz;2;4 6;24;4+6;x
"""
RELEASED = [
    "line",
    "id",
    "cards",
    "target",
    "answer",
    "legal",
    "value",
    "distance",
    "claimed",
    "reason",
    "message",
]


@pytest.mark.parametrize(
    "text", ["=1+2", "+1", "-5+10", "@SUM(A1)", " =1", "5-3", "6/2", "10:5", "(5)", "007"]
)
def test_text_stays_text_in_a_spreadsheet(text):
    assert csv_cell(text) == f"'{text}"


def rows_in(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(path).active
        assert all(cell.data_type != "f" for row in sheet for cell in row)
        header, *rows = sheet.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    text = io.StringIO(path.read_text(encoding="utf-8-sig"))
    return list(csv.DictReader(text, delimiter="\t" if path.suffix == ".tsv" else ","))


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.tsv", "a.csv"])
def test_each_format(run, tmp_path, name):
    flags = ["--keep-bad-rows"] if name == "a.csv" else []
    run("check", "-f", "-", "-o", name, *flags, stdin=CLASS, status=1)
    rows = rows_in(tmp_path / name)
    ours = [*RELEASED, "exact", "points", "percent_of_best", "error"]
    assert list(rows[0]) == [*ours, "Uczeń", "Nr", "input_value"]
    assert [str(row["points"] or 0) for row in rows] == ["2", "0", "0", "1"]
    assert [row["id"] for row in rows] == 2 * ["Żaneta"] + 2 * ["Łukasz"]
    assert "whole number" in rows[2]["error"]
    assert rows[0]["input_value"] == ("'=1+1" if name.endswith("sv") else "=1+1")
    with pytest.warns(UserWarning, match="line"):
        again = [
            (deal.cards, deal.answer) for deal in read_deals(tmp_path / name, skip_bad_rows=True)
        ]
    assert again == [((4, 6), "4*6"), ((4, 7), "4*6"), ((4, 6), "4+6")]


def test_the_summary(run):
    done = run("check", "-f", "-", "--summary", "--json", stdin=CLASS, status=1)
    summary = json.loads(done.stdout)
    assert [list(group.values())[:6] for group in summary["groups"]] == [
        ["Żaneta", 2, 1, 1, 2, 0],
        ["Łukasz", 1, 1, 0, 1, 1],
    ]
    assert summary["faults"] == {"not_dealt": 1, "not_exact": 1}
    assert "\n2 " in run("check", "-f", "-", "--by", "nr", stdin=CLASS, status=1).stdout


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet"])
def test_nothing_is_lost(run, tmp_path, name):
    output = tmp_path / name
    output.write_text(CLEAN := "cards,target\n1,1\n")
    assert "would replace" in run("solve", "-f", name, "-o", name, status=2).stderr
    assert (
        "as it was"
        in run("solve", "-f", "-", "-o", name, stdin=CLEAN[:-4] + "x,1", status=1).stderr
    )
    output.chmod(0o444)
    assert "read-only" in run("solve", "-f", "-", "-o", name, stdin=CLEAN, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [CLEAN]


@pytest.mark.parametrize("name", ["a.pdf", "a.XLS"])
def test_a_format_that_we_do_not_write(run, tmp_path, name):
    assert "is not written" in run("generate", "-o", name, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_generate_leaves_out_a_file(run, tmp_path):
    run("generate", 1300, "--rules", 24, "-o", "train.parquet")
    done = run("generate", 63, "--rules", 24, "--exclude", "train.parquet", status=2)
    assert "only 62" in done.stderr


@pytest.mark.parametrize(
    ("command", "rules", "words"),
    [
        ("solve 2 3 -t 6", 'preset = "countdown"\nmultiply = false', "1 away"),
        ("check 2+3 2 3 -t 6 --no-divide", "max_factorial = 3", "1 away"),
        ("grade 2 3 -t 6", 'multiply = false\nmax_factorial = "none"', "Impossible"),
        ("census", 'preset = "24"\nhand_size = 2', "91 hands"),
        ("skullking score --help", "", "toml"),
    ],
)
def test_rules_from_a_file(run, tmp_path, command, rules, words):
    (tmp_path / "house.toml").write_text(rules)
    assert words in run(*command.split(), "--rules", "house.toml").stdout
