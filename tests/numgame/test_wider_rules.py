"""The wider rules reach every place that takes rules, and the solver agrees with the referee."""

import json
import random
from dataclasses import replace

import pytest

import numgame
from numgame import KRYPTO, MAKE_TEN, MATH_DICE, YEAR_GAME, Rules, check
from numgame.dzialania.rules import WIDER
from numgame.referee import Match

IN_ORDER = replace(YEAR_GAME, in_order=True)
TWELVE_CARDS = Rules(hand_size=12)


def random_text(cards, draw):
    """Any of the checker's notation, with the cards in this order. It is often illegal."""
    if len(cards) == 1 or draw.random() < 0.15:
        digits = list(map(str, cards))
        if draw.random() < 0.15:
            digits.insert(draw.randrange(len(digits)), ".")
        text = "".join(digits)
    else:
        cut = draw.randrange(1, len(cards))
        step = draw.choice(
            [*2 * ["{} + {}", "{} - {}", "{} * {}"], "{} / {}", "{} ^ {}", "root({}, {})"]
        )
        text = step.format(*(f"({random_text(side, draw)})" for side in (cards[:cut], cards[cut:])))
    return draw.choice([*12 * ["{}"], "({})!", "({})!!", "sqrt({})", "-({})"]).format(text)


@pytest.mark.parametrize("count", [400, pytest.param(20_000, marks=pytest.mark.slow)])
def test_whatever_the_checker_accepts_the_search_finds(count):
    draw, legal = random.Random(count), 0
    for _ in range(count):
        switches = [*WIDER, "leading_minus", "fractions", "negatives"]
        rules = Rules(
            **{name: draw.random() < 0.7 for name in switches},
            all_cards="required",
            max_value=draw.choice([None, None, 100]),
        )
        cards = draw.choices([0, 1, 2, 2, 3, 4, 8, 9, 16], k=draw.randint(1, 4))
        verdict = check(text := random_text(cards, draw), cards, 0, rules)
        if verdict.legal and 0 <= verdict.value <= 10**9:
            legal += 1
            assert numgame.reachable(cards, [verdict.value], rules)[0], (text, rules)
    assert legal > count // 5


@pytest.mark.parametrize("rules", [YEAR_GAME, IN_ORDER, MATH_DICE, KRYPTO, MAKE_TEN, TWELVE_CARDS])
def test_bots_play_a_match_that_replays(rules):
    bots = {0: "casual", 1: "perfect"}
    match = Match("dzialania", ["Ala", "Ola"], replace(rules, deals=2), seed=1, bots=bots)
    results = [event for event in match.events(None) if event["type"] == "deal_scored"]
    assert len(results) == 2
    for result in results:
        assert result["is_best"] and result["verdicts"][1]["legal"]
        assert result["points"][1] >= max(1, result["points"][0])
    assert Match.from_record(match.record()).view(0) == match.view(0)


def test_the_protocol_takes_presets_and_fields(run):
    deal = {"cards": [2, 5, 3], "target": 35}
    requests = [
        ("solve", {"rules": "math_dice"}),
        ("check", {"text": "2⁵ + 3", "rules": {"powers": True}}),
        ("check", {"text": "3 + 2⁵", "rules": {"powers": True, "in_order": True}}),
    ]
    lines = (
        json.dumps(
            {"jsonrpc": "2.0", "id": 1, "method": f"dzialania.{name}", "params": deal | more}
        )
        for name, more in requests
    )
    printed = run("referee", stdin="\n".join(lines) + "\n").stdout
    solved, exact, refused = (json.loads(line)["result"] for line in printed.splitlines())
    assert solved["solution"]["ascii"] == "2 ^ 5 + 3"
    assert exact["exact"] and refused["reason"] == "out_of_order"


def test_a_range_of_targets_has_a_line_for_each(run):
    *lines, total = run(
        "solve", 2, 0, 2, 7, "--rules", "year-game", "--in-order"
    ).stdout.splitlines()
    answers = dict(line.strip().split(": ") for line in lines)
    assert list(answers) == list(map(str, range(1, 101))) and total == "Made 91 of 100 targets."
    assert (
        sum(check(answers[goal], [2, 0, 2, 7], int(goal), IN_ORDER).exact for goal in answers) == 91
    )
    printed = run("solve", 2, 3, "--rules", "countdown", "--target", "4-6", "--json").stdout
    assert [json.loads(line)["distance"] for line in printed.splitlines()] == [1, 0, 0]


def test_files_keep_the_order_of_the_cards(run, tmp_path):
    flags = ["--rules", "year-game", "--in-order"]
    run("generate", 8, *flags, "--seed", 1, "--output", "made.csv")
    run("solve", "--file", "made.csv", *flags, "--output", "solved.jsonl")
    deals = list(numgame.read_deals(tmp_path / "made.csv", IN_ORDER))
    assert any(list(deal.cards) != sorted(deal.cards) for deal in deals)
    for name in ("made.csv", "solved.jsonl"):
        printed = run("check", "--file", name, *flags, "--json").stdout
        assert [json.loads(line)["exact"] for line in printed.splitlines()] == 8 * [True]
