"""A record that a client sent, checked and made ready to store. This runs in a worker."""

import json
from typing import NamedTuple

from numgame.referee.questions import PastView
from numgame.referee.record import read_record
from numgame.referee.state import replayed
from numgame.server.admission import check_setup, seconds_to_set_up
from numgame.server.bodies import checked_body
from numgame.server.stored import NewSteps, Tally, new_steps


class Packed(NamedTuple):
    header: str
    steps: NewSteps
    bots: tuple[str | None, ...]
    is_over: bool


def pack_record(
    body: bytes, content_type: str, budget: float, most: float | None
) -> Packed | float:
    """If the replay is rated at `most` seconds or more, it gives just that estimate."""
    record = checked_body(body, content_type, ["record"], ["record"])["record"]
    setup, steps = read_record(record)
    check_setup(setup, setup.bots, budget)
    replay = PastView(setup, record["steps"], None, len(steps))
    seconds = seconds_to_set_up(setup) + replay.seconds()
    if most is not None and seconds >= most:
        return seconds
    state = replayed(record)
    check_setup(setup, state.bots, budget)
    header = json.dumps(state.header())
    return Packed(header, new_steps(Tally(), state.steps, {}), state.bots, state.is_over)
