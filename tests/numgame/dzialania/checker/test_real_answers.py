"""Answers as people and models write them."""

import json
from pathlib import Path

import numpy as np
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import numgame
from numgame import COUNTDOWN, TWENTY_FOUR, check, check_many, extract_answer, reward
from numgame.dzialania._core.expression import Calculator, plain_answer
from numgame.dzialania.checker.check import read_in_full

DEAL = [10, 5, 55, 6, 15, 9]
RIGHT, WRONG = "(9 - 5) * (8 - 2)", "(9 + 5) * (8 - 2)"


def samples(name):
    lines = (Path(__file__).parent / "samples" / name).read_text(encoding="utf-8").splitlines()
    for sample in map(json.loads, lines):
        deal = sample["cards"], sample["target"], getattr(numgame, sample["rules"])
        yield sample["text"], deal, sample.get("value", sample.get("reward"))


@pytest.mark.parametrize(("text", "deal", "value"), list(samples("answers.jsonl")))
def test_written_answers(text, deal, value):
    verdict = check(text, *deal)
    assert (verdict.legal, verdict.value, verdict.exact) == (True, value, value == deal[1])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("- 55 x 6 = 330", 330),
        ("- 5 + 55", 50),
        ("-5 + 55 = 60", 50),
        ("- 5 + 55 = 50\n- 6 + 50 = 44", 44),
        ("* Step 1: 55 x 6 = 330 ✓\n* Step 2: **330 + 15 = 345**", 345),
        ("10-5=5 55x5=275 275+6=281", 281),
        ("55x6=330 (10-9)", 330),
        ("55*6*10 = 3 300", 3300),
        ("15/6=5/2 10*(5/2)=25", 25),
        (r"\boxed{\frac{55}{5} \times 6 = 66}", 66),
        (r"\text{Answer: } \mathbf{55 + 5 = 60}", 60),
        (r"\boxed{55 + 5} \times 6", 360),
        ("Rozwiązanie: 55:5 = 11 (zostało: 11, 10, 6)", 11),
        ("ODP. __55 + 5__", 60),
    ],
)
def test_others_of_their_kinds(text, value):
    verdict = check(text, DEAL, 344)
    assert (verdict.legal, verdict.value) == (True, value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10**5**6", "forbidden_operation"),
        ("(10) ** 5 + 9 ** 6", "forbidden_operation"),
        ("55x6=320 320+15=335", "wrong_step"),
        ("- 55x6=320\n- 320+15=335", "wrong_step"),
        ("55x6=330 10", "unreadable"),
        ("A + 5", "unreadable"),
    ],
)
def test_layout_hides_no_fault(text, reason):
    assert check(text, DEAL, 344).reason == reason


SUM = "2+5+8+9=24"
NUMBERS = "1.) |1)|(1) |#3: |zad.3) |Q1. |No. 1 |Puzzle 2: |ćw. 2 |A1) |A) |1a) |Ad. 1 |😀 "
CHEERS = " xD| :P| ^_^| <3| :(| =)|?|...| yay!|!:)| Odp: Wyszło 24.|\nOdpowiedź: Otrzymałam 24"


@pytest.mark.parametrize(
    "text",
    [
        *(number + SUM for number in NUMBERS.split("|")),
        *(SUM + cheer for cheer in CHEERS.split("|")),
        "(9-5)·(8-2) =\n4·6 =\n24",
        "najpierw 9-5=4, a później 8-2=6, na końcu 4·6=24",
        "First 9-5=4, after that 8-2=6, and last 4x6=24",
        "9-5=4 & 8-2=6 & 4x6=24",
        "9-5=4 / 8-2=6 / 4x6=24",
        "4.6=24 bo 9-5=4 i 8-2=6\nOdp. 24",
        "4x6=24 because 9-5=4 and 8-2=6",
        "9-5=4\n8-2=6\n4 .6=24",
        "2+5+8+9 to 24",
        "(9 take away 5) times (8 take away 2)",
    ],
)
def test_as_children_write(text):
    verdict = check(text, [2, 5, 8, 9], 24)
    assert (verdict.exact, len(verdict.cards_used)) == (True, 4)


