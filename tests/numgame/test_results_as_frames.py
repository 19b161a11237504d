"""A list of any result's `to_json()` makes a data frame that saves to Parquet."""

import dataclasses
import io
import json
from dataclasses import replace

import pandas as pd
import polars as pl
import pytest

import numgame
from dice import farkle, skullking

TINY = replace(numgame.COUNTDOWN, deck=(1, 2, 3, 25), hand_size=2, targets=(3, 4))
SHORT = replace(farkle.SIMPLE, goal=200)
DEALS = [([4, 6], 24), ([4, 6], 1000), ([3, 3, 8, 8], 24)]
ANSWERS = ["4*6", "4/6 = 2/3", "", "(4*6)!", "4*6 = 99999999999999999999999", "4 + 6 = 11"]
NO_ANSWER = numgame.Rules(all_cards="required", fractions=False, max_value=2)


def pad_rows(_):
    pad = skullking.ScorePad(3)
    pad.add_round([0, 1, 0], [0, 1, 0])
    return pad.rows


def deals(folder):
    rows = [{"cards": [4, 6], "target": 24, "id": each, "answer": each} for each in (1, "a", None)]
    (folder / "a.json").write_text(json.dumps(rows))
    return numgame.read_deals(folder / "a.json")


def dice_of_hand():
    return [die.name for die in skullking.STANDARD.bag[-2:]]


RESULTS = {
    "Verdict": lambda _: [numgame.check(text, [4, 6], 24) for text in ("4*6", "", "4+6=11", "4+7")],
    "Solution": lambda _: [numgame.solve(*deal) for deal in DEALS],
    "Grade": lambda _: [numgame.grade(*DEALS[0], NO_ANSWER), *(numgame.grade(*d) for d in DEALS)],
    "DealScore": lambda _: [numgame.score_deal(each, [4, 6], 24) for each in (ANSWERS, [])],
    "Puzzle": lambda _: numgame.generate(2, "24", 1),
    "Deal": deals,
    "Batch": lambda _: [numgame.solve_many([[4, 6], [1, 2]], 24)],
    "Grades": lambda _: [numgame.grade_many([[4, 6], [1, 2]], 24)],
    "Census": lambda _: [numgame.census(TINY)],
    "DeckRanking": lambda _: [numgame.rank_decks([1, 2], 1, [25, 50], TINY)],
    "Keep": lambda _: farkle.keeps([1, 1, 1, 5, 2, 3]),
    "Combination": lambda _: farkle.STANDARD.scoring.combinations(),
    "TurnStrategy": lambda _: [farkle.solve_turn(SHORT)],
    "Advice": lambda _: farkle.solve_turn(SHORT).advise([1, 5, 2], 0),
    "Duel": lambda _: [farkle.solve_duel(SHORT)],
    "SolvedGame": lambda _: [farkle.solve_game(2, SHORT)],
    "WinRates": lambda _: [farkle.simulate(2 * [next(iter(farkle.BOTS))], 2, SHORT, 1)],
    "PadRow": pad_rows,
    "TrickDistribution": lambda _: [skullking.trick_distribution(dice_of_hand(), 3, 0, samples=50)],
    "BidAdvice": lambda _: [skullking.advise_bid(dice_of_hand(), 3, 0, samples=50)],
}


def assert_saved(rows, path):
    rows = json.loads(json.dumps(rows, allow_nan=False))
    pd.DataFrame(rows).to_parquet(path)
    pl.DataFrame(rows).write_parquet(io.BytesIO())
    assert pl.read_parquet(path).to_dicts() == rows


@pytest.mark.parametrize("name", RESULTS)
def test_it_saves_to_parquet(name, tmp_path):
    results = list(RESULTS[name](tmp_path))
    assert {type(result).__name__ for result in results} == {name}
    assert_saved([result.to_json() for result in results], tmp_path / "a.parquet")


def test_verdicts_with_fractions_and_vast_numbers(tmp_path):
    rows = [numgame.check(text, [4, 6], 24).to_json(numbers=True) for text in ANSWERS]
    assert [row["claimed"] for row in rows] == [None, 2 / 3, None, None, None, 11]
    assert_saved(rows, tmp_path / "a.parquet")


def test_every_result_has_it():
    given_to_us = {"Rules", "Scoring", "Die"}
    for module in (numgame, farkle, skullking):
        public = {name: getattr(module, name) for name in set(module.__all__) - given_to_us}
        results = [
            k for k in public.values() if isinstance(k, type) and dataclasses.is_dataclass(k)
        ]
        assert results
        assert [kind for kind in results if not hasattr(kind, "to_json")] == []
