"""numgame review."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from dice.support.phrases import Phrase
from dice.support.text import harmless, spaced
from numgame.cli import options
from numgame.cli.amounts import amount
from numgame.cli.output import bar, progress_bar, say, say_json, say_lines, say_table, worded
from numgame.cli.play._wording import phrase
from numgame.cli.records import load_match
from numgame.referee import Match
from numgame.referee.messages import ChartPoint, Review

_CHART_ROWS = 30
_CHART_WIDTH = 60


@click.command()
@click.argument("record", type=options.path)
@click.option("--all", "everything", is_flag=True, help="List the best moves too.")
@options.json_option
@options.language_option
def review(record: Path, everything: bool, as_json: bool, language: str) -> None:
    """Each decision's best move and cost, and what skill and luck cost each player."""
    match = load_match(record)
    with progress_bar("Reviewing"):
        found = match.review(language=language)
    if as_json:
        say_json(found)
        return
    names = match.players
    _say_decisions(found, names, everything)
    if any(own["decisions"] for own in found["players"]):
        _say_sums(found, names)
    if found["chart"]:
        is_exact = all(point["exact"] for point in found["chart"])
        say_lines(["", phrase("review.chart" if is_exact else "review.chart_about")])
        say_lines(_chart(found["chart"], match))
    for note in found["notes"]:
        say(f"\n{note['text']}")


def _say_decisions(found: Review, names: Sequence[str], everything: bool) -> None:
    unit = found["unit"]
    rows = [
        (
            each["turn"],
            names[each["seat"]],
            _scores(each["scores"]),
            spaced(each["roll"]),
            each["move"]["label"],
            each["best"]["label"],
            amount(each["cost"], unit, each["move"]["exact"] and each["best"]["exact"]),
        )
        for each in found["decisions"]
        if everything or amount(each["cost"], unit) != amount(0, unit)
    ]
    if rows:
        table = [_heads("turn", "player", "scores", "roll", "move", "best", "cost"), *rows]
        if not any(each["roll"] for each in found["decisions"]):
            say_table([row[:3] + row[4:] for row in table], left=5)
        else:
            say_table(table, left=6)
    elif found["decisions"]:
        say(phrase("review.no_cost"))
    else:
        say(phrase("review.nothing"))


def _say_sums(found: Review, names: Sequence[str]) -> None:
    unit, rows = found["unit"], []
    is_chance = unit == "win_probability"

    def total(value: float) -> Phrase | str:
        return phrase("review.games", value=value) if is_chance else f"{value:z.0f}"

    for name, own in zip(names, found["players"], strict=True):
        costs = [amount(own["average_cost"], unit), amount(own["worst_cost"], unit)]
        sums = [own["mistakes"], *costs, total(own["lost_to_skill"]), total(own["lost_to_luck"])]
        rows.append((name, own["decisions"], *(sums if own["decisions"] else "-" * len(sums))))
    say_lines(["", phrase("review.in_chances" if is_chance else "review.in_points")])
    say_table([_heads("player", "moves", "mistakes", "mean", "worst", "skill", "luck"), *rows])


def _heads(*columns: str) -> tuple[Phrase, ...]:
    return tuple(phrase(f"review_column.{column}") for column in columns)


def _scores(scores: Sequence[int]) -> str:
    return ":".join(map(str, scores))


def _chart(points: Sequence[ChartPoint], match: Match) -> Iterator[str]:
    """The scores place each row, as they place each decision."""
    names = match.players
    width, step = _CHART_WIDTH // len(names), -(-len(points) // _CHART_ROWS)
    heads = (harmless(name)[: width + 4].ljust(width + 6) for name in names)
    yield "".join(heads) + worded(phrase("review_column.scores"))
    for point in [*points[:-1:step], points[-1]]:
        cells = (f"{share:4.0%} {bar(share, width):{width}} " for share in point["chances"])
        yield "".join(cells) + _scores(match.view(None, at=point["at"])["scores"])
