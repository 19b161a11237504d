import ast
import gc
import json
import pickle
import random
import re
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

import numgame
from numgame import COUNTDOWN, COUNTDOWN_TASKS, Rules, check, format_trace, label_steps, trace
from numgame.dzialania.rules import WIDER
from reference.any_puzzle import AnyPuzzle

STRATEGIES = ["depth-first", "beam", "direct"]
WHOLE = replace(COUNTDOWN, all_cards="required")
strategies = pytest.mark.parametrize("strategy", STRATEGIES)


def assert_well_formed(events, cards, target, rules):
    """Each try starts where the search stands, and it goes only where it has been."""
    assert events[0][:4] == ("reach", tuple(cards), (), ())
    assert [event.kind in ("succeed", "give_up") for event in events].index(True) == len(events) - 1
    here, tried, taken_up = (), {(): events[0]}, {()}
    for event in events[1:-1]:
        if event.kind == "try":
            assert event.node[:-1] == here and event.node not in tried
            assert event.steps[:-1] == tried[here].steps
            tried[event.node] = event
        else:
            assert (event.kind == "back") == (event.node in taken_up)
            assert event[1:] == tried[event.node][1:]
            taken_up.add(here := event.node)
    if events[-1].kind == "succeed":
        verdict = check(events[-1].answer, cards, target, rules)
        assert verdict.exact and (
            rules.all_cards == "optional" or len(verdict.cards_used) == len(cards)
        )


@strategies
@pytest.mark.parametrize("count", [25, pytest.param(600, marks=pytest.mark.slow)])
def test_every_label_against_the_reference(strategy, count):
    draw, endings = random.Random(count), set()
    for seed in range(count):
        rules = Rules(
            all_cards=draw.choice(["preferred", "required", "optional"]),
            max_factorial=draw.choice([None, 4]),
            max_value=draw.choice([None, 30]),
            **dict.fromkeys(draw.sample(WIDER, draw.randrange(3)), True),
            **{
                name: draw.random() < 0.8
                for name in ("fractions", "negatives", "leading_minus", "multiply", "divide")
            },
        )
        cards, target = draw.choices(range(10), k=draw.choice([1, 2, 3, 3])), draw.randrange(30)
        events = trace(cards, target, rules, strategy=strategy, seed=seed, most=60)
        assert_well_formed(events, cards, target, rules)
        for event in events:
            if event.kind == "try" or event is events[0]:
                expected = target in AnyPuzzle(event.values, rules).exact()
                assert event.solvable is expected, (event, cards, rules)
        assert strategy != "direct" or (events[-1].kind == "succeed") == events[0].solvable
        endings.add(events[-1].kind)
    assert endings == {"succeed", "give_up"}


@strategies
def test_the_searches_make_mistakes_and_mend_them(strategy):
    mended = 0
    for puzzle in numgame.generate(20, "twenty_four", seed=1, threads=1):
        deal = puzzle.cards, 24, numgame.TWENTY_FOUR
        events = trace(*deal, strategy=strategy, most=5000)
        assert_well_formed(events, *deal)
        assert events[-1].kind == "succeed"
        for event in events[1:20]:  # the checker plays the same steps to the same values
            if event.steps:
                last = label_steps("\n".join(event.steps), *deal)[-1]
                assert last.legal and sorted(last.remaining) == sorted(event.values)
        mended += not all(event.solvable for event in events)
    assert mended == 0 if strategy == "direct" else mended >= 8


@strategies
@pytest.mark.parametrize(
    ("cards", "target", "rules", "sign"),
    [
        ([3, 3, 8, 8], 24, "twenty_four", "8 / 3"),
        ([2, 5, 3], 35, "math_dice", "^"),
        ([3, 4], 30, "dzialania", "!"),
        ([9, 7, 0], 97, "year_game", "97"),
    ],
)
def test_a_deal_that_needs_more_than_whole_steps(cards, target, rules, sign, strategy):
    events = trace(cards, target, rules, strategy=strategy, most=5000)
    assert sign in events[-1].answer and check(events[-1].answer, cards, target, rules).exact
    if sign != "97":
        with pytest.raises(ValueError, match="no way to write"):
            format_trace(events, "stream-of-search")


@strategies
def test_most_bounds_a_trace(strategy):
    whole = trace([3, 7, 11, 12], 99, WHOLE, strategy=strategy)
    for most in (2, 3, 4, len(whole) - 1):
        events = trace([3, 7, 11, 12], 99, WHOLE, strategy=strategy, most=most)
        assert events[:-1] == whole[: most - 1] and events[-1].kind == "give_up"
    assert trace([3, 7, 11, 12], 99, WHOLE, strategy=strategy, most=len(whole)) == whole
    assert len(trace(range(1, 41), 99_999, WHOLE, strategy=strategy, most=20)) == 20


def test_the_seed_decides_and_events_are_plain_data():
    deal = [25, 50, 75, 100, 3, 6], 952, COUNTDOWN
    events = trace(*deal, seed=5, most=50)
    assert events == trace(*deal, seed=5, most=50) != trace(*deal, seed=6, most=50)
    assert pickle.loads(pickle.dumps(events)) == events
    assert json.loads(json.dumps(events[1].to_json()))["steps"] == list(events[1].steps)


