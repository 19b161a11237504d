"""The dice of Kingdom Come by name. `named_dice.toml` has their weights and its sources."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from types import MappingProxyType

from dice.farkle.die import Die
from dice.support.checks import shown
from dice.support.errors import InputValueError

_TABLE = tomllib.loads((files(__package__) / "named_dice.toml").read_text("utf-8"))

NAMED_DICE: Mapping[str, Die] = MappingProxyType(
    {
        name: Die(entry["weights"], wilds=entry.get("wilds", ()), name=name)
        for name, entry in _TABLE.items()
    }
)
"""The dice of Kingdom Come: Deliverance II, from fans' tables."""

DISPUTED: Mapping[Die, list[list[int]]] = {
    NAMED_DICE[name]: entry["others_say"] for name, entry in _TABLE.items() if "others_say" in entry
}
"""The other weights that some tables give for these dice."""

_SPELLINGS = {"favorable": "favourable", "st": "saint", "die": "", "dice": ""}


def _key(name: str) -> str:
    words = re.findall(r"\w+", re.sub("['’`]", "", name.casefold()))
    return "".join(_SPELLINGS.get(word, word) for word in words).removesuffix("s")


_BY_KEY = {_key(name): die for name, die in NAMED_DICE.items()}


def die_named(name: str) -> Die:
    """Case, apostrophes and a closing "die" do not matter."""
    if (key := _key(name[:100])) in _BY_KEY:
        return _BY_KEY[key]
    close = [str(_BY_KEY[other]) for other in _BY_KEY if key and other.startswith(key)]
    close = close or [str(_BY_KEY[other]) for other in get_close_matches(key, _BY_KEY, n=1)]
    hint = f"did you mean {' or '.join(close)}?" if close else "`numgame farkle dice` lists them"
    raise InputValueError(f"no die is named {shown(name)}: {hint}")