@pytest.mark.parametrize(
    "text", ["1:5=⅕; 5-⅕=4⅘; 4⅘·5=24", "(5-⅕)·5", "1:5=1/5; 5-1/5=4 i 4/5; 4 i 4/5·5=24"]
)
def test_mixed_numbers(text):
    assert check(text, [1, 5, 5, 5], 24, TWENTY_FOUR).exact


def test_a_dot_is_times_only_where_the_result_says_so():
    reasons = [check(f"2.5+8{end}", [2, 5, 8], 18).reason for end in ("=18", "", "=17", "=10.5")]
    assert reasons == [None, "not_dealt", "not_dealt", "not_dealt"]


def test_faces_need_no_spaces():
    assert check("(k-j)xQxA", [1, 11, 12, 13], 24, TWENTY_FOUR).exact
    assert not check("AJ + K", [1, 11, 13], 24, TWENTY_FOUR)


def test_sixty_four_cards():
    cards = list(range(1, 65))
    nested = 63 * "(" + "1" + "".join(f"+{card})" for card in cards[1:])
    running = "1" + "".join(f"+{card}={card * (card + 1) // 2}" for card in cards[1:])
    assert all(check(text, cards, 2080).cards_used == tuple(cards) for text in (nested, running))
    with pytest.raises(ValueError, match="limit is 64"):
        check("1", [*cards, 1], 1)


def test_json_survives_javascript():
    data = check("20! = 2432902008176640000", [20], 0).to_json()
    assert [data[name] for name in ("value", "distance", "claimed")] == 3 * ["2432902008176640000"]
    assert check("8/3 = 8/3", [8, 3], 0).to_json()["claimed"] == "8/3"
    assert check("18!", [18], 0).to_json()["value"] == 6402373705728000
    assert len(check("*".join(40 * ["100!"]), 40 * [100], 0).to_json()["value"]) == 6319


@st.composite
def plain_texts(draw):
    cards = draw(strategies.hands(5))
    parts = [str(card) for card in draw(st.permutations(cards))]
    while len(parts) > 1:
        a, b, sign = parts.pop(), parts.pop(), draw(st.sampled_from("+-*/x×÷−"))
        parts.append(draw(st.sampled_from(["{}{}{}", "({} {} {})"])).format(a, sign, b))
    text = parts[0] + draw(st.sampled_from(["", "", " = 6", "=0", " ", "=1 000"]))
    place = draw(st.integers(0, len(text)))
    slip = draw(st.just("") | st.sampled_from("()=- 0*/"))
    return text[:place] + slip + text[place:], cards


@given(plain_texts(), strategies.search_rules)
@settings(max_examples=settings.default.max_examples * 2)
def test_the_native_reader_is_the_python_reader(answer, rules):
    text, cards = answer
    assert check_many([text], [cards], 6, rules) == [read_in_full(text, cards, 6, rules).verdict]


@given(st.lists(plain_texts(), min_size=1, max_size=3), st.sampled_from([";", "; ", "\n"]))
def test_a_clean_text_reads_as_a_decorated_one_does(answers, separator):
    text, cards = separator.join(text for text, _ in answers), answers[-1][1]
    clean, ticked = (check(each, cards, 6) for each in (text, f"{text}✓"))
    assert (clean.message, clean.cards_used) == (ticked.message, ticked.cards_used)


def test_plain_answers_take_the_native_reader():
    found = plain_answer("(2 + 3) × 4 = 21", [4, 3, 2, 9], Calculator(COUNTDOWN))
    assert found == (20, (2, 3, 4), 1, 21, 14)