@strategies
def test_prose_has_a_line_for_each_event_and_earns_the_reward(strategy):
    for target, earned in ((98, 1.0), (97, 0.0)):
        events = trace([44, 19, 35], target, COUNTDOWN_TASKS, strategy=strategy)
        text = format_trace(events)
        assert len(text.splitlines()) == len(events)
        assert numgame.reward(text, [44, 19, 35], target) == earned


@strategies
def test_the_lines_of_stream_of_search(strategy):
    """Each line follows from those before it, as that format has them."""
    for puzzle in numgame.generate(8, replace(WHOLE, hand_size=4), seed=2, threads=1):
        target, states = puzzle.target, {"0": (list(puzzle.cards), [])}
        text = format_trace(
            trace(puzzle.cards, target, WHOLE, strategy=strategy), "stream-of-search"
        )
        here, lines = "0", text.splitlines()
        for line, after in pairwise(lines):
            numbers, operations = states[here]
            if line.startswith("Moving"):
                here = line.removeprefix("Moving to Node #")
            elif line.startswith("Current"):
                assert line == f"Current State: {target}:{numbers}, Operations: {operations}"
            elif line.startswith("Exploring"):
                step, a, b, result, listed = re.fullmatch(
                    r"Exploring Operation: ((\d+)[-+*/](\d+)=(\d+)), Resulting Numbers: (.*)", line
                ).groups()
                left = ast.literal_eval(listed)
                assert sorted([*left, int(a), int(b)]) == sorted([*numbers, int(result)])
                if len(left) > 1:
                    name = re.match(rf"Generated Node #({here},\d+): ", after)[1]
                    assert after.endswith(f": {target}:{left} Operation: {step}")
                    states[name] = left, [*operations, step]
                else:
                    outcome = "equal: Goal Reached" if left == [target] else "unequal: No Solution"
                    assert after == f"{result},{target} {outcome}"
        assert lines[-1] == f"{target},{target} equal: Goal Reached"


def test_traces_leave_nothing_behind():
    def blocks_after(seeds):
        for seed in seeds:
            format_trace(trace([3, 7, 11, seed % 50], seed, COUNTDOWN_TASKS, seed=seed, most=20))
        return sys.getallocatedblocks()

    gc.disable()  # so that a circle of references would show too
    try:
        assert -blocks_after(range(200)) + blocks_after(range(200, 1200)) < 500
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "deal", [([], 1), ([1, -2], 1), ([1], 1.5), ("12", 1), ([1], 1, "chess"), (65 * [1], 1)]
)
def test_a_bad_deal_gets_the_error_of_solve(deal):
    errors = []
    for function in (numgame.solve, trace, lambda *deal: label_steps("1", *deal)):
        with pytest.raises((TypeError, ValueError)) as caught:
            function(*deal)
        errors.append((caught.type, str(caught.value)))
    assert errors == 3 * errors[:1]


@pytest.mark.parametrize(
    "options", [{"strategy": "best"}, {"most": 1}, {"seed": -1}, {"most": None}]
)
def test_bad_options(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        trace([1, 2], 3, **options)


def test_bad_events():
    events = trace([2, 3, 4], 14)
    for arguments in [(["try"],), ([],), (events, "json"), (events[2:], "stream-of-search")]:
        with pytest.raises((TypeError, ValueError), match=r"event|style"):
            format_trace(*arguments)


def test_a_direct_trace_keeps_the_decimals_that_its_cards_make():
    events = trace([2, 0, 2, 7], 93, "year-game", strategy="direct")
    assert events[-1].steps == ("2 / .02 = 100", "100 - 7 = 93")


@pytest.mark.parametrize("style", ["prose", "stream-of-search"])
def test_generate_writes_chats(run, tmp_path, style):
    line = ["generate", 6, "--rules", "24", "--seed", 1, "--trace", "beam", "--trace-style", style]
    done = run(*line, "--trace-most", 40, "--json")
    assert ("narrows the rules" in done.stderr) == (style != "prose")
    rows = list(map(json.loads, done.stdout.splitlines()))
    assert {row["solved"] for row in rows} == {True, False}
    for row in rows:
        user, assistant = row["messages"]
        assert (user["role"], assistant["role"]) == ("user", "assistant")
        assert f"24 from the cards {str(row['cards'])[1:-1]}." in user["content"]
        assert "write None" in user["content"]  # as a search that gives up does
        assert ("Fractions are not" in user["content"]) == (style != "prose")
        assert numgame.reward(assistant["content"], row["cards"], 24) == row["solved"]
        assert row["solvable"][0] and len(row["solvable"]) <= 40
    run(*line, "--trace-most", 40, "--output", "chats.parquet")
    table = pytest.importorskip("pyarrow.parquet").read_table(tmp_path / "chats.parquet")
    assert table["messages"].to_pylist() == [row["messages"] for row in rows]
    assert "go with --trace" in run("generate", "--trace-style", style, status=2).stderr
