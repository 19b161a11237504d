from collections import Counter
from dataclasses import replace

import pytest

from numgame import (
    COUNTDOWN,
    COUNTDOWN_TASKS,
    DZIALANIA,
    TWENTY_FOUR,
    check,
    generate,
    grade,
    reachable,
)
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
