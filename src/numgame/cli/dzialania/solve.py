"""numgame solve."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

import numgame
from dice.support.errors import InputValueError
from dice.support.languages import with_signs
from dice.support.phrases import Phrase, Phrasebook
from dice.support.typed_numbers import read_range
from numgame.cli.dzialania._deals import (
    FileOptions,
    answer_fields,
    ascii_option,
    cards_argument,
    file_options,
    typed_deal,
)
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option, language_option
from numgame.cli.output import LANGUAGE, note, say, say_json, worded
from numgame.dzialania.limits import MOST_GRADED_CARDS
from numgame.dzialania.rules import COUNTDOWN, COUNTDOWN_TASKS, DZIALANIA, Rules
from numgame.dzialania.solver.solve import Solution

if TYPE_CHECKING:
    from numgame.dzialania.effort.answers import Solutions
    from numgame.files.deal_reader import Deal

_MAY_BE_BETTER = "The search ran out of work, so there may be a better answer."

_phrase = Phrasebook(
    {
        "solved.nothing": "These rules leave no whole value for these cards.",
        "solved.exact": "Exact, with {used} of {dealt} cards.",
        "solved.nearest": "{distance} away, with {used} of {dealt} cards; nothing is nearer.",
        "solved.exact_found": "Exact, with {used} of {dealt} cards. " + _MAY_BE_BETTER,
        "solved.near_found": "{distance} away, with {used} of {dealt} cards. " + _MAY_BE_BETTER,
        "solved_target.nothing": "no whole value",
        "solved_target.nearest": "none; the nearest is {answer}",
        "solved_target.near_found": "none found; the best found is {answer}",
        "solved_target.fewer": "{answer} (with {used} of {dealt} cards)",
        "solved_targets": "Made {made:,} of {targets:,} targets.",
        "solved_targets.all_cards": "Made {made:,} of {targets:,} targets with all the cards.",
        "listed": ("{count:,} exact answer.", "{count:,} exact answers."),
        "listed.more": (
            "{count:,} exact answer; there may be more.",
            "{count:,} exact answers; there may be more.",
        ),
    }
)


@rules_command()
@cards_argument
@click.option("--target", "-t", help="The number to reach, or a range of them: 1-100.")
@click.option(
    "--all", "every", is_flag=True, help="List every distinct exact answer, easiest first."
)
@click.option("--limit", type=click.IntRange(1), help="With --all: stop after so many.")
@click.option("--quick", is_flag=True, help="Take the first best answer found, not the easiest.")
@ascii_option
@json_option
@language_option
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
    language: str,
    files: FileOptions,
) -> None:
    """Find the easiest best answer to a deal, or to each deal in a file.

    Give the CARDS with spaces or commas. With a range of targets, or with none under rules such as
    year-game that have their own, there is a line for each.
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
    if goals := _many_targets(target, rules):
        if every:
            raise InputValueError("--all goes with one target")
        hand, _ = typed_deal(cards, str(goals[0]), rules)
        _solve_each(hand, goals, rules, quick, ascii, as_json)
        return
    hand, goal = typed_deal(cards, target, rules)
    if every:
        answers = numgame.solutions(hand, goal, rules, order="found" if quick else "easiest")
        _list_solutions(answers, limit, ascii, as_json)
        return
    best = _best(hand, goal, rules, quick)
    if as_json:
        say_json(_as_json(hand, goal, best))
    elif best is None:
        say(_phrase("solved.nothing"))
    else:
        say(_written(best, ascii))
        keys = ("exact", "nearest") if best.is_best else ("exact_found", "near_found")
        counts = {"distance": best.distance, "used": len(best.cards_used), "dealt": len(hand)}
        say(_phrase(f"solved.{keys[best.distance > 0]}", **counts))
        if len(best.steps) > 1:
            say(_written(best, ascii, steps=True))


def _written(answer: Solution, ascii: bool, steps: bool = False) -> str:
    return with_signs(answer.format(ascii=ascii, steps=steps), LANGUAGE.get())


def _many_targets(target: str | None, rules: Rules) -> Sequence[int]:
    """None where there is one target, or where the game draws one for each deal."""
    if target is None:
        drawn = [each.targets for each in (DZIALANIA, COUNTDOWN, COUNTDOWN_TASKS)]
        return () if len(rules.targets) == 1 or rules.targets in drawn else rules.targets
    if not re.search(r"\d\s*(-|–|\.\.|:)\s*\d", target):
        return ()
    return replace(rules, targets=read_range("a target", target)).targets  # type: ignore[arg-type]


def _solve_each(
    hand: list[int], goals: Sequence[int], rules: Rules, quick: bool, ascii: bool, as_json: bool
) -> None:
    exact, width = 0, len(str(goals[-1]))
    for goal in goals:
        best = _best(hand, goal, rules, quick)
        is_short = best and len(best.cards_used) < len(hand) and rules.all_cards != "optional"
        exact += bool(best and not best.distance and not is_short)
        if as_json:
            say_json(_as_json(hand, goal, best))
            continue
        line: Phrase | str = _written(best, ascii) if best else _phrase("solved_target.nothing")
        if best and best.distance:
            key = "solved_target.nearest" if best.is_best else "solved_target.near_found"
            line = _phrase(key, answer=line)
        elif best and is_short:
            used = len(best.cards_used)
            line = _phrase("solved_target.fewer", answer=line, used=used, dealt=len(hand))
        say(f"{goal:>{width}}: {worded(line)}")
    if not as_json:
        key = "solved_targets.all_cards" if rules.all_cards == "preferred" else "solved_targets"
        say(_phrase(key, made=exact, targets=len(goals)))


def _as_json(hand: list[int], goal: int, best: Solution | None) -> dict[str, object]:
    nothing = dict.fromkeys(["expression", "ascii", "value", "distance", "cards_used", "steps"])
    found = best.to_json() if best else {**nothing, "is_best": True}
    return {"cards": hand, "target": goal, **found}


def _fields(best: Solution | None, deal: "Deal", rules: Rules, ascii: bool) -> dict[str, Any]:
    from numgame.dzialania.scoring import points_alone

    points = (
        points_alone(best.distance, len(best.cards_used), len(deal.cards), rules) if best else 0
    )
    if best and not best.is_best:  # only JSON has a place for it
        note(f"line {deal.line}: the search ran out of work, so there may be a better answer")
    return answer_fields(best, ascii) | {
        "exact": bool(best and not best.distance),
        "points": points,
        "is_best": best is None or best.is_best,
    }


def _best(hand: Sequence[int], goal: int, rules: Rules, quick: bool) -> Solution | None:
    if quick or len(hand) > MOST_GRADED_CARDS:
        return numgame.solve(hand, goal, rules)
    return numgame.grade(hand, goal, rules).solution


def _list_solutions(answers: "Solutions", limit: int | None, ascii: bool, as_json: bool) -> None:
    count = 0
    for found in islice(answers, limit and min(limit, sys.maxsize)):
        count += 1
        if as_json:
            say_json(found.to_json())
        else:
            say(_written(found, ascii))
    if not as_json:
        is_all = count != limit and answers.is_complete
        say(_phrase("listed" if is_all else "listed.more", count=count))
