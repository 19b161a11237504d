"""House rules from a TOML file, or from the same entries in JSON."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path

from dice._checks import shown
from dice._rules import from_mapping, with_changes
from dice._text import open_text
from dice.farkle.rules import PRESETS, Rules
from dice.farkle.scoring_table import changed_table

LONGEST_FILE = 100_000


def rules_from(entries: object) -> Rules:
    if not isinstance(entries, Mapping) or not isinstance(entries.get("scoring"), Mapping):
        return from_mapping(entries, PRESETS)
    table = from_mapping({"preset": entries.get("preset", "standard")}, PRESETS).scoring
    scoring = with_changes(table, changed_table(table, entries["scoring"]))
    return from_mapping({**entries, "scoring": scoring}, PRESETS)


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """Read fields of `Rules`, a `[scoring]` table, and the `preset` that they change."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"the path must be text, not {shown(path)}")
    try:
        with open_text(Path(path)) as file:
            text = file.read(LONGEST_FILE + 1)
        if len(text) > LONGEST_FILE:
            raise ValueError(f"the limit of a rules file is {LONGEST_FILE:,} characters")
        return rules_from(tomllib.loads(text))
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
