from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from numgame import (
    COUNTDOWN,
    DZIALANIA,
    TWENTY_FOUR,
    Reason,
    Rules,
    check,
    check_many,
    solutions,
    solve,
)

DEAL = [10, 5, 55, 6, 15, 9]


@pytest.mark.parametrize(
    ("text", "value", "cards"),
    [
        *((f"55{sign}6", 330, 2) for sign in "xX×*·⋅"),
        *((f"55 {sign} 5", 11, 2) for sign in "/÷:"),
        *((f"55{sign}5", 50, 2) for sign in "-−–"),
        ("{[(55+5)]*6}", 360, 3),
        ("\t55\u00a0x\u20096 \n", 330, 2),
        ("（５５＋５）＊６＝３６０", 360, 3),
        ("-5 + 55", 50, 2),
        ("55 * -6 + 9", -321, 3),
        ("6(55+5)", 360, 3),
        ("(55+5)(15-9)", 360, 4),
        ("330 = 55x6", 330, 2),
        ("=55*6", 330, 2),
        ("55x6 =", 330, 2),
        ("5! + 6!", 840, 2),
        ("5!=120", 120, 1),
        ("((9-6)!)!", 720, 2),
        (r"$\left(55 + 5\right) \times 6 \div 10 \cdot 9$", 324, 5),
        (r"\[ \boxed{\frac{55+5}{15}\,(6)} \]", 24, 4),
        (r"55 \times 6 &= 330 \\ 330 + 15 &= 345", 345, 3),
        ("55 x 6 = 330; 330 + 15 = 345", 345, 3),
        ("55 x 6 = 330, 330 + 15 = 345.", 345, 3),
        ("55x6=330,330+15=345", 345, 3),
        ("1) 55 x 6 = 330\r\n2) 330 + 15 = 345\r\nAnswer: 345", 345, 3),
        ("55x6=330+15=345", 345, 3),
        ("55x6\n= 330", 330, 2),
        ("55x6 +\n15", 345, 3),
        ("(6*15) + (5*55) = 90 + 275 = 365", 365, 4),
        ("15:6=2,5; 2,5*10=25", 25, 3),
        ("15:6=2,5*10=25", 25, 3),
        ("15/6 = 5/2; 10 * (5/2) = 25", 25, 3),
        ("5-9=-4; 55 + -4", 51, 3),
        ("55*6*10 = 3,300; 3 300 / 15", 220, 4),
        ("9*5=45; 55x6=330", 330, 2),  # the first step leads nowhere
        ("10+5=15; 15+15=30", 30, 3),  # one 15 is the card
        ("15-5=10; 10*55", 550, 3),  # the result uses more cards than the card would
        ("15-5=10; 10*5", 50, 2),  # only the card leaves a 5
        ("15-9=6*55/55", 6, 2),  # as a restatement it takes no 55
    ],
)
def test_ordinary_writing(text, value, cards):
    verdict = check(text, DEAL, 344)
    assert (verdict.legal, verdict.value, len(verdict.cards_used)) == (True, value, cards)
    assert (verdict.distance, verdict.reason) == (abs(value - 344), None)
    assert verdict.claimed in (None, value)


@pytest.mark.parametrize(
    ("text", "reason", "position", "rules"),
    [
        ("", "empty", 0, DZIALANIA),
        (None, "empty", 0, DZIALANIA),
        (" ;\n$$", "empty", 0, DZIALANIA),
        (344, "unreadable", 0, DZIALANIA),
        ("55 + 7", "not_dealt", 5, DZIALANIA),
        ("344.0001", "not_dealt", 0, DZIALANIA),
        ("5 + 6 * 5", "card_overused", 8, DZIALANIA),
        ("55+5=60; 60*5", "card_overused", 12, DZIALANIA),
        ("55+5=60; 60+60", "result_reused", 12, DZIALANIA),
        ("55 + 5", "card_missing", 6, Rules(all_cards="required")),
        ("55/(15-10-5)", "division_by_zero", 2, DZIALANIA),
        ("(5/10)!", "factorial_of_fraction", 6, DZIALANIA),
        ("(5-10)!", "factorial_of_negative", 6, DZIALANIA),
        ("((9!)!)!", "factorial_too_large", 5, DZIALANIA),
        ("5!", "factorial_not_allowed", 1, COUNTDOWN),
        ("5(6)", "multiplication_not_allowed", 1, Rules(multiply=False)),
        ("10/5", "division_not_allowed", 2, Rules(divide=False)),
        ("5/10*6", "fractional_step", 1, COUNTDOWN),
        ("5-10+55", "negative_step", 1, COUNTDOWN),
        ("55*6-9", "value_too_large", 2, replace(COUNTDOWN, max_value=329)),
        *(
            (f"10{sign}5", "forbidden_operation", 2, DZIALANIA)
            for sign in ("**", "^", "//", "²", "%")
        ),
        *((text, "forbidden_operation", 0, DZIALANIA) for text in ("√9", "sqrt(9)", r"\sqrt{9}")),
        ("55/6", "not_whole", 0, DZIALANIA),
        ("(55+5", "unbalanced_brackets", 0, DZIALANIA),
        ("55+5)", "unbalanced_brackets", 4, DZIALANIA),
        ("(55+5]", "unbalanced_brackets", 5, DZIALANIA),
        ("55/5(6+9)", "ambiguous", 4, DZIALANIA),
        ("5!!", "ambiguous", 1, DZIALANIA),
        (r"5\frac{10}{15}", "ambiguous", 1, DZIALANIA),
        ("55 5", "unreadable", 3, DZIALANIA),
        ("55 + * 5", "unreadable", 5, DZIALANIA),
        ("__import__('os')", "unreadable", 2, DZIALANIA),
        ("55x6=320; 320+15=335", "wrong_step", 5, DZIALANIA),
        ("55x6=320+15=335", "wrong_step", 5, DZIALANIA),
        ("10/6=1.67; 1.67*9", "wrong_step", 5, DZIALANIA),
        ("55x6 = 344", "misstated", 7, Rules(misstated="void")),
        pytest.param("5+" * 5001, "too_long", 10_000, DZIALANIA, id="long text"),
        pytest.param("9" * 5000, "too_long", 0, DZIALANIA, id="long number"),
        pytest.param("5;" * 40, "too_long", 60, DZIALANIA, id="many steps"),
        pytest.param("(" * 400 + "5" + ")" * 400, "too_deep", 50, DZIALANIA, id="deep"),
        pytest.param("-" * 900 + "5", "too_deep", 50, DZIALANIA, id="many signs"),
    ],
)
def test_illegal_answers(text, reason, position, rules):
    verdict = check(text, DEAL, 344, rules)
    assert (verdict.legal, verdict.reason, verdict.position) == (False, reason, position)
    assert verdict.distance is None


