"""numgame check."""

import sys
from typing import TYPE_CHECKING

import click

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import (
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


# An answer may start with a minus.
@rules_command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("answer", required=False)
@cards_argument
@target_option
@json_option
@file_option
@output_option
def check(
    rules: Rules,
    answer: str | None,
    cards: tuple[str, ...],
    target: str | None,
    as_json: bool,
    file: "Path | None",
    output: "Path | None",
) -> None:
    """Judge a written answer, or each answer in a file.

    Put the ANSWER in quotes. The exit status is 1 if it is illegal.
    """
    for word in (answer or "", *cards):
        if word.startswith("--") and word[2:3].isalpha():
            raise InputValueError(f"no such option: {word}; see numgame check --help")
    if file is not None:
        if answer is not None:
            raise InputValueError("give an answer or --file, not both")
        from numgame.cli.dzialania._files import run_file

        run_file(
            file,
            output,
            as_json,
            default_target(target, rules),
            ["answer", "legal", "value", "distance", "claimed", "reason", "message"],
            lambda hand, goal, text: {
                "answer": text,
                **numgame.check(text, hand, goal, rules).to_json(),
            },
            needs_answer=True,
        )
        return
    if answer is None:
        raise InputValueError(
            'give an answer and its cards, as in: check "55 x 6" 55 6 --target 330'
        )
    verdict = numgame.check(answer, *typed_deal(cards, target, output, rules), rules)
    if as_json:
        say_json(verdict.to_json())
    elif verdict.legal:
        say(f"Legal: {verdict.message}. Cards used: {' '.join(map(str, verdict.cards_used))}.")
    else:
        say(f"Illegal ({verdict.reason}) at character {(verdict.position or 0) + 1}: {verdict}.")
    sys.exit(0 if verdict.legal else 1)
