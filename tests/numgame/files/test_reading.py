import contextlib
import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dice.support.errors import InputError
from numgame import TWENTY_FOUR, check, read_deals

pytestmark = pytest.mark.filterwarnings("ignore:the file is not UTF-8")

SAMPLES = Path(__file__).parent / "samples"
DEAL = [10, 5, 55, 6, 15, 9]
CLEAN = 'cards,target\n"10,5,55,6,15,9",344\n3 8,1024\n'
FLAGS = {
    "tasks.parquet": "--extract",
    "no-header.txt": "--cards-column 4 --target-column 5 --answer-column 7",
}


def deals_in(path, *rules, **options):
    return [(list(deal.cards), deal.target) for deal in read_deals(path, *rules, **options)]


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_public_sets_and_class_files(run, path):
    command = "solve" if path.name == "plain-lines.txt" else "check"
    flags = ["--rules", 24, "--json", *FLAGS.get(path.name, "").split()]
    printed = run(command, "--file", path, *flags).stdout
    rows = [(r["cards"], r["target"], r["exact"]) for r in map(json.loads, printed.splitlines())]
    assert rows == [([2, 5, 8, 9], 24, True), ([1, 3, 4, 6], 24, True)]
    assert run(command, "--file", "-", *flags, stdin=path.read_bytes()).stdout == printed


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("344", "3.44E+02").replace("1024", "1.0240e3").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-16-le"),
        "Zadania, klasa 5ą;\n;\n CARDS ;Target\n10,5,55,6,15,9;344,0\n;\n3 8;1 024\n".encode(
            "cp1250"
        ),
        b'sep=,\nTarget,Cards,\n344.0,"[10, 5, 55, 6, 15, 9]",\n"1,024",3 8,\n',
        b"Card 1\tCard 2\tcard3\tcard4\tcard5\tcard6\ttarget\n"
        b"10\t5\t55\t6\t15\t9\t344\n3\t8\t\t\t\t\t1024",
        b'{"cards": [10, 5, 55, 6, 15, 9], "target": 344}\n\n{"Nums": "3 8", "Target": 1024.0}',
    ],
)
def test_files_as_spreadsheets_save_them(tmp_path, saved):
    (tmp_path / "deals").write_bytes(saved)
    assert deals_in(tmp_path / "deals") == [(DEAL, 344), ([3, 8], 1024)]


@pytest.mark.parametrize(
    "text",
    [
        "10 5 55 6 15 9 344\n\n3, 8 -> 1024",
        "[[10, 5, 55, 6, 15, 9, 344], [3, 8, 1024]]",
        '[{"input": "10 5 55 6 15 9: 344"},\n {"a": {"b": {"nums": [3, 8], "goal": 1024}}}]\n',
    ],
)
def test_other_shapes(tmp_path, text):
    (tmp_path / "deals").write_text(text)
    assert deals_in(tmp_path / "deals") == [(DEAL, 344), ([3, 8], 1024)]


def test_chosen_columns(tmp_path):
    path = tmp_path / "deals"
    path.write_text('Title\nwhat;aim;meta\nA J;12;"{""ways"": [""1+11""]}"\n')
    for cards in ("what", "WHAT", 1):
        chosen = {"cards_column": cards, "target_column": 2, "answer_column": "meta.ways.1"}
        (deal,) = read_deals(path, TWENTY_FOUR, **chosen)
        assert (deal.line, deal.cards, deal.target, deal.answer) == (3, (1, 11), 12, "1+11")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1250") for name in ("Łąka Żółta", "Michał", "Żółw", "Dvořák")),
        *((name, "cp1252") for name in ("José Muñoz", "Søren Åberg", "João", "Müller", "6×4")),
        ("Müller 6÷2", "mac_roman"),
        ("Иван Петров", "cp1251"),
    ],
)
def test_code_pages(tmp_path, name, encoding):
    path = tmp_path / "class.csv"
    path.write_bytes(f"name,cards,target\n{name},1,1\n".encode(encoding))
    with pytest.warns(UserWarning, match="read as"):
        assert next(read_deals(path)).id == name
    assert next(read_deals(path, encoding=encoding)).id == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("place", [2**18 - 1, 2**18, 300_000])
def test_a_first_accent_may_come_late(tmp_path, encoding, place):
    start = "note,name,cards,target\n".ljust(place - 1, "a") + ","
    (tmp_path / "class.csv").write_bytes(f"{start}łoś,1,1\n".encode(encoding))
    assert next(read_deals(tmp_path / "class.csv")).id == "łoś"


