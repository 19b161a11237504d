"""Opens the file of a match."""

import json
from pathlib import Path
from typing import Any

from dice.support.encodings import read_text
from dice.support.errors import InputError, InputValueError
from numgame.cli.output import progress_bar
from numgame.referee import Match

LONGEST_RECORD = 50_000_000


def load_match(path: Path) -> Match:
    try:
        with progress_bar("Replaying"):
            return Match.from_record(_parse(read_text(path, LONGEST_RECORD)))
    except InputError as error:
        raise InputValueError(f"{path}: {error}") from None


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputValueError(f"this is not a match record, which is JSON: {error}") from None
