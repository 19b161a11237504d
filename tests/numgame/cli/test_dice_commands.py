import json

import pytest


def test_farkle_score(run):
    printed = run("farkle", "score", 1, 1, 5, 2, 3, 4).stdout
    assert printed.startswith("250 points")
    assert (
        run("farkle", "score", "115234").stdout
        == run("farkle", "score", "1,1,5 2-3-4").stdout
        == printed
    )


def test_farkle_house_rules(run, tmp_path):
    (tmp_path / "house.toml").write_text("[scoring]\ntriples = { 1 = 700 }")
    assert (
        json.loads(run("farkle", "score", 111, "--rules", "house.toml", "--json").stdout)["points"]
        == 700
    )


def test_farkle_advice(run):
    best = json.loads(run("farkle", "advise", 115234, "--json").stdout)["moves"][0]
    assert (best["keep"]["dice"], best["action"]) == ([1], "roll")
    duel = run(
        "farkle",
        "advise",
        52,
        "--turn-points",
        450,
        "--mine",
        500,
        "--goal",
        1000,
        "--farkle-penalty",
    )
    assert "bank  100.00%" in duel.stdout
    assert duel.stderr.count("no score below -4,000") == 1


def test_farkle_strategy(run):
    page = json.loads(run("farkle", "strategy", "--rules", "simple", "--json").stdout)
    assert round(page["expected_points"], 5) == 446.57144
    for row in page["worth"]:
        assert [cell["bank"] for cell in row["by_dice"]] == [
            row["points"] >= n["bank_at"] for n in page["dice"]
        ]


def test_skullking(run):
    def ask(words):
        return json.loads(run("skullking", *words.split(), "--json").stdout)

    assert ask("trick Griffin, Skull King black:7") == {"winner": 1, "bonus": 30}
    assert ask("trick red black --odds") == {"chances": [0, 1]}
    assert ask("score --bid 2 --tricks 1 --round 3 --bonus 30 --no-bonus-needs-bid") == {
        "points": 20
    }
    assert ask("bid red yellow --seed 1")["bid"] == 0
    assert "█" in run("skullking", "bid", "king", "black").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("farkle score 117", "from 1 to 6, not 7"),
        ("farkle score 1111111", "1 to 6 items"),
        ("farkle score 1 --rules missing.toml", "missing.toml"),
        ("farkle advise 1 --turn-points 30", "multiple of 50"),
        ("skullking trick red:7 3", "a red die has no 7"),
        ("skullking bid green", "a die is one of"),
        ("play chess", "the games are"),
        ("play skullking --players 2", "3 to 6"),
        ("play farkle --humans 3 --players 2", "do not fit"),
        ("replay missing.json", "missing.json"),
    ],
)
def test_mistakes_are_named(run, arguments, words):
    assert words in run(*arguments.split(), status=2).stderr


def test_each_flag_of_advice_is_for_one_player(run):
    advise = ["farkle", "advise", 115234, "--opening", "--goal", 2000, "--mine", 500]
    assert run(*advise, "--opened").stdout == run(*advise).stdout
    two, three = (run(*advise, *["--theirs", 0] * count).stdout for count in (1, 2))
    assert two != three
