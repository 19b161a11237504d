import pickle
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from examples import examples
from hypothesis import given, settings
from hypothesis import strategies as st

from dice import farkle
from dice.farkle import Rules, Scoring
from dice.farkle.rules import PRESETS
from dice.table import IllegalMove
from reference import farkle as plain

ROLLS = [roll for n in range(1, 7) for roll in combinations_with_replacement(range(1, 7), n)]
points = st.sampled_from([0, 0, 0, 1, 50, 75, 300, 1500, 1_000_000])
rows = st.tuples(*[points] * 6)
tables = st.builds(
    Scoring,
    **dict.fromkeys(plain.ROWS.values(), rows),
    **dict.fromkeys([*plain.SHAPES.values(), *plain.RUNS.values(), "nothing"], points),
    other=st.dictionaries(st.sampled_from(["22", "1234", "346", "1"]), points).map(
        lambda entries: entries | {"66": 10}
    ),
)


def assert_every_roll(rules):
    table = rules.scoring
    for roll in ROLLS:
        expected = plain.keeps(roll, table)
        found = farkle.keeps(roll[::-1], rules)
        assert sorted((keep.dice, keep.points) for keep in found) == sorted(expected.items())
        assert farkle.score(roll, rules) == max(expected.values(), default=0)
        splits = [
            tuple(sorted(part.dice for part in split.combinations))
            for split in farkle.partitions(roll, rules)
        ]
        assert sorted(splits) == sorted(
            plain.splits(roll, table) or {(roll,)} if roll in expected else ()
        )


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_roll_under_the_presets(rules):
    assert_every_roll(rules)
    for count in range(1, 7):
        rolls = list(product(range(1, 7), repeat=count))
        best = [
            max(plain.keeps(tuple(sorted(r)), rules.scoring).values(), default=0) for r in rolls
        ]
        assert farkle.score_many(rolls, rules).tolist() == best


@given(tables)
@settings(max_examples=settings.default.max_examples // 8)
def test_every_roll_under_random_tables(table):
    assert_every_roll(Rules(scoring=table))


def test_worked_examples():
    for roll in examples("farkle", "roll"):
        assert farkle.score(roll["dice"]) == roll["points"]


@pytest.mark.parametrize(
    ("preset", "scores"),
    [
        ("commercial", {"111": 300, "2222": 1000, "333335": 2050, "222333": 2500, "222233": 1500}),
        ("zilch", {"1111": 2000, "22222": 800, "223346": 500, "222233": 1500, "123456": 1500}),
        ("kingdom_come", {"12345": 500, "23456": 750, "123455": 550, "223344": 0, "4444": 800}),
    ],
)
def test_the_presets_as_published(preset, scores):
    assert {roll: farkle.score(map(int, roll), PRESETS[preset]) for roll in scores} == scores


def test_how_often_six_dice_farkle():
    rolls = np.indices((6,) * 6).reshape(6, -1).T + 1
    assert (farkle.score_many(rolls, farkle.SIMPLE) == 0).sum() == 1440
    assert (farkle.score_many(rolls) == 0).sum() == 1080


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8"])
def test_any_integer_array(dtype):
    rolls = np.array([[1, 0, 1, 0, 1], [2, 0, 3, 0, 5]], dtype=dtype)
    assert farkle.score_many(rolls[::-1, ::2]).tolist() == [50, 1000]
    with pytest.raises(ValueError, match="row 0"):
        farkle.score_many(rolls)


@pytest.mark.parametrize("roll", [[7], [0], [1] * 7, [1.0], [True], "15", None])
def test_bad_rolls(roll):
    for function in (farkle.score, farkle.keeps, farkle.partitions):
        with pytest.raises((TypeError, ValueError)):
            function(roll)
    with pytest.raises((TypeError, ValueError)):
        farkle.score_many([roll])


@pytest.mark.parametrize(
    ("keep", "code", "words"),
    [
        ([1, 3], "does_not_score", "the 3 does not score"),
        ([2, 2, 2, 2], "does_not_score", "one 2 does not score"),
        ([1, 1], "not_rolled", "1 rolled"),
        ([], "nothing_kept", "at least one"),
    ],
)
def test_a_refused_keep_names_the_die(keep, code, words):
    with pytest.raises(IllegalMove, match=words) as refusal:
        farkle.check_keep([1, 2, 2, 2, 2, 3], keep)
    assert refusal.value.code == code


HOUSE = 'preset = "simple"\ngoal = 5000\nopening = true\n[scoring]\ntriples = { 1 = 300 }\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_house_rules_from_a_file(tmp_path, encoding):
    (tmp_path / "house.toml").write_text(HOUSE, encoding, newline="\r\n")
    rules = farkle.load_rules(tmp_path / "house.toml")
    table = Scoring(triples=(300, 200, 300, 400, 500, 600), straight=0, three_pairs=0)
    assert (
        rules == Rules(scoring=table, goal=5000, opening=500) == pickle.loads(pickle.dumps(rules))
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gaol = 5", "did you mean 'goal'"),
        ("[scoring]\nstrait = 5", "did you mean 'straight'"),
        ("[scoring]\nsingles = { 7 = 5 }", "no face '7'"),
        ("[scoring]\nstraight = -5", "straight must be from 0"),
        ("[scoring.other]\n1111111 = 5", "one to six dice"),
        ("preset = 'simple'\n[scoring]\nsingles = 0\ntriples = 0", "nothing scores"),
        (" \n", "is empty"),
        ("goal = ", "house.toml"),
    ],
)
def test_a_bad_file_names_the_entry(tmp_path, text, words):
    (tmp_path / "house.toml").write_text(text)
    with pytest.raises(ValueError, match=words):
        farkle.load_rules(tmp_path / "house.toml")


def test_no_dice_score_nothing():
    assert farkle.score([]) == 0
    assert farkle.keeps([]) == ()
