"""The games. Nothing else in the referee knows one from another."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numgame
from dice import farkle, skullking
from dice._checks import items, shown
from dice._results import copy_json
from dice._rules import from_mapping, name_key
from dice.farkle import _questions as farkle_questions
from dice.farkle import bots as farkle_bots
from dice.farkle import game as farkle_game
from dice.farkle import rules as farkle_rules
from dice.farkle import rules_file
from dice.skullking import _questions as skullking_questions
from dice.skullking import game as skullking_game
from dice.skullking import rules as skullking_rules
from dice.table import Bot, Game
from numgame import _questions as dzialania_questions
from numgame import game as dzialania_game
from numgame import rules as dzialania_rules


class Entry(NamedTuple):
    name: str
    new_game: Callable[[int, Any], Game]
    players: range
    presets: Mapping[str, Any]
    read_rules: Callable[[object], Any]
    bots: Mapping[str, Bot[Any]]
    adviser: Callable[[Any], str]
    """The strongest bot that is quick under these rules. It gives the hints."""
    view: Any
    actions: tuple[Any, ...]
    helpers: Mapping[str, Callable[..., Mapping[str, Any]]]
    """Stateless questions. Each takes the rules and then JSON values, and returns JSON."""
    excess: Callable[[Any, Mapping[str, Any]], str | None]
    """The limit of a shared server that these rules, with these arguments or "bots", are past."""
    prepare: Callable[[Any, list[str]], object] = lambda rules, bots: None
    """Solves what these bots need, so that none fails in the middle of a match."""

    def seats(self, players: object) -> list[Any]:
        return items("players", players, self.players[0], self.players[-1])

    def rules(self, rules: object) -> Any:
        """From None, a `Rules`, a preset's name or a JSON object."""
        standard = next(iter(self.presets.values()))
        if rules is None:
            return standard
        return rules if type(rules) is type(standard) else self.read_rules(rules)


def rules_to_json(rules: Any) -> dict[str, Any]:
    return copy_json(dataclasses.asdict(rules))


_ENTRIES = (
    Entry(
        name="dzialania",
        new_game=numgame.Game,
        players=range(1, dzialania_game.MOST_PLAYERS + 1),
        presets=dzialania_rules.PRESETS,
        read_rules=lambda entries: from_mapping(entries, dzialania_rules.PRESETS),
        bots=numgame.BOTS,
        adviser=lambda rules: "perfect",
        view=dzialania_game.DzialaniaView,
        actions=dzialania_game.SEAT_ACTIONS + dzialania_game.TABLE_ACTIONS,
        helpers=dzialania_questions.SERVED,
        excess=dzialania_questions.excess,
    ),
    Entry(
        name="farkle",
        new_game=farkle.Game,
        players=range(1, farkle_game.MOST_PLAYERS + 1),
        presets=farkle_rules.PRESETS,
        read_rules=rules_file.rules_from,
        bots=farkle.BOTS,
        adviser=farkle_questions.adviser,
        view=farkle_game.FarkleView,
        actions=farkle_game.SEAT_ACTIONS + farkle_game.TABLE_ACTIONS,
        helpers=farkle_questions.SERVED,
        excess=farkle_questions.excess,
        prepare=farkle_bots.seating_for,
    ),
    Entry(
        name="skullking",
        new_game=skullking.Game,
        players=range(skullking_rules.FEWEST_PLAYERS, skullking_rules.MOST_PLAYERS + 1),
        presets=skullking_rules.PRESETS,
        read_rules=skullking_rules.rules_from,
        bots=skullking.BOTS,
        adviser=lambda rules: "advice",
        view=skullking_game.SkullKingView,
        actions=skullking_game.SEAT_ACTIONS + skullking_game.TABLE_ACTIONS,
        helpers=skullking_questions.SERVED,
        excess=skullking_questions.excess,
    ),
)
GAMES = {entry.name: entry for entry in _ENTRIES}


def entry_for(game: object) -> Entry:
    key = name_key(game).replace("_", "") if isinstance(game, str) else ""
    if key not in GAMES:
        raise ValueError(f"unknown game {shown(game)}; the games are {', '.join(GAMES)}")
    return GAMES[key]
