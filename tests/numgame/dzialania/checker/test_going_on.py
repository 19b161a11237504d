"""Steps that start with an operation, cheers, and words for a blank."""

import pytest

from numgame import COUNTDOWN, YEAR_GAME, check, label_steps

CARDS = [10, 2, 8, 70, 6, 6]
SEPARATORS = [", ", ",", "; ", "\n", "\n\n", ".\n", " then ", ", a potem ", " i ", " | "]
SEPARATORS += [", then: ", " :)\n"]
STEPS = {
    426: ["+6", "+ 6", "plus 6", "dodać 6", "dodaj 6", "add 6", "+ (8 - 2)", "+ 8 - 2"],
    414: ["-6", "- 6", "− 6", "minus 6", "odjąć 6", "take away 6", "- (8 - 2)", "- 8 + 2"],
    840: ["*2", "* 2", "x2", "· 2", "razy 2", "times 2", "multiply by 2", "pomnóż przez 2"],
    210: ["/2", ":2", "÷ 2", "przez 2", "divide by 2", "podzielić przez 2"],
}


@pytest.mark.parametrize("first", ["70 razy 6 to 420", "70*6=420", "420 = 70 x 6", "70 x 6"])
@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_step_goes_on_from_the_last_result(first, separator):
    for value, steps in STEPS.items():
        for text in (first + separator + s + end for s in steps for end in ("", f" = {value}")):
            assert check(text, CARDS, 426).value == value, text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("70 razy 6 to 420, dodać 6 to 426", 426),
        ("70 + 6, razy 2", 152),
        ("70 + 6 = 76\nrazy 2", 152),
        ("(70 + 6)\n* 2", 152),
        ("70*6=420, +6, :2, -8", 205),
        ("70*6=420\n+ 6\n- 2", 424),
        ("1. 70*6=420\n2. + 6 = 426", 426),
        ("70*6=420!\n+ 6", 426),
        ("70*6 → +6 = 426", 426),
        ("70*6=420\nminus 8 plus 2\nplus 6", 420),
        ("70*6=420. Add 6 to get 426.", 426),
        ("2:8=1/4, razy 8 = 2", None),  # the 8 is spent
        ("2:6=1/3, razy 6 = 2", 2),
        ("2-8=-6; -6+70=64", 64),
        ("2-8=-6; -6+70", 64),
        ("70*6=420; -2+8=6; 420+6", 426),
        ("70*6=420; Answer: -6+70*6", 414),
        ("70*6=420, then: 420+6", 426),
        ("- 70*6=420\n- 420+6=426\n- 426", 426),
        ("70*6=420\n- 420+6=426", 426),
    ],
)
def test_longer_working(text, value):
    assert check(text, CARDS, 426).value == value


@pytest.mark.parametrize(
    "text", ["70*6=420; -2+8", "70*6=420; -2+8=426", "8-2=6, minus 6", "70 + 6\nrazy 2"]
)
def test_a_step_with_two_meanings_is_refused(text):
    assert check(text, CARDS, 426).reason == "ambiguous"


@pytest.mark.parametrize("step", ["-2+8", "-(2-8)", "+(8-2)", "+8", "-8", "-8+2", "- 2 + 8"])
@pytest.mark.parametrize("separator", ["; ", "\n"])
def test_a_copied_target_picks_no_reading(step, separator):
    paid = [
        target
        for target in (2, 6, 8, 10, 412, 414, 426, 428)
        if check(f"70*6=420{separator}{step} = {target}", CARDS, target, COUNTDOWN).exact
    ]
    assert len(paid) <= 1


def test_a_step_that_goes_on_is_labelled():
    steps = label_steps("70 razy 6 to 420, dodać 6 to 426", CARDS, 426)
    assert [step.text for step in steps if step.legal] == ["70 * 6 = 420", "420 + 6 = 426"]


@pytest.mark.parametrize(
    ("text", "target", "value"),
    [("5x6+15=45!", 44, 45), ("5x6+15=45!!!", 344, 45), ("9-5=4!", 5, 4), ("9-5=4!", 25, 24)],
)
def test_a_final_exclamation_is_a_factorial_only_if_that_is_nearer(text, target, value):
    assert check(text, [10, 5, 55, 6, 15, 9], target).value == value


@pytest.mark.parametrize(
    "text",
    [
        *("nie wiem", "Nie wiem :(", "niewiem", "brak", "brak odp.", "nie zdążyłam", "nieobecny"),
        *("-", "---", "—", "nb", "NB.", "x", "???", "don't know", "I don’t know.", "dont know"),
        *("idk", "no idea", "n/a", "pass", "Sorry, I can't do it"),
    ],
)
def test_words_for_a_blank_are_no_answer(text):
    assert check(text, CARDS, 426).reason == "empty"


@pytest.mark.parametrize("text", ["nie wiem 70*6", "brak 6", "sześć", "- 6 -"])
def test_other_words_are_still_to_be_looked_at(text):
    assert check(text, CARDS, 426).reason == "unreadable"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4/0.4+4-4", "write .4"),
        ("4/,4+4-4", "10: exact"),
        (r"4/.\overline{4}+4-4", "recurring"),
        ("4/0,(4)+4-4", "recurring"),
        ("4/(4+4+4)=0.33", "1/3, not the 0.33 stated"),
    ],
)
def test_decimals_as_a_maths_club_writes_them(text, words):
    assert words in check(text, [4, 4, 4, 4], 10, YEAR_GAME).message
