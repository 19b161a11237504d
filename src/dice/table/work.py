"""What a game may be asked to estimate the time of, before any of it is done."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple


class Work(NamedTuple):
    """One piece of work. `GameEntry.seconds` rates it, and whoever runs it decides where.

    setup   Make the game, and prepare `bots`, which has a name or None for each seat.
    step    The dearest single step of the game, such as the one that scores a deal.
    draw    One outcome of chance, which a game may have to search for.
    move    One move of the bot `name`, after the setup. No name means the stand-in.
    advice  One hint or one list of advice, with whatever must be solved for it first.
    review  The review of a match of `steps` steps.
    helper  The helper `name`, with `arguments` as a client sent them, not yet checked.
    """

    kind: Literal["setup", "step", "draw", "move", "advice", "review", "helper"]
    players: int = 1
    name: str | None = None
    bots: tuple[str | None, ...] = ()
    steps: int = 0
    arguments: Mapping[str, Any] = {}