def test_check_many():
    verdicts = check_many(np.array(["1+2", "1*2"]), np.array([[1, 2], [1, 2]]), np.array([3, 3]))
    assert verdicts == [check("1+2", [1, 2], 3), check("1*2", [1, 2], 3)]
    assert [each.exact for each in check_many(["1", None], [[1], [1, 2]], 1)] == [True, False]
    assert check_many([], [], []) == []
    with pytest.raises(ValueError, match="hands must hold 2 items"):
        check_many(["1", "1"], [[1]], 1)
    with pytest.raises(TypeError, match="texts must be a list"):
        check_many("1", [[1]], 1)


@pytest.mark.parametrize(("text", "deal", "earned"), list(samples("completions.jsonl")))
def test_completions(text, deal, earned):
    assert reward(text, *deal) == earned


FORMS = [
    "<think>Try <answer>{other}</answer>.</think><answer>{it}</answer> **Done: 4 * 6!**",
    "<ANSWER>\n{it}\n</ANSWER>\nSo the answer is 24.",
    "<answer>{other}</answer> No. <answer>{it}",
    "<answer>The expression is {it} = 24.</answer>",
    r"<answer>\boxed{{{it}}}</answer>",
    r"First \boxed{{{other}}}, then $\boxed{{{it}}}$.",
    r"So {it} = \boxed{{24}}.",
    "\\boxed{{{other}}}\nFinal Answer: {it}",
    r"Answer: $\boxed{{{it} = 24}}$, as asked",
    "Answer: {other}\nWait.\nAnswer: {it} = 24. I used each card once.\nCheck: **4 * 6 = 24**",
    "Answer: {other} or {it}",
    "Answer: {it} (each card once)",
    "**Answer: {it} = 24**",
    "**Answer**: **{it}** = 24",
    "### Final Answer\n\n\\[\n{it} = 24\n\\]\n\nThat is all.",
    "Answer:\r\n```text\r\n{it}\r\n```\r\nAs 4 * 6 is 24.",
    "The answer is {it}, which makes 24.<|im_end|>",
    "Odpowiedź: {it}",
    'Answer = "{it}".',
    "Solution: {other}\nSorry. The expression is {it}.",
    "Answer: {it}\nVerification of the answer: 4 * 6 = 24\nCheck the equation: 4 * 6 = 24",
    "```\n{other}\n```\nor better\n```python\n{it}\n```\n**Good luck!**",
    "It is not **{other}** but **{it} = 24**, which is **24**.",
    "Use **{it}**.\nAnswer: 24",
    "{other}\n{it}",
    "<Solution>{other}</Solution>\n<solution>\n{it}\n</solution> I used the <answer> tag.",
    '```json\n{{"reasoning": "try {other}", "final_answer": "{it}"}}\n```',
    "Answer: {other}\n### 🧮 **Final Answer:**\n**{it} = 24**",
    "答案是 {other}\n最终答案：{it}",
    "Antwort: {other}\nОтвет: {it}",
    "<reasoning><answer>{other}</answer></reasoning>\n#### {it}",
    "### Answer\n\n{other}\n\n{it}\n\nThat is all.",
    "Answer: 1. {other}\n\n2. {it}. So the answer is 24.",
    "{other}</think>[answer]{it}[/answer]",
    "Answer: {other}\nor\n{it}",
    "答案：{other}\n\n或者\n\n{it}",
    "Answer: {it}\nOr\nask me for another.",
    "The answer might be {other}. No, the answer should be {it}.",
    "\\boxed{{{it}}}\nAn answer could be {other}",
    "The answer is probably {it}.",
    "The answer is thus: {it}",
    "答案可能是 {other}\n答案应该是 {it}",
    "答案就是 {it}，只用了加减乘除四则运算。",
    "Wrong answer: {other}\nCorrect answer: {it}",
    "{other} is wrong \\boxed{{{it}}}",
    "Answer: {other} is 24\n{it} is 24. So the answer is 24.",
    "<answer>x = {it}</answer>",
    '{{"answer": "{it}", "solution": null}}',
]


