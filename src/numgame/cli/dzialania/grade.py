"""numgame grade."""

import sys
from collections.abc import Iterator
from typing import Any

import numgame
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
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
from numgame.cli.options import json_option, language_option
from numgame.cli.output import note, say_json, say_lines, worded
from numgame.dzialania.effort.wording import phrase
from numgame.dzialania.rules import Rules


@rules_command()
@cards_argument
@target_option
@ascii_option
@language_option
@json_option
@file_options
def grade(
    rules: Rules,
    cards: tuple[str, ...],
    target: str | None,
    ascii: bool,
    language: str,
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
                note(f"line {deal.line}: {worded(phrase('graded.estimate'))}")
            return _fields(graded, ascii)

        results = ["difficulty", "score", "answers", "answer", "value", "distance"]
        sys.exit(run_file(files, rules, target, as_json, results, graded_row))
    hand, goal = typed_deal(cards, target, rules)
    graded = numgame.grade(hand, goal, rules)
    if as_json:
        say_json({"cards": hand, "target": goal, **graded.to_json()})
        return
    say_lines(_lines(graded, ascii))


def _lines(graded: numgame.Grade, ascii: bool) -> Iterator[Phrase]:
    kind = phrase(f"graded.{graded.difficulty}")
    if graded.answers:
        yield phrase("graded", grade=kind, score=graded.score, count=graded.answers)
        role = "easiest_found" if graded.is_estimate else "easiest"
    else:
        yield kind
        role = "best_found" if graded.is_estimate else "nearest"
    if graded.solution is not None:
        yield phrase(f"graded_answer.{role}", answer=graded.solution.format(ascii=ascii))
    if graded.answers and graded.is_estimate:
        yield phrase("graded.estimate")


def _fields(graded: numgame.Grade, ascii: bool) -> dict[str, Any]:
    return {
        "difficulty": graded.difficulty,
        "score": round(graded.score, 2),
        "answers": graded.answers,
        **answer_fields(graded.solution, ascii),
        "is_estimate": graded.is_estimate,
    }
