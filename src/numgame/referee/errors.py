"""Why a request was turned down, in the same words for the pipe and for HTTP."""

from dice.support.errors import InputError, InputValueError
from dice.table import IllegalMove
from numgame.referee.messages import Problem
from numgame.referee.record import RecordError


class Refusal(InputValueError):
    """A refusal that is no matter of a game's rules."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def problem_of(error: InputError) -> Problem:
    if isinstance(error, IllegalMove | Refusal):
        return {"code": error.code, "message": str(error)}
    code = "bad_record" if isinstance(error, RecordError) else "invalid_params"
    return {"code": code, "message": str(error)}
