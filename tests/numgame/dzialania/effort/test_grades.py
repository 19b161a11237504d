import json
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, islice
from math import exp, log

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from dice.table import Chance
from numgame import (
    BOTS,
    COUNTDOWN,
    COUNTDOWN_TASKS,
    DZIALANIA,
    MATH_DICE,
    TWENTY_FOUR,
    Rules,
    check,
    generate,
    grade,
    grade_many,
    hints,
    reachable,
    reachable_many,
    score_deal,
    solutions,
    solve,
)
from numgame.dzialania.effort.model import FITTED
from numgame.dzialania.rules import PRESETS, whole_steps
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


def shares(puzzles):
    counts = Counter(puzzle.difficulty for puzzle in puzzles if puzzle.difficulty != "expert")
    return [counts[name] / counts.total() for name in ("easy", "medium", "hard")]


@pytest.mark.parametrize(
    "rules",
    [
        *(pytest.param(each, marks=each.join * [pytest.mark.slow]) for each in PRESETS.values()),
        replace(COUNTDOWN_TASKS, hand_size=6),
    ],
    ids=repr,
)
def test_the_thirds_hold_for_each_preset(rules):
    assert shares(generate(300, rules, 1)) == pytest.approx(3 * [1 / 3], abs=0.12)


@pytest.mark.parametrize("rules", [DZIALANIA, COUNTDOWN, TWENTY_FOUR, COUNTDOWN_TASKS], ids=repr)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_each_difficulty_is_well_populated_at_other_sizes(rules, size):
    assert min(shares(generate(150, replace(whole_steps(rules), hand_size=size), size))) > 0.08


@pytest.mark.parametrize("preset", PRESETS)
def test_what_nearly_everyone_solves_is_easy(preset):
    for cards, target in ([4, 3, 2], 24), ([6, 6, 6, 6], 24), ([10, 10], 100), ([5, 5, 5, 5], 20):
        assert grade(cards, target, preset).difficulty == "easy"
    if preset != "math_dice":  # where it is among the hardest third
        assert grade([5, 4, 4], 24, preset).difficulty == "easy"


@pytest.mark.parametrize(
    ("cards", "target", "text"),
    [
        ([10, 50, 60, 8, 55, 60], 531, "60 × 60 ÷ 50 × 8 − 55 + 10"),
        ([55, 7, 6, 60, 15, 7], 522, "60 × (15 − 7) + 55 − 7 − 6"),
        ([4, 3, 2], 24, "4 × 3 × 2"),
    ],
)
def test_the_easiest_answer_is_written_as_a_person_would(cards, target, text):
    assert str(grade(cards, target).solution.expression) == text
    assert str(next(solutions(cards, target, order="easiest")).expression) == text


@pytest.mark.parametrize("rules", [DZIALANIA, replace(DZIALANIA, hand_size=4), MATH_DICE], ids=repr)
def test_a_deal_with_a_plain_answer_gets_a_plain_one(rules):
    for puzzle in generate(200, rules, 1):
        verdict = check(str(puzzle.solution), puzzle.cards, puzzle.target, whole_steps(rules))
        assert (verdict.distance == 0) == (puzzle.difficulty != "expert"), puzzle


@given(strategies.hands(3), st.integers(0, 30), strategies.any_rules)
@settings(max_examples=40)
def test_grades_hints_and_answers_under_any_rules(cards, target, rules):
    graded, best = grade(cards, target, rules), solve(cards, target, rules)
    listed = list(islice(solutions(cards, target, rules), 30))
    assert bool(listed) == bool(graded.answers) == reachable(cards, [target], rules)[0]
    assert len(set(listed)) == len(listed)
    assert (graded.solution is None) == (best is None)
    for answer in filter(None, [graded.solution, *listed]):
        assert check(str(answer), cards, target, rules).value == best.value
    english, polish = hints(cards, target, rules), hints(cards, target, rules, language="pl")
    assert all(ours != theirs for ours, theirs in zip(english, polish, strict=True))


