import csv
import gc
import json
import pickle
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from numgame import (
    COUNTDOWN,
    COUNTDOWN_TASKS,
    DZIALANIA,
    MATH_DICE,
    TWENTY_FOUR,
    check,
    generate,
    grade,
    reachable,
    solutions,
    split_of,
)
from numgame.dzialania._core.answers import deal_text
from numgame.dzialania.dealer import Pools
from numgame.dzialania.demands import Demands
from numgame.dzialania.puzzles import stream_puzzles
from reference.search import Reference


def test_puzzles_are_seeded_distinct_and_answered():
    puzzles = generate(300, seed=7)
    assert puzzles == generate(300, seed=7) != generate(300, seed=8)
    assert len({(tuple(sorted(puzzle.cards)), puzzle.target) for puzzle in puzzles}) == 300
    for puzzle in puzzles:
        assert Counter(puzzle.cards) <= Counter(DZIALANIA.deck)
        verdict = check(str(puzzle.solution), puzzle.cards, puzzle.target)
        assert (verdict.distance, len(verdict.cards_used)) == (0, 6)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert", "impossible"])
def test_puzzles_have_the_grade_that_was_asked_for(difficulty):
    for puzzle in generate(8, TWENTY_FOUR, 1, difficulty):
        plain = Reference(puzzle.cards, replace(TWENTY_FOUR, fractions=False))
        assert plain.reaches(24) == (difficulty not in ("expert", "impossible"))
        graded = grade(puzzle.cards, 24, TWENTY_FOUR)
        assert (graded.difficulty, graded.solution) == (difficulty, puzzle.solution)
        assert (puzzle.solution.distance > 0) == (difficulty == "impossible")


@pytest.mark.parametrize(
    ("needs", "without"),
    [("factorial", {"max_factorial": None}), ("fraction", {"fractions": False})],
)
def test_needs(needs, without):
    for puzzle in generate(3, seed=2, needs=needs):
        assert puzzle.solution.distance == 0
        assert not reachable(puzzle.cards, puzzle.target, replace(DZIALANIA, **without))


@pytest.mark.parametrize(("rules", "count"), [(COUNTDOWN, 600), (COUNTDOWN_TASKS, 600)])
@pytest.mark.parametrize("split", ["train", "test"])
def test_puzzles_do_not_depend_on_the_threads(rules, count, split):
    alone = generate(count, rules, 1, split=split, threads=1)
    assert alone == generate(count, rules, 1, split=split, threads=3)
    assert alone[:5] == generate(5, rules, 1, split=split)


@pytest.mark.parametrize(("needs", "sign"), [("power", "^"), ("root", "root")])
def test_needs_under_the_wider_rules(needs, sign):
    for puzzle in generate(1, MATH_DICE, 1, needs=needs):
        texts = [str(each) for each in solutions(puzzle.cards, puzzle.target, MATH_DICE)]
        assert texts
        assert all(sign in text for text in texts)


def test_ranges():
    for puzzle in generate(50, COUNTDOWN, 1, cards=range(20, 30), targets=range(10, 15)):
        assert set(puzzle.cards) <= set(range(20, 30))
        assert 10 <= puzzle.target < 15


def test_every_puzzle_of_a_small_game_can_be_had():
    assert len(generate(1362, TWENTY_FOUR, 1)) == 1362
    with pytest.raises(ValueError, match="only 1,362"):
        generate(1363, TWENTY_FOUR, 1)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"needs": "factorial"}, "allow none"),
        ({"difficulty": "expert"}, "allow none"),
        ({"difficulty": "tough"}, "must be one of"),
        ({"cards": [1], "targets": [999]}, "only 0"),
        ({"cards": range(1, 4), "targets": range(10**8, 10**9)}, "gave up"),
        ({"answers": 0}, "from 1 to 5,000"),
        ({"answers": range(1, 10**12)}, "from 1 to 5,000"),
        ({"steps": range(3, 3)}, "must hold 1"),
        ({"steps": 3, "difficulty": "impossible"}, "has no answers"),
        ({"answers": 1, "hand_sizes": 11}, "up to 10 cards"),
        ({"hand_sizes": range(3, 22)}, "from 1 to 20"),
        ({"cards": range(1, 6), "distinct_cards": True}, "0 deals with distinct cards"),
        ({"period": 0}, "period must be"),
        ({"cards": range(10**7)}, "1,000,000"),
    ],
)
def test_a_request_that_cannot_be_met_ends(request_, words):
    with pytest.raises(ValueError, match=words):
        generate(1, COUNTDOWN, 1, **request_)


def deals_of(puzzles):
    return {(tuple(sorted(puzzle.cards)), puzzle.target) for puzzle in puzzles}


