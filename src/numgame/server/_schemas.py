"""The shapes that OpenAPI shows. They only describe: the operations check, as on the pipe."""

import inspect
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, SkipValidation, create_model
from typing_extensions import TypedDict, is_typeddict

from numgame.referee.messages import GameInfo, MatchEvent, MatchView, Seating, Undo, Undone
from numgame.referee.operations import RulesData, helper_signature
from numgame.referee.record import Record
from numgame.referee.registry import Entry, games

_new_typed_dict: Any = TypedDict


@cache
def schema(hint: Any, prefix: str = "") -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions."""
    if is_typeddict(hint):
        return _new_typed_dict(prefix + hint.__name__, _fields(hint))
    origin = get_origin(hint)
    if origin in (UnionType, Union):
        return reduce(operator.or_, map(schema, get_args(hint)))
    return origin[tuple(map(schema, get_args(hint)))] if origin in (list, dict) else hint


def _fields(kind: Any) -> dict[str, Any]:
    optional: Any = NotRequired
    return {
        name: schema(hint) if name in kind.__required_keys__ else optional[schema(hint)]
        for name, hint in get_type_hints(kind).items()
    }


def _body(name: str, fields: Mapping[str, tuple[Any, object]]) -> type[BaseModel]:
    unchecked: Any = SkipValidation
    described: Any = {key: (unchecked[hint], default) for key, (hint, default) in fields.items()}
    return create_model(name, __config__=ConfigDict(extra="forbid"), **described)


def question(game: str, name: str, helper: Callable[..., object]) -> type[BaseModel]:
    return _body(
        f"{game.title()}{name.title()}Request",
        {
            key: (given.annotation, ... if given.default is given.empty else given.default)
            for key, given in helper_signature(helper).parameters.items()
        },
    )


def answer(helper: Callable[..., object]) -> Any:
    return schema(inspect.signature(helper).return_annotation)


def _literal(*values: str) -> Any:
    literal: Any = Literal
    return literal[values]


def _union(hints: Iterable[Any]) -> Any:
    return reduce(operator.or_, hints)


def _view(entry: Entry) -> Any:
    fields = _fields(MatchView) | {"game": _literal(entry.name)} | _fields(entry.view)
    return _new_typed_dict(entry.view.__name__, fields)


def _event(kind: type, prefix: str) -> Any:
    return _new_typed_dict(f"{prefix}{kind.__name__}Event", _fields(MatchEvent) | _fields(kind))


GAMES = games()
VIEW: Any = _union(map(_view, GAMES.values()))
ACTION: Any = schema(Undo) | _union(
    schema(kind, name.title()) for name, entry in GAMES.items() for kind in entry.actions.values()
)
EVENT: Any = _event(Undone, "") | _union(
    _event(kind, name.title()) for name, entry in GAMES.items() for kind in entry.events.values()
)
GAME_INFO: Any = schema(GameInfo)
SEATING: Any = _new_typed_dict("Seating", get_type_hints(Seating))  # over HTTP no field is missing
NEW_MATCH = _body(
    "NewMatch",
    {
        "game": (_literal(*GAMES), ...),
        "players": (list[str], ...),
        "rules": (RulesData, None),
        "seed": (int | str | None, None),
        "bots": (list[str | None] | None, None),
        "chance": (_literal("referee", "frontend"), "referee"),
    },
)
OLD_MATCH = _body("OldMatch", {"record": (schema(Record), ...)})
MOVE: Any = _body("ActionRequest", {"action": (ACTION, ...), "ticket": (int, ...)})
