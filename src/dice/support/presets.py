"""What every game's `Rules` dataclass shares. `dataclasses` loads late: see deferred.py."""

from collections.abc import Mapping
from types import NoneType
from typing import Any, TypeVar, get_args

from dice.support.checks import instance, shown
from dice.support.errors import InputTypeError, InputValueError

R = TypeVar("R")


def settle(rules: object, **checked: object) -> None:
    """Store a frozen dataclass's checked fields, from its `__post_init__`."""
    for name, value in checked.items():
        object.__setattr__(rules, name, value)


def describe(rules: Any, presets: Mapping[str, object]) -> str:
    """The nearest preset's name, and what differs from it."""
    import dataclasses

    def changes(name: str) -> list[str]:
        return [
            f"{field.name}={getattr(rules, field.name)!r}"
            for field in dataclasses.fields(rules)
            if getattr(rules, field.name) != getattr(presets[name], field.name)
        ]

    nearest = min(presets, key=lambda name: len(changes(name)))
    if not changes(nearest):
        return nearest.upper()
    return f"replace({nearest.upper()}, {', '.join(changes(nearest))})"


def name_key(name: str) -> str:
    """Case, hyphens and Polish letters do not matter."""
    return name.strip().lower().replace("-", "_").replace(" ", "_").replace("ł", "l")


def preset_named(name: object, presets: Mapping[str, R]) -> R:
    if isinstance(name, str):
        key = name_key(name)
        key = {"24": "twenty_four"}.get(key, key)
        if key in presets:
            return presets[key]
    raise InputValueError(f"unknown rules {shown(name)}; the presets are {', '.join(presets)}")


def rules_or_preset(rules: object, kind: type[R], presets: Mapping[str, R]) -> R:
    """A `rules` argument, which is one game's `Rules` or the name of one of its presets."""
    if type(rules) is kind:
        return rules
    if isinstance(rules, str):
        return preset_named(rules, presets)
    return instance("rules", rules, kind)


def from_mapping(entries: object, presets: Mapping[str, R]) -> R:
    """Rules from a preset's name, or from fields to change in the preset under "preset"."""
    if isinstance(entries, str):
        return preset_named(entries, presets)
    if not isinstance(entries, Mapping):
        raise InputTypeError(
            f"rules must be a preset's name or a table of fields, not {shown(entries)}"
        )
    changes = dict(entries)
    return with_changes(preset_named(changes.pop("preset", next(iter(presets))), presets), changes)


def with_changes(rules: R, changes: Mapping[str, Any], what: str = "rule") -> R:
    """`dataclasses.replace`, with a helpful error for a name that is no field."""
    if not changes:
        return rules
    import dataclasses

    base: Any = rules
    known = [field.name for field in dataclasses.fields(base)]
    for name in changes:
        if name not in known:
            from difflib import get_close_matches

            close = get_close_matches(str(name)[:100], known, n=1)
            hint = (
                f"did you mean {close[0]!r}?"
                if close
                else f"the {what.split()[0]}s are {', '.join(known)}"
            )
            raise InputValueError(f"unknown {what} {shown(name)}; {hint}")
    optional = {each.name for each in dataclasses.fields(base) if NoneType in get_args(each.type)}
    changes = {  # TOML has no null
        name: None if name in optional and isinstance(value, str) and value == "none" else value
        for name, value in changes.items()
    }
    changed: R = dataclasses.replace(base, **changes)
    return changed
