"""The operations as the pipe offers them: on matches in memory, to a caller with every seat."""

import inspect
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from numgame.referee import operations, registry
from numgame.referee.driver import advance, start
from numgame.referee.limits import MOST_MATCHES
from numgame.referee.messages import Seating
from numgame.referee.operations import Operation
from numgame.referee.questions import Question
from numgame.referee.state import MatchState, replayed
from numgame.referee.timed_match import TimedMatch

Method = tuple[str, Callable[..., Any], inspect.Signature]


class PipeMethods:
    def __init__(self) -> None:
        self._matches: dict[str, TimedMatch] = {}

    def __iter__(self) -> Iterator[Method]:
        yield _method("games", operations.games)
        yield _method("schemas", operations.schemas)
        yield "create", self._create, operations.CREATE
        yield _method("load", self._load)
        for name, operation in operations.ON_A_MATCH.items():
            yield name, partial(self._run, operation), _signature(operation)
        yield _method("delete", self._delete)
        for game, entry in registry.games().items():
            for name, helper in entry.helpers.items():
                signature = operations.helper_signature(helper)
                yield f"{game}.{name}", partial(_ask_helper, game, name), signature

    def _create(self, **parameters: Any) -> Seating:
        return self._add(start(operations.new_state(**parameters)))

    def _load(self, record: Any) -> Seating:
        advance(state := replayed(record))
        return self._add(state)

    def _run(self, operation: Operation, match: object, **parameters: Any) -> object:
        timed = self._find(match)
        timed.keep_time()
        if operation.asker == "anyone":
            parameters.setdefault("seat", None)
        result = operation.run(timed, **parameters)
        if operation.changes:
            return timed.view(parameters["seat"])
        return result.answer() if isinstance(result, Question) else result

    def _delete(self, match: Any) -> None:
        self._find(match)
        del self._matches[match]

    def _add(self, state: MatchState) -> Seating:
        if len(self._matches) >= MOST_MATCHES:
            raise operations.too_many_matches(MOST_MATCHES)
        self._matches[name := secrets.token_hex(16)] = TimedMatch(state, drives=True)
        return {"match": name}

    def _find(self, name: object) -> TimedMatch:
        if not isinstance(name, str) or name not in self._matches:
            raise operations.no_such_match(name)
        return self._matches[name]


def _method(name: str, function: Callable[..., Any]) -> Method:
    return name, function, inspect.signature(function)


def _signature(operation: Operation) -> inspect.Signature:
    """The match, the seat, and then the operation's own parameters."""
    parameter = partial(inspect.Parameter, kind=inspect.Parameter.POSITIONAL_OR_KEYWORD)
    first = [parameter("match")]
    if operation.asker != "nobody":
        usual = None if operation.asker == "anyone" else inspect.Parameter.empty
        first.append(parameter("seat", default=usual))
    return inspect.Signature([*first, *operation.parameters.parameters.values()])


def _ask_helper(game: str, name: str, /, **parameters: Any) -> object:
    return operations.helper_call(game, name, **parameters).answer()
