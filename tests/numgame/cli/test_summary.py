"""Marks against the best answer, and the totals of a file of answers."""

import json
from itertools import combinations
from statistics import mean

import pytest

import numgame

DEAL = [10, 5, 55, 6, 15, 9]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def summary(run, rows, *flags):
    return json.loads(
        run("check", "-f", "-", "--summary", "--json", *flags, stdin=lines(rows)).stdout
    )


@pytest.mark.parametrize(
    ("cards", "target", "rules", "marks"),
    [
        (DEAL, 344, "dzialania", {"55*6+15-(10-9)": 90, "55*6+15": 80, "5": 1, "344": 0}),
        (DEAL, 344, "countdown", {"55*6+15-(10-9)": 100, "55*6+10": 50}),
        ([2, 3], 100, "countdown", {"2*3": 100, "2+3": 80}),  # nothing is nearer than 6
        ([7, 50], 50, "dzialania", {"50": 100}),  # no answer with both cards is exact
        (list(range(1, 8)), 28, "24", {"1+2+3+4+5+6+7": 100, "1*2+3+4+5+6+7": None, "1": 0}),
    ],
)
def test_percent_of_best(run, cards, target, rules, marks):
    rows = [{"cards": cards, "target": target, "answer": answer} for answer in marks]
    done = run("check", "-f", "-", "--json", "--rules", rules, stdin=lines(rows))
    found = [json.loads(line)["percent_of_best"] for line in done.stdout.splitlines()]
    assert found == list(marks.values())
    total = summary(run, rows, "--rules", rules)["total"]["percent_of_best"]
    assert total == (None if None in found else pytest.approx(mean(found)))


def test_unreadable_answers_are_listed_apart(run):
    answers = {"Ala": "4 kropka 6", "Ola": "4+7", "Ela": "", "Ula": "(4*6"}
    rows = [
        {"pupil": name, "cards": [4, 6], "target": 24, "answer": a} for name, a in answers.items()
    ]
    found = summary(run, rows)
    assert [(each["name"], each["line"]) for each in found["unreadable"]] == [
        ("Ala", 1),
        ("Ula", 4),
    ]
    assert [group["unreadable"] for group in found["groups"]] == [1, 0, 0, 1]
    polish = run("check", "-f", "-", "--summary", "--language", "pl", stdin=lines(rows)).stdout
    assert all(
        words in polish for words in ("Razem", "liczba spoza kart", "Nieczytelne", "4 kropka 6")
    )
    assert "answers" not in polish


def test_giving_up_is_not_unreadable(run):
    answers = ["None", "niemożliwe", "no solution but 4*6", "hmm"]
    rows = [{"cards": [4, 6], "target": 24, "answer": answer} for answer in answers]
    found = summary(run, rows)
    assert found["faults"] == {"gave_up": 2, "unreadable": 2}
    assert [each["answer"] for each in found["unreadable"]] == answers[2:]
    assert found["total"]["unreadable"] == 2


def test_pass_at_k_is_the_mean_over_every_choice_of_samples(run):
    hits = {(4, 6): [1, 0, 0, 0, 0], (3, 8): [1, 1, 0, 1, 0, 0], (2, 12): 5 * [0]}
    rows = [
        {
            "cards": cards[:: (-1) ** place],
            "target": 24,
            "answer": ("+*"[hit]).join(map(str, cards)),
        }
        for cards, samples in hits.items()
        for place, hit in enumerate(samples)
    ]
    total = summary(run, rows)["total"]
    expected = {
        f"pass@{k}": pytest.approx(mean(mean(map(max, combinations(s, k))) for s in hits.values()))
        for k in (1, 2, 4, 5)
    }
    assert {name: total[name] for name in total if "@" in name} == expected
    assert (total["exact_rate"], total["legal_rate"], total["deals"]) == (4 / 16, 1, 3)
    assert summary(run, rows, "--pass-at", "2,6")["total"]["pass@6"] is None
    assert "--pass-at" in run("check", "-f", "-", "--pass-at", "0", status=2).stderr


def test_several_columns_and_our_grade(run):
    deals = [([3, 3, 8, 8], "expert"), ([1, 1, 1, 1], "impossible"), ([1, 1, 4, 6], None)]
    grades = [grade or numgame.grade(cards, 24, "24").difficulty for cards, grade in deals]
    rows = [
        {"model": model, "heat": heat, "cards": cards, "answer": "4*6*1*1"}
        for model, heat in (("b", 0), ("a", 0), ("b", 1))
        for cards, _ in deals
    ]

    def groups(rows, *columns):
        flags = [word for column in columns for word in ("--by", column)]
        return {
            g["name"]: g["exact"] for g in summary(run, rows, "--rules", "24", *flags)["groups"]
        }

    assert groups(rows, "model", "heat") == {"b / 0": 1, "a / 0": 1, "b / 1": 1}
    assert list(groups(rows, "grade").items()) == [(grades[2], 3), ("expert", 0), ("impossible", 0)]
    assert len(groups(rows, "model", "our_grade")) == 6
    assert groups([row | {"grade": "4a"} for row in rows], "grade") == {"4a": 3}
    listed = run("check", "-f", "-", "-t", 24, "--by", "model,heat", stdin=lines(rows), status=2)
    assert "repeat --by" in listed.stderr


def test_a_class_by_puzzle_in_polish(run):
    sheet = 'Pupil;1) 4 6 = 24;numgame sheet 1: {"preset": "twenty_four"}\nAla;4*6\nOla;4+6\n'
    asked = ["check", "-f", "-", "--by", "zadanie", "--language", "pl"]
    header, first, *_ = run(*asked, stdin=sheet).stdout.splitlines()
    assert "pass@" not in header
    assert first.startswith("1 ") and first.endswith("0,500")
    assert "pass@2" in run(*asked, "--pass-at", 2, stdin=sheet).stdout


def test_one_answer_in_polish(run):
    said = run("check", "4:6", "4", "6", "-t", "24", "--language", "pl", status=1).stdout
    assert said.startswith("Niezgodna") and "całkowit" in said
