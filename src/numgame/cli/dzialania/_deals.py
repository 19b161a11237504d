"""A deal as it is typed, and the options that commands about deals share."""

from collections.abc import Sequence
from typing import Any

import click

from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_number, read_numbers, read_range
from numgame.cli.options import path
from numgame.dzialania.rules import Rules
from numgame.dzialania.solver.solve import Solution

cards_argument = click.argument("cards", nargs=-1)
target_option = click.option("--target", "-t", help="The number to reach.")
file_option = click.option(
    "--file", "-f", type=path, help="Deals in CSV or JSON Lines; - is standard input."
)
output_option = click.option(
    "--output", "-o", type=path, help="Save the rows to a .csv or .jsonl file."
)
ascii_option = click.option("--ascii", is_flag=True, help="Write - * / for − × ÷.")
card_pool_option = click.option("--cards", help="Cards in place of the deck: 1-100.")
target_pool_option = click.option("--targets", help="Targets to draw from: 100-999.")


def pools(
    cards: str | None, targets: str | None
) -> tuple[Sequence[int] | None, Sequence[int] | None]:
    return (
        None if cards is None else read_range("a card", cards),
        None if targets is None else read_range("a target", targets),
    )


def default_target(target: str | None, rules: Rules) -> int | None:
    if target is not None:
        return read_number("the target", target)
    return rules.targets[0] if len(rules.targets) == 1 else None


def typed_deal(
    cards: Sequence[str], target: str | None, output: object, rules: Rules
) -> tuple[list[int], int]:
    if output is not None:
        raise InputValueError("--output goes with --file")
    if not cards:
        raise InputValueError("give the cards, as in: 10 5 55 6 15 9 --target 344")
    hand, goal = read_numbers("a card", " ".join(cards)), default_target(target, rules)
    if goal is None:
        raise InputValueError("give the target, as in: --target 344")
    return hand, goal


def answer_fields(best: Solution | None, ascii: bool) -> dict[str, Any]:
    if best is None:
        return dict.fromkeys(["answer", "value", "distance"])
    return {"answer": best.format(ascii=ascii), "value": best.value, "distance": best.distance}
