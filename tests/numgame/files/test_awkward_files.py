"""Files as trainers, teachers and other programs leave them."""

import csv
import datetime
import io
import json
import signal
import subprocess
import sys
import time
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from numgame import read_deals
from numgame.files.cells import csv_cell

AWKWARD = Path(__file__).parent / "awkward"
DEAL = {"nums": [4, 6], "target": 24}
ROW = DEAL | {"answer": "4*6"}


def no_constant(name):
    raise AssertionError(f"{name} is not JSON")


def checked(run, path, *flags, **given):
    done = run("check", "-f", path, "--json", "--rules", "countdown-tasks", *flags, **given)
    return [json.loads(line, parse_constant=no_constant) for line in done.stdout.splitlines()]


def deals_in(tmp_path, text):
    (tmp_path / "deals").write_text(text, encoding="utf-8")
    return [(list(deal.cards), deal.target) for deal in read_deals(tmp_path / "deals")]


@pytest.mark.parametrize(
    ("name", "flags", "exact"),
    [
        ("wrapped.json", "--extract", [True, False]),
        ("wrapped-pair.json", "--extract", [True, False]),
        ("raw-completion.jsonl", "--extract", [True]),
        ("many-samples.jsonl", "--extract", [True, False]),
        ("many-samples.jsonl", "--extract --answer-column responses", [True, False]),
        ("heading-on-two-lines.csv", "", [True]),
        ("carriage-return.xlsx", "", [True]),
        ("merged-cells.xlsx", "", [True, True]),
    ],
)
def test_each_answer_is_found(run, name, flags, exact):
    assert [row["exact"] for row in checked(run, AWKWARD / name, *flags.split())] == exact


def test_a_bare_number_in_output_is_the_target():
    deals = [(deal.cards, deal.target) for deal in read_deals(AWKWARD / "target-in-output.jsonl")]
    assert deals == [((8, 21, 60), 47), ((5, 9, 72), 13), ((3, 14, 50), 92)]


@pytest.mark.parametrize(
    "text",
    [
        'input,output\n"4,6",24\n',
        '{"input": [4, 6], "output": 24}',
        '{"input": "4 6", "label": "24"}',
        '{"nums": [4, 6], "ground_truth": 24}',
        '{"selection": [4, 6], "target": 24}',
        '{"ground_truth": "[[4, 6], 24]"}',
        "[[[4, 6], 24]]",
        json.dumps({"metadata": json.dumps(DEAL)}),
        'id,extra_info\n1,"{""nums"": [4, 6], ""target"": 24}"\n',
        json.dumps(DEAL, indent=1),
        json.dumps({"config": {"numbers": 2, "seeds": [1]}, "rows": [DEAL]}),
        json.dumps({"a": {"b": [DEAL]}, "c": [{"x": 1}]}, indent=2),
        json.dumps([{"model": "a", "results": [DEAL]}]),
        '{"items": [\n' + json.dumps(DEAL) + "\n]}",
        '"Cards\n(two)","Target\n(one)"\n4 6,24\n',
        "Cards,,Target\n4,6,24\n",
    ],
)
def test_other_shapes(tmp_path, text):
    assert deals_in(tmp_path, text) == [([4, 6], 24)]


@pytest.mark.parametrize("rows", [{"train": [DEAL], "test": [DEAL]}, {"0": DEAL, "1": DEAL}])
def test_no_wrapped_row_is_left_out(tmp_path, rows):
    assert deals_in(tmp_path, json.dumps(rows, indent=1)) == 2 * [([4, 6], 24)]


def test_wrapped_rows_know_their_lines():
    assert [deal.line for deal in read_deals(AWKWARD / "wrapped.json")] == [4, 13]


def test_steps_and_chats_are_one_answer(run):
    chat = [{"role": "user", "content": "4+6"}, {"role": "assistant", "content": "4*6"}]
    for cells, exact in [
        ({"solution": ["4*6=24", "24"]}, [True]),
        ({"completion": chat}, [True]),
        ({"completions": [chat, chat[:1]]}, [True, False]),
        ({"outputs": [{"text": "4+6"}, {"text": "4*6"}]}, [False, True]),
    ]:
        rows = checked(run, "-", "--extract", stdin=json.dumps(DEAL | cells))
        assert [row["exact"] for row in rows] == exact
    assert run("solve", "-f", AWKWARD / "many-samples.jsonl", "--json").stdout.count("\n") == 1


@pytest.mark.parametrize("last", ["", '"'])
def test_a_stray_quote_costs_only_its_row(run, last):
    text = (AWKWARD / "open-quote.csv").read_text().rstrip() + last
    done = run("check", "-f", "-", stdin=text, status=1)
    assert "line 2: a quoted cell is not closed" in done.stderr
    ids = [row["id"] for row in csv.DictReader(io.StringIO(done.stdout))]
    assert ids == ["Ola", "Ewa"]


def test_a_name_may_be_on_two_lines(tmp_path):
    (tmp_path / "a.csv").write_text('name,cards,target\n"Anna\nNowak",4 6,24\n')
    assert [deal.id for deal in read_deals(tmp_path / "a.csv")] == ["Anna\nNowak"]


def test_the_header_gives_the_columns(run):
    done = run("check", "-f", AWKWARD / "bad-first-row.csv", status=1)
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (row["class"], row["mark"]) == ("5b", "y")


