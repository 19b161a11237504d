"""Lets `numgame play` take the flags of whichever game is named."""

import click

from dice.support.presets import with_changes
from numgame.cli.dzialania.house_rules import house_rules
from numgame.cli.farkle.house_rules import HOUSE_RULES as FARKLE
from numgame.cli.options import HouseRules, given, named_rules
from numgame.cli.skullking.house_rules import HOUSE_RULES as SKULL_KING
from numgame.referee.registry import Entry

# With each game's own flags, those for the fields that only a whole match has.
_FLAGS: dict[str, tuple[HouseRules, list[click.Option]]] = {
    "dzialania": (
        house_rules("dzialania"),
        [
            click.Option(["--deals"], type=int, help="Deals in the match."),
            click.Option(["--time-limit"], type=int, help="Seconds for a deal."),
            click.Option(["--difficulty"], help="solvable, easy, medium, hard or expert."),
        ],
    ),
    "farkle": (FARKLE, []),
    "skullking": (SKULL_KING, [click.Option(["--rounds"], type=int, help="Rounds in the match.")]),
}


def options_for(game: str) -> list[click.Option]:
    if game not in _FLAGS:
        return [click.Option(["--rules", "preset"], help="A preset, or a .toml file.")]
    rules, more = _FLAGS[game]
    return [*rules.options, *more]


def rules_for(entry: Entry, chosen: dict[str, object]) -> object:
    """From the values of `options_for`."""
    if entry.name not in _FLAGS:
        return chosen["preset"] and named_rules(str(chosen["preset"]), entry.rules)
    options, build = _FLAGS[entry.name][0]
    rules = build(**{str(option.name): chosen.pop(str(option.name)) for option in options})
    return with_changes(rules, given(**chosen))
