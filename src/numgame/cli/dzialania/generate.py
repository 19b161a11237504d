"""numgame generate."""

from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from numgame.cli.dzialania._deals import (
    answer_fields,
    ascii_option,
    card_pool_option,
    output_option,
    pools,
    target_pool_option,
)
from numgame.cli.dzialania._house_rules import rules_command
from numgame.cli.options import json_option, seed_option
from numgame.cli.output import progress_bar
from numgame.dzialania.puzzles import stream_puzzles
from numgame.dzialania.rules import Rules
from numgame.files.row_writer import row_writer

if TYPE_CHECKING:
    from pathlib import Path


@rules_command()
@click.argument("count", type=int, default=10)
@seed_option
@click.option("--difficulty", help="easy, medium, hard, expert, or impossible: no exact answer.")
@click.option("--needs", help="factorial or fraction.")
@card_pool_option
@target_pool_option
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
    ascii: bool,
    as_json: bool,
    output: "Path | None",
) -> None:
    """Make puzzles with their answers, as CSV or JSON Lines.

    The COUNT is 10 by default.
    """
    puzzles = stream_puzzles(
        count,
        rules,
        seed,
        difficulty,
        needs,
        *pools(cards, targets),
    )
    first = list(islice(puzzles, 1))  # a request that is refused prints no header
    columns = ["cards", "target", "difficulty", "answer", "value", "distance"]
    with row_writer(output, as_json, columns) as write, progress_bar("Puzzles") as progress:
        for made, puzzle in enumerate(chain(first, puzzles), 1):
            deal = {"cards": list(puzzle.cards), "target": puzzle.target}
            write(deal | {"difficulty": puzzle.difficulty} | answer_fields(puzzle.solution, ascii))
            progress(made, count)
