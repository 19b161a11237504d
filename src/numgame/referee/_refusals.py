"""Why a request was turned down, in the same words for the pipe and for HTTP."""

from typing import TypedDict

from dice.table import IllegalMove
from numgame.referee.record import RecordError


class Problem(TypedDict):
    code: str
    message: str


class Refusal(ValueError):
    """A refusal that is no matter of a game's rules."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def problem_of(error: Exception) -> Problem:
    """For a TypeError or a ValueError."""
    if isinstance(error, IllegalMove | Refusal):
        return {"code": error.code, "message": str(error)}
    code = "bad_record" if isinstance(error, RecordError) else "invalid_params"
    return {"code": code, "message": str(error)}
