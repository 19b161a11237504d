"""Why a request was turned down, in the same words for the pipe and for HTTP."""

from dice.support.errors import CodedError, InputError
from numgame.referee.messages import Problem
from numgame.referee.record import RecordError


class Refusal(CodedError):
    """A refusal that is no matter of a game's rules."""


def problem_of(error: InputError) -> Problem:
    if isinstance(error, CodedError):
        code = error.code
    else:
        code = "bad_record" if isinstance(error, RecordError) else "invalid_params"
    return {"code": code, "message": str(error), "details": error.phrase.details_under(code)}
