import html
import re

import pytest
from pypdf import PdfReader

import numgame
from numgame.files.worksheets.pages import WORDS

TITLE = "Żółć <b>{nb}</b> & **2 × 3 ÷ 4**"


def pages_of(path):
    if path.suffix == ".pdf":
        pages = PdfReader(path).pages
        assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(595, 842)}
        return [page.extract_text() for page in pages]
    sections = path.read_text(encoding="utf-8").split("<section>")[1:]
    return [html.unescape(re.sub("<[^>]*>", " ", section)) for section in sections]


@pytest.mark.parametrize("name", ["class.pdf", "class.html"])
def test_a_class_gets_variants_and_the_key_answers_them(run, tmp_path, name):
    options = [
        "--variants",
        "2",
        "--rising",
        "--rules",
        "countdown",
        "--language",
        "pl",
        "--seed",
        "1",
        "--output",
    ]
    run("worksheet", 9, "--title", TITLE, *options, name)
    pages = pages_of(tmp_path / name)
    assert len(pages) == 4
    assert all(TITLE in page for page in pages)
    deals = []
    for sheet, key in zip(pages[:2], pages[2:], strict=True):
        assert "=" not in sheet
        tasks = re.findall(r"Cel: (\d+)\D+((?:\d+\s+){5}\d+)", sheet)
        answers = re.findall(r"\d+\.\s+(.* = \d+)", key)
        grades = []
        for (target, cards), answer in zip(tasks, answers, strict=True):
            deal = tuple(map(int, cards.split())), int(target), numgame.COUNTDOWN
            assert numgame.check(answer, *deal).distance == 0
            deals.append(deal)
            grades.append(numgame.grade(*deal))
        assert [each.difficulty for each in grades] == 3 * ["easy"] + 3 * ["medium"] + 3 * ["hard"]
        assert grades == sorted(grades, key=lambda each: each.score)
    assert len(set(deals)) == 18
    run("worksheet", 9, "--title", TITLE, *options, name)
    assert pages_of(tmp_path / name) == pages


def test_the_sheet_states_the_house_rules(run, tmp_path):
    run("worksheet", "-o", "a.html", "--rules", "countdown", "--no-divide", "--max-value", 1000)
    sheet = pages_of(tmp_path / "a.html")[0]
    assert all(words in sheet for words in ("at most once", "+ − × and", "above 1000"))


def test_both_languages_have_every_word():
    assert WORDS["pl"].keys() == WORDS["en"].keys()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o a.doc", ".pdf or .html"),
        ("0 -o a.pdf", "from 1 to 200"),
        ("-o a.pdf --variants 27", "from 1 to 26"),
        ("-o a.pdf --difficulty tough", "must be one of"),
        ("-o a.pdf --title 数", "font has no"),
        (f"-o a.html --title {121 * 'a'}", "too long"),
        ("-o a.pdf --rules countdown --difficulty expert", "allow none"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, arguments, words):
    assert words in run("worksheet", *arguments.split(), status=2).stderr
    assert not list(tmp_path.glob("a.*"))
