"""Argument checks, so that nothing wrong reaches native code and each error names its cause."""

import os
import reprlib
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from dice.support.errors import InputTypeError, InputValueError

T = TypeVar("T")


def shown(value: object) -> str:
    """A value as it appears in a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of over 38 digits"
    try:
        return reprlib.repr(value)
    except ValueError:  # it holds an int too long to print
        return f"a {type(value).__name__}"


def whole(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int:
        if isinstance(value, bool | np.timedelta64) or not isinstance(value, int | np.integer):
            raise InputTypeError(
                f"{name} must be a whole number, not the {type(value).__name__} {shown(value)}"
            )
        value = int(value)
    if not low <= value <= high:
        raise InputValueError(f"{name} must be from {low:,} to {high:,}, not {shown(value)}")
    return value


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputTypeError(f"{name} must be true or false, not {shown(value)}")
    return bool(value)


def one_of(name: str, value: object, choices: Collection[T]) -> T:
    if isinstance(value, str) and value in choices:
        return cast(T, str(value))
    listed = ", ".join(repr(choice) for choice in choices)
    raise InputValueError(f"{name} must be one of {listed}, not {shown(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        # The package that offers the class, such as "dice.farkle" or "numgame".
        module = kind.__module__.rpartition(".")[0].removesuffix(".dzialania")
        raise InputTypeError(f"{name} must be a {module}.{kind.__name__}, not {shown(value)}")
    return value


def items(name: str, values: object, fewest: int, most: int) -> list[Any]:
    """The members of a list, tuple, array or iterator, without reading far past `most`."""
    if type(values) is list or type(values) is tuple:
        found = list(values)
    elif (
        isinstance(values, str | bytes | bytearray | Mapping | Set)
        or not isinstance(values, Iterable)
        or getattr(values, "ndim", 1) == 0
    ):
        raise InputTypeError(f"{name} must be a list, not {shown(values)}")
    else:
        found = [value for _, value in zip(range(most + 1), values, strict=False)]
    if not fewest <= len(found) <= most:
        count = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
        raise InputValueError(
            f"{name} must hold {count} items, not {'more' if len(found) > most else len(found)}"
        )
    return found


def whole_array(name: str, values: object, low: int, high: int) -> NDArray[np.int64]:
    """A checked copy, which no other thread can change while a kernel reads it."""
    if isinstance(values, range):
        for end in (values[0], values[-1]) if values else ():
            whole(name, end, low, high)
        return np.arange(values.start, values.stop, values.step, dtype=np.int64)
    array = integer_array(name, values, low, high)
    if array.size:
        whole(name, array.min(), low, high)
        whole(name, array.max(), low, high)
    return np.array(array, dtype=np.int64, order="C")


def integer_array(name: str, values: object, low: int, high: int) -> NDArray[np.integer[Any]]:
    """An array of any integer type. One that is such an array already is not read or copied."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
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
    return InputValueError(f"{name} must be in a table whose rows have the same length")


def seed_of(seed: object) -> int:
    """A 64-bit seed; from the system's entropy if there is none."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole("seed", seed, 0, 2**64 - 1)
