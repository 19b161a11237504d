"""House rules and dice from a TOML file, or from the same entries in JSON."""

import os
from collections.abc import Mapping

from dice.farkle.die import Die, dice_from
from dice.farkle.rules import PRESETS, Rules
from dice.farkle.scoring_table import changed_table
from dice.support.checks import path_of
from dice.support.encodings import rules_in_file
from dice.support.errors import InputValueError
from dice.support.presets import from_mapping, with_changes


def rules_from(entries: object) -> Rules:
    if not isinstance(entries, Mapping) or not isinstance(entries.get("scoring"), Mapping):
        return from_mapping(entries, PRESETS)
    table = from_mapping({"preset": entries.get("preset", "standard")}, PRESETS).scoring
    scoring = with_changes(table, changed_table(table, entries["scoring"]))
    return from_mapping({**entries, "scoring": scoring}, PRESETS)


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """Read fields of `Rules`, a `[scoring]` table, and the `preset` that they change."""
    return rules_in_file(path_of("the path", path), rules_from)


def load_dice(path: str | os.PathLike[str]) -> tuple[Die, ...]:
    """A loadout or an inventory: `[[dice]]` with `weights` and any `wilds`, `name`, `count`."""
    return rules_in_file(path_of("the path", path), _listed_dice)


def _listed_dice(entries: object) -> tuple[Die, ...]:
    if not isinstance(entries, Mapping) or set(entries) != {"dice"}:
        raise InputValueError("a file of dice holds [[dice]] tables, and nothing else")
    return dice_from("dice", entries["dice"])
