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
from numgame.cli.output import say, say_json
from numgame.dzialania.rules import Rules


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
            return _fields(numgame.grade(deal.cards, deal.target, rules), ascii)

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
    else:
        say("Impossible: there is no exact answer.")
    if graded.solution is not None:
        say(f"{'Easiest' if graded.answers else 'Nearest'}: {graded.solution.format(ascii=ascii)}")


def _fields(graded: numgame.Grade, ascii: bool) -> dict[str, Any]:
    return {
        "difficulty": graded.difficulty,
        "score": round(graded.score, 2),
        "answers": graded.answers,
        **answer_fields(graded.solution, ascii),
    }