def test_messages_name_the_cause():
    assert check("5+5", DEAL, 344).message == "card 5 is used twice, but the deal has one"
    assert "may not be joined" in check("56", DEAL, 344).message
    assert (
        check("5+5=10;55x6=320+15", DEAL, 344).message == "step 2 is wrong: it makes 330, not 320"
    )
    assert "(3!)!" in check("5!!", DEAL, 344).message


def test_a_claim_is_never_rounded():
    verdict = check("55x6+9+5 = 344.0001", DEAL, 344)
    assert (verdict.value, verdict.claimed) == (344, Fraction(3440001, 10000))


def test_a_result_is_used_once_even_if_the_cards_would_stretch():
    assert check("5+6=11; 11*11", [5, 5, 6, 6], 121).reason == Reason.RESULT_REUSED
    assert check("5+6=11; 5+6=11; 11*11", [5, 5, 6, 6], 121).distance == 0


def test_all_cards_are_found_in_the_running_form():
    assert check("3*8=24*1=24*1=24", [3, 8, 1, 1], 24, TWENTY_FOUR).legal


@pytest.mark.parametrize(
    "text",
    [
        "1;" * 28 + "1+1+1+1+1+1+1",
        "100!*" * 300 + "1=1",
        "100!*" * 300 + "1;1",
        "1/0=1/0",
        "1=1/0+1",
        "\\",
        "\ud800",
        "1=-0/0",
        "100!*" * 300 + "1=100!*1/7=2",
    ],
    ids=range(9),
)
def test_awkward_text_gets_a_verdict(text):
    verdict = check(text, [1, 1, 1, 1, 1, 100], 5)
    assert len(repr(verdict)) < 2000
    assert verdict.legal == (verdict.reason is None)


@given(strategies.hands(5), st.integers(0, 1000), strategies.search_rules)
def test_all_that_the_solver_prints_is_accepted(cards, target, rules):
    strict = replace(rules, negatives=False, misstated="void")
    for found in filter(
        None, [solve(cards, target, rules), *islice(solutions(cards, target, rules), 20)]
    ):
        texts = [found.format(ascii=a, steps=s) for a in (False, True) for s in (False, True)]
        for text in [*texts, str(found.expression), "; ".join(found.steps) or texts[0]]:
            verdict = check(text, cards, target, strict)
            assert (verdict.legal, verdict.value) == (True, found.value), text
            assert len(verdict.cards_used) >= len(found.cards_used)


@st.composite
def written_answers(draw):
    cards = draw(strategies.hands(5))
    parts = [str(card) for card in draw(st.permutations(cards))[: draw(st.integers(1, 5))]]
    while len(parts) > 1:
        a, b = parts.pop(), parts.pop(draw(st.integers(0, len(parts) - 1)))
        parts.append(
            f"({a}{draw(st.sampled_from('+-*/'))}{b}){draw(st.sampled_from(['', '', '!']))}"
        )
    return parts[0], cards


@given(written_answers(), st.integers(-2, 2), strategies.search_rules)
def test_no_accepted_answer_beats_the_solver(answer, offset, rules):
    text, cards = answer
    target = min(max((check(text, cards, 0, rules).value or 0) + offset, 0), 10**9)
    verdict = check(text, cards, target, rules)
    if verdict.legal:
        best = solve(cards, target, rules)
        assert best.distance <= verdict.distance
        if not verdict.distance and len(verdict.cards_used) == len(cards):
            assert rules.all_cards == "optional" or len(best.cards_used) == len(cards)


PIECES = [
    *"+-*/!()[]{}=;,.:x\n ",
    *map(str, DEAL),
    "0",
    "330",
    "2,5",
    "1,000",
    r"\frac",
    r"\\",
    "$",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=14).map("".join),
    strategies.search_rules,
)
@settings(max_examples=settings.default.max_examples * 3)
def test_fuzz(text, rules):
    verdict = check(text, DEAL, 344, rules)
    if verdict.legal:
        assert verdict.distance == abs(verdict.value - 344)
        assert set(verdict.cards_used) <= set(DEAL)
    else:
        assert 0 <= verdict.position <= len(text)


def test_a_verdict_in_polish():
    english, polish = (
        check("55 ÷ 6", DEAL, 344, COUNTDOWN, language=each) for each in ("en", "pl")
    )
    assert (english.message[:6], polish.message[:6]) == ("55 ÷ 6", "55 : 6")
    assert "ułam" in polish.message
    assert (polish.code, polish.details) == (english.code, english.details)
    assert check_many(["55 ÷ 6"], [DEAL], 344, COUNTDOWN, language="pl") == [polish]
    with pytest.raises(ValueError, match="language"):
        check("5", DEAL, 344, language="tlh")
