"""Checking answers and making puzzles, beside reasoning-gym's Countdown task."""

from dataclasses import replace

from measure import Row, cores, in_turns

import numgame

PUZZLES = 300
# That task uses every one of four to six cards from 1 to 100, and allows any step but factorial.
RULES = numgame.Rules(all_cards="required", max_factorial=None)


def generate():
    return [
        puzzle
        for size in (4, 5, 6)
        for puzzle in numgame.generate(
            PUZZLES // 3,
            replace(RULES, hand_size=size),
            seed=1,
            cards=range(1, 101),
            targets=range(100, 1000),
        )
    ]


def reasoning_gym():
    from reasoning_gym import create_dataset

    task = create_dataset("countdown", size=PUZZLES, seed=1)
    with cores(1):
        (their_making, entries), (our_making, puzzles) = in_turns(lambda: list(task), generate)
        deals = [
            (entry["answer"], entry["metadata"]["numbers"], entry["metadata"]["target"])
            for entry in entries
        ]
        (their_check, scores), (our_check, verdicts) = in_turns(
            lambda: [task.score_answer(entry["answer"], entry) for entry in entries],
            lambda: [numgame.check(*deal, RULES) for deal in deals],
        )
    assert [verdict.distance == 0 for verdict in verdicts] == [score == 1 for score in scores]
    assert all(numgame.solve(cards, target, RULES).distance == 0 for _, cards, target in deals)
    for puzzle in puzzles:
        entry = {"metadata": {"numbers": puzzle.cards, "target": puzzle.target}}
        assert task.score_answer(puzzle.solution.expression.format(ascii=True), entry) == 1
    note = f"both accept {scores.count(1)} of its {PUZZLES} answers"
    yield Row("`check`", our_check / PUZZLES, "reasoning-gym", their_check / PUZZLES, note=note)
    note = "other work: it builds a target from random steps, and we search and grade a deal"
    yield Row(
        "`generate`", our_making / PUZZLES, "reasoning-gym", their_making / PUZZLES, note=note
    )


COMPARISONS = (reasoning_gym,)