def test_the_guess_is_told_and_can_be_overruled(run):
    done = run("check", "-f", SAMPLES / "excel-pl-1250.csv")
    assert "Windows-1250" in done.stderr
    assert [row["id"] for row in csv.DictReader(io.StringIO(done.stdout))][1] == "Ćma Śnieżna"
    for encoding, words in (("utf-8", "not in that encoding"), ("zip", "unknown encoding")):
        done = run("check", "-f", SAMPLES / "excel-pl-1250.csv", "--encoding", encoding, status=2)
        assert words in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"nums": [1], "target": 1, "text": "1"}', "no column 'answer'; the columns are 'nums'"),
        ("cards,target\n1,1", "no column 'answer'"),
        ("cards,answer\n1,1", "no column 'target'"),
        ("nums,hand,target,answer\n1,1,1,1", "could be the cards: 'nums', 'hand'"),
        ("cards,target,response,completion\n1,1,1,1", "could be the answer"),
        ("a;b;c\n1;2;3", "'a', 'b', 'c'"),
        ('[{"cards": [1], "target": 1, "answer": "1"}', "not valid JSON"),
        ("PK\x03\x04 and no more", "not a workbook"),
        ("PAR1 and no more", "damaged"),
    ],
)
def test_doubt_is_an_error(run, text, words):
    done = run("check", "-f", "-", stdin=text, status=2)
    assert (words in done.stderr, done.stdout) == (True, "")


def test_a_completion_is_judged_and_not_its_reference(run):
    text = '{"nums": [4, 6], "target": 24, "answer": "4*6", "completion": "Answer: 4+6"}'
    done = run("check", "-f", "-", "--extract", "--json", stdin=text)
    assert (json.loads(done.stdout)["value"], "from 'completion'" in done.stderr) == (10, True)


@pytest.mark.parametrize(("answer", "notes"), [("<answer>4*6</answer>", 1), ("six fours", 0)])
def test_extract_is_suggested_once(run, answer, notes):
    done = run("check", "-f", "-", stdin="cards,target,answer\n" + 2 * f"4 6,24,{answer}\n")
    assert done.stderr.count("--extract") == notes


@pytest.mark.parametrize(
    ("word", "rules", "cards"),
    [
        ("2027", "year-game", [0, 2, 2, 7]),
        ("0027", "make-ten", [0, 0, 2, 7]),
        ("2027", "24", [2027]),
    ],
)
def test_a_hand_of_digits_may_be_one_word(run, word, rules, cards):
    answer = "+".join(map(str, cards))
    done = run("check", answer, word, "--target", "10", "--rules", rules, "--json")
    assert json.loads(done.stdout)["cards_used"] == cards


def test_an_answer_may_span_lines(tmp_path):
    (tmp_path / "deals").write_text('cards,target,answer\n1 2,3,"1+2\n=3"\n1 2,3,1\nx,3,1\n')
    with pytest.warns(UserWarning, match="line 5"):
        deals = list(read_deals(tmp_path / "deals", skip_bad_rows=True))
    assert [(deal.line, deal.answer) for deal in deals] == [(2, "1+2\n=3"), (4, "1")]
    with pytest.raises(ValueError, match="line 5"):
        list(read_deals(tmp_path / "deals"))


def test_a_workbook_as_a_class_fills_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("5b")
    for row in (["Karta 1", "Karta 2", "Cel", "Odp."], [4, 6.0, 24, "=4*6"], [24, None, 24, 24]):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    with pytest.warns(UserWarning, match="'5b' is read"):
        deals = list(read_deals(tmp_path / "class.xlsx"))
    assert [check(deal.answer, deal.cards, deal.target).exact for deal in deals] == [True, True]


def test_a_zip_bomb_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/sharedStrings.xml", "")
        bomb.filelist[0].file_size = 10**9
    with pytest.raises(ValueError, match="200 MB unpacked"):
        read_deals(tmp_path / "bomb.xlsx")


@pytest.mark.parametrize(
    ("package", "name", "extra"),
    [("openpyxl", "class.xlsx", "xlsx"), ("pyarrow", "tasks.parquet", "parquet")],
)
def test_a_missing_extra_is_named(package, name, extra):
    script = f"import sys, numgame.cli; sys.modules['{package}'] = None; numgame.cli.main()"
    command = [sys.executable, "-c", script, "solve", "-f", SAMPLES / name]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, f"numgame[{extra}]" in done.stderr) == (2, True)


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(sorted(SAMPLES.iterdir())), st.data())
@settings(
    max_examples=settings.default.max_examples * 2,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
def test_fuzz_the_readers(tmp_path, path, data):
    content = bytearray(path.read_bytes())
    for _ in range(data.draw(st.integers(1, 3))):
        place = data.draw(st.integers(0, len(content)))
        patch = st.sampled_from([b'"', b"\n", b"[", b"{", b",", b"\0"]) | st.binary(max_size=3)
        content[place : place + data.draw(st.integers(0, 3))] = data.draw(patch)
    (tmp_path / "deals").write_bytes(content)
    column = data.draw(st.sampled_from([None, None, 1, 4, "nums.1"]))
    with contextlib.suppress(InputError):
        for deal in read_deals(
            tmp_path / "deals", TWENTY_FOUR, cards_column=column, skip_bad_rows=True
        ):
            assert check(deal.answer, deal.cards, deal.target).message