def test_training_and_test_sets_share_no_deal():
    train = generate(1000, TWENTY_FOUR, 1)
    rest = generate(362, TWENTY_FOUR, 2, exclude=train)
    assert len(deals_of(train + rest)) == 1362
    with pytest.raises(ValueError, match="only 362"):
        generate(363, TWENTY_FOUR, 2, exclude={(p.cards[::-1], 24) for p in train})
    test = generate(100, TWENTY_FOUR, 1, split="test")
    assert not deals_of(test) & deals_of(generate(1100, TWENTY_FOUR, 2, split="train"))


def test_a_deal_keeps_its_split():
    puzzles = generate(3, TWENTY_FOUR, 1, split="test")
    assert [sorted(puzzle.cards) for puzzle in puzzles] == [
        [5, 8, 9, 11],
        [6, 11, 12, 12],
        [2, 5, 10, 13],
    ]
    assert {split_of(puzzle.cards, 24) for puzzle in puzzles} == {"test"}
    assert {split_of(p.cards, 24) for p in generate(50, TWENTY_FOUR, 1, split="train")} == {"train"}
    with pytest.raises(TypeError, match="a card must be a whole number"):
        split_of([1.5], 24)


@pytest.mark.parametrize(
    ("rules", "demands"),
    [
        (COUNTDOWN, {"answers": 1}),
        (COUNTDOWN, {"answers": range(2, 5), "steps": range(3, 5)}),
        (COUNTDOWN, {"steps": 2}),
        (replace(DZIALANIA, hand_size=5), {"answers": range(1, 4)}),
        (replace(DZIALANIA, hand_size=5, all_cards="optional", max_factorial=6), {"steps": 3}),
        (MATH_DICE, {"answers": 2, "steps": 2}),
    ],
)
def test_answers_and_steps_are_those_of_the_full_list(rules, demands):
    for puzzle in generate(5, rules, 1, **demands):
        listed = list(solutions(puzzle.cards, puzzle.target, rules))
        found = {"answers": len(listed), "steps": min(len(each.steps) for each in listed)}
        for name, wanted in demands.items():
            assert getattr(puzzle, name) == found[name]
            assert found[name] in (wanted if isinstance(wanted, range) else [wanted])
        assert puzzle.score == grade(puzzle.cards, puzzle.target, rules).score
        assert pickle.loads(pickle.dumps(puzzle)).to_json() == puzzle.to_json()


def test_distinct_cards_and_hand_sizes():
    pool = iter(range(1, 8))
    puzzles = generate(
        20, COUNTDOWN_TASKS, 1, cards=pool, distinct_cards=True, hand_sizes=[3, 5, 6]
    )
    assert [len(set(puzzle.cards)) for puzzle in puzzles] == (7 * [3, 5, 6])[:20]
    distinct = sum(len(set(puzzle.cards)) == 4 for puzzle in generate(1362, TWENTY_FOUR, 1))
    with pytest.raises(ValueError, match=f"only {distinct} .* an exact answer, .* of 715 deals"):
        generate(700, TWENTY_FOUR, 1, distinct_cards=True)


@pytest.mark.parametrize(
    ("demands", "words"),
    [
        ({"answers": range(1, 30), "steps": 2}, "only 0 .* steps 2, which 0 of 1,362"),
        ({"answers": 25, "difficulty": "easy"}, "demand is answers 25"),
        ({"answers": range(1, 9), "needs": "fraction"}, "only 16 .* needs 'fraction', which 16 of"),
    ],
)
def test_the_narrowest_demand_is_named(demands, words):
    with pytest.raises(ValueError, match=words):
        generate(100, TWENTY_FOUR, 1, **demands)


def test_a_rising_order():
    drawn, rising = (generate(30, COUNTDOWN, 1, rising=each) for each in (False, True))
    assert rising == sorted(drawn, key=lambda puzzle: puzzle.score) != drawn


def test_a_year_of_daily_puzzles(run):
    options = "--rules countdown --answers 1 --rising --period 7 --bare --seed 1"
    rows = list(csv.DictReader(run("generate", 365, *options.split()).stdout.splitlines()))
    days = [[float(row["score"]) for row in rows[day::7]] for day in range(7)]
    assert len(rows) == 365
    assert all(max(days[day]) <= min(days[day + 1]) for day in range(6))
    for row in rows:
        deal = json.loads(row["cards"]), int(row["target"]), COUNTDOWN
        (only,) = solutions(*deal)
        assert (row["answer"], row["answers"]) == (str(only.expression), "1")
        assert int(row["steps"]) == len(only.steps)


def test_the_garbage_collector_does_not_walk_the_deals_that_were_drawn():
    """It would do so again and again, so that a long run's time grew with its square."""
    with closing(stream_puzzles(600, COUNTDOWN_TASKS, 1, Demands(), Pools())) as stream:
        first = next(stream)
        drawn = deal_text(first.cards, first.target)
        assert not any(type(each) is set and drawn in each for each in gc.get_objects())
