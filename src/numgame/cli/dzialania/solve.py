"""numgame solve."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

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
from numgame.dzialania.solver.solve import Solution

if TYPE_CHECKING:
    from numgame.files.deal_reader import Deal


@rules_command()
@cards_argument
@target_option
@click.option(
    "--all", "every", is_flag=True, help="List every distinct exact answer, easiest first."
)
@click.option("--limit", type=click.IntRange(1), help="With --all: stop after so many.")
@click.option("--quick", is_flag=True, help="Take the first best answer found, not the easiest.")
@ascii_option
@json_option
@file_options
def solve(
    rules: Rules,
    cards: tuple[str, ...],
    target: str | None,
    every: bool,
    limit: int | None,
    quick: bool,
    ascii: bool,
    as_json: bool,
    files: FileOptions,
) -> None:
    """Find the easiest best answer to a deal, or to each deal in a file.

    Give the CARDS with spaces or commas.
    """
    if limit is not None and not every:
        raise InputValueError("--limit goes with --all")
    if files.file is not None:
        if cards or every:
            raise InputValueError("--file goes with neither cards nor --all")
        from numgame.cli.dzialania._files import run_file

        def solved(deal: "Deal") -> dict[str, Any]:
            return _fields(_best(deal.cards, deal.target, rules, quick), deal, rules, ascii)

        results = ["answer", "value", "distance", "exact", "points"]
        sys.exit(run_file(files, rules, target, as_json, results, solved))
    hand, goal = typed_deal(cards, target, rules)
    if every:
        answers = numgame.solutions(hand, goal, rules, order="found" if quick else "easiest")
        _list_solutions(answers, limit, ascii, as_json)
        return
    best = _best(hand, goal, rules, quick)
    if as_json:
        nothing = dict.fromkeys(["expression", "ascii", "value", "distance", "cards_used", "steps"])
        say_json({"cards": hand, "target": goal, **(best.to_json() if best else nothing)})
    elif best is None:
        say("These rules leave no whole value for these cards.")
    else:
        say(best.format(ascii=ascii))
        used = f"with {len(best.cards_used)} of {len(hand)} cards"
        say(
            f"{best.distance} away, {used}; nothing is nearer."
            if best.distance
            else f"Exact, {used}."
        )
        if len(best.steps) > 1:
            say(best.format(ascii=ascii, steps=True))


def _fields(best: Solution | None, deal: "Deal", rules: Rules, ascii: bool) -> dict[str, Any]:
    from numgame.dzialania.scoring import points_alone

    points = (
        points_alone(best.distance, len(best.cards_used), len(deal.cards), rules) if best else 0
    )
    return answer_fields(best, ascii) | {
        "exact": bool(best and not best.distance),
        "points": points,
    }


def _best(hand: Sequence[int], goal: int, rules: Rules, quick: bool) -> Solution | None:
    return numgame.solve(hand, goal, rules) if quick else numgame.grade(hand, goal, rules).solution


def _list_solutions(
    answers: Iterator[Solution], limit: int | None, ascii: bool, as_json: bool
) -> None:
    count = 0
    for found in islice(answers, limit and min(limit, sys.maxsize)):
        count += 1
        if as_json:
            say_json(found.to_json())
        else:
            say(found.format(ascii=ascii))
    if not as_json:
        more = "; there may be more" if count == limit else ""
        say(f"{count:,} exact answer{'' if count == 1 else 's'}{more}.")
