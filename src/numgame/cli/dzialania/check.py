"""numgame check."""

import sys

import click

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import (
    FileOptions,
    cards_argument,
    file_options,
    target_option,
    typed_deal,
)
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option
from numgame.cli.output import say, say_json
from numgame.dzialania.checker.verdict import verdict_data
from numgame.dzialania.rules import Rules


# An answer may start with a minus.
@rules_command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("answer", required=False)
@cards_argument
@target_option
@click.option("--extract", is_flag=True, help="Judge the final answer in a model's completion.")
@click.option("--summary", is_flag=True, help="Print totals and the commonest faults, not rows.")
@click.option("--by", help="The column to total by; the pupil's or the model's by default.")
@json_option
@file_options
def check(
    rules: Rules,
    answer: str | None,
    cards: tuple[str, ...],
    target: str | None,
    extract: bool,
    summary: bool,
    by: str | None,
    as_json: bool,
    files: FileOptions,
) -> None:
    """Judge a written answer, or each answer in a file.

    Put the ANSWER in quotes. The exit status is 1 if it is illegal.
    """
    for word in (answer or "", *cards):
        if word.startswith("--") and word[2:3].isalpha():
            raise InputValueError(f"no such option: {word}; see numgame check --help")
    if files.file is not None:
        if answer is not None:
            raise InputValueError("give an answer or --file, not both")
        from numgame.cli.dzialania._marking import check_file

        sys.exit(check_file(files, rules, target, as_json, extract, summary or bool(by), by))
    if answer is None:
        raise InputValueError(
            'give an answer and its cards, as in: check "55 x 6" 55 6 --target 330'
        )
    if summary or by:
        raise InputValueError("--summary and --by go with --file")
    text = numgame.extract_answer(answer) if extract else answer
    verdict = numgame.check(text, *typed_deal(cards, target, rules), rules)
    if as_json:
        say_json(verdict_data(verdict))
    elif verdict.legal:
        say(f"Legal: {verdict.message}. Cards used: {' '.join(map(str, verdict.cards_used))}.")
    else:
        say(f"Illegal ({verdict.reason}) at character {(verdict.position or 0) + 1}: {verdict}.")
    sys.exit(0 if verdict.legal else 1)
