"""The calculator and the text of expressions, under the wider rules."""

import pickle
from dataclasses import replace
from fractions import Fraction
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numgame import DZIALANIA, Rules
from numgame.dzialania._core.expression import OPERATORS, Calculator, ForbiddenStep

WIDEST = Rules(
    powers=True, roots=True, square_roots=True, double_factorial=True, join=True, decimal_point=True
)
BOUND = 10**18


def outcome(rules, *step):
    try:
        return Calculator(rules).apply(*step)
    except ForbiddenStep as error:
        return error.args[0]


def built(calculator, tree):
    """From a card, a numeral [cards, point] or a step (sign, *operands)."""
    if isinstance(tree, int):
        return calculator.card(tree)
    if isinstance(tree, list):
        return calculator.spell(*tree)
    return calculator.step(tree[0], *(built(calculator, part) for part in tree[1:]))


def plain(value):
    return value.numerator if value.denominator == 1 else value


near_a_word = st.integers(-3, 3).flatmap(
    lambda offset: st.sampled_from([0, 2**31, 2**32, 2**62, 2**63, -(2**63), BOUND]).map(
        lambda edge: edge + offset
    )
)
wholes = st.integers(-30, 30) | near_a_word
values = wholes | st.builds(lambda a, b: plain(Fraction(a, b)), wholes, wholes.filter(bool))


@given(values, values)
def test_arithmetic_is_exact_on_both_sides_of_a_machine_word(a, b):
    expected = {"+": a + b, "-": a - b, "*": a * b, "/": Fraction(a, b) if b else None}
    for sign, value in expected.items():
        found, bounded = outcome(DZIALANIA, sign, a, b), outcome(WIDEST, sign, a, b)
        if value is None:
            assert found == bounded == "division_by_zero"
            continue
        assert (found, type(found)) == (value, type(plain(value)))
        fits = max(abs(value.numerator), value.denominator) <= BOUND
        assert bounded == (value if fits else "value_too_large")


@given(st.fractions(0, 40, max_denominator=12), st.integers(2, 11), st.integers(-5, 5))
def test_a_power_and_a_root_undo_each_other(base, index, times):
    raised = plain(base**index)
    if max(raised.numerator, raised.denominator) > BOUND:
        assert outcome(WIDEST, "^", plain(base), index) == "value_too_large"
        return
    assert outcome(WIDEST, "^", plain(base), index) == raised
    assert outcome(WIDEST, "root", index, raised) == base
    if base:
        assert outcome(WIDEST, "^", raised, plain(Fraction(times, index))) == base**times
        assert outcome(WIDEST, "root", index, raised.numerator + 1) == "inexact_root"


def test_factorials():
    assert [outcome(DZIALANIA, "!", n) for n in range(101)] == list(map(factorial, range(101)))
    doubles = [prod(range(2 - n % 2, n + 1, 2)) for n in range(32)]
    assert [outcome(WIDEST, "!!", n) for n in range(33)] == [*doubles, "value_too_large"]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (("^", 0, 0), 1),
        (("^", 8, Fraction(1, 3)), 2),
        (("^", -2, -3), Fraction(-1, 8)),
        (("^", -1, BOUND - 1), -1),
        (("^", 1, Fraction(1, BOUND)), 1),
        (("^", 10, 18), BOUND),
        (("^", 0, -1), "division_by_zero"),
        (("^", -8, Fraction(1, 3)), "root_of_negative"),
        (("^", 2, 60), "value_too_large"),
        (("^", 9, 9**9), "value_too_large"),
        (("^", Fraction(1, 2), BOUND), "value_too_large"),
        (("sqrt", Fraction(4, 9)), Fraction(2, 3)),
        (("sqrt", 2), "inexact_root"),
        (("sqrt", -4), "root_of_negative"),
        (("root", BOUND, 2), "inexact_root"),
        (("root", 1, 5), "bad_root_index"),
        (("root", Fraction(5, 2), 32), "bad_root_index"),
        (("!", 20), "value_too_large"),
        (("!!", BOUND), "value_too_large"),
        (("!!", -1), "factorial_of_negative"),
        (("neg", 3), -3),
    ],
)
def test_wider_steps(step, expected):
    assert outcome(WIDEST, *step) == expected


