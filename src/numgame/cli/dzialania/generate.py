"""numgame generate."""

from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from numgame.cli.dzialania._deals import (
    answer_fields,
    ascii_option,
    card_pool_option,
    output_option,
    pools,
    target_pool_option,
)
from numgame.cli.dzialania._files import keep_apart
from numgame.cli.dzialania._traces import Tracing, trace_options
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option, path, seed_option, threads_option
from numgame.cli.output import progress_bar
from numgame.dzialania.puzzles import stream_puzzles
from numgame.dzialania.rules import Rules, exhaustive_size
from numgame.files.deal_reader import read_deals
from numgame.files.row_writer import format_of, row_writer

if TYPE_CHECKING:
    from pathlib import Path


@rules_command()
@click.argument("count", type=int, default=10)
@seed_option
@click.option("--difficulty", help="easy, medium, hard, expert, or impossible: no exact answer.")
@click.option("--needs", help="factorial or fraction.")
@card_pool_option
@target_pool_option
@click.option("--split", help="train or test. They share no deal, whatever the seeds.")
@click.option("--exclude", type=path, multiple=True, help="A file of deals to leave out.")
@trace_options
@threads_option
@ascii_option
@json_option
@output_option
def generate(
    rules: Rules,
    count: int,
    seed: int | None,
    difficulty: str | None,
    needs: str | None,
    cards: str | None,
    targets: str | None,
    split: str | None,
    exclude: "tuple[Path, ...]",
    threads: int | None,
    ascii: bool,
    as_json: bool,
    output: "Path | None",
    **traces: Any,
) -> None:
    """Make puzzles with their answers, as CSV, JSON Lines or another table.

    The COUNT is 10 by default.
    """
    format_of(output, as_json)
    tracing = Tracing(**traces)
    rules = tracing.narrowed(rules)
    for file in exclude:
        keep_apart(file, output)
    puzzles = stream_puzzles(
        count,
        rules,
        seed,
        difficulty,
        needs,
        *pools(cards, targets),
        (deal for file in exclude for deal in read_deals(file, rules)),
        split,
        threads,
    )
    columns = ["cards", "target", "difficulty", "answer", "value", "distance"]
    may_estimate = rules.hand_size > exhaustive_size(rules)
    columns += ["is_estimate"] * may_estimate + list(tracing.columns)
    with closing(puzzles):
        first = list(islice(puzzles, 1))  # a request that is refused prints no header
        with (
            row_writer(output, as_json, columns, tracing.columns) as write,
            progress_bar("Puzzles") as progress,
        ):
            for made, puzzle in enumerate(chain(first, puzzles), 1):
                row = {"cards": list(puzzle.cards), "target": puzzle.target}
                row |= {"difficulty": puzzle.difficulty} | answer_fields(puzzle.solution, ascii)
                row |= tracing.fields(puzzle, rules, made)
                write(row | {"is_estimate": puzzle.is_estimate} if may_estimate else row)
                progress(made, count)
