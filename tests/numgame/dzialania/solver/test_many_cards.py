import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

import numgame
from numgame import COUNTDOWN, COUNTDOWN_TASKS, DZIALANIA, YEAR_GAME, Rules, check, solve

SUMS = replace(COUNTDOWN_TASKS, multiply=False, divide=False)
EVENS = list(
    range(2, 62, 2)
)  # no sum or difference of them is odd, but they are too many to prove it
RULES = [
    COUNTDOWN,
    COUNTDOWN_TASKS,
    DZIALANIA,
    YEAR_GAME,
    replace(COUNTDOWN, all_cards="required", max_value=1000),
    replace(COUNTDOWN, in_order=True),
    replace(COUNTDOWN_TASKS, in_order=True, leading_minus=False),
]


@pytest.mark.parametrize("rules", RULES, ids=range(len(RULES)))
@pytest.mark.parametrize("size", [9, 12, 15, 30, 64])
def test_many_cards_have_an_exact_answer(size, rules):
    draw = random.Random(size)
    for _ in range(3):
        cards, target = draw.choices(range(1, 101), k=size), draw.randrange(100, 1000)
        found = solve(cards, target, rules)
        assert found.is_best and check(str(found), cards, target, rules).exact
        assert rules.all_cards == "optional" or len(found.cards_used) == size
        assert rules.in_order or solve(cards[::-1], target, rules) == found


@pytest.mark.parametrize(("largest", "target"), [(100, 987_654_321), (10**6, 777)])
def test_large_targets_and_large_cards(largest, target):
    cards = random.Random(1).choices(range(1, largest + 1), k=24)
    assert check(
        str(solve(cards, target, "countdown_tasks")), cards, target, "countdown_tasks"
    ).exact


def test_an_answer_without_a_proof_says_so(run):
    found = solve(EVENS, 101, SUMS)
    assert (found.distance, found.is_best, found.to_json()["is_best"]) == (1, False, False)
    assert isinstance(found, numgame.Solution) and not pickle.loads(pickle.dumps(found)).is_best
    batch = numgame.solve_many([EVENS, EVENS], [101, 102], SUMS)
    assert (batch.is_best.tolist(), batch.distances.tolist()) == ([False, True], [1, 0])
    flags = ["--rules", "countdown-tasks", "--no-multiply", "--no-divide"]
    for target in ("101", "101-101"):
        printed = run("solve", *EVENS, "-t", target, *flags).stdout
        assert "near" not in printed and ("out of work" in printed or "best found" in printed)


def test_few_kinds_of_card_are_still_proved():
    found = solve([2] * 40, 101, SUMS)
    assert (found.value, found.is_best) == (80, True)


def test_no_answer_is_not_called_impossible():
    rules = replace(COUNTDOWN, all_cards="required", max_value=1, divide=False)
    with pytest.raises(ValueError, match="too many to prove"):
        solve(range(10, 300, 10), 1, rules)
    assert solve([10, 20, 40, 80, 160, 320, 640, 1280, 2560], 1, rules) is None


def test_the_fewest_cards_within_the_exhaustive_size():
    assert solve([1, 2, 3, 4, 5, 6, 7, 8, 25, 100], 800, COUNTDOWN).cards_used == (8, 100)


def test_seven_cards_with_fractions():
    cards, whole = [2, 2, 2, 7, 7, 9, 9], replace(COUNTDOWN_TASKS, fractions=False)
    wider, plain = (numgame.reachable(cards, range(3000), r) for r in (COUNTDOWN_TASKS, whole))
    assert (wider >= plain).all()
    for target in (wider > plain).nonzero()[0][:3]:
        assert check(
            str(solve(cards, target, COUNTDOWN_TASKS)), cards, target, COUNTDOWN_TASKS
        ).exact
    assert (wider > plain).any() and solve(cards, 99_999, COUNTDOWN_TASKS).is_best


@pytest.mark.parametrize(
    ("cards", "rules"),
    [(range(1, 21), COUNTDOWN), (range(80, 92), DZIALANIA), (range(1, 9), YEAR_GAME)],
)
def test_what_cannot_be_settled_is_refused(cards, rules):
    with pytest.raises(ValueError, match="too many to settle"):
        numgame.reachable(cards, rules.targets, rules)
    deck = (*[1] * len(cards), *cards)[len(cards) - 1 :]
    with pytest.raises(ValueError, match=r"too many to settle|too much"):
        numgame.census(replace(rules, deck=deck, hand_size=len(cards)))


def test_the_limits_on_cards():
    with pytest.raises(ValueError, match="the limit is 64"):
        solve([1] * 65, 1)
    with pytest.raises(ValueError, match="hand_size must be from 1 to 20"):
        Rules(hand_size=21)


def test_a_usual_deal_does_not_load_the_general_search():
    script = (
        "import sys, numgame; numgame.solve([1, 50, 50, 50, 50, 100], 666);"
        "print(any('general' in name for name in sys.modules));"
        "numgame.solve([2, 5, 3], 35, 'math_dice');"
        "print(any('general' in name for name in sys.modules), 'numpy' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script]).split()
        == b"False True False".split()
    )
