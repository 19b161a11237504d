"""numgame review."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from dice.support.text import harmless
from dice.table.messages import Unit
from numgame.cli import options
from numgame.cli.output import bar, progress_bar, say, say_json, say_lines, say_table
from numgame.cli.play.commands import load_match
from numgame.referee.messages import ChartPoint

_CHART_ROWS = 30
_CHART_WIDTH = 60


@click.command()
@click.argument("record", type=options.path)
@click.option("--all", "everything", is_flag=True, help="List the best moves too.")
@options.json_option
def review(record: Path, everything: bool, as_json: bool) -> None:
    """Each decision's best move and cost, and what skill and luck cost each player."""
    match = load_match(record)
    with progress_bar("Reviewing"):
        found = match.review()
    if as_json:
        say_json(found)
        return
    names, unit = match.players, found["unit"]
    rows = [
        (each["at"], names[each["seat"]], each["move"]["label"], each["best"]["label"], cost)
        for each in found["decisions"]
        if (cost := _amount(each["cost"], each["move"]["unit"])) != _amount(0, each["move"]["unit"])
        or everything
    ]
    if rows:
        say_table([("Event", "Player", "Move", "Best", "Cost"), *rows], left=4)
    else:
        say("No decision cost anything.")
    say("\nIn chance to win:" if unit == "win_probability" else "\nIn points:")
    sums = [
        (
            name,
            own["decisions"],
            _amount(own["lost_to_skill"], unit),
            _amount(own["lost_to_luck"], unit),
        )
        for name, own in zip(names, found["players"], strict=True)
    ]
    say_table([("Player", "Decisions", "Lost to skill", "Lost to luck"), *sums])
    if found["chart"]:
        say("\nThe chance to win, turn by turn:")
        say_lines(_chart(found["chart"], names))


def _amount(value: float, unit: Unit) -> str:
    return f"{value:.1%}" if unit == "win_probability" else f"{value:.0f}"


def _chart(points: Sequence[ChartPoint], names: Sequence[str]) -> Iterator[str]:
    width, step = _CHART_WIDTH // len(names), -(-len(points) // _CHART_ROWS)
    yield "Event  " + "".join(harmless(name)[: width + 4].ljust(width + 6) for name in names)
    for point in [*points[:-1:step], points[-1]]:
        cells = (f"{share:4.0%} {bar(share, width):{width}} " for share in point["chances"])
        yield f"{point['at']:5}  {''.join(cells)}".rstrip()
