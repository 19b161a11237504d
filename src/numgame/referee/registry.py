"""The games. Nothing else in the referee, the server or the terminal knows one from another."""

import dataclasses
import marshal
from functools import lru_cache
from importlib import import_module
from typing import Any

from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.json_values import copy_json
from dice.support.presets import name_key
from dice.table.entry import GameEntry
from numgame.referee.wording import phrase

Entry = GameEntry[Any]

# A game of ours is named by its module, and is loaded when it is first played.
_OURS = {
    "dzialania": "numgame.dzialania.entry",
    "farkle": "dice.farkle.entry",
    "skullking": "dice.skullking.entry",
}
_games: dict[str, Entry | str] = {**_OURS}


def register(entry: Entry) -> None:
    """Add a game. A pipe or a server offers those that were there when it started."""
    if not entry.name or entry.name != _key(entry.name):
        raise InputValueError(f"a game's name is one word in lower case, not {shown(entry.name)}")
    if entry.name in _games:
        raise InputValueError(f"there is a game {shown(entry.name)} already")
    _games[entry.name] = entry


def has_only_ours() -> bool:
    """Whether a new process knows every game."""
    return _games.keys() == _OURS.keys()


def games() -> dict[str, Entry]:
    return {name: entry_for(name) for name in _games}


def entry_for(game: object) -> Entry:
    key = game if isinstance(game, str) else ""
    if key not in _games and (key := _key(key)) not in _games:
        values = {"value": shown(game), "games": list(_games)}
        if key in ("countdown", "24"):
            raise InputValueError(phrase("unknown_game.rules", **values, game="dzialania"))
        raise InputValueError(phrase("unknown_game", **values))
    found = _games[key]
    if isinstance(found, str):
        found = _games[key] = import_module(found).ENTRY
    return found


def _key(name: str) -> str:
    return name_key(name).replace("_", "")


def rules_to_json(rules: Any) -> dict[str, Any]:
    return copy_json(dataclasses.asdict(rules))


@lru_cache(maxsize=64)
def packed_rules(rules: object) -> bytes:
    """Every view has its own copy of the rules, and `marshal.loads` is the quickest way to one."""
    return marshal.dumps(rules_to_json(rules))
