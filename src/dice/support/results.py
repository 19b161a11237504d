"""Results that hold arrays."""

import dataclasses
from typing import Any

import numpy as np

from dice.support.flat import FlatResult


class ArrayResult(FlatResult):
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
