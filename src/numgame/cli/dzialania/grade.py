"""numgame grade."""

import sys
from typing import Any

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import (
    FileOptions,
    answer_fields,
    ascii_option,
    cards_argument,
    file_options,
    target_option,
    typed_deal,
)
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option
from numgame.cli.output import note, say, say_json
from numgame.dzialania.rules import Rules

_ESTIMATE = "the grade is an estimate, since there are too many cards to search in full"


@rules_command()
@cards_argument
@target_option
@ascii_option
@json_option
@file_options
def grade(
    rules: Rules,
    cards: tuple[str, ...],
    target: str | None,
    ascii: bool,
    as_json: bool,
    files: FileOptions,
) -> None:
    """Say how hard a deal is for a person, or each deal in a file.

    Give the CARDS with spaces or commas.
    """
    if files.file is not None:
        if cards:
            raise InputValueError("give cards or --file, not both")
        from numgame.cli.dzialania._files import run_file

        def graded_row(deal: numgame.Deal) -> dict[str, Any]:
            graded = numgame.grade(deal.cards, deal.target, rules)
            if graded.is_estimate:  # only JSON has a place for it
                note(f"line {deal.line}: {_ESTIMATE}")
            return _fields(graded, ascii)

        results = ["difficulty", "score", "answers", "answer", "value", "distance"]
        sys.exit(run_file(files, rules, target, as_json, results, graded_row))
    hand, goal = typed_deal(cards, target, rules)
    graded = numgame.grade(hand, goal, rules)
    if as_json:
        say_json({"cards": hand, "target": goal, **graded.to_json()})
        return
    if graded.answers:
        count = f"{graded.answers:,} answer{'' if graded.answers == 1 else 's'}"
        say(f"{graded.difficulty.capitalize()}: score {graded.score:.1f}, from {count}.")
    elif graded.difficulty == "unknown":
        say("Unknown: no exact answer turned up, though there may be one.")
    else:
        say("Impossible: there is no exact answer.")
    if graded.solution is not None:
        kind = "Easiest" if graded.answers else "Best" if graded.is_estimate else "Nearest"
        say(f"{kind}{' found' * graded.is_estimate}: {graded.solution.format(ascii=ascii)}")
    if graded.answers and graded.is_estimate:
        say(f"{_ESTIMATE.capitalize()}.")


def _fields(graded: numgame.Grade, ascii: bool) -> dict[str, Any]:
    return {
        "difficulty": graded.difficulty,
        "score": round(graded.score, 2),
        "answers": graded.answers,
        **answer_fields(graded.solution, ascii),
        "is_estimate": graded.is_estimate,
    }
