"""Replies, and the status of each refusal."""

import json
from typing import Any

from starlette.responses import Response

from dice.support.errors import InputError
from numgame.referee.errors import problem_of

STATUS = {
    "bad_token": 401,
    "forbidden": 403,
    "no_such_match": 404,
    "body_too_large": 413,
    "busy": 429,
    "too_many_matches": 429,
    **dict.fromkeys(
        ["invalid_params", "bad_record", "too_much_work", "malformed_action", "unknown_action"], 422
    ),
}
ILLEGAL_MOVE = 409


def reply(value: object, status: int = 200, headers: Any = None) -> Response:
    # In ASCII, since a name may hold half of a surrogate pair.
    return Response(json.dumps(value), status, headers, "application/json")


def refusal(error: InputError) -> Response:
    problem = problem_of(error)
    status = STATUS.get(problem["code"], ILLEGAL_MOVE)
    return reply(problem, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
