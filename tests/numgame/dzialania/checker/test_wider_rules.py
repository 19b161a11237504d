"""The checker under powers, roots, joined cards, the decimal point and a fixed order."""

import random
from dataclasses import replace

import pytest

from numgame import DZIALANIA, MATH_DICE, YEAR_GAME, Rules, check, reward
from numgame.dzialania._core.expression import OPERATORS, Calculator, ForbiddenStep

ALL = replace(YEAR_GAME, roots=True, all_cards="optional")
IN_ORDER = replace(ALL, in_order=True)
DEAL = [2, 0, 3, 8, 9, 5]


@pytest.mark.parametrize(
    ("text", "value", "cards"),
    [
        *((text, 32, "25") for text in ("2^5", "2 ** 5", "2⁵", "2^{5}", "$2^{(5)}$", "**2^5**")),
        *((text, 3, "9") for text in ("√9", "√(9)", "sqrt(9)", "SQRT 9", r"\sqrt{9}", r"\sqrt9")),
        *((text, 2, "38") for text in ("root(3, 8)", "root(3,8)", r"\sqrt[3]{8}", "³√8", "∛8")),
        ("2^3^0", 2, "023"),
        ("-2^8", -256, "28"),
        ("8 * 2^-3", 1, "238"),
        ("8 × 2⁻³", 1, "238"),
        ("2⁽⁹⁻⁵⁾", 16, "259"),
        ("8^(2/3)", 4, "238"),
        ("2^3!", 64, "23"),
        ("3!^2", 36, "23"),
        ("√9!", 6, "9"),
        ("√9^2", 9, "29"),
        ("2xsqrt(9)", 6, "29"),
        ("√√(9^(8/2))", 9, "289"),
        *((text, 2, "258") for text in ("root(5 - 2, 8)", "root(5-2,8)", "root((5-2),(8))")),
        ("root(5-root(3,8),0)", 0, "0358"),
        ("root(3,8) : 0,2", 10, "0238"),
        *((text, 4, "28") for text in (r"\frac82", r"\dfrac 8 2", r"\frac8{2}")),
        (r"8^\frac23", 4, "238"),
        ("5!! + 3‼", 18, "35"),
        ("20 + 38", 58, "0238"),
        ("8 / .2", 40, "28"),
        ("8 : 0,2", 40, "028"),
        ("8 / .02", 400, "028"),
        ("2.5 * 8", 20, "258"),
        ("2.0 + 3", 5, "023"),
        ("2^5 = 32; 32 + 3 = 35", 35, "235"),
        ("2+3 = 5^0 = 1", 1, "023"),
        ("9 - 5 = 2^2 = 4", 4, "59"),  # a restated value takes no cards
    ],
)
def test_writing(text, value, cards):
    verdict = check(text, DEAL, 1, ALL)
    assert (verdict.legal, verdict.value) == (True, value)
    assert "".join(map(str, verdict.cards_used)) == cards


@pytest.mark.parametrize(
    ("text", "reason", "rules"),
    [
        ("√2 × √8", "inexact_root", ALL),
        ("8^(3/2)", "inexact_root", ALL),
        ("√(0-9)", "root_of_negative", ALL),
        ("root(0, 8)", "bad_root_index", ALL),
        ("0^-2", "division_by_zero", ALL),
        ("9^8^5", "value_too_large", ALL),
        ("2^5", "value_too_large", replace(ALL, max_value=31)),
        ("02 + 3", "leading_zero", ALL),
        ("22", "not_dealt", ALL),
        ("5^4", "not_dealt", ALL),
        ("2+3=5; 55", "not_dealt", ALL),  # a result is never joined
        ("3√9", "ambiguous", ALL),
        ("2³√8", "ambiguous", ALL),
        ("3!!!", "ambiguous", ALL),
        ("root(8)", "unreadable", ALL),
        ("8 / .2", "fractional_step", replace(ALL, fractions=False)),
        ("8 / .2", "not_dealt", replace(ALL, decimal_point=False)),
        ("8 / 0.2", "not_dealt", replace(ALL, join=False)),
        ("2.5 * 8", "not_dealt", replace(ALL, decimal_point=False)),
        ("∛8", "forbidden_operation", YEAR_GAME),
        ("√9", "forbidden_operation", MATH_DICE),
        ("-2 + 3", "leading_minus_not_allowed", Rules(leading_minus=False)),
        ("-(2 - 3)", "leading_minus_not_allowed", Rules(leading_minus=False)),
        ("3 + 2", "out_of_order", IN_ORDER),
        ("32", "out_of_order", IN_ORDER),
        ("3 + 2", "out_of_order", Rules(in_order=True)),
        ("3 + 8 = 11; 11 * 2", "out_of_order", IN_ORDER),
        ("8 + 8", "card_overused", IN_ORDER),
        ("3 + 2 + 7", "not_dealt", Rules(in_order=True)),
    ],
)
def test_illegal_answers(text, reason, rules):
    verdict = check(text, DEAL, 1, rules)
    assert (verdict.legal, verdict.reason) == (False, reason)


