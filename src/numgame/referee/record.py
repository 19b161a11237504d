"""The stored form of a match: its rules and every step, as plain JSON."""

import marshal
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from dice.support.checks import shown
from dice.support.errors import InputError, InputValueError
from dice.support.json_values import copy_json
from dice.support.phrases import Phrase, as_phrase
from dice.table import TABLE, IllegalMove
from numgame.referee.controls import CUSTOM, SETTINGS
from numgame.referee.limits import MOST_MATCH_STEPS
from numgame.referee.log import Log, Taken, plain_action
from numgame.referee.match_setup import Setup, setup_of
from numgame.referee.messages import Options
from numgame.referee.registry import packed_rules
from numgame.referee.wording import phrase

FORMAT = "numgame-match"
VERSIONS = (1, 2, 3)
"""2 adds the options and the table's controls; 3 its `ready`, and reports of turns or rounds."""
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

    def __init__(self, message: str | Phrase, step: int | None = None) -> None:
        if step is not None:
            message = phrase("bad_record.step", step=step, cause=as_phrase(message))
        super().__init__(message)
        self.step = step


def record_of(setup: Setup, steps: Sequence[Taken]) -> Record:
    """In the lowest version that can hold it, so that as many releases as possible read it."""
    record: Record = {
        "format": FORMAT,
        "version": _version(setup, steps),
        "game": setup.game,
        "players": list(setup.names),
        "bots": list(setup.bots),
        "rules": marshal.loads(packed_rules(setup.rules)),
        "chance": setup.chance,
        "seed": str(setup.seed),
        "steps": [{"seat": seat, "action": dict(copy_json(action))} for seat, action in steps],
    }
    if record["version"] > 1:
        record["options"] = setup.options.copy()
    return record


def _version(setup: Setup, steps: Sequence[Taken]) -> int:
    kinds = {(seat is TABLE, action["type"]) for seat, action in steps}
    if any(is_table and kind in (*setup.entry.reports, "ready") for is_table, kind in kinds):
        return 3
    is_controlled = any(kind in (*SETTINGS, "resign") for _, kind in kinds)
    return 2 if is_controlled or CUSTOM in setup.bots or setup.options != USUAL_OPTIONS else 1


def read_record(record: object) -> tuple[Setup, Sequence[object]]:
    """Its checked setup, and its steps for `replay_step`."""
    record = checked_record(record)
    game, players, rules, bots = (record[name] for name in ("game", "players", "rules", "bots"))
    seed, options = read_seed(record["seed"]), record.get("options", USUAL_OPTIONS)
    if isinstance(bots, list):  # any function marks the seat
        bots = [callable if bot == CUSTOM else bot for bot in bots]
    try:
        setup, _ = setup_of(game, players, rules, seed, bots, record["chance"], options)
    except InputError as error:
        raise RecordError(error.phrase) from None
    return setup, record["steps"]


def replay_step(log: Log, step: object, number: int) -> None:
    if not isinstance(step, Mapping) or step.keys() != {"seat", "action"}:
        raise RecordError(phrase("bad_record.step_fields"), number)
    try:
        log.take(step["seat"], plain_action(step["action"]))
    except IllegalMove as error:
        raise RecordError(error.phrase, number) from None


def checked_record(record: object) -> Mapping[str, Any]:
    """Checks the outline, not what the fields hold."""
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise RecordError(phrase("bad_record.format", format=FORMAT))
    version = record.get("version")
    if type(version) is not int or version not in VERSIONS:
        raise RecordError(phrase("bad_record.version", value=shown(version), last=VERSIONS[-1]))
    for name in Record.__annotations__:
        if record.get(name) is None and (name != "options" or version > 1):
            raise RecordError(phrase("bad_record.field", name=name))
    if not isinstance(record["steps"], list | tuple) or len(record["steps"]) > MOST_MATCH_STEPS:
        raise RecordError(phrase("bad_record.steps", most=MOST_MATCH_STEPS))
    options = record.get("options", USUAL_OPTIONS)
    if not isinstance(options, Mapping) or options.keys() != USUAL_OPTIONS.keys():
        raise RecordError(phrase("bad_record.options", names=list(USUAL_OPTIONS)))
    return record


def read_seed(seed: Any) -> Any:
    """A seed may come as digits. Anything else is left for `seed_of` to check."""
    is_digits = isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= 20
    return int(seed) if is_digits else seed
