"""Keeps what we hand out from being changed behind our back."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar, cast

import numpy as np

T = TypeVar("T")


def copy_json(value: T) -> T:
    """A deep copy in plain JSON types, many times as fast as `copy.deepcopy`."""
    kind = type(value)
    if kind is int or kind is str or kind is bool or value is None:
        return value
    if kind is dict or isinstance(value, Mapping):
        return cast(T, {key: copy_json(item) for key, item in cast(Any, value).items()})
    if isinstance(value, list | tuple | np.ndarray):
        return cast(T, [copy_json(item) for item in value])
    return cast(T, value.item()) if isinstance(value, np.generic) else value


class ArrayResult:
    """For a frozen dataclass: its arrays are read-only, after unpickling too, and compare."""

    def __post_init__(self) -> None:
        for value in _values(self):
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(
            np.array_equal(mine, theirs) if isinstance(mine, np.ndarray) else mine == theirs
            for mine, theirs in zip(_values(self), _values(other), strict=True)
        )

    def __hash__(self) -> int:
        return hash(tuple(getattr(value, "shape", value) for value in _values(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), _values(self)


def _values(result: Any) -> tuple[Any, ...]:
    return tuple(getattr(result, field.name) for field in dataclasses.fields(result))
