"""A deal as it is typed, and the options that commands about deals share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_number, read_range
from numgame.cli.options import path
from numgame.dzialania.rules import Rules
from numgame.dzialania.solver.solve import Solution
from numgame.files.typed_cards import read_typed_cards

if TYPE_CHECKING:
    from pathlib import Path

cards_argument = click.argument("cards", nargs=-1)
target_option = click.option("--target", "-t", help="The number to reach.")
output_option = click.option(
    "--output", "-o", type=path, help="Save the rows as .csv, .tsv, .jsonl, .xlsx or .parquet."
)
ascii_option = click.option("--ascii", is_flag=True, help="Write - * / for − × ÷.")
card_pool_option = click.option("--cards", help="Cards in place of the deck: 1-100.")
target_pool_option = click.option("--targets", help="Targets to draw from: 100-999.")


class FileOptions(NamedTuple):
    file: "Path | None"
    output: "Path | None"
    cards_column: str | None
    target_column: str | None
    answer_column: str | None
    encoding: str | None
    keep_bad_rows: bool | None


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them together, as `files`."""
    column = "Its name, a dotted path, or its position from 1."

    @click.option("--file", "-f", type=path, help="A file of deals; - is standard input.")
    @output_option
    @click.option("--cards-column", help=column)
    @click.option("--target-column", help=column)
    @click.option("--answer-column", help=column)
    @click.option("--encoding", help="The file's, such as cp1250; guessed by default.")
    @click.option(
        "--keep-bad-rows/--no-keep-bad-rows",
        default=None,
        help="Write bad rows too, with their errors; on for .tsv, .xlsx and .parquet.",
    )
    @wraps(command)
    def with_files(**given: Any) -> None:
        files = FileOptions(*map(given.pop, FileOptions._fields))
        for name, value in files._asdict().items():
            if files.file is None and value is not None:
                raise InputValueError(f"--{name.replace('_', '-')} goes with --file")
        command(files=files, **given)

    return with_files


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


def typed_deal(cards: Sequence[str], target: str | None, rules: Rules) -> tuple[list[int], int]:
    if not cards:
        raise InputValueError("give the cards, as in: 10 5 55 6 15 9 --target 344")
    hand, goal = read_typed_cards(" ".join(cards), rules), default_target(target, rules)
    if goal is None:
        raise InputValueError("give the target, as in: --target 344")
    return hand, goal


def answer_fields(best: Solution | None, ascii: bool) -> dict[str, Any]:
    if best is None:
        return dict.fromkeys(["answer", "value", "distance"])
    return {"answer": best.format(ascii=ascii), "value": best.value, "distance": best.distance}
