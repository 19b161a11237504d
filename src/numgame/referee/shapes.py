"""JSON Schemas, made by pydantic from the same types that the code is checked against."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from typing_extensions import TypedDict, is_typeddict

from dice.table.messages import by_type
from numgame.referee.messages import (
    ControlEvent,
    MatchEvent,
    MatchView,
    Schemas,
    SeatControl,
    TableControl,
)
from numgame.referee.registry import Entry


def typed_dict(name: str, fields: dict[str, Any], closed: bool = False) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions."""
    maker: Any = TypedDict
    made = maker(name, fields)
    made.__pydantic_config__ = ConfigDict(extra="forbid" if closed else "ignore")
    return made


@cache
def shape(hint: Any, prefix: str = "", closed: bool = False) -> Any:
    if is_typeddict(hint):
        return typed_dict(prefix + hint.__name__, fields_of(hint), closed)
    origin = get_origin(hint)
    if origin in (UnionType, Union):
        return union(map(shape, get_args(hint)))
    return origin[tuple(map(shape, get_args(hint)))] if origin in (list, dict) else hint


def fields_of(kind: Any) -> dict[str, Any]:
    optional: Any = NotRequired
    return {
        name: shape(hint) if name in kind.__required_keys__ else optional[shape(hint)]
        for name, hint in get_type_hints(kind).items()
    }


def literal(*values: str) -> Any:
    maker: Any = Literal
    return maker[values]


def union(hints: Iterable[Any]) -> Any:
    return reduce(operator.or_, hints)


def view_shape(entry: Entry) -> Any:
    fields = fields_of(MatchView) | {"game": literal(entry.name)} | fields_of(entry.view)
    return typed_dict(entry.view.__name__, fields)


def action_shape(*entries: Entry) -> Any:
    controls = by_type(SeatControl | TableControl)
    return union(
        [shape(kind, "", True) for kind in controls.values()]
        + [
            shape(kind, entry.name.title(), True)
            for entry in entries
            for name, kind in entry.actions.items()
            if name not in controls
        ]
    )


@cache
def _event(kind: type, prefix: str) -> Any:
    fields = fields_of(MatchEvent) | fields_of(kind) | {"text": str}
    return typed_dict(f"{prefix}{kind.__name__}Event", fields)


def event_shape(*entries: Entry) -> Any:
    return union(
        [_event(kind, "") for kind in by_type(ControlEvent).values()]
        + [_event(kind, entry.name.title()) for entry in entries for kind in entry.events.values()]
    )


def _rules_schema(kind: Any) -> dict[str, Any]:
    """Each field's docstring describes it. pydantic takes that option only around a dataclass."""
    adapter = TypeAdapter(list[kind], config=ConfigDict(use_attribute_docstrings=True))
    parts = adapter.json_schema()["$defs"]
    return {**parts.pop(kind.__name__), "$defs": parts}


def schemas_of(entry: Entry) -> Schemas:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}

    def schema(hint: Any) -> dict[str, Any]:
        return dialect | TypeAdapter(hint).json_schema()

    return {
        "rules": dialect | _rules_schema(type(entry.rules(None))),
        "action": schema(action_shape(entry)),
        "view": schema(view_shape(entry)),
        "event": schema(event_shape(entry)),
    }
