"""Named dice, the choice of a loadout, and the strategy card."""

import json
from html.parser import HTMLParser

import pytest

from dice import farkle
from dice.farkle import NAMED_DICE
from numgame.cli.farkle.dice_lists import read_dice_list

FAVOURABLE, LUCKY = NAMED_DICE["Favourable"], NAMED_DICE["Lucky"]


def test_the_named_dice(run):
    listed = {die["name"]: die for die in json.loads(run("farkle", "dice", "--json").stdout)}
    assert len(listed) == 37 and sum(bool(die["others_say"]) for die in listed.values()) == 8
    assert listed["Favourable"]["weights"] == [6, 0, 1, 1, 6, 4]
    assert [name for name, die in listed.items() if die["wilds"]] == ["Devil's head"]
    assert all(read_dice_list([name]) == (NAMED_DICE[name],) for name in listed)
    assert "disputed for Lu:" in run("farkle", "score", 115234, "--loadout", "lu, pie").stderr


@pytest.mark.parametrize(
    "text",
    [
        "Favourable x3, Lucky x3",
        "favorable die ×3; LUCKY X 3",
        "3x Favourable + 3 lucky dice",
        " Favourable x3 Lucky x3, ",
        "Favourable,Favourable x2,Lucky x3",
    ],
)
def test_a_loadout_as_people_type_it(text):
    assert read_dice_list([text]) == (FAVOURABLE,) * 3 + (LUCKY,) * 3


def test_names_beside_weights():
    for text in ("6,0,1,1,6,4 x2", "6 0 1 1 6 4 x2, Favourable", "6; 0; 1; 1; 6; 4"):
        assert {die.weights for die in read_dice_list([text])} == {FAVOURABLE.weights}
    assert read_dice_list(["devil’s head, st antiochus"])[1].name == "Saint Antiochus'"
    for text, words in (
        ("Luky", "did you mean Lucky"),
        ("Lucky x0", "count"),
        ("1 2", "six weights"),
    ):
        with pytest.raises(ValueError, match=words):
            read_dice_list([text])


def test_a_chosen_loadout_is_saved_and_used(run, tmp_path):
    (tmp_path / "own.toml").write_text(
        '[[dice]]\nname = "a \\" \\u007f ł"\nweights = [9, 1, 1, 1, 1, 0.5]', "utf-8"
    )
    choose = [
        "farkle",
        "loadout",
        "own.toml",
        "Devil's head, Even x3, Odd",
        "--dice",
        3,
        "--goal",
        600,
    ]
    found = json.loads(run(*choose, "--against", "fair", "--save", "best.toml", "--json").stdout)
    saved = farkle.load_dice(tmp_path / "best.toml")
    assert saved == tuple(farkle.Die(**die) for die in found["dice"])
    assert saved[0].name == 'a " \x7f ł' and found["win_probability"] > 0.5
    assert "exists" in run(*choose, "--save", "own.toml", status=2).stderr
    assert "100" in run("farkle", "score", 123, "--dice", 3, "--loadout", "best.toml").stdout


def test_the_card_agrees_with_advice_after_each_bonus(run):
    page = json.loads(run("farkle", "strategy", "--last-die-bonus", "--json").stdout)
    strategy, thresholds = farkle.solve_turn(farkle.Rules(last_die_bonus=True)), []
    for bonuses, tables in enumerate([page, *page["after_bonus"]]):

        def advised(points, dice_left, bonuses=bonuses):
            """After a 5 is kept."""
            moves = strategy.advise(
                [5, 2, 2, 3, 3, 4][: dice_left + 1], points - 50, bonuses=bonuses
            )
            return moves[0]

        for row in tables["worth"][5::7]:
            for dice_left, cell in enumerate(row["by_dice"][:5], 1):
                best = advised(row["points"], dice_left) if row["points"] < 4500 else None
                assert best is None or cell["value"] == pytest.approx(best.value)
        for row in tables["dice"][:5]:
            if (least := row["bank_at"]) < 4500:
                assert advised(least, row["dice"]).action == "bank"
                is_lowest = least - 50 == 250 * bonuses * (bonuses + 1)
                assert is_lowest or advised(least - 50, row["dice"]).action == "roll"
        thresholds.append(tables["dice"][0]["bank_at"])
    assert thresholds == sorted(set(thresholds)) and len(thresholds) == 4


def test_the_card_is_whole_in_print(run, tmp_path):
    rules = ["--opening", "--farkle-penalty", "--last-die-bonus", "--six-of-a-kind-wins"]
    done = run("farkle", "strategy", *rules)
    assert not done.stderr
    run("farkle", "strategy", *rules, "--html", "card.html")
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed((tmp_path / "card.html").read_text())
    for printed in (done.stdout, "\n".join(texts)):
        for words in (
            "Farkle: the most points",
            "first bank needs 500",
            "three pairs",
            "after bonus 1",
            "knows no scores",
            "Six of a kind counts for its points",
        ):
            assert words in printed
    (tmp_path / "own.toml").write_text('[[dice]]\nname = "<b>"\nweights = [2, 1, 1, 1, 1, 1]')
    run("farkle", "strategy", "--dice", 3, "--loadout", "own.toml", "--html", "card.html")
    assert "&lt;b&gt;" in (tmp_path / "card.html").read_text()


def test_an_estimate_says_about(run):
    advise = ["farkle", "advise", 115234, "--goal", 600, "--mine", 0, "--theirs", 300]
    assert "about" not in run(*advise).stdout
    assert "about" in run(*advise, "--theirs", 0, "--theirs", 100).stdout
    assert "about" not in run(*advise, "--theirs", 0, "--exact").stdout
    assert "error" in run(*advise, "--theirs", 0, "--theirs", 100, "--exact", status=2).stderr


def test_advice_does_not_call_a_keep_past_an_exact_finish_a_roll(run):
    words = "farkle advise 111234 --goal 500 --exact-finish --mine 300"
    rows = [line.split("  ") for line in run(*words.split()).stdout.splitlines()]
    assert [row[0] for row in rows if "lose the turn" in row] == ["1 1 1"]


def test_the_others_scores_as_a_list(run):
    words = ["farkle", "advise", "123446", "--goal", "500", "--final-round"]
    apart = run(*words, "--theirs", 0, "--theirs", 600, "--theirs", 300).stdout
    for text in ("0,600,300", "0 600 300", "0, 600, 300"):
        assert run(*words, "--theirs", text).stdout == apart
    assert "one number or two" in run(*words, "--theirs", "50,500", status=2).stderr
    assert "whole number" in run(*words, "--theirs", "", status=2).stderr
    assert "without a final round" in run(*words[:-1], "--theirs", 500, status=2).stderr


def test_fair_dice_are_named_and_a_wrong_count_is_told(run):
    assert run("farkle", "loadout", "Lucky, fair x5").stdout.count("fair") == 5
    assert "Lucky, fair." in run("farkle", "strategy", "--dice", 2, "--loadout", "Lucky").stdout
    assert "(die 1)" in run("farkle", "score", 123446, "--loadout", "Lucky").stdout
    assert "fair dice too" in run("farkle", "loadout", "Lucky x2", status=2).stderr
    too_many = run("farkle", "score", 123446, "--loadout", "Lucky x7", status=2)
    assert "6 dice, not 7" in too_many.stderr