@pytest.mark.parametrize("row", [row for row in OPERATORS.values() if row.rule])
def test_each_operator_needs_its_rule(row):
    step = row.sign, *(2, 4)[-row.operands :]
    without = replace(WIDEST, **{row.rule: None if row.sign == "!" else False})
    assert not isinstance(outcome(WIDEST, *step), str)
    assert outcome(without, *step).endswith("_not_allowed")


@pytest.mark.parametrize(
    ("changes", "cards", "point", "reason"),
    [
        ({"join": False}, (2, 6), None, "join_not_allowed"),
        ({"decimal_point": False}, (2,), 0, "decimal_point_not_allowed"),
        ({"fractions": False}, (2,), 0, "fractional_step"),
        ({}, (0, 2), None, "leading_zero"),
        ({}, (0, 0, 2), 2, "leading_zero"),
        ({}, 4 * (10**6,), None, "value_too_large"),
    ],
)
def test_forbidden_numerals(changes, cards, point, reason):
    with pytest.raises(ForbiddenStep, match=reason):
        Calculator(replace(WIDEST, **changes)).numeral(cards, point)


@pytest.mark.parametrize(
    ("tree", "text", "ascii", "value"),
    [
        (("+", ("^", 2, 5), 3), "2 ^ 5 + 3", "2 ^ 5 + 3", 35),
        (("^", 2, ("^", 3, 2)), "2 ^ (3 ^ 2)", "2 ^ (3 ^ 2)", 512),
        (("^", 2, ("neg", 1)), "2 ^ (−1)", "2 ^ (-1)", Fraction(1, 2)),
        (("+", 9, ("*", ("neg", 2), 3)), "9 + (−2 × 3)", "9 + (-2 * 3)", 3),
        (("!", ("sqrt", ("+", 4, 5))), "(√(4 + 5))!", "sqrt(4 + 5)!", 6),
        (("root", ("+", 1, 2), ("!!", 4)), "root(1 + 2, 4!!)", "root(1 + 2, 4!!)", 2),
        (("/", [(2, 6)], [(0, 2), 0]), "26 ÷ .02", "26 / .02", 1300),
        (("-", [(0, 5), 1], [(2, 0), 1]), "0.5 − 2.0", "0.5 - 2.0", Fraction(-3, 2)),
    ],
)
def test_text_and_pickles(tree, text, ascii, value):
    made = built(Calculator(WIDEST), tree)
    for each in (made, pickle.loads(pickle.dumps(made))):
        assert (str(each), each.format(ascii=True), each.value) == (text, ascii, value)
        assert each == made
        assert each.cards == tuple(sorted(int(char) for char in text if char.isdigit()))


def test_steps():
    tree = "/", ("^", 2, ("neg", ("sqrt", 9))), ("neg", ("-", [(5,), 0], 1))
    assert built(Calculator(WIDEST), tree).steps() == (
        "√9 = 3",
        "2 ^ (−3) = 1/8",
        ".5 − 1 = −1/2",
        "−(−1/2) = 1/2",
        "(1/8) ÷ (1/2) = 1/4",
    )


def test_tidy_orders_sums_and_products_unless_the_order_is_fixed():
    tree = "+", 1, ("^", ("*", 50, ("/", 9, 25)), ("-", 1, ("-", 4, 5)))
    texts = [
        str(calculator.tidy(built(calculator, tree)))
        for calculator in (Calculator(WIDEST), Calculator(replace(WIDEST, in_order=True)))
    ]
    assert texts == ["(50 ÷ 25 × 9) ^ (5 + 1 − 4) + 1", "1 + (50 × (9 ÷ 25)) ^ (1 − (4 − 5))"]


@pytest.mark.parametrize(
    ("numeral", "lines"),
    [
        ([(2, 5), 0], ("−.25 = −1/4", "30 + (−1/4) = 119/4")),
        ([(2, 5), 1], ("−2.5 = −5/2", "30 + (−5/2) = 55/2")),
        ([(2, 5), None], ("30 + (−25) = 5",)),
    ],
)
def test_the_steps_of_a_negated_numeral(numeral, lines):
    assert built(Calculator(WIDEST), ("+", 30, ("neg", numeral))).steps() == lines
