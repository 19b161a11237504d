"""The sheet for a class's answers, from writing it to its marks."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from numgame import COUNTDOWN, TWENTY_FOUR
from numgame.files.answer_sheet import write_answer_sheet

SAMPLE = Path(__file__).parent / "sheets" / "version-1.csv"
VARIANTS = [[([2, 5, 8, 9], 24), ([4, 6, 1], 24)], [([1, 3, 4, 6], 24), ([5, 3], 2)]]
ANSWERS = {
    "Ala": ["(9-5)·(8-2)", "=4*6"],
    "Żaneta": ["6:(1-3:4)", "5-3"],
    "=Ola": [None, "nie wiem"],
}


def fill_in(path):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for pupil, *cells in book.active.iter_rows():
            for cell, answer in zip(cells, ANSWERS.get(pupil.value, ()), strict=False):
                assert cell.number_format == "@"
                cell.value = answer
        book.save(path)
        return
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", encoding="utf-16", newline="") as file:
        filled = ([row[0], *ANSWERS.get(row[0].lstrip("'"), row[1:])] for row in rows)
        csv.writer(file, delimiter=";").writerows(filled)


def marks(done):
    rows = map(json.loads, done.stdout.splitlines())
    return [(row["id"], row["puzzle"], row["reason"] or row["distance"]) for row in rows]


@pytest.mark.parametrize(("name", "language"), [("a.xlsx", "pl"), ("a.csv", "en")])
def test_it_is_marked_as_it_is(run, tmp_path, name, language):
    write_answer_sheet(tmp_path / name, VARIANTS, TWENTY_FOUR, [*ANSWERS, ""], language)
    fill_in(tmp_path / name)
    assert marks(run("check", "-f", name, "--json")) == [
        ("Ala", "A1", 0),
        ("Ala", "A2", "card_missing"),
        ("=Ola", "A1", "empty"),
        ("=Ola", "A2", "empty"),
        ("Żaneta", "B1", 0),
        ("Żaneta", "B2", 0),
    ]


def test_house_rules_travel_with_it(run, tmp_path):
    rules = replace(COUNTDOWN, divide=False, max_value=50, targets=tuple(range(50_000)))
    write_answer_sheet(tmp_path / "a.csv", [[([8, 2], 4)]], rules, [], "en")
    with (tmp_path / "a.csv").open("a") as file:
        file.write("Ala,8:2\n")
    assert marks(run("check", "-f", "a.csv", "--json")) == [("Ala", "1", "division_not_allowed")]
    chosen = run("check", "-f", "a.csv", "--json", "--rules", "dzialania")
    assert marks(chosen) == [("Ala", "1", 0)]
    assert "the sheet was made for" in chosen.stderr


def test_the_first_version(run):
    assert [mark for *_, mark in marks(run("check", "-f", SAMPLE, "--json"))] == [
        0,
        "factorial_not_allowed",
        0,
        "empty",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pupil,1) 4 6 = 24,numgame sheet 2: 24\nAla,4*6\n", "later release"),
        ("Pupil,1) 4 6 = 24,numgame sheet 1: {\nAla,4*6\n", "damaged"),
        ("Pupil,1) 4 6 = 24,2) 3 8 24\nAla,4*6,3*8\n", "'2) 3 8 24' is not like"),
        ("Pupil,A1) 4 6 = 24,A2) 3 8 = 24\nPupil,B1) 2 12 = 24,B2) 3 8\n", "line 2: a heading"),
    ],
)
def test_a_damaged_heading_is_named(run, text, words):
    assert words in run("check", "-f", "-", stdin=text, status=2).stderr
