"""Argument checks, so that nothing wrong reaches native code and each error names its cause."""

import os
import reprlib
import sys
from collections.abc import Collection, Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, TypeVar, cast

from dice.support.errors import InputTypeError, InputValueError
from dice.support.phrases import Phrasebook, terms

if TYPE_CHECKING:
    from pathlib import Path

T = TypeVar("T")

# `name` is what the caller calls the argument, and `value` is as `shown` gives it.
phrase = Phrasebook(
    {
        **terms("a die", "dice", "a card", "cards", "a target", "the target", "language"),
        "not_a_choice": "{name} must be one of '{choices:', '}', not {value}",
        "not_a_flag": "{name} must be true or false, not {value}",
        "not_a_list": "{name} must be a list, not {value}",
        "not_a_whole_number": "{name} must be a whole number, not the {type} {value}",
        "not_a_whole_number.typed": "{name} must be a whole number, not {value}",
        "out_of_range": "{name} must be from {low:,} to {high:,}, not {value}",
        "too_few_items": "{name} must hold {fewest:,} to {most:,} items, not {found}",
        "too_few_items.exact": "{name} must hold {most:,} items, not {found}",
        "too_many_items": "{name} must hold {fewest:,} to {most:,} items, not more",
        "too_many_items.exact": "{name} must hold {most:,} items, not more",
    }
)


def numpy_types(*names: str) -> tuple[type, ...]:
    """For `isinstance`. Until numpy is loaded no value can be one of its types, so it is not."""
    numpy = sys.modules.get("numpy")
    return tuple(getattr(numpy, name) for name in names if hasattr(numpy, name))


def shown(value: object) -> str:
    """A value as it appears in a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of over 38 digits"
    try:
        return reprlib.repr(value)
    except ValueError:  # it holds an int too long to print
        return f"a {type(value).__name__}"


def is_integer(value: object) -> bool:
    return isinstance(value, (int, *numpy_types("integer")))


def whole(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int:
        if not is_integer(value) or isinstance(value, (bool, *numpy_types("timedelta64"))):
            is_plain = value is None or type(value) is float  # so that its type adds nothing
            key = "not_a_whole_number.typed" if is_plain else "not_a_whole_number"
            kind = type(value).__name__
            raise InputTypeError(phrase(key, name=name, type=kind, value=shown(value)))
        value = int(cast(int, value))
    if not low <= value <= high:
        raise InputValueError(
            phrase("out_of_range", name=name, low=low, high=high, value=shown(value))
        )
    return value


def flag(name: str, value: object) -> bool:
    if type(value) is not bool and not isinstance(value, numpy_types("bool_")):
        raise InputTypeError(phrase("not_a_flag", name=name, value=shown(value)))
    return bool(value)


def one_of(name: str, value: object, choices: Collection[T]) -> T:
    if isinstance(value, str) and value in choices:
        return cast(T, str(value))
    raise InputValueError(phrase("not_a_choice", name=name, choices=[*choices], value=shown(value)))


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
        raise InputTypeError(phrase("not_a_list", name=name, value=shown(values)))
    else:
        found = [value for _, value in zip(range(most + 1), values, strict=False)]
    if len(found) > most:
        key = "too_many_items.exact" if fewest == most else "too_many_items"
        raise InputValueError(phrase(key, name=name, fewest=fewest, most=most))
    if len(found) < fewest:
        key = "too_few_items.exact" if fewest == most else "too_few_items"
        raise InputValueError(phrase(key, name=name, fewest=fewest, most=most, found=len(found)))
    return found


def pips(dice: object, fewest: int, most: int, name: str = "dice") -> list[int]:
    if type(dice) is list and fewest <= len(dice) <= most:
        for die in dice:
            if type(die) is not int or not 1 <= die <= 6:
                break
        else:
            return dice[:]
    return [whole("a die", die, 1, 6) for die in items(name, dice, fewest, most)]


def path_of(name: str, value: object) -> "Path":
    from pathlib import Path

    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise InputTypeError(f"{name} must be text, not {shown(value)}")
    if "\0" in text:
        raise InputValueError(f"{name} cannot hold a null character")
    return Path(text)


def seed_of(seed: object) -> int:
    """A 64-bit seed; from the system's entropy if there is none."""
    if type(seed) is int and 0 <= seed < 2**64:  # a match opens a stream for every draw
        return seed
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole("seed", seed, 0, 2**64 - 1)
