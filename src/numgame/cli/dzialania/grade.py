"""numgame grade."""

from typing import TYPE_CHECKING, Any

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import (
    answer_fields,
    ascii_option,
    cards_argument,
    default_target,
    file_option,
    output_option,
    target_option,
    typed_deal,
)
from numgame.cli.dzialania._house_rules import rules_command
from numgame.cli.options import json_option
from numgame.cli.output import say, say_json
from numgame.dzialania.rules import Rules

if TYPE_CHECKING:
    from pathlib import Path


@rules_command()
@cards_argument
@target_option
@ascii_option
@json_option
@file_option
@output_option
def grade(
    rules: Rules,
    cards: tuple[str, ...],
    target: str | None,
    ascii: bool,
    as_json: bool,
    file: "Path | None",
    output: "Path | None",
) -> None:
    """Say how hard a deal is for a person, or each deal in a file.

    Give the CARDS with spaces or commas.
    """
    if file is not None:
        if cards:
            raise InputValueError("give cards or --file, not both")
        from numgame.cli.dzialania._files import run_file

        run_file(
            file,
            output,
            as_json,
            default_target(target, rules),
            ["difficulty", "score", "answers", "answer", "value", "distance"],
            lambda hand, goal, _: _fields(numgame.grade(hand, goal, rules), ascii),
        )
        return
    hand, goal = typed_deal(cards, target, output, rules)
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
