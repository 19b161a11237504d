"""numgame check --steps."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

DEAL = {"nums": [2, 5, 8, 9], "target": 24}
ROWS = [
    DEAL | {"prompt": "Make 24.", "completions": ["#### (9-5)*(8-2)", "#### 9-5=4; 4-2=2", "No."]},
    DEAL | {"prompt": [{"role": "user", "content": "Try."}], "completions": ["#### 9-5=3"]},
    DEAL | {"completions": ["#### 2+5+8+9"]},
    {"nums": "two", "target": 24, "completions": ["#### 2"]},
]
FLAGS = ["--file", "-", "--rules", "countdown-tasks", "--extract", "--steps"]


def test_the_columns_of_a_process_reward_trainer(run, tmp_path):
    typed = "".join(json.dumps(row) + "\n" for row in ROWS)
    printed = list(map(json.loads, run("check", *FLAGS, stdin=typed, status=1).stdout.splitlines()))
    run("check", *FLAGS, "--output", "a.parquet", stdin=typed, status=1)
    table = pq.read_table(tmp_path / "a.parquet").select(["prompt", "completions", "labels"])
    assert table.schema.types == [pa.string(), pa.list_(pa.string()), pa.list_(pa.bool_())]
    assert table.to_pylist() == [
        {name: row[name] for name in table.column_names} for row in printed
    ]
    assert [(row["completions"], row["labels"], row["first_bad_step"]) for row in printed[:4]] == [
        (["9 - 5 = 4", "8 - 2 = 6", "4 * 6 = 24"], [True, True, True], None),
        (["9 - 5 = 4", "4 - 2 = 2"], [True, False], 2),
        ([""], [False], 1),
        (["9 - 5 = 3"], [False], 1),
    ]
    assert [row["prompt"] for row in printed[2:4]] == ["Make 24.", "Try."]
    assert "2, 5, 8, 9" in printed[4]["prompt"]
    assert printed[0]["input_completions"] == "#### (9-5)*(8-2)"


def test_one_answer(run):
    asked = ["check", "9*5-8*7", "2", "5", "8", "9", "--rules", "24", "--steps"]
    steps = json.loads(run(*asked, "--json", status=1).stdout)["steps"]
    assert [(step["legal"], step["solvable"]) for step in steps] == [(True, False), (False, False)]
    first, second, verdict = run(*asked, status=1).stdout.splitlines()
    assert first.endswith("not solvable") and "not_dealt" in verdict
    assert second.endswith("illegal: 7 was not dealt: the cards are 2 5 8 9")
    assert "dealt:" not in run(*asked, "--language", "pl", status=1).stdout


@pytest.mark.parametrize(
    ("cards", "answer", "labels"),
    [
        ([3, 7, 6], "(3-7)*6", [True, False]),  # only a change of sign is missing
        ([4, 6, 1], "4*6", [False]),
        ([2, 5, 8, 9], "9-5=4; 8-2=6", [True, False]),
        ([24], "24", [True]),
        ([2, 5, 8, 9], "None", [False]),
        ([1, 1, 1, 1], "None", [True]),
        ([1, 1, 1, 1], "Impossible;\nsorry", [True]),
    ],
)
def test_the_last_label_is_true_only_if_the_answer_is_right(run, cards, answer, labels):
    row = {"nums": cards, "target": 24, "completion": f"<answer>{answer}</answer>"}
    found = json.loads(run("check", *FLAGS, stdin=json.dumps(row)).stdout)
    assert (found["labels"], len(found["completions"])) == (labels, len(labels))


def test_a_summary_does_not_drop_the_steps(run):
    assert "--output" in run("check", *FLAGS, "--summary", status=2).stderr
