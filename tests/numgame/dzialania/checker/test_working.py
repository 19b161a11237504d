"""An answer followed one operation at a time."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, YEAR_GAME, check
from numgame.dzialania.checker.working import steps_in

IN_ORDER = replace(TWENTY_FOUR, in_order=True)


def followed(text, cards, rules):
    """Each step as "text: what remains", or "text: reason"."""
    return [
        f"{step.text}: {step.fault.code if step.fault else ' '.join(map(str, step.remaining))}"
        for step in steps_in(text, cards, 24, rules)
    ]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("(9-5)(8-2)", ["9 - 5 = 4: 2 4 8", "8 - 2 = 6: 6 4", "4 * 6 = 24: 24"]),
        ("2+5=7+8=15\nOdp. 15", ["2 + 5 = 7: 7 8 9", "7 + 8 = 15: 15 9"]),
        ("2-5=-3; 8*-3", ["2 - 5 = -3: -3 8 9", "8 * (-3) = -24: -24 9"]),
        ("8-2=6; 9+5; 9-5", ["8 - 2 = 6: 6 5 9", "9 + 5 = 14: 6 14", "9 - 5 = 4: 6 4"]),
        ("9-5=3; 8-2; 3*6", ["9 - 5 = 3: wrong_step", "8 - 2 = 6: 6 5 9", "3 * 6 = 18: not_dealt"]),
        ("(9-5)*(9-2)+8", ["9 - 5 = 4: 2 4 8", "9 - 2 = 7: card_overused"]),
        ("(9-5)*(4+2)", ["9 - 5 = 4: 2 4 8", "4 + 2 = 6: not_dealt"]),
        ("9-5=4; 4*4", ["9 - 5 = 4: 2 4 8", "4 * 4 = 16: result_reused"]),
        ("9-5=4\n8 - hmm\n4*2", ["9 - 5 = 4: 2 4 8", "8 - hmm: unreadable", "4 * 2 = 8: 8 8"]),
        ("hmm; 9-5\noops\n", ["hmm: unreadable", "9 - 5 = 4: 2 4 8", "oops: unreadable"]),
        ("2^5\n8-2", ["2^5: forbidden_operation", "8 - 2 = 6: 6 5 9"]),
        ("(9; 8-2", ["(9: unbalanced_brackets", "8 - 2 = 6: 6 5 9"]),
        ("8/9=0.89; 0.5*8", ["8 / 9 = 0.89: wrong_step", "0.5 * 8 = 4: not_dealt"]),
        ("5/2=2.5; 2.5*8", ["5 / 2 = 2.5: 5/2 8 9", "2.5 * 8 = 20: 20 9"]),
        ("5!", ["5!: factorial_not_allowed"]),
        ("24", ["24: not_dealt"]),
        ("5", []),
        (" ", []),
        (None, []),
        (24, ["24: unreadable"]),
    ],
)
def test_steps(text, steps):
    assert followed(text, [2, 5, 8, 9], TWENTY_FOUR) == steps


def test_a_stated_fraction_is_one_number():
    steps = steps_in("8/3=8/3; 3-8/3=1/3; 8:1/3=24", [3, 3, 8, 8], 24, TWENTY_FOUR)
    assert [sorted(step.remaining) for step in steps] == [
        [Fraction(8, 3), 3, 8],
        [Fraction(1, 3), 8],
        [24],
    ]


def test_joined_cards_leave_other_results_standing():
    first, second = steps_in("3+8=11; 20+5", [2, 0, 5, 3, 8, 1], 24, YEAR_GAME)
    assert (first.remaining, second.remaining) == ((2, 0, 5, 11, 1), (25, 11, 1))
    assert [type(value) for value in second.remaining] == [Fraction, Fraction, int]
    assert followed("√9", [9, 1], YEAR_GAME) == ["sqrt(9) = 3: 3 1"]
    assert followed("2/√.25", [2, 2, 5], YEAR_GAME)[0].startswith("sqrt(.25) = 1/2: ")


def test_a_fixed_order():
    assert followed("1+2", [1, 1, 2, 1], IN_ORDER) == ["1 + 2 = 3: 1 3 1"]
    assert followed("8/(8/8+1)", [8, 8, 8, 1], IN_ORDER)[0] == "8 / 8 = 1: 8 1 1"
    assert followed("5+2; 2+8", [2, 5, 8], IN_ORDER) == [
        "5 + 2 = 7: out_of_order",
        "2 + 8 = 10: out_of_order",
    ]
    (step,) = steps_in("2+8", [2, 5, 8, 9], 24, replace(IN_ORDER, all_cards="optional"))
    assert (step.remaining, step.skips_cards) == ((10, 9), True)


def test_no_text_gives_more_steps_than_the_limit():
    for lines in ("2+5;", "hmm\n", "2+5\nhmm\n", "hmm;2+5;2+5;2+5;"):
        steps = steps_in(100 * lines, [2, 5], 24, DZIALANIA)
        assert (len(steps), steps[-1].fault.code) == (31, "too_long")
    assert steps_in(20_000 * "2", [2], 24, DZIALANIA)[0].fault.code == "too_long"


def test_it_agrees_with_the_verdict():
    """On working in which numbers are cards, results, or neither, and steps are dropped."""
    chance, legal = random.Random(28), 0
    for _ in range(600):
        cards = [chance.randint(1, 4) for _ in range(4)]
        numbers, lines = [*cards, 5], []
        for _ in range(chance.randint(1, 4)):
            (a, b), sign = chance.sample(numbers, 2), chance.choice("+-*")
            numbers.append({"+": a + b, "-": a - b, "*": a * b}[sign])
            lines.append(f"{a} {sign} {b} = {numbers[-1]}")
        text = "; ".join(lines)
        verdict, last = check(text, cards, 24, COUNTDOWN), steps_in(text, cards, 24, COUNTDOWN)[-1]
        if verdict.legal:
            assert last.legal and verdict.value in last.remaining, text
            legal += 1
        elif min(numbers) >= 0:
            assert not last.legal, text
    assert legal > 150
