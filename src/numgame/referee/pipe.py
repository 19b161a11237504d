"""JSON-RPC 2.0, a message a line."""

import inspect
import json
import logging
from collections.abc import Mapping
from math import isfinite
from typing import IO, Any

from dice.support.catalogues import ENGLISH
from dice.support.errors import InputError, InputTypeError, InputValueError
from dice.support.languages import checked_language, translated
from numgame.referee.errors import problem_of
from numgame.referee.limits import LONGEST_REQUEST, MOST_BATCHED_REQUESTS
from numgame.referee.pipe_methods import PipeMethods

_PARSE_ERROR, _INVALID_REQUEST, _NO_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602
_INTERNAL_ERROR, _REFUSED = -32603, -32000


class Pipe:
    def __init__(self) -> None:
        self._methods = {name: (call, signature) for name, call, signature in PipeMethods()}

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        while line := requests.readline(LONGEST_REQUEST + 1):
            reply: object = None
            if len(line) > LONGEST_REQUEST:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(LONGEST_REQUEST)
                reply = _error(
                    None, _INVALID_REQUEST, f"the limit of a line is {LONGEST_REQUEST:,} bytes"
                )
            elif line.strip():
                reply = self._answer_line(line)
            if reply:
                replies.write(json.dumps(reply).encode() + b"\n")
                replies.flush()

    def _answer_line(self, line: bytes) -> object:
        try:
            message = json.loads(line.decode("utf-8-sig"), parse_constant=_no_constant)
        except (ValueError, RecursionError) as error:
            return _error(None, _PARSE_ERROR, f"not valid JSON: {error}")
        if not isinstance(message, list):
            return self._answer(message)
        if not 1 <= len(message) <= MOST_BATCHED_REQUESTS:
            return _error(
                None, _INVALID_REQUEST, f"a batch holds 1 to {MOST_BATCHED_REQUESTS:,} requests"
            )
        return [reply for reply in map(self._answer, message) if reply]

    def _answer(self, request: object) -> dict[str, Any] | None:
        if not isinstance(request, dict):
            return _error(None, _INVALID_REQUEST, "a request is a JSON object")
        id_, method, params = request.get("id"), request.get("method"), request.get("params", {})
        if isinstance(id_, bool | list | dict) or (isinstance(id_, float) and not isfinite(id_)):
            return _error(None, _INVALID_REQUEST, "an id is a string, a number or null")
        if request.get("jsonrpc") != "2.0" or not isinstance(method, str):
            return _error(id_, _INVALID_REQUEST, 'a request has "jsonrpc": "2.0" and a "method"')
        if not isinstance(params, list | dict):
            return _error(id_, _INVALID_REQUEST, "params is an object or an array")
        reply = self._call(id_, method, params)
        return reply if "id" in request else None

    def _call(self, id_: object, method: str, params: list[Any] | dict[str, Any]) -> dict[str, Any]:
        if method not in self._methods:
            return _error(id_, _NO_METHOD, f"the methods are {', '.join(self._methods)}")
        function, signature = self._methods[method]
        language = ENGLISH
        try:
            if isinstance(params, dict) and "language" in params:
                language = checked_language(params["language"])
                if "language" not in signature.parameters:
                    del params["language"]
            result = function(**_bind(signature, params))
            return {"jsonrpc": "2.0", "id": id_, "result": translated(result, language)}
        except InputError as error:
            problem = translated(problem_of(error), language)
            number = _INVALID_PARAMS if problem["code"] == "invalid_params" else _REFUSED
            data = {"code": problem["code"], "details": problem["details"]}
            return _error(id_, number, problem["message"], data=data)
        except Exception as error:
            logging.getLogger("numgame").exception("%s failed", method)
            return _error(id_, _INTERNAL_ERROR, f"internal error: {type(error).__name__}")


def _bind(signature: inspect.Signature, params: list[Any] | dict[str, Any]) -> Mapping[str, Any]:
    try:
        bound = signature.bind(*params) if isinstance(params, list) else signature.bind(**params)
    except TypeError as error:
        raise InputTypeError(str(error)) from None
    return bound.arguments


def _no_constant(name: str) -> None:
    raise InputValueError(f"JSON has no {name}")


def _error(id_: object, number: int, message: str, **more: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": id_, "error": {"code": number, "message": message, **more}}
