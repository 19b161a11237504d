"""Copies JSON values, so that what we hand out cannot be changed behind our back."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from dice.support.checks import numpy_types

T = TypeVar("T")


def copy_json(value: T) -> T:
    """A deep copy in plain JSON types, many times as fast as `copy.deepcopy`."""
    kind = type(value)
    if kind is int or kind is str or kind is bool or kind is float or value is None:
        return value
    if kind is dict or isinstance(value, Mapping):
        return cast(T, {key: copy_json(item) for key, item in cast(Any, value).items()})
    if kind is list or isinstance(value, (list, tuple, *numpy_types("ndarray"))):
        return cast(T, [copy_json(item) for item in cast(Any, value)])
    return cast(T, cast(Any, value).item()) if isinstance(value, numpy_types("generic")) else value
