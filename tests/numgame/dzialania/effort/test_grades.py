import json
import pickle
import random
from collections import Counter
from dataclasses import replace
from math import exp, log

import pytest
import strategies
from hypothesis import given

from dice.table import Chance
from numgame import (
    BOTS,
    COUNTDOWN,
    DZIALANIA,
    TWENTY_FOUR,
    Rules,
    check,
    generate,
    grade,
    hints,
    reachable,
    score_deal,
    solutions,
    solve,
)
from numgame.dzialania.effort.model import FITTED
from numgame.dzialania.rules import whole_steps
from reference import effort
from reference.search import evaluate


@given(strategies.hands(4), strategies.targets, strategies.search_rules)
def test_a_grade_agrees_with_the_search(cards, target, rules):
    graded, best = grade(cards, target, rules), solve(cards, target, rules)
    exact, plain = (reachable(cards, [target], each)[0] for each in (rules, whole_steps(rules)))
    assert (graded.difficulty == "impossible") == (graded.answers == 0) == (not exact)
    assert (graded.difficulty == "expert") == (exact and not plain)
    assert (graded.solution is None) == (best is None)
    if best is not None:
        assert evaluate(graded.solution.expression, rules, []) == best.value
        assert check(str(graded.solution), cards, target, rules).distance == best.distance
        assert str(best.value) in hints(cards, target, rules)[-1]
    assert json.loads(json.dumps(graded.to_json(), allow_nan=False))["score"] == graded.score
    assert pickle.loads(pickle.dumps(graded)) == graded == grade(cards[::-1], target, rules)


def test_the_score_pools_all_the_answers():
    deal = [25, 8, 7, 4, 2, 100], 317, COUNTDOWN
    costs = [effort.cost(effort.tree_of(way.expression), 317, FITTED) for way in solutions(*deal)]
    assert grade(*deal).score == pytest.approx(-log(sum(exp(-cost) for cost in costs)))


@pytest.mark.parametrize("rules", [DZIALANIA, COUNTDOWN])
def test_grades_that_a_teacher_would_give(rules):
    assert grade([8, 6, 2], 16, rules).difficulty == "easy"
    assert grade([7, 9, 6, 50, 1, 6], 479, rules).difficulty != "easy"
    assert grade([25, 50, 75, 100, 3, 6], 952, rules).difficulty == "hard"


def test_the_answer_that_is_shown_takes_small_steps():
    trail, deal = [], ([20, 15, 50, 50, 20, 9], 411)
    assert score_deal([], *deal).best == grade(*deal).solution
    evaluate(grade(*deal).solution.expression, DZIALANIA, trail)
    assert max(result for _, _, result in trail) < 500


@pytest.mark.parametrize("rules", [DZIALANIA, COUNTDOWN, TWENTY_FOUR])
@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_each_difficulty_is_well_populated(rules, size):
    puzzles = generate(90, replace(whole_steps(rules), hand_size=size), seed=size)
    counts = Counter(grade(puzzle.cards, puzzle.target, rules).difficulty for puzzle in puzzles)
    assert min(counts[name] for name in ("easy", "medium", "hard")) >= 12, counts


@pytest.mark.parametrize("size", [7, 8])
def test_seven_and_eight_cards_have_hard_puzzles(size):
    assert generate(1, replace(COUNTDOWN, hand_size=size), 1, "hard")[0].difficulty == "hard"


def test_countless_answers_take_bounded_work():
    assert 0 < grade([0, 3, 4, 5, 6, 7], 0).answers <= 5000


@pytest.mark.parametrize("function", [grade, hints])
@pytest.mark.parametrize("deal", [([], 1), ([1.5], 1), ([1], -1), (65 * [1], 1), ([1], 1, "25")])
def test_bad_arguments_get_the_errors_of_solve(function, deal):
    with pytest.raises((TypeError, ValueError)) as expected:
        solve(*deal)
    with pytest.raises(expected.type) as raised:
        function(*deal)
    assert str(raised.value) == str(expected.value)


def test_hints_come_by_stages():
    texts = hints([3, 3, 8, 8], 24, TWENTY_FOUR)
    assert not any(char.isdigit() for char in texts[0] + texts[1])
    assert "fraction" in texts[1]
    assert [text.split(":")[0] for text in texts[2:]] == ["Work back", "Step 1", "Step 2", "Step 3"]
    assert "The nearest is 669, 3 away" in hints([1, 50, 50, 50, 50, 100], 666)[0]
    assert "with fewer" in hints([7, 1000], 7)[0]


def played(bot, cards, target, rules, seed=0):
    action = BOTS[bot]({"cards": cards, "target": target}, rules, Chance(seed))
    return check(action.get("text"), cards, target, rules)


def test_bots_solve_what_people_of_their_skill_would():
    chance = random.Random(1)
    puzzles = {name: generate(60, COUNTDOWN, 1, name) for name in ("easy", "hard")}
    solved = {
        (bot, name): sum(
            played(bot, list(p.cards), p.target, COUNTDOWN, chance.getrandbits(32)).distance == 0
            for p in some
        )
        for bot in ("beginner", "casual", "strong")
        for name, some in puzzles.items()
    }
    assert solved["beginner", "easy"] < solved["casual", "easy"] < solved["strong", "easy"]
    assert solved["casual", "easy"] > 30 > 10 > solved["casual", "hard"]


@pytest.mark.parametrize("bot", BOTS)
def test_bots_ignore_a_bound_that_the_rules_ignore(bot):
    verdicts = [played(bot, [20, 25], 500, Rules(max_value=10), seed) for seed in range(20)]
    assert sum(verdict.distance == 0 for verdict in verdicts) >= 10
