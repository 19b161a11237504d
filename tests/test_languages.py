"""The catalogues are whole, and each way to ask for a language gives it."""

import json
import re

import catalogues
import pytest
from babel.messages import Message

from dice.support.catalogues import catalogue, languages
from dice.support.errors import InputValueError
from dice.support.languages import checked_language, translated
from dice.support.phrases import Phrase
from dice.table.wording import phrase as table_phrase
from numgame.dzialania.rules_in_force import phrase as rule
from numgame.referee import Match

HOW = "run `python tests/catalogues.py`, and fill in what it lists"
ENGLISH_WORDS = (
    "the|is|are|and|of|has|with|rolls|wins|bids?|black|red|yellow|blue|three|points|keep"
)


@pytest.mark.parametrize("language", languages()[1:])
def test_every_message_has_its_translation(language):
    wanted, found = catalogues.messages(), catalogues.stored(language)
    assert len(wanted) > 300
    assert dict(catalogues.faults(language, wanted, found)) == {}, HOW


@pytest.mark.parametrize(
    ("english", "stored", "fault"),
    [
        ("Bid {tricks}", None, "no translation"),
        ("Bid {tricks}", Message("Bid {tricks}", ""), "no translation"),
        ("Bid {tricks}", Message("Say {tricks}", "Mów {tricks}"), "has changed"),
        ("Bid {tricks}", Message("Bid {tricks}", "Mów {lewy}"), "values differ"),
        ("Bid {tricks}", Message("Bid {tricks}", "Mów {tricks:.0%}"), "values differ"),
        (("a", "b"), Message(("a", "b"), ("x", "y")), "needs 3 forms"),
    ],
)
def test_a_gap_is_found(english, stored, fault):
    ((_, found),) = catalogues.faults("pl", {"bid": ("", "bid", english)}, {"bid": stored})
    assert fault in found


def test_the_texts_of_a_script_are_found():
    script = (
        'h(`${t("A \\"b\\"", {c: t("c" +\n "d")})}`, tn("{count} e", "{count} es", 2)); split("x")'
    )
    assert list(catalogues.page_texts(script)) == ['A "b"', "cd", ("{count} e", "{count} es")]


def test_polish_has_three_plurals():
    said = {count: rule("rule_deals", count=count).say("pl") for count in (1, 2, 5, 12, 22, 101)}
    assert [text.split()[-1] for text in said.values()] == [
        *("rozdanie.", "rozdania.", "rozdań.", "rozdań.", "rozdania.", "rozdań.")
    ]


def test_polish_signs_and_numbers_leave_what_people_typed_alone():
    assert "+ − · : i nawiasów" in rule("rule_signs", signs=[*"+−×÷"]).say("pl")
    assert rule("rule_largest", most=10**6).say("pl").endswith("1\xa0000\xa0000.")
    assert rule("rule_time", seconds=1.5).say("pl").endswith("1,5 s.")
    assert "'A×B {most}'" in table_phrase("name_length", most=9, value="'A×B {most}'").say("pl")


def test_what_has_no_translation_stays_in_english():
    assert Phrase("nim.take", "Take {count}", {"count": 2}).say("pl") == "Take 2"
    move = {"label": "Take 2", "label_code": "nim", "label_details": {"count": 2}}
    assert translated([move], "pl") == [move]


@pytest.mark.parametrize("typed", ["pl", "PL", " pl-PL", "pl_PL.UTF-8"])
def test_a_language_as_people_name_it(typed):
    assert checked_language(typed) == "pl"


@pytest.mark.parametrize("wrong", ["", "xx", "../pl", None, 1, ["pl"]])
def test_an_unknown_language_is_refused(wrong):
    with pytest.raises(InputValueError, match="language must be one of 'en', 'pl'"):
        Match("farkle", ["Ala"]).moves(0, language=wrong)


def test_a_match_changes_only_its_sentences():
    match = Match("farkle", ["Ala"], chance="frontend")
    match.apply(None, {"type": "dice", "dice": [1, 2, 4, 4, 6, 6]})
    english, polish = match.advice(0)[0], match.advice(0, language="pl")[0]
    assert polish["label"] == "Odłóż 1 i rzuć 5 kośćmi"
    assert polish["reason"] == "Grasz dalej, mając 100, a ryzyko pudła wynosi 8%."
    assert {name for name in english if english[name] != polish[name]} == {"label", "reason"}
    assert match.moves(0, language="pl")[0]["label"].startswith("Odłóż")
    assert match.advice(0)[0] == english


def test_the_page_gets_its_plurals_by_category():
    texts = json.loads(json.dumps(catalogue("pl").page_texts()))
    plurals = [forms for forms in texts.values() if isinstance(forms, dict)]
    assert all(forms.keys() == {"one", "few", "many"} for forms in plurals)
    assert len(texts) == sum(name.startswith("page: ") for name in catalogues.stored("pl"))


@pytest.mark.parametrize(
    ("game", "flags", "typed"),
    [
        ("dzialania", ["--deals", 2], "1 +\nadvice\nhelp\npas\nresign\n"),
        ("farkle", ["--goal", 1500, "--last-die-bonus"], "x\nhelp\nhint\nadvice\n" + 60 * "b\n"),
        ("skullking", ["--rounds", 1], "help\nadvice\n0\nhint\nczarna\nczer\nn\nż\nk\np\ns\n"),
    ],
)
def test_the_terminal_speaks_no_english(run, game, flags, typed):
    polish = ["--language", "pl"]
    played = run("play", game, *flags, "--seed", 1, "--save", "m.json", *polish, stdin=typed)
    assert "wygrywa" in played.stdout
    for done in (played, run("replay", "m.json", *polish), run("review", "m.json", *polish)):
        assert not re.findall(rf"(?i)\b(?:{ENGLISH_WORDS})\b|[×÷]", done.stdout), done.stdout


def test_solve_in_polish(run):
    printed = run("solve", "3 3 8 8", "--rules", "24", "--language", "pl").stdout.splitlines()
    assert printed[:3] == ["8 : (3 − 8 : 3) = 24", "Dokładnie; użyto 4 z 4 kart.", "1. 8 : 3 = 8/3"]
    refused = run("solve", "3 x", "-t", "9", "--language", "pl", status=2).stderr
    assert refused == "błąd: karta: podaj liczbę całkowitą, a nie 'x'\n"


@pytest.mark.parametrize(
    "line",
    [
        "farkle score 111523",
        "farkle advise 111523 --mine 100 --theirs 0 --goal 1000",
        "skullking trick pirate king",
        "skullking trick black red --odds",
        "skullking bid black --samples 100",
        "skullking play black red --bids 1,0,1 --samples 100",
        "skullking score --bid 1 --tricks 1 --round 2",
    ],
)
def test_the_helpers_at_a_table_speak_no_english(run, line):
    printed = run(*line.split(), "--language", "pl").stdout
    assert printed and not re.findall(rf"(?i)\b(?:{ENGLISH_WORDS})\b|\d\.\d", printed), printed
