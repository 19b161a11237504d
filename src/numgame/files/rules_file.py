"""Działania's house rules from a TOML file."""

import os
from functools import partial

from dice.support.checks import path_of
from dice.support.encodings import rules_in_file
from dice.support.presets import from_mapping
from numgame.dzialania.rules import PRESETS, Rules


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """Read fields of `Rules`, and the `preset` that they change."""
    return rules_in_file(path_of("the path", path), partial(from_mapping, presets=PRESETS))
