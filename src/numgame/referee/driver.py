"""Drives a match in this thread: every pending question is answered at once."""

from dice.table import Action, IllegalMove
from numgame.referee.state import MatchState


def advance(state: MatchState) -> None:
    """Take every step that needs no person."""
    while (question := state.pending()) is not None:
        state.settle(question, question.answer())


def start(state: MatchState) -> MatchState:
    """For a new match. Bots that would never finish it are refused."""
    advance(state)
    state.check_not_cut_short()
    return state


def play(state: MatchState, seat: int | None, action: Action) -> None:
    """Take a plain action, and the steps that follow it. Any error leaves all as it was."""
    steps = state.log.steps
    count, was_prepared = len(steps), state.is_prepared
    try:
        state.take(seat, action)
        advance(state)
        if action["type"] != "clock":  # time passes whether or not there is room for what follows
            state.check_not_cut_short()
    except BaseException as error:
        if len(steps) > count or not isinstance(error, IllegalMove):
            state.rewind(count)
            state.is_prepared = was_prepared
        raise
