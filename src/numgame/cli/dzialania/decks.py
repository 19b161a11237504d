"""numgame decks."""

import re
from pathlib import Path
from typing import Any

import click

import numgame
from dice.support.errors import InputValueError
from dice.support.text import counted, spaced
from dice.support.typed_numbers import read_range, read_words
from numgame.cli.dzialania._dask import dask_executor, dask_option
from numgame.cli.dzialania.house_rules import house_rules
from numgame.cli.options import RulesCommand, json_option, path, threads_option
from numgame.cli.output import progress_bar, say, say_json, say_table

_MOST_LISTED = 100_001  # one more than any list of cards may hold


@click.command(cls=RulesCommand, house_rules=house_rules("countdown"))
@click.option(
    "--keep",
    help="The cards in every deck: 1-10,1-10. By default, the rules' deck less its highest cards.",
)
@click.option("--choose", type=int, required=True, help="How many different cards to add.")
@click.option("--from", "candidates", required=True, help="The cards to choose from: 11-100.")
@click.option("--top", type=click.IntRange(1, 1000), default=5, help="How many decks to list.")
@click.option("--checkpoint", type=path, help="Save the totals here, and go on from them.")
@threads_option
@dask_option
@json_option
def decks(
    rules: numgame.Rules,
    keep: str | None,
    choose: int,
    candidates: str,
    top: int,
    checkpoint: Path | None,
    threads: int | None,
    dask: str | None,
    as_json: bool,
) -> None:
    """Rank the decks that keep some cards and add a few more.

    The best four large numbers for Countdown: numgame decks --choose 4 --from 11-100
    """
    kept = rules.deck[: max(0, len(rules.deck) - choose)] if keep is None else _cards(keep)
    with dask_executor(dask) as executor, progress_bar("Hands") as progress:
        ranking = numgame.rank_decks(
            kept,
            choose,
            _cards(candidates),
            rules,
            threads,
            checkpoint=checkpoint,
            executor=executor,
            progress=progress,
        )
    groups = [None, *(drawn for drawn in range(1, choose + 1) if ranking.hands[drawn])]
    summary = {
        "keep": list(ranking.keep),
        "decks": len(ranking.decks),
        "rankings": [_ranked(ranking, drawn, top) for drawn in groups],
    }
    if as_json:
        say_json(summary)
    else:
        _say_summary(summary)


def _cards(text: str) -> list[int]:
    """Numbers and ranges, with spaces or commas."""
    words = read_words(re.sub(r"(?<=[0-9])\s*(-|–|\.\.)\s*(?=[0-9])", "-", text))
    runs = [read_range("a card", word) for word in words]
    if any(run[_MOST_LISTED:] for run in runs):
        raise InputValueError(f"{text} is too many cards")
    return [card for run in runs for card in run]


def _ranked(ranking: numgame.DeckRanking, drawn: int | None, top: int) -> dict[str, Any]:
    hands = sum(ranking.hands) if drawn is None else ranking.hands[drawn]
    return {
        "drawn": drawn,
        "deals": hands * len(ranking.rules.targets),
        "best": [deck._asdict() for deck in ranking.best(top, drawn)],
        "worst": ranking.worst(1, drawn)[0]._asdict(),
    }


def _say_summary(summary: dict[str, Any]) -> None:
    kept, each = spaced(summary["keep"]) or "no other card", "each " * (summary["decks"] > 1)
    say(f"{counted(summary['decks'], 'deck')}, {each}with {kept}")
    for group in summary["rankings"]:
        title = "All hands" if group["drawn"] is None else f"{group['drawn']} drawn"
        places = [*enumerate(group["best"], 1), ("worst", group["worst"])]
        rows = [
            (
                place,
                spaced(deck["cards"]),
                f"{deck['solvable']:,}",
                f"{deck['solvable'] / group['deals']:.2%}",
            )
            for place, deck in places
        ]
        say()
        say_table([(title, "Chosen cards", "Solvable", f"of {group['deals']:,}"), *rows], left=2)
