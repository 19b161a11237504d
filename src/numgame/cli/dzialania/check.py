"""numgame check."""

import sys

import click

import numgame
from dice.support.checks import whole
from dice.support.errors import InputValueError
from dice.support.phrases import Phrasebook
from dice.support.typed_numbers import read_number
from numgame.cli.dzialania._deals import (
    FileOptions,
    cards_argument,
    file_options,
    target_option,
    typed_deal,
)
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option, language_option
from numgame.cli.output import say, say_json, say_table
from numgame.dzialania.checker.verdict import verdict_data
from numgame.dzialania.rules import DZIALANIA, Rules

_phrase = Phrasebook(
    {
        "checked.legal": "Legal: {verdict}. Cards used: {cards}.",
        "checked.illegal": "Illegal ({reason}) at character {place}: {verdict}.",
        "checked.left": "left: {values}",
        "checked.step_solvable": "still solvable",
        "checked.step_lost": "not solvable",
        "checked.step_unknown": "too many values to tell",
        "checked.step_illegal": "illegal: {verdict}",
    }
)


# An answer may start with a minus.
@rules_command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("answer", required=False)
@cards_argument
@target_option
@click.option("--extract", is_flag=True, help="Judge the final answer in a model's completion.")
@click.option(
    "--steps",
    is_flag=True,
    help="Label each step; for a file, in the columns of TRL's process-reward trainer.",
)
@click.option("--summary", is_flag=True, help="Print totals, rates and faults, not rows.")
@click.option(
    "--by",
    multiple=True,
    help="A column to total by, or our_grade; the pupil's or the model's by default. Repeat it "
    "for several.",
)
@click.option("--pass-at", multiple=True, help="The k of pass@k in the summary, as in 1,8,64.")
@language_option
@json_option
@file_options
def check(
    rules: Rules,
    answer: str | None,
    cards: tuple[str, ...],
    target: str | None,
    extract: bool,
    steps: bool,
    summary: bool,
    by: tuple[str, ...],
    pass_at: tuple[str, ...],
    language: str,
    as_json: bool,
    files: FileOptions,
) -> None:
    """Judge a written answer, or each answer in a file.

    Put the ANSWER in quotes. The exit status is 1 if it is illegal.
    """
    for word in (answer or "", *cards):
        if word.startswith("--") and word[2:3].isalpha():
            raise InputValueError(f"no such option: {word}; see numgame check --help")
    summary = summary or bool(by or pass_at)
    if files.file is not None:
        if answer is not None:
            raise InputValueError("give an answer or --file, not both")
        if steps and summary and files.output is None:
            raise InputValueError("a summary has no steps: add --output FILE to save them")
        from numgame.cli.dzialania._marking import Marking
        from numgame.cli.dzialania._summary import MOST_LISTED, Summary

        # A teacher looks at each unreadable answer, but of a model's a few are enough.
        totals = Summary(by, _sizes(pass_at), 10 if extract else MOST_LISTED)
        source = click.get_current_context().get_parameter_source("preset")
        is_chosen = rules != DZIALANIA or source is not click.core.ParameterSource.DEFAULT
        marking = Marking(rules, is_chosen, extract, steps, language, totals if summary else None)
        lists_steps = steps and files.output is None  # which CSV would quote
        sys.exit(marking.run(files, target, as_json or lists_steps))
    if answer is None:
        raise InputValueError(
            'give an answer and its cards, as in: check "55 x 6" 55 6 --target 330'
        )
    if summary:
        raise InputValueError("--summary, --by and --pass-at go with --file")
    text = numgame.extract_answer(answer) if extract else answer
    deal = typed_deal(cards, target, rules)
    verdict = numgame.check(text, *deal, rules, language=language)
    labelled = numgame.label_steps(text, *deal, rules) if steps else []
    if labelled and not as_json:
        say_table([_step_row(step) for step in labelled], 3)
    if as_json:
        extra = {"steps": [step.to_json() for step in labelled]} if steps else {}
        say_json({**verdict_data(verdict), **extra})
    elif verdict.legal:
        say(_phrase("checked.legal", verdict=verdict.phrase, cards=verdict.cards_used))
    else:
        place = (verdict.position or 0) + 1
        say(_phrase("checked.illegal", reason=verdict.code, place=place, verdict=verdict.phrase))
    sys.exit(0 if verdict.legal else 1)


def _step_row(step: "numgame.Step") -> list[object]:
    outlook = {True: "solvable", False: "lost", None: "unknown"}[step.solvable]
    left = _phrase("checked.left", values=list(map(str, step.remaining)))
    if not step.legal:
        return [step.text, left, _phrase("checked.step_illegal", verdict=step.phrase)]
    return [step.text, left, _phrase(f"checked.step_{outlook}")]


def _sizes(pass_at: tuple[str, ...]) -> list[int]:
    words = ",".join(pass_at).replace(" ", ",").split(",")
    name = "the k of --pass-at"
    return sorted({whole(name, read_number(name, word), 1, 10**6) for word in words if word})
