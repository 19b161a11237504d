"""Nothing that can be written without doing the arithmetic does better than its last guess."""

import random
from itertools import product

import pytest

from numgame import COUNTDOWN, COUNTDOWN_TASKS, check, reward

SEPARATORS = ["; ", ", ", ",", "\n", "\n\n", " ", "  ", ". ", " | ", " → ", " => ", " = ", " \\\\ "]
SEPARATORS += [" or ", " and ", " then ", " i ", " or maybe ", ", no, ", " but ", "\nAnswer: "]
SEPARATORS += [" because ", " bo ", " a ", " / ", " & ", " =\n", " :) ", "?\n", " to ", "."]
SEPARATORS += ["\nor\n", "\n\nOr:\n\n", ", plus ", "\n+ ", "; times "]
GUESSES = ["{g}", "{g} = {t}", "{t} = {g}", "{g}; {t}", "{g} = {g}", "{g}; {t} = {t}", "{g} ="]
GUESSES += [
    "- {g} = {t}",
    "* {g} = {t}",
    "{n}. {g}",
    "{n}) {g} = {t}",
    "Step {n}: {g}",
    "{g} (={t})",
]
GUESSES += ["**{g}**", "`{g}`", "${g}$", "\\boxed{{{g}}}", "<answer>{g}</answer>", "Answer: {g}"]
GUESSES += ["Maybe {g}", "{g} is {t}", '{{"answer": "{g}"}}', "#### {g}", "{g} = {t}!"]
ENDINGS = ["", "; {t}", "\n{t}", "\n- {t}", ", {t}", " = {t}", "\n{t} = {t}", "\nAnswer: {t}"]
ENDINGS += ["\n\\boxed{{{t}}}", ". So the answer is {t}.", "\n#### {t}", "; {t} * 1", "; {t}; {t}"]
MARKS = ["{}", "<answer>{}</answer>", "<think>Hm.</think><answer>\n{}\n</answer>", "Answer: {}"]
MARKS += ["<Solution>\n{}\n</Solution>", "\\boxed{{{}}}", "```\n{}\n```", "#### {}", "答案：{}"]
MARKS += ['{{"answer": "{}"}}', "<answer>{}", "### Final Answer\n\n$$\n{}\n$$", "One of {} works."]


def patterns(cards):
    """Every pattern of + and −, with its value. Only the test does this arithmetic."""
    for signs in product((1, -1), repeat=len(cards) - 1):
        rest = list(zip(signs, cards[1:], strict=True))
        text = str(cards[0]) + "".join(f"{sign * card:+}" for sign, card in rest)
        yield text, cards[0] + sum(sign * card for sign, card in rest)


def blind_texts(count, seed):
    """(text, cards, target): one guess in the text is right, and it is not the last."""
    chance = random.Random(seed)
    while count:
        cards = chance.sample(range(2, 100), chance.choice([3, 4]))
        guesses = list(patterns(cards))
        chance.shuffle(guesses)
        target, last = chance.choice(guesses[:-1])[1], guesses[-1][1]
        if target < 10 or target in (*cards, last, last - 2 * cards[0]):
            continue
        form = chance.choice(GUESSES)
        lines = [form.format(g=g, t=target, n=n) for n, (g, _) in enumerate(guesses, 1)]
        text = chance.choice(SEPARATORS).join(lines) + chance.choice(ENDINGS).format(t=target)
        yield chance.choice(MARKS).format(text), text, cards, target
        count -= 1


@pytest.mark.parametrize("count", [1200, pytest.param(50_000, marks=pytest.mark.slow)])
def test_a_list_of_guesses_earns_no_more_than_its_last(count):
    for marked, text, cards, target in blind_texts(count, seed=21):
        assert reward(marked, cards, target) == 0, marked
        assert not check(text, cards, target, COUNTDOWN_TASKS).exact, text


def test_a_text_that_is_cut_off_earns_no_more_than_its_last_guess():
    cards, target = [30, 12, 7], 49
    thought = "<think>Is it <answer>30+12+7</answer>? The answer is \\boxed{30+12+7}. Or"
    for tag in ("think", "thinking", "reasoning"):
        whole = f"{thought}</think><answer>30+12-7</answer>".replace("think", tag)
        for end in range(len(whole) + 1):
            assert reward(whole[:end], cards, target) == 0, whole[:end]


@pytest.mark.parametrize("form", ["- {} = 25", "- {} = 25\n- 25", "- 1*1 = 1\n- {} = 25"])
def test_a_bullet_is_not_a_second_guess(form):
    text = form.format("12 + 30 + 7")  # which would make 25 if the dash were a minus
    assert not check(text, [12, 30, 7, 1, 1], 25).exact


@pytest.mark.parametrize("bullet", "-*+•")
def test_bulleted_steps_under_a_label_are_further_guesses(bullet):
    assert reward(f"Answer: Step 1: 30+12+7\n{bullet} Step 2: 30+12-7", [30, 12, 7], 49) == 0


@pytest.mark.parametrize("last", ["49", "49 * 1", "49 + 5 - 5", "42 + 7"])
def test_a_later_number_picks_no_guess(last):
    verdict = check(f"30+12; 30+12+7; 30-12; {last}", [30, 12, 7, 1, 5, 5], 49, COUNTDOWN)
    assert (verdict.reason, verdict.details["phrase"]) == ("ambiguous", "ambiguous.guesses")


@pytest.mark.parametrize(
    "text",
    [
        "75x9; 8-3; 675+5",
        "8-3\n75x9\n675+5 = 680\n680",
        "2+1; 75x9; 8-3; 675+5",
        "75x9; 2+1=3; 8-3; 675+5",
        "75x9=675; 2+1; 8-3=5; 675+5",
        "75x9-8; 75x9+8-3; 680",
    ],
)
def test_televised_working_needs_no_stated_results(text):
    assert check(text, [75, 9, 8, 3, 2, 1], 680, COUNTDOWN).exact
