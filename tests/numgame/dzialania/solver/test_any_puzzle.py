"""The general search against a plain reference and the checker, under random mixes of the rules."""

import random
from dataclasses import replace
from itertools import islice

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from numgame import COUNTDOWN, COUNTDOWN_TASKS, Rules, can_reach, check, reachable, solutions, solve
from numgame.dzialania._core.general_search import MODULUS
from numgame.dzialania.rules import WIDER
from numgame.dzialania.solver.planner import general_search
from reference.any_puzzle import AnyPuzzle

SWITCHES = [*WIDER, "leading_minus", "fractions", "negatives", "multiply", "divide"]


def assert_agrees(cards, targets, rules):
    reference, search = AnyPuzzle(cards, rules), general_search()()
    exact = reference.exact()
    some = random.Random(0).choices(sorted(v for v in exact if 0 <= v <= 10**9) or [0], k=8)
    many = [*range(300), *some]
    assert reachable(cards, many, rules).tolist() == [value in exact for value in many]
    for target in [*targets, *some]:  # alone, so that each is worked back from
        assert reachable(cards, [target], rules)[0] == (target in exact), target
        answer = search.solve(cards, target, rules)
        assert (answer and answer.value) == reference.best(target) and search.is_best, target
        if answer is not None:
            verdict = check(str(answer), cards, target, rules)
            assert verdict.legal and verdict.value == answer.value, (str(answer), verdict.message)


@given(strategies.hands(3), st.lists(strategies.targets, max_size=3), strategies.any_rules)
def test_three_cards(cards, targets, rules):
    if len(cards) == 3:  # the reference is slow on all the signs and factorials of so many
        rules = replace(rules, double_factorial=False, decimal_point=False, leading_minus=False)
    assert_agrees(cards, [0, 1, *targets], rules)


def random_case(seed, size, most_on):
    draw = random.Random(seed)
    on = draw.sample([name for name in WIDER if name != "in_order"], draw.randint(0, most_on))
    rules = Rules(
        **dict.fromkeys(on, True),
        **{name: draw.random() < 0.75 for name in ("fractions", "negatives", "multiply", "divide")},
        **{name: draw.random() < 0.5 for name in ("in_order", "leading_minus")},
        all_cards=draw.choice(["preferred", "required", "optional"]),
        max_factorial=draw.choice([None, None, 4, 100]),
        max_value=draw.choice([None, 30, 1000]),
    )
    cards = [draw.choice([0, 1, 2, 2, 3, 4, 5, 7, 8, 9, 16, 27, 100]) for _ in range(size)]
    return cards, [0, 1, draw.randrange(100), draw.randrange(5000)], rules


@pytest.mark.parametrize("seed", range(12))
def test_four_cards(seed):
    assert_agrees(*random_case(seed, 4, 1))


@pytest.mark.slow
@pytest.mark.parametrize(("size", "most_on", "count"), [(3, 6, 400), (4, 2, 200), (5, 1, 8)])
def test_many_mixes(size, most_on, count):
    for seed in range(100, 100 + count):
        cards, targets, rules = random_case(seed, size, most_on)
        if size == 5 and not rules.in_order:  # the reference would take many minutes
            rules = replace(rules, max_factorial=None, double_factorial=False, decimal_point=False)
        assert_agrees(cards, targets, rules)


@pytest.mark.parametrize("seed", range(30))
def test_every_listed_answer_passes_the_checker(seed):
    cards, _, rules = random_case(seed, 3, 4)
    made = [value for value in range(40) if reachable(cards, [value], rules)[0]]
    for target in made[:2] + made[-1:]:
        answers = list(islice(solutions(cards, target, rules), 25))
        assert answers and len(set(map(str, answers))) == len(answers)
        for answer in answers:
            for text in (answer.format(), answer.format(ascii=True)):
                assert check(text, cards, target, rules).exact, (text, rules)


@pytest.mark.parametrize(
    ("cards", "target", "changes", "value"),
    [
        ([2, 5, 3], 35, {"powers": True}, 35),
        ([8, 1, 3], 2, {"powers": True}, 2),
        ([0, 0], 1, {"powers": True}, 1),
        ([2, 3, 1], 8, {"powers": True, "in_order": True, "multiply": False}, 8),
        ([3, 27], 3, {"roots": True, "in_order": True}, 3),
        ([27, 3], 3, {"roots": True, "in_order": True}, 9),
        ([1, 3], 2, {"in_order": True}, 2),
        ([1, 2], 0, {"in_order": True, "leading_minus": False}, -1),
        ([1, 3], 2, {"in_order": True, "negatives": False}, 3),
        ([90, 100], 10, {"in_order": True, "fractions": False, "max_value": 30}, 10),
        ([100, 99], 100, {"in_order": True, "max_factorial": 100}, 100),
        ([100, 99], 100, {"in_order": True, "max_factorial": 100, "negatives": False}, 100),
        ([100, 99], 100, {"powers": True, "max_factorial": 100}, 1),
        ([0, 2], 20, {"join": True, "in_order": True}, 2),
        ([0, 2, 1], 50, {"join": True, "decimal_point": True}, 50),
    ],
)
def test_the_edges_of_the_rules(cards, target, changes, value):
    rules = Rules(**{"all_cards": "required", "max_factorial": None, **changes})
    answer = solve(cards, target, rules)
    assert answer.value == value == AnyPuzzle(cards, rules).best(target)
    assert check(str(answer), cards, target, rules).value == value


@pytest.mark.parametrize("seed", range(20))
def test_far_targets_in_whole_steps_against_the_tuned_search(seed):
    draw = random.Random(seed)
    cards = draw.choices([0, 1, 1, 2, 3, 5, 9, 25, 75, 100, 997], k=6)
    rules = replace(COUNTDOWN, all_cards=draw.choice(["preferred", "required", "optional"]))
    for target in (10**4, draw.randrange(10**5), draw.randrange(10**7), 10**9):
        assert (
            general_search()().solve(cards, target, rules).value
            == solve(cards, target, rules).value
        )


def test_a_false_match_of_residues_is_not_believed():
    assert not can_reach([MODULUS + 25, -1], 24, COUNTDOWN_TASKS)
    assert can_reach([MODULUS + 25, -MODULUS - 1], 24, COUNTDOWN_TASKS)
