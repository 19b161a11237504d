import json
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

from numgame import check_many, reward
from numgame.rewards import compute_score, trl_reward

TEXTS = ["<answer>4 * 6</answer>", "<answer>4 + 6</answer>", "<answer>4 * 7</answer>", "No."]


def test_partial_credit():
    earned = [reward(text, [4, 6], 24, form=0.1, nearness=0.3) for text in TEXTS]
    assert earned == pytest.approx([1, 0.1 + 0.3 / 15, 0.1, 0])
    for options in ({"form": 1}, {"form": 0.6, "nearness": 0.6}, {"nearness": float("nan")}):
        with pytest.raises(ValueError, match="form"):
            reward("", [1], 1, **options)


def test_no_completion_stops_a_run():
    assert reward(2_000_000 * "a", [1], 1) == reward(None, [1], 1) == reward([], [1], 1) == 0


@pytest.mark.parametrize("chat", [False, True])
def test_as_trl_calls_it(chat):
    completions = [[{"role": "assistant", "content": text}] if chat else text for text in TEXTS]
    call = {"prompts": 4 * ["4 * 6"], "completions": completions, "completion_ids": 4 * [[1]]}
    call |= {"trainer_state": object(), "log_metric": print, "log_extra": print}
    assert trl_reward(**call, nums=4 * [[4, 6]], target=4 * [24]) == [1, 0, 0, 0]
    nested = 4 * [{"numbers": [4, 6, 9], "target": "24"}]
    assert trl_reward(**call, metadata=nested) == [0, 0, 0, 0]
    assert partial(trl_reward, rules="countdown")(**call, metadata=nested) == [1, 0, 0, 0]
    with pytest.raises(ValueError, match=r"cards are missing; the columns are .*'values'"):
        trl_reward(**call, values=4 * [[4, 6]], target=4 * [24])


@pytest.mark.parametrize(
    ("truth", "extra"),
    [
        ({"target": np.int64(24), "numbers": np.array([4, 6])}, {"index": 3}),
        (json.dumps({"target": 24, "nums": [4, 6]}), None),
        ("24", {"numbers": [4, 6]}),
        ("4 * 6", {"numbers": [4, 6], "target": 24}),
    ],
)
def test_as_verl_calls_it(truth, extra):
    call = {"data_source": "countdown", "ground_truth": truth, "extra_info": extra, "form": 0.1}
    call |= {"reward_router_address": None}
    assert [compute_score(solution_str=text, **call) for text in TEXTS] == [1, 0.1, 0.1, 0]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("<think>Is it <answer>4 + 6</answer>?</think>\n<answer> 4 * 6 </answer>", 1),
        ("So: <answer>4 * 6</answer><|im_end|>", 1),
        ("<answer>4 * 6 = 24</answer>", 0),
        ("<answer>4 * 6 ＝ 24</answer>", 0),
        ("<answer>4 ＊ 6</answer>", 1),
        ("<answer>4 + 6; 4 * 6</answer>", 0),
        ("<answer>It is 4 * 6</answer>", 0),
        ("<answer>4 + 6</answer><answer>4 * 6</answer>", 0),
        ("<answer>4 * 6</answer><think>Yes.</think>", 0),
        ("<answer>4 * 6", 0),
        ("\\boxed{4 * 6}", 0),
    ],
)
def test_strict(text, earned):
    assert reward(text, [4, 6], 24) == 1
    assert reward(text, [4, 6], 24, strict=True) == earned
    assert trl_reward(completions=[text], nums=[[4, 6]], target=[24], strict=True) == [earned]
    assert compute_score("", text, {"nums": [4, 6], "target": 24}, strict=True) == earned


def test_a_mixed_data_set():
    deal = json.dumps({"numbers": [4, 6], "target": 24})
    columns = {"metadata": [deal, '{"word": "cat"}'], "rules": ["Use each once.", "Spell it."]}
    call = {"completions": 2 * TEXTS[:1], **columns}
    assert trl_reward(**call, skip_other_tasks=True) == [1, None]
    with pytest.raises(ValueError, match="cards are missing"):
        trl_reward(**call)
    scores = [
        compute_score("", TEXTS[0], "cat", extra, skip_other_tasks=True)
        for extra in columns["metadata"]
    ]
    assert scores == [1, 0]


def test_saying_that_a_deal_is_impossible():
    claim, hedge = "<answer>No solution</answer>", "<answer>4 + 6, or no solution</answer>"
    assert [reward(claim, [4, 6], target, impossible=0.5) for target in (25, 24)] == [0.5, 0]
    assert reward(claim, [4, 6], 25) == reward(hedge, [4, 6], 25, impossible=0.5) == 0


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ('{"answer": null}', 1),
        ("答案：无解", 1),
        ("<answer>It is not possible</answer>", 1),
        ("<answer>It is not impossible</answer>", 0),
        ("Answer: it isn't unsolvable", 0),
        ("答案：并非无解", 0),
        ("答案：不是无解", 0),
    ],
)
def test_a_denial_is_no_claim_that_a_deal_is_impossible(text, earned):
    assert reward(text, [4, 6], 25, impossible=1) == earned


@pytest.mark.parametrize("column", [pl.Series, partial(pd.Series, index=[7, 0])])
def test_the_columns_of_a_frame(column):
    texts, nums, targets = map(column, (["4 * 6", None], [[4, 6], [1, 2, 3]], [24, 6]))
    assert trl_reward(completions=["4 * 6", "1 + 2"], nums=nums, target=targets) == [1, 0]
    assert [each.code for each in check_many(texts, nums, targets)] == ["exact", "empty"]


@pytest.mark.parametrize("targets", [[24], 4 * [24]])
def test_a_column_of_the_wrong_length_is_named(targets):
    with pytest.raises(ValueError, match="there are 4: see 'nums'"):
        trl_reward(completions=TEXTS, nums=[[4, 6]], target=targets, skip_other_tasks=True)


def test_a_file_of_rules_is_no_preset():
    with pytest.raises(ValueError, match="load_rules"):
        compute_score("", TEXTS[0], {"nums": [4, 6], "target": 24}, rules="house.toml")
