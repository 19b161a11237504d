"""The stored form of a match: its rules and every step, as plain JSON."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from dice.support.checks import shown
from dice.support.errors import InputValueError

FORMAT = "numgame-match"
VERSION = 1
MOST_STEPS = 100_000


class Step(TypedDict):
    seat: int | None
    action: dict[str, Any]


class Record(TypedDict):
    format: str
    version: int
    game: str
    players: list[str]
    bots: list[str | None]
    rules: dict[str, Any]
    chance: Literal["referee", "frontend"]
    seed: str
    """In digits, since JavaScript would round the number. It only serves steps still to come."""
    steps: list[Step]


class RecordError(InputValueError):
    """A record that cannot be replayed. `step` counts from 1, and is None for the other fields."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message if step is None else f"step {step} is wrong: {message}")
        self.step = step


def checked_record(record: object) -> Mapping[str, Any]:
    """Checks the outline. `Match` checks what the fields hold."""
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise RecordError(f'this is not a match record, which has "format": "{FORMAT}"')
    version = record.get("version")
    if type(version) is not int or version != VERSION:
        raise RecordError(
            f"the record has version {shown(version)}, and this release reads version {VERSION}"
        )
    for name in Record.__annotations__:
        if record.get(name) is None:
            raise RecordError(f"the record has no {name!r}")
    if not isinstance(record["steps"], list | tuple) or len(record["steps"]) > MOST_STEPS:
        raise RecordError(f"the record's steps must be a list of up to {MOST_STEPS:,}")
    return record


def read_seed(seed: Any) -> Any:
    """A seed may come as digits. Anything else is left for `seed_of` to check."""
    is_digits = isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= 20
    return int(seed) if is_digits else seed
