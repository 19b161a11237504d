"""Argument checks for arrays. Unlike the other checks, these load numpy."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import whole
from dice.support.errors import InputValueError
from dice.support.frames import by_rows
from dice.support.packing import packed

Integers = range | NDArray[np.integer[Any]]


def whole_array(name: str, values: object, low: int, high: int) -> NDArray[np.int64]:
    """A checked copy, which no other thread can change while a kernel reads it."""
    given = values if isinstance(values, range) else integer_array(name, values, low, high)
    bounds_of(name, given, low, high)
    return array_of(given)


def array_of(values: Integers) -> NDArray[np.int64]:
    """A copy."""
    if not isinstance(values, range):
        return np.array(values, dtype=np.int64, order="C")
    if len(values) < 2:  # its step may be of any size
        return np.array(list(values), dtype=np.int64)
    return np.arange(values.start, values.stop, values.step, dtype=np.int64)


def bounds_of(name: str, values: Integers, low: int, high: int) -> tuple[int, int]:
    """The least and the greatest, which are checked; `low` twice if there are none."""
    if isinstance(values, range):
        ends = (values[0], values[-1]) if values else (low, low)
    else:
        ends = (values.min(), values.max()) if values.size else (low, low)
    return whole(name, min(ends), low, high), whole(name, max(ends), low, high)


def integer_array(name: str, values: object, low: int, high: int) -> NDArray[np.integer[Any]]:
    """An array of any integer type, whose bounds are still to check. An array is not copied."""
    values = by_rows(values)
    if isinstance(values, list | tuple) and (words := packed(values)):
        return np.frombuffer(words, np.int64)
    masked = sys.modules.get("numpy.ma")  # which takes long to load
    if masked is not None and masked.is_masked(values):
        raise InputValueError(f"{name} must be a whole number, not a masked value")
    if hasattr(values, "__array__"):
        array = np.asarray(values)
        if array.dtype.kind in "iu":
            return array
    else:
        # As objects, since numpy would turn True beside a number into 1.
        try:
            array = np.array(values, dtype=object)
        except ValueError:
            raise _ragged(name) from None
    if array.dtype == object and set(map(type, array.flat)) <= {int}:
        for end in (array.min(), array.max()) if array.size else ():
            whole(name, end, low, high)
    else:
        for value in array.flat:
            if isinstance(value, list | tuple | np.ndarray):
                raise _ragged(name)
            whole(name, value, low, high)
    return array.astype(np.int64)


def _ragged(name: str) -> InputValueError:
    return InputValueError(
        f"{name} must be in a table whose rows have the same length: "
        "make one call for the rows of each length"
    )