def test_order_and_signs():
    assert check("3 + 8 = 11; 2 * 11", DEAL, 22, IN_ORDER).exact
    assert check("root(3, 8) + 95", DEAL, 97, IN_ORDER).exact
    assert check("2 + 9 + 3", DEAL, 14, IN_ORDER).position == 8
    assert check("2 - 5 = -3; 8 + -3", DEAL, 5, Rules(leading_minus=False)).exact


def test_a_tower_of_powers_is_never_worked_out():
    for text in ("9^9^9^9", "9**9**9**9", "9 = 9^9^9^9", "9+9 = 9^9^9", "((9!)!!)!!^9"):
        assert check(text, [9, 9, 9, 9], 1, ALL).reason == "value_too_large"


def test_a_joined_number_takes_the_cards_that_suit_the_player():
    rules = replace(DZIALANIA, join=True)
    assert check("25 + 1", [2, 5, 25, 1], 26, rules).cards_used == (1, 2, 5)
    assert check("25 + 2", [2, 5, 25], 27, rules).cards_used == (2, 25)
    cards = list(range(1, 65))
    assert check("+".join(map(str, cards)), cards, 2080, replace(rules, all_cards="required")).exact
    assert check("1" * 900, 64 * [1], 1, rules).reason == "not_dealt"


def test_rewards_and_files(run):
    for text in ("<answer>2^5 + 3</answer>", "So **2⁵ + 3 = 35**.", r"\boxed{2^{5} + 3}"):
        assert (reward(text, [2, 5, 3], 35, "math-dice"), reward(text, [2, 5, 3], 35)) == (1, 0)
    assert reward("The answer is √9 + 20/.5, as asked.", [9, 2, 0, 5], 43, YEAR_GAME) == 1
    rows = "cards,target,answer\n2 0 2 7,3,√(2+7)+0×2\n2 0 2 7,47,20+27\n"
    done = run("check", "-f", "-", "--rules", "year-game", "--summary", "--json", stdin=rows)
    assert '"exact": 2' in done.stdout


def test_every_expression_that_we_write_reads_back():
    chance, calculator, read = random.Random(1), Calculator(IN_ORDER), 0
    for _ in range(1500):
        hands = [[chance.randrange(10) for _ in range(chance.choice([1, 1, 2]))] for _ in range(3)]
        try:
            parts = [calculator.spell(hand, chance.choice([None, None, None, 0])) for hand in hands]
            while len(parts) > 1 or chance.random() < 0.3:
                operator = chance.choice(list(OPERATORS.values()))
                if operator.operands <= len(parts):
                    place = chance.randrange(len(parts) - operator.operands + 1)
                    taken = slice(place, place + operator.operands)
                    parts[taken] = [calculator.step(operator.sign, *parts[taken])]
        except ForbiddenStep:
            continue
        cards, (made,) = [card for hand in hands for card in hand], parts
        for ascii in (False, True) if isinstance(made.value, int) else ():
            line = made.format(ascii=ascii)
            for text in (line, "\n".join(made.steps(ascii=ascii)))[: 1 if "." in line else 2]:
                verdict = check(text, cards, 1, IN_ORDER)
                assert (verdict.value, len(verdict.cards_used)) == (made.value, len(cards)), text
                read += 1
    assert read > 500


def test_the_target_may_label_its_answer():
    assert check("72: 44 + 4! + 4 = 72", [4, 4, 4, 4], 72, YEAR_GAME).exact
    assert check("73: 44 + 4! + 4", [4, 4, 4, 4], 72, YEAR_GAME).reason == "not_dealt"
    assert check("44: 4 + 4", [4, 4, 4, 4], 44, YEAR_GAME).value == 15


def test_a_root_with_an_index_is_not_taken_for_a_square_root():
    assert r"\sqrt[n] is not allowed" in check(r"\sqrt[4]{4^4}+4", 4 * [4], 8, YEAR_GAME).message


@pytest.mark.parametrize("rules", [DZIALANIA, Rules(max_factorial=None), Rules(divide=False)])
def test_a_refusal_lists_no_operation_that_the_rules_lack(rules):
    assert ("× ÷ and factorial" in check("2^3", [2, 3], 8, rules).message) == (rules is DZIALANIA)
