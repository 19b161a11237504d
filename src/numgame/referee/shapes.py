"""JSON Schemas, made by pydantic from the same types that the code is checked against."""

import dataclasses
import operator
from collections.abc import Iterable
from functools import cache, reduce
from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from typing_extensions import TypeAliasType, TypedDict, is_typeddict

from dice.table.messages import by_type
from numgame.referee.messages import (
    AdvisedMove,
    ControlEvent,
    Decision,
    LabelledMove,
    MatchEvent,
    MatchView,
    Review,
    Schemas,
    SeatControl,
    TableControl,
)
from numgame.referee.record import Record
from numgame.referee.registry import Entry

# These make types at run time, which a type checker cannot follow.
_TypedDict: Any = TypedDict
_Alias: Any = TypeAliasType
_Literal: Any = Literal
_NotRequired: Any = NotRequired
_list: Any = list


def typed_dict(name: str, fields: dict[str, Any], closed: bool = False) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions."""
    made = _TypedDict(name, fields)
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
    return {
        name: shape(hint) if name in kind.__required_keys__ else _NotRequired[shape(hint)]
        for name, hint in get_type_hints(kind).items()
    }


def literal(*values: str) -> Any:
    return _Literal[values]


def union(hints: Iterable[Any]) -> Any:
    return reduce(operator.or_, hints)


def result_shape(operation: str, *entries: Entry) -> Any:
    """What an operation on a match gives, at a table of any of these games."""
    return _results(*entries)[operation]


@cache
def _results(*entries: Entry) -> dict[str, Any]:
    view, action = union(map(view_shape, entries)), action_shape(*entries)
    advised = _changed(AdvisedMove, action=action)
    decision = _changed(Decision, move=advised, best=advised)
    events = [_Alias(f"{e.name.title()}Event", event_shape(e, entries)) for e in entries]
    return {
        "view": view,
        "legal_actions": _list[action],
        "moves": _list[_changed(LabelledMove, action=action)],
        "parse": action,
        "apply": view,
        "events": _list[union(events)],
        "hint": action,
        "advice": _list[advised],
        "review": _changed(Review, decisions=_list[decision]),
        "record": shape(Record),
    }


def _changed(kind: Any, **fields: Any) -> Any:
    return typed_dict(kind.__name__, fields_of(kind) | fields)


@cache
def view_shape(entry: Entry) -> Any:
    rules: Any = type(entry.rules(None))
    own = {"game": literal(entry.name), "rules": _written_out(rules, entry.name.title())}
    return typed_dict(entry.view.__name__, fields_of(MatchView) | own | fields_of(entry.view))


@cache
def _written_out(hint: Any, prefix: str) -> Any:
    """Rules as a view has them: every field is there, so none has a default."""
    if dataclasses.is_dataclass(hint) and isinstance(hint, type):
        hints = get_type_hints(hint)
        fields = {f.name: _written_out(hints[f.name], prefix) for f in dataclasses.fields(hint)}
        return typed_dict(prefix + hint.__name__, fields)
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (UnionType, Union):
        return union(_written_out(part, prefix) for part in parts)
    if origin is tuple:  # plain lists, since generated clients handle those best
        return _list[union(_written_out(part, prefix) for part in parts if part is not ...)]
    return hint


@cache
def action_shape(*entries: Entry) -> Any:
    """For several games it has a name, "Action", and so has each game's part of it."""
    if len(entries) > 1:
        parts = [_Alias(f"{entry.name.title()}Action", action_shape(entry)) for entry in entries]
        return _Alias("Action", union(parts))
    (entry,), controls = entries, by_type(SeatControl | TableControl)
    own = [kind for name, kind in entry.actions.items() if name not in controls]
    return union(
        [shape(kind, "", True) for kind in controls.values()]
        + [shape(kind, entry.name.title(), True) for kind in own]
    )


def event_shape(entry: Entry, beside: Iterable[Entry] = ()) -> Any:
    """Two games may use one type, as with "rolled".

    Each then declares the other's fields as absent, so that a typed client can test for one.
    """
    events = [_event(kind, "") for kind in by_type(ControlEvent).values()]
    for name, kind in entry.events.items():
        namesakes = tuple(other.events[name] for other in beside if name in other.events)
        events.append(_event(kind, entry.name.title(), namesakes))
    return union(events)


@cache
def _event(kind: type, prefix: str, namesakes: tuple[type, ...] = ()) -> Any:
    fields = fields_of(MatchEvent) | fields_of(kind) | {"text": str}
    absent = {name: _NotRequired[None] for other in namesakes for name in get_type_hints(other)}
    return typed_dict(f"{prefix}{kind.__name__}Event", fields | absent | fields)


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