@pytest.mark.parametrize("rules", [COUNTDOWN, COUNTDOWN_TASKS], ids=repr)
@pytest.mark.parametrize("size", [9, 12, 20])
def test_many_cards(rules, size):
    (puzzle,) = generate(1, replace(rules, hand_size=size), 1)
    graded = grade(puzzle.cards, puzzle.target, rules)
    assert (graded.difficulty, graded.solution) == (puzzle.difficulty, puzzle.solution)
    assert graded.is_estimate == puzzle.is_estimate == (size > 10)
    assert check(str(puzzle.solution), puzzle.cards, puzzle.target, rules).distance == 0


@pytest.mark.parametrize(
    "rules", [TWENTY_FOUR, replace(TWENTY_FOUR, all_cards="optional")], ids=repr
)
def test_no_deal_that_needs_a_fraction_is_missed(rules):
    hands = list(combinations_with_replacement(range(10), 4))
    targets = [0, 1, 2, 3, 10, 17, 24, 35]
    exact, plain = (reachable_many(hands, targets, each) for each in (rules, whole_steps(rules)))
    assert (exact & ~plain).sum() > 3
    for place, target in enumerate(targets):
        difficulties = grade_many(hands, target, rules, 1).difficulties
        assert (difficulties == "expert").tolist() == (exact & ~plain)[:, place].tolist()


def test_more_cards_are_refused():
    with pytest.raises(ValueError, match="the limit for grading is 20"):
        grade(21 * [1], 21)


@pytest.mark.parametrize("rules", [DZIALANIA, COUNTDOWN_TASKS, MATH_DICE], ids=repr)
def test_a_batch_is_graded_as_each_deal_is(rules):
    chance = random.Random(1)
    hands = [chance.sample(rules.deck, rules.hand_size) for _ in range(60)]
    targets, seen = chance.choices(rules.targets, k=60), []
    each = [grade(*deal, rules) for deal in zip(hands, targets, strict=True)]
    for threads in 1, 3:
        many = grade_many(hands, targets, rules, threads, progress=lambda *done: seen.append(done))
        columns = zip(many.scores, many.difficulties, many.answers, strict=True)
        assert list(columns) == [(one.score, one.difficulty, one.answers) for one in each]
        assert (many[7], seen[-1]) == (each[7], (60, 60))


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


def test_hints_pass_over_last_steps_that_change_nothing():
    assert hints([10, 5, 55, 6, 15, 9], 344)[1:3] == [
        "Use all the cards. Make the result from 5 6 15 55, and let the rest change nothing.",
        "Work back: 350 − 6 = 344.",
    ]
    assert hints([24, 9, 8], 24, TWENTY_FOUR)[1].startswith("Use all the cards. The last step is")


def test_hints_in_polish_and_under_wider_rules():
    assert hints([2, 5, 3], 35, MATH_DICE, language="pl")[1:] == [
        "Użyj wszystkich kart. Przyda się potęgowanie. Ostatnie działanie to dodawanie.",
        "Zacznij od końca: 32 + 3 = 35.",
        "Krok 1: 2 ^ 5 = 32.",
        "Krok 2: 32 + 3 = 35. W jednym zapisie: 2 ^ 5 + 3 = 35.",
    ]
    assert hints([4, 3], 12, language="pl")[-1] == "Krok 1: 4 · 3 = 12."
    assert hints([2, 6], 26, "year-game")[-1] == "Write the cards as 26."


def test_the_command_gives_as_many_hints_as_are_asked_for(run):
    deal, texts = ["hint", "2,3,4", "-t", 14], hints([2, 3, 4], 14)
    done = run(*deal)
    assert done.stdout.splitlines() == texts[:2]
    assert "3 more hints: add --count 3" in done.stderr
    assert run(*deal, "--all").stdout.splitlines() == texts
    assert json.loads(run(*deal, "-n", 4, "--json").stdout)["hints"] == texts[:4]
    assert run(*deal, "--language", "pl").stdout.startswith("Da się")
    assert "not both" in run(*deal, "-n", 1, "--all", status=2).stderr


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
