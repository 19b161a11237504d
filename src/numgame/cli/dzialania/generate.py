"""numgame generate."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from dice.support.languages import with_signs
from dice.support.typed_numbers import read_range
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
from numgame.cli.options import json_option, language_option, path, seed_option, threads_option
from numgame.cli.output import progress_bar
from numgame.dzialania.dealer import Pools
from numgame.dzialania.demands import Demands
from numgame.dzialania.puzzles import Puzzle, checked_period, in_rising_order, stream_puzzles
from numgame.dzialania.rules import Rules, exhaustive_size
from numgame.files.deal_reader import read_deals
from numgame.files.row_writer import format_of, row_writer

if TYPE_CHECKING:
    from pathlib import Path

_COLUMNS = ["cards", "target", "difficulty", "answer", "value", "distance"]
_COLUMNS += ["score", "answers", "steps"]


@rules_command()
@click.argument("count", type=int, default=10)
@seed_option
@click.option("--difficulty", help="easy, medium, hard, expert, or impossible: no exact answer.")
@click.option(
    "--needs", help="What every answer must have: factorial, fraction, power, root or join."
)
@click.option("--answers", help="How many distinct answers a puzzle has: 1, or 2-5.")
@click.option("--steps", help="How many steps its shortest answer takes: 4, or 3-5.")
@card_pool_option
@target_pool_option
@click.option("--distinct-cards", is_flag=True, help="No hand has a card twice.")
@click.option("--hand-sizes", help="Numbers of cards, which take turns: 3-6.")
@click.option("--rising", is_flag=True, help="Put the puzzles in order, the easiest first.")
@click.option("--period", type=int, help="Rise through each run of so many puzzles, such as 7.")
@click.option("--split", help="train or test. They share no deal, whatever the seeds.")
@click.option("--exclude", type=path, multiple=True, help="A file of deals to leave out.")
@trace_options
@threads_option
@click.option("--bare", is_flag=True, help="Write each answer without its result, as in 4 × 6.")
@ascii_option
@language_option
@json_option
@output_option
def generate(
    rules: Rules,
    count: int,
    seed: int | None,
    difficulty: str | None,
    needs: str | None,
    answers: str | None,
    steps: str | None,
    cards: str | None,
    targets: str | None,
    distinct_cards: bool,
    hand_sizes: str | None,
    rising: bool,
    period: int | None,
    split: str | None,
    exclude: "tuple[Path, ...]",
    threads: int | None,
    bare: bool,
    ascii: bool,
    language: str,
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
    period, sizes = checked_period(rising, period), _counts("--hand-sizes", hand_sizes)
    demands = Demands(difficulty, needs, _counts("--answers", answers), _counts("--steps", steps))
    excluded = (deal for file in exclude for deal in read_deals(file, rules))
    allowed = Pools(*pools(cards, targets), distinct_cards, excluded, split)
    with (
        closing(stream_puzzles(count, rules, seed, demands, allowed, sizes, threads)) as stream,
        progress_bar("Puzzles") as progress,
    ):
        puzzles = _reported(stream, count, progress)
        if rising or period:
            puzzles = iter(in_rising_order(list(puzzles), period))
        first = list(islice(puzzles, 1))  # a request that is refused prints no header
        may_estimate = max(sizes or [rules.hand_size]) > exhaustive_size(rules)
        columns = _COLUMNS + ["is_estimate"] * may_estimate + list(tracing.columns)
        with row_writer(output, as_json, columns, {"steps": None} | tracing.columns) as write:
            for made, puzzle in enumerate(chain(first, puzzles), 1):
                row = _row(puzzle, bare, ascii, language) | tracing.fields(puzzle, rules, made)
                write(row | {"is_estimate": puzzle.is_estimate} if may_estimate else row)


def _counts(option: str, text: str | None) -> Sequence[int] | None:
    return None if text is None else read_range(option, text)


def _reported(
    puzzles: Iterator[Puzzle], count: int, progress: Callable[[int, int], None]
) -> Iterator[Puzzle]:
    for made, puzzle in enumerate(puzzles, 1):
        yield puzzle
        progress(made, count)


def _row(puzzle: Puzzle, bare: bool, ascii: bool, language: str) -> dict[str, Any]:
    row = {
        "cards": list(puzzle.cards),
        "target": puzzle.target,
        "difficulty": puzzle.difficulty,
        **answer_fields(puzzle.solution, ascii),
        "score": puzzle.score and round(puzzle.score, 2),
        "answers": puzzle.answers,
        "steps": puzzle.steps,
    }
    if puzzle.solution is not None:
        text = puzzle.solution.expression.format(ascii=ascii) if bare else str(row["answer"])
        row["answer"] = with_signs(text, language)
    return row
