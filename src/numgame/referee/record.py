"""The stored form of a match: its rules and every step, as plain JSON."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame.referee.messages import Options

FORMAT = "numgame-match"
VERSIONS = (1, 2)  # 2 adds the options, and the steps that control a table
MOST_STEPS = 100_000
USUAL_OPTIONS = Options(wait_for_ready=False, hints=True, move_seconds=None)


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
    options: NotRequired[Options]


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
    if type(version) is not int or version not in VERSIONS:
        raise RecordError(
            f"the record has version {shown(version)}, and this release reads 1 to {VERSIONS[-1]}"
        )
    for name in Record.__annotations__:
        if record.get(name) is None and (name != "options" or version > 1):
            raise RecordError(f"the record has no {name!r}")
    if not isinstance(record["steps"], list | tuple) or len(record["steps"]) > MOST_STEPS:
        raise RecordError(f"the record's steps must be a list of up to {MOST_STEPS:,}")
    options = record.get("options", USUAL_OPTIONS)
    if not isinstance(options, Mapping) or options.keys() != USUAL_OPTIONS.keys():
        raise RecordError(f"the record's options are {', '.join(USUAL_OPTIONS)}")
    return record


def read_seed(seed: Any) -> Any:
    """A seed may come as digits. Anything else is left for `seed_of` to check."""
    is_digits = isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= 20
    return int(seed) if is_digits else seed
