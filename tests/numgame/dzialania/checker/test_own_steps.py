"""Whatever the solver prints, the checker accepts under the same rules."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from numgame import MAKE_TEN, check, label_steps, solutions, solve

ODDS = {"fractions": 0.8, "negatives": 0.7, "multiply": 0.85, "divide": 0.5, "powers": 0.4}
ODDS |= {"roots": 0.3, "square_roots": 0.3, "double_factorial": 0.2, "join": 0.4}
ODDS |= {"decimal_point": 0.6, "in_order": 0.5, "leading_minus": 0.7}
POINT = replace(MAKE_TEN, decimal_point=True, all_cards="optional")


def random_rules(chance):
    while True:
        fields = {name: chance.random() < odds for name, odds in ODDS.items()}
        fields["max_factorial"] = chance.choice([None, None, 4, 6, 20])
        fields["max_value"] = chance.choice([None, None, 30, 100, 1000])
        fields["all_cards"] = chance.choice(["required", "optional", "preferred"])
        try:
            return replace(MAKE_TEN, **fields)
        except ValueError:  # some fields exclude each other
            continue


def printed(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        rules = random_rules(chance)
        cards = chance.choices([0, 1, 2, *range(2, 11), 12, 25], k=chance.choice([2, 3, 3]))
        for target in (chance.randrange(10), chance.randrange(30), chance.randrange(130)):
            best = solve(cards, target, rules)
            for answer in (best, *islice(solutions(cards, target, rules), 4)) if best else ():
                texts = [answer.format(), answer.format(ascii=True, steps=True)]
                for text in filter(None, [*texts, "\n".join(answer.steps)]):
                    yield text, answer, cards, target, rules


@pytest.mark.parametrize("count", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_printed_answers_are_accepted(count):
    for text, answer, cards, target, rules in printed(count, seed=24):
        verdict = check(text, cards, target, rules)
        assert verdict.legal, (text, cards, verdict.message, rules)
        assert verdict.value == answer.value, (text, cards, rules)
        assert len(verdict.cards_used) >= len(answer.cards_used), (text, cards, rules)


@pytest.mark.parametrize(
    ("text", "cards", "target", "fields"),
    [
        ("2 × .7 = 7/5\n(7/5) − .4 = 1", [7, 2, 4], 1, {"divide": False}),
        ("−.25 = −1/4\n(−1/4) + 6 = 23/4\n8 × (23/4) = 46", [8, 25, 6], 46, {"in_order": True}),
    ],
)
def test_a_stated_fraction_is_used_again(text, cards, target, fields):
    rules = replace(POINT, **fields)
    assert check(text, cards, target, rules).exact
    assert all(step.legal for step in label_steps(text, cards, target, rules))


@pytest.mark.parametrize("divide", [True, False])
def test_a_stated_fraction_changes_its_sign(divide):
    rules = replace(POINT, powers=True, divide=divide)
    assert check(".6 − .10 = 1/2\n.25 ^ (−1/2) = 2", [6, 25, 10], 2, rules).exact


@pytest.mark.parametrize("text", ["(7/5) × 5", "2 × .7 = 7/5; (7/5) + (7/5) + .2"])
def test_a_fraction_that_was_not_made_is_still_a_division(text):
    verdict = check(text, [7, 7, 5, 5, 2, 2], 3, replace(POINT, divide=False))
    assert verdict.reason == "division_not_allowed"
