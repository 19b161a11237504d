"""`numgame play --real-dice`."""

import json

from dice.farkle import NAMED_DICE
from numgame.referee import Match


def play(run, tmp_path, words, *lines):
    printed = run("play", *words.split(), "--save", "m.json", stdin="\n".join([*lines, ""])).stdout
    return printed, Match.from_record(json.loads((tmp_path / "m.json").read_text()))


def test_skull_king_by_whole_rounds_and_die_by_die(run, tmp_path):
    printed, match = play(
        run,
        tmp_path,
        "skullking --real-dice --rounds 2 --name Ala --name Ola --name Ula",
        *("nobody", "ula"),
        *("Skull King", "", "", "", "0", "0", "r", "2", "k", "king", "pirate", "pirate"),
        *("1 1 / 1 1", "1,1,0 / 2 0 0", "undo", "1 1 0 / 1 1 0 / 0 50 0"),
    )
    assert "type one of Ala, Ola, Ula" in printed
    assert printed.count("Makes the bid about") == 3  # only Ala's hand is known
    assert (match.scores, match.winners) == ((70, 80, 30), (1,))


def test_cards_cannot_be_followed(run):
    assert "farkle and skullking" in run("play", "dzialania", "--real-dice", status=2).stderr


def test_farkle_is_advised_roll_by_roll_and_the_others_report_whole_turns(run, tmp_path):
    printed, match = play(
        run,
        tmp_path,
        "farkle --real-dice --goal 2000 --farkle-penalty --name Me --name Henry",
        *("henry", "bank 1,050"),
        *("11523", "350", "1 1 5 2 3 4", "11 r", "2-2-2-4", "b"),
        *("farkle first", "= 300", "undo", "f", "+ 75", "111234", "", ""),
    )
    assert "Henry starts." in printed and "That is 1 of the 3 that cost 1000." in printed
    assert printed.count("Advice") == 3 and "risk of a farkle" in printed
    assert "Me banks 400" in printed and "steps of 50" in printed
    assert (match.scores, match.winners) == ((400, 2050), (1,))
    assert match.review()["players"][1]["unweighed"] == 2


def test_a_game_with_real_dice_is_resumed(run, tmp_path):
    play(run, tmp_path, "farkle --real-dice --no-hints", "6 1", "b 300", "115234", "quit")
    printed = run("play", "--resume", "m.json", stdin="b\npad\n").stdout
    assert "Player 2 banks 250" in printed and "Advice" not in printed


def test_advice_names_the_dice_and_its_label_can_be_typed_back():
    dice = [NAMED_DICE["Devil's head"], *[NAMED_DICE["Lucky"]] * 2, *[[1] * 6] * 3]
    match = Match("farkle", ["Me"], {"loadouts": [dice]}, chance="frontend")
    match.apply(None, {"type": "dice", "dice": [1, 4, 2, 4, 3, 6]})
    move = match.moves(0)[0]
    assert move["label"] == (
        "Keep 1 4 4 @ 1 2 4 (wild on Devil's head, 4 on Lucky, 4 on die 4) and roll 3 dice"
    )
    assert match.parse(0, move["label"].removesuffix("3 dice")) == move["action"]


def test_a_bare_bank_stops_short_of_passing_an_exact_finish(run, tmp_path):
    words = "farkle --real-dice --exact-finish --goal 500 --name Me --name Henry"
    printed, match = play(run, tmp_path, words, "me", "bank 300", "farkle", "111234", "b")
    assert "Keep: 1 1 1 (1000, past the goal) | 1 1 (200) | 1 (100)" in printed
    assert "Makes exactly 500, so whatever the next roll scores passes the goal." in printed
    assert (match.scores, match.winners) == ((500, 0), (0,))


def test_anyone_can_resign_at_any_prompt(run, tmp_path):
    printed, match = play(
        run,
        tmp_path,
        "farkle --real-dice --no-hints --name Ala --name Ola --name Ula --name Ela",
        *("ala", "resign", "resign ula", "115234", "Ela resigns", "b", "pad"),
    )
    assert "Say who resigns" in printed and "Resigned: Ula, Ela" in printed
    assert "Ala: 250, Ola: 0; the goal" in printed and match.view(None)["resigned"] == [2, 3]
    (tmp_path / "m.json").unlink()
    words = "skullking --real-dice --name Ala --name Ola --name Ula"
    _, match = play(run, tmp_path, words, "ala", "resign ola", "1 0 1 / 1 0 0")
    assert match.view(None)["resigned"] == [1] and match.scores == (20, 10, -10)


def test_the_table_says_why_it_cannot_take_an_entry(run, tmp_path):
    printed, _ = play(run, tmp_path, "farkle --real-dice", "6 1", "500", "11523", "advice")
    assert "so '500' is not a roll" in printed and "That is 5 dice. Type the 6" in printed
    assert "Advice comes once the dice are typed." in printed


def test_the_scores_place_each_row_of_a_reviews_chart(run, tmp_path):
    play(run, tmp_path, "farkle --real-dice --goal 500", "6 1", "b 300", "b 100", "b 200")
    rows = [line.split()[-1] for line in run("review", "m.json").stdout.splitlines() if "█" in line]
    assert rows == ["0:0", "300:0", "300:100", "500:100"]


def test_a_saved_match_serves_as_the_pad_for_advice(run, tmp_path):
    names = "--name Ala --name Ola --name Ula"
    play(run, tmp_path, f"skullking --real-dice --rounds 2 {names}", "ala", "1 0 1 / 1 0 0")
    (tmp_path / "short.toml").write_text("rounds = 2")
    run(*f"skullking pad p.json {names} --rules short.toml --bids 1,0,1 --tricks 1,0,0".split())
    bid = [
        "skullking",
        "bid",
        "king",
        "red",
        "--name",
        "Ula",
        "--seat",
        "1",
        "--samples",
        "200",
        "--seed",
        "1",
        "--pad",
    ]
    before = run(*bid, "m.json").stdout
    assert before == run(*bid, "p.json").stdout and "Bid  Wins the game" in before

    def chance():
        return json.loads(run(*bid, "m.json", "--json").stdout)["moves"][0]["value"]

    against_both = chance()
    run("play", "--resume", "m.json", stdin="resign Ala\n")
    assert chance() > against_both
    assert "not a score pad" in run("skullking", "pad", "m.json", "--undo", status=2).stderr
    run("play", "farkle", "--save", "f.json", stdin="quit\n")
    assert "a match of farkle" in run(*bid, "f.json", status=2).stderr