@pytest.mark.parametrize("form", FORMS)
def test_only_the_last_answer_counts(form):
    earned = [
        reward(form.format(it=it, other=other), [2, 5, 8, 9], 24)
        for it, other in ((RIGHT, WRONG), (WRONG, RIGHT))
    ]
    assert earned == [1.0, 0.0]


@pytest.mark.parametrize(
    "text",
    ["Answer: sqrt(4) * 6", "Answer: sqrt 4 * 6", "\\boxed{4 * 6}\nAnswer: None", "4*6 maybe"],
)
def test_nothing_is_made_of_what_is_no_answer(text):
    assert reward(text, [4, 6], 24) == 0


@pytest.mark.parametrize("label", ["Wrong answer: ", "An incorrect answer is ", "错误答案："])
@pytest.mark.parametrize("above", ["", "Answer: 4 + 6\n"])
def test_an_answer_that_is_called_wrong_earns_nothing(above, label):
    assert reward(f"{above}{label}4 * 6", [4, 6], 24) == 0


CHANGES = "{} minus 1|twice {}|{} squared|one more than {}|{} and then add 3|{}, doubled|not {}"
CHANGES += "|{} (plus 7)|{}\nplus 7|the sum of 7 and {}|{} with the sign flipped|{} is wrong"
CHANGES += "|połowa z {}|{} 加 7|{}，再乘以二|{}，然后加一|{}，取一半|{}，翻倍|{}（再加一）"
CHANGES += "|{}, razy dwa|{}, a potem dodaj jeden|{}, do kwadratu|wrong answer: {}|错误答案：{}"


@pytest.mark.parametrize("change", CHANGES.split("|"))
def test_no_word_that_changes_an_answer_is_passed_over(change):
    inside = [mark.format(change.format(RIGHT)) for mark in ("<answer>{}</answer>", "Answer: {}")]
    outside = [] if "\n" in change else [change.format(f"\\boxed{{{RIGHT}}}")]
    assert [text for text in (*inside, *outside) if reward(text, [2, 5, 8, 9], 24)] == []


@pytest.mark.parametrize(
    "piece",
    [
        "<answer>",
        "</answer>",
        "\\boxed{",
        "Answer:",
        "answer:\n",
        "**",
        "`",
        "```",
        "1+",
        " ",
        "\n",
    ],
)
def test_a_million_characters(piece):
    assert reward((1_000_000 // len(piece)) * piece, [4, 6], 24) == 0


def test_limits_and_types():
    assert extract_answer("I cannot find one.") is extract_answer(None) is None
    with pytest.raises(ValueError, match="1,000,000 characters"):
        extract_answer(1_000_001 * "a")
    with pytest.raises(TypeError, match="must be text"):
        extract_answer(b"4*6")


MARKS = ["<answer>", "</answer>", "</think>", "\\boxed{", "Answer:", "**", "```", " or ", "so"]


@given(st.lists(st.sampled_from([*MARKS, *"46*}{=.` \n(-"]) | st.characters(), max_size=20))
@settings(max_examples=settings.default.max_examples * 3)
def test_fuzz_the_extractor(pieces):
    text = "".join(pieces)
    answer = extract_answer(text)
    assert answer is None or 0 < len(answer) <= len(text)
    assert reward(text, [4, 6], 24) == check(answer, [4, 6], 24, TWENTY_FOUR).exact


@pytest.mark.parametrize(
    ("step", "value"),
    [("dodać 6 to 426", 426), ("potem odjąć 6 to 414", 414), ("razy 2 to 840", 840)],
)
def test_a_step_goes_on_after_a_comma(step, value):
    assert check(f"70 razy 6 to 420, {step}", [10, 2, 8, 70, 6, 6], 426).value == value
