"""Step labels against a plain reference, which plays each written step on a list of values."""

import json
import operator
import pickle
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from numgame import COUNTDOWN_TASKS, YEAR_GAME, Rules, check, label_steps, solve
from numgame.dzialania.rules import WIDER
from reference.any_puzzle import AnyPuzzle

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def random_rules(draw):
    return Rules(
        all_cards=draw.choice(["preferred", "required", "optional"]),
        max_factorial=draw.choice([None, None, 4]),
        **{name: draw.random() < 0.75 for name in ("fractions", "negatives", "leading_minus")},
        **{name: draw.random() < 0.2 for name in ("powers", "square_roots", "in_order")},
    )


def solvable(values, target, rules):
    return target in AnyPuzzle(list(values), rules).exact()


def random_working(cards, target, rules, draw):
    """Lines of text, each with (legal, remaining, solvable). It ends at an illegal one."""
    values = list(map(Fraction, cards))
    while len(values) > 1:
        place = draw.randrange(len(values) - 1)
        if not rules.in_order:
            draw.shuffle(values)
        a, b = values[place : place + 2]
        sign = draw.choice("+-*/" if b else "+-*")
        result, slip = SIGNS[sign](a, b), draw.choice([*9 * [0], 1000])
        line = f"({a}) {sign} ({b}) = {result + slip}"
        if slip or not AnyPuzzle(cards, rules).legal(result):
            yield line, (False, values[:], False)
            return
        values[place : place + 2] = [result]
        yield line, (True, values[:], solvable(values, target, rules))


@pytest.mark.parametrize("count", [120, pytest.param(3000, marks=pytest.mark.slow)])
def test_against_the_reference(count):
    draw, seen = random.Random(count), set()
    for _ in range(count):
        rules = replace(random_rules(draw), misstated="void")
        cards, target = draw.sample(range(10), draw.randint(2, 4)), draw.randrange(13)
        lines, expected = zip(*random_working(cards, target, rules, draw), strict=True)
        steps = label_steps("\n".join(lines), cards, target, rules)
        arrange = list if rules.in_order else sorted
        assert [(step.legal, arrange(step.remaining), step.solvable) for step in steps] == [
            (legal, arrange(values), can) for legal, values, can in expected
        ], (lines, cards, target, rules)
        seen |= {(step.legal, step.solvable) for step in steps}
    assert seen == {(True, True), (True, False), (False, False)}


@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.slow)])
def test_no_step_of_an_exact_answer_loses_the_puzzle(count):
    draw = random.Random(count)
    for _ in range(count):
        rules = replace(random_rules(draw), **{name: draw.random() < 0.4 for name in WIDER})
        cards = draw.choices(range(10), k=draw.randint(2, 4))
        rules = replace(rules, all_cards=draw.choice(["required", "optional"]))
        if (found := solve(cards, draw.randrange(50), rules)) and found.value >= 0:
            steps = label_steps(str(found), cards, found.value, rules)
            assert all(step.solvable for step in steps), (str(found), cards, rules, steps)
            assert not steps or found.value in steps[-1].remaining


def test_the_step_that_lost_the_puzzle():
    text = "Step 1: 7 − 3 = 4\nStep 2: 4 + 2 = 6\nStep 3: 6 × 3 = 18"
    steps = label_steps(text, [7, 3, 2, 3], 24, COUNTDOWN_TASKS)
    assert [step.solvable for step in steps] == [True, False, False]
    assert pickle.loads(pickle.dumps(steps)) == steps
    assert json.loads(json.dumps(steps[1].to_json()))["text"] == "4 + 2 = 6"


def test_a_sign_may_be_changed_where_the_referee_allows_it():
    assert check("-(3 - 7) * 6", [3, 7, 6], 24, COUNTDOWN_TASKS).exact
    for powers in (False, True):
        for leading_minus in (False, True):
            rules = replace(COUNTDOWN_TASKS, leading_minus=leading_minus, powers=powers)
            assert label_steps("3 - 7 = -4", [3, 7, 6], 24, rules)[0].solvable is leading_minus


def test_a_result_is_not_joined_and_a_skipped_card_is_lost():
    assert not label_steps("5 + 2 = 7", [5, 2, 9], 97, replace(YEAR_GAME, max_value=99))[0].solvable
    (step,) = label_steps("2 + 3 = 5", [2, 9, 3], 5, Rules(in_order=True))
    assert step.legal and not step.solvable


def test_huge_values_and_too_many():
    steps = label_steps("100! * 99! * 98!", [100, 99, 98], 5)
    assert [step.legal for step in steps] == 5 * [True] and steps[-1].solvable is False
    sums = replace(COUNTDOWN_TASKS, multiply=False, divide=False)
    assert label_steps("2 + 4 = 6", range(2, 62, 2), 101, sums)[0].solvable is None


@pytest.mark.parametrize(
    ("text", "cause"), [("4 * 4", "used twice"), ("4 + 6 = 11", "11"), ("four", "four"), (5, "int")]
)
def test_an_illegal_step_says_why(text, cause):
    (step,) = label_steps(text, [4, 6], 24)
    assert (step.legal, step.solvable, step.remaining) == (False, False, (4, 6))
    assert cause in step.message