def test_the_limit_on_columns_is_named(run):
    header = "cards,target," + ",".join(f"x{place}" for place in range(999))
    assert "1,000 columns" in run("solve", "-f", "-", stdin=header, status=2).stderr


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([["card1", "card2", "target"], [1, 5, 6], [5, None, 6]], ["B2:B3"]),
        ([["card1", "card2", "target"], [1, 5, 6], [5, None, 6]], ["A3:B3"]),
        ([["Class 5b"], ["cards", None, "target"], [1, 5, 6], [5, 5]], ["A1:C1", "A2:B2", "C3:C4"]),
    ],
)
def test_merged_cells(tmp_path, rows, merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    book.save(tmp_path / "class.xlsx")
    deals = [(deal.cards, deal.target) for deal in read_deals(tmp_path / "class.xlsx")]
    assert deals == [((1, 5), 6), ((5, 5), 6)]


def column_in(path, name):
    if path.suffix == ".parquet":
        return pq.read_table(path)[name].to_pylist()
    header, *rows = openpyxl.load_workbook(path).active.values
    return [row[header.index(name)] for row in rows]


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet"])
def test_own_columns_keep_their_types(run, tmp_path, name):
    run("check", "-f", AWKWARD / "own-numbers.xlsx", "-o", name)
    assert column_in(tmp_path / name, "mark") == [4.5, -6]
    text = "cards,target,answer,mark,code\n1,1,1,-6,007\n1,1,1,,12\n1,1,1,4.50,x\n1,1,1,0.5,y\n"
    run("check", "-f", "-", "-o", name, stdin=text)
    assert column_in(tmp_path / name, "mark") == [-6, None, 4.5, 0.5]
    assert column_in(tmp_path / name, "code")[0] == "007"
    run("check", "-f", "-", "-o", name, stdin=json.dumps(ROW | {"code": "12", "late": True}))
    assert [column_in(tmp_path / name, each) for each in ("code", "late")] == [["12"], [True]]


def test_a_column_may_change_its_type_late(run, tmp_path):
    rows = 4100 * [ROW | {"a": 1, "b": 1, "c": None}] + [ROW | {"a": 0.5, "b": "x", "c": [1]}]
    run("check", "-f", "-", "-o", "a.parquet", stdin="\n".join(map(json.dumps, rows)))
    ends = [column_in(tmp_path / "a.parquet", name)[::4100] for name in "abc"]
    assert ends == [[1, 0.5], ["1", "x"], [None, [1]]]


def test_parquet_types(run, tmp_path):
    nanoseconds = 1_700_000_000_123_456_789
    own = {
        "when": pa.array([nanoseconds], pa.timestamp("ns", "UTC")),
        "day": pa.array([datetime.datetime(2024, 3, 1)], pa.timestamp("ns")),
        "took": pa.array([1001], pa.duration("ns")),
        "log": pa.array([{"at": nanoseconds}], pa.struct([("at", pa.timestamp("ns"))])),
        "price": pa.array([Decimal("4.50")]),
        "small": pa.array([3], pa.int8()),
    }
    deal = {"nums": [[Decimal(4), Decimal(6)]], "target": [Decimal("24.0")], "answer": ["4*6"]}
    pq.write_table(source := pa.table(deal | own), tmp_path / "in.parquet")
    (row,) = checked(run, "in.parquet")
    assert (row["exact"], row["price"], "123456789" in row["when"]) == (True, 4.5, True)
    run("check", "-f", "in.parquet", "-o", "a.parquet")
    assert pq.read_table(tmp_path / "a.parquet").select(list(own)) == source.select(list(own))
    run("check", "-f", "in.parquet", "-o", "a.xlsx")
    assert column_in(tmp_path / "a.xlsx", "day") == [datetime.datetime(2024, 3, 1)]


@pytest.mark.parametrize("text", ["1-Mar", "Mar-1", "1 March 2024", "SEPT2", "5 PM", "TRUE", "$5"])
def test_no_text_turns_into_a_date_or_a_number(text):
    assert csv_cell(text) == f"'{text}"


def test_no_formula_hides_inside_a_cell(run, tmp_path):
    row = DEAL | {"answer": "4*6\n=24", "note": "x;=1+1;", "class": "5a", "pupil": "Maja"}
    run("check", "-f", "-", "-o", "a.csv", stdin=json.dumps(row))
    text = (tmp_path / "a.csv").read_text(encoding="utf-8-sig")
    cells = [cell for cells in csv.reader(io.StringIO(text), delimiter=";") for cell in cells]
    assert not any(cell.startswith("=") for cell in cells)
    assert ",5a,Maja" in text
    (deal,) = read_deals(tmp_path / "a.csv")
    assert (deal.answer, deal.columns["note"]) == (row["answer"], row["note"])


@pytest.mark.skipif(sys.platform == "win32", reason="it ends a process without a signal")
def test_a_terminated_run_leaves_no_draft(tmp_path):
    command = [sys.executable, "-m", "numgame", "check", "-f", "-", "-o", "a.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"cards,target,answer,note\n" + 200 * (b"1,1,1," + 999 * b"x" + b"\n"))
        process.stdin.flush()
        while not list(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        assert process.wait(60) == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())
