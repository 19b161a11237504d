"""The rule books' worked examples."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def examples(game, kind):
    return tomllib.loads((ROOT / "seeds" / f"{game}.toml").read_text("utf-8"))[kind]
