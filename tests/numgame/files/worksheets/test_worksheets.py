import csv
import html
import re

import pytest
from pypdf import PdfReader

import numgame

TITLE = "Żółć <b>{nb}</b> & **2 × 3 ÷ 4**"


def pages_of(path, size=(595, 842)):
    if path.suffix == ".pdf":
        pages = PdfReader(path).pages
        assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {size}
        return [page.extract_text() for page in pages]
    sections = re.split("<section.*?>", path.read_text(encoding="utf-8"))[1:]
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
        answers = re.findall(r"\d+\.\s+(.*? = \d+)", key)
        working = re.findall(r"^\s*(.*;.*)", key, re.MULTILINE)
        assert "·" in key
        assert not {"×", "÷"} & set((sheet + key).replace(TITLE, ""))
        assert len(working) == sum(len(re.findall(r"\d+", answer)) > 3 for answer in answers)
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


def test_the_factorial_is_explained_where_it_is_allowed(run, tmp_path):
    for rules, is_explained in ("dzialania", True), ("countdown", False):
        run("worksheet", 1, "-o", "a.html", "--rules", rules)
        assert ("! is the factorial" in pages_of(tmp_path / "a.html")[0]) == is_explained


@pytest.mark.parametrize("name", ["a.pdf", "a.html"])
def test_chosen_deals_on_letter_paper_with_hidden_grades(run, tmp_path, name):
    (tmp_path / "deals.csv").write_text("cards,target\n3 3 8 8,24\n1 1 1 1,24\n6 6 6 6,24\n")
    options = ["-f", "deals.csv", "--rules", "24", "--paper", "Letter", "--no-grades", "--rising"]
    run("worksheet", *options, "-o", name)
    sheet, key = (" ".join(page.split()) for page in pages_of(tmp_path / name, (612, 792)))
    assert re.findall(r"24 (\d \d \d \d)", sheet) == ["6 6 6 6", "3 3 8 8", "1 1 1 1"]
    assert "as near as you can" in sheet
    assert all(word in key and word not in sheet for word in ("easy", "expert", "nearest"))
    assert "8 ÷ 3 = 8/3; 3 − (8/3) = 1/3; 8 ÷ (1/3) = 24" in key
    assert name == "a.pdf" or "size: letter" in (tmp_path / name).read_text(encoding="utf-8")
    run("worksheet", 2, *options, "--no-steps", "-o", name)
    assert pages_of(tmp_path / name, (612, 792))[1].count("=") == 2


@pytest.mark.parametrize("difficulty", ["easy,medium,hard", "hard"])
def test_the_grades_that_exist_are_used(run, tmp_path, difficulty):
    rules = "--rules countdown --hand-size 3 --no-multiply --no-divide --cards 1-10 --targets 1-20"
    done = run(
        "worksheet", "-o", "a.html", "--variants", 2, "--difficulty", difficulty, *rules.split()
    )
    assert "hard, so each sheet has 10 easy puzzles" in done.stderr
    sheets = pages_of(tmp_path / "a.html")[:2]
    assert len(set(re.findall(r"Target: (.*)", "".join(sheets)))) == 20
    assert "whole number" not in sheets[0]


def test_no_drawn_puzzle_is_answered_by_a_card_alone(run, tmp_path):
    rules = "--rules countdown --hand-size 3 --cards 1-6 --targets 1-6 --difficulty easy --seed 1"
    run("worksheet", "-o", "a.html", *rules.split())
    deals = re.findall(r"Target: (\d)\D+(\d\s+\d\s+\d)", pages_of(tmp_path / "a.html")[0])
    assert len(deals) == 10
    assert not any(target in cards for target, cards in deals)


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("pl", ";")])
def test_an_answer_sheet_has_the_separator_of_its_language(run, tmp_path, language, separator):
    (tmp_path / "deals.csv").write_text("cards,target\n6 4,24\n")
    options = "-f deals.csv -o a.html --rules countdown --no-divide --answer-sheet a.csv --pupils 1"
    run("worksheet", *options.split(), "--language", language)
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    assert text.endswith(f"1{2 * separator}\n")
    (tmp_path / "a.csv").write_text(f"{text[:-2]}6*4{separator}\n", "utf-8-sig")
    (row,) = csv.DictReader(run("check", "-f", "a.csv").stdout.splitlines())
    assert row["exact"] == "true"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o a.doc", "nazwa karty pracy"),
        ("0 -o a.html", "liczba zadań: podaj"),
        ("-o a.html --difficulty łatwe", "trudność: do wyboru"),
        ("-o a.html --answer-sheet a.jsonl", "nazwa arkusza odpowiedzi"),
        ("-o a.html --answer-sheet a.csv --pupils class.txt", "Ala jest na liście dwa razy"),
    ],
)
def test_a_mistake_is_named_in_polish(run, tmp_path, arguments, words):
    (tmp_path / "class.txt").write_text("Ala\nAla\n")
    assert words in run("worksheet", *arguments.split(), "--language", "pl", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_the_answer_sheet_is_marked_as_it_is(run, tmp_path, encoding):
    (tmp_path / "class.txt").write_text('Łukasz Żak\r\n\r\n "Wąs;Zośka" \r\n', encoding, newline="")
    options = ["-o", "a.html", "--rules", "24", "--answer-sheet", "a.csv", "--pupils", "class.txt"]
    options += ["--encoding", encoding] if encoding == "cp1250" else []
    run("worksheet", 3, *options)
    answers = re.findall(r"\d+\.\s+(.*? = \d+)", pages_of(tmp_path / "a.html")[1])
    heading, first, second = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (first[0], second[0]) == ("Łukasz Żak", "Wąs Zośka")
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([heading, [first[0], *answers], [second[0], answers[0]]])
    rows = list(csv.DictReader(run("check", "-f", "a.csv").stdout.splitlines()))
    assert [row["exact"] for row in rows] == 4 * ["true"] + 2 * ["false"]
    assert "already holds answers" in run("worksheet", *options, status=2).stderr


def test_a_sheet_under_the_wider_rules(run, tmp_path):
    run(
        "worksheet", 3, "-o", "a.pdf", "--rules", "year-game", "--difficulty", "expert", "--seed", 1
    )
    sheet, key = (" ".join(page.split()) for page in pages_of(tmp_path / "a.pdf"))
    assert all(words in sheet for words in ("√", "is a power", "make 26", "decimal point"))
    deals = re.findall(r"Target: (\d+) expert (\d \d \d \d)", sheet)
    for (target, cards), answer in zip(deals, re.findall(r"\d\. (.*? = \d+)", key), strict=True):
        assert numgame.check(answer, map(int, cards.split()), int(target), "year-game").exact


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
        ("-o a.pdf --paper a3", "not one of"),
        ("-o a.pdf --pupils 3", "goes with --answer-sheet"),
        ("-o a.pdf --answer-sheet a.csv --pupils 0", "from 1 to 1,000"),
        ("-o a.pdf --answer-sheet a.jsonl", ".xlsx, .csv or .tsv"),
        ("-o a.pdf --answer-sheet a.pdf", "in use"),
        ("-o a.pdf --file deals.csv --variants 2", "does not go with --file"),
        ("-o a.pdf --cards 1-3 --targets 900-999 --hand-size 2", "too few with an exact answer"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, arguments, words):
    assert words in run("worksheet", *arguments.split(), status=2).stderr
    assert not list(tmp_path.glob("a.*"))
