"""Replies, and the status of each refusal."""

import json

from pydantic_core import PydanticSerializationError, to_json
from starlette.responses import Response

from dice.support.catalogues import ENGLISH
from dice.support.errors import InputError
from dice.support.languages import translated
from dice.support.phrases import Phrase
from numgame.referee.errors import Refusal, problem_of

STATUS = {
    "bad_token": 401,
    "forbidden": 403,
    **dict.fromkeys(["no_such_match", "no_such_table", "no_such_guest"], 404),
    "body_too_large": 413,
    **dict.fromkeys(["invalid_params", "bad_record", "too_much_work"], 422),
    **dict.fromkeys(["malformed_action", "unknown_action", "unreadable_move"], 422),
    **dict.fromkeys(["busy", "too_many_matches", "too_many_guesses", "too_many_streams"], 429),
    "internal_error": 500,
    **dict.fromkeys(["not_stored", "too_many_connections"], 503),
}
CONFLICT = 409  # every other code: what was asked does not fit how things stand
RETRY_SECONDS = 2


class Later(Refusal):
    """A refusal that knows how long it will last."""

    def __init__(self, words: Phrase, seconds: int) -> None:
        super().__init__(words)
        self.seconds = seconds


def reply(value: object, status: int = 200, **headers: str) -> Response:
    """Bytes are JSON already."""
    body = value if isinstance(value, bytes) else _encoded(value)
    named = {name.replace("_", "-"): text for name, text in headers.items()}
    return Response(body, status, {"cache-control": "no-store", **named}, "application/json")


def _encoded(value: object) -> bytes:
    """In ASCII, which no client misreads. Python's encoder would be a quarter of all the work."""
    try:
        return to_json(value, ensure_ascii=True)
    except PydanticSerializationError:  # a name holds half of a surrogate pair
        return json.dumps(value).encode()


def refusal(error: InputError, language: str = ENGLISH) -> Response:
    problem = translated(problem_of(error), language)
    status = STATUS.get(problem["code"], CONFLICT)
    if status == 401:
        return reply(problem, status, www_authenticate="Bearer")
    if status in (429, 503):
        seconds = error.seconds if isinstance(error, Later) else RETRY_SECONDS
        return reply(problem, status, retry_after=str(seconds))
    return reply(problem, status)
