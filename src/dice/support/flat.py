"""Results as rows of a data frame."""

import dataclasses
from typing import Any


class FlatResult:
    """Gives a dataclass `to_json`. The keys are its fields, unless `_columns` lists others.

    A listed name may be a property, or a dotted path into a result that it holds: "keep.dice" has
    the key "keep_dice". Any other object, such as rules or an answer, is written as its text.
    """

    __slots__ = ()
    _columns = ""

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values with no object inside, so that a list of them makes a data frame."""
        result: Any = self
        paths = self._columns.split() or [field.name for field in dataclasses.fields(result)]
        return {path.replace(".", "_"): _plain(self, path.split(".")) for path in paths}


def _plain(value: Any, path: list[str]) -> Any:
    if isinstance(value, list | tuple):
        items = [_plain(item, path) for item in value]
        is_mixed = {type(item) for item in items} == {int, float}  # a frame's list has one type
        return list(map(float, items)) if is_mixed else items
    if value is not None and path:
        return _plain(getattr(value, path[0]), path[1:])
    if type(value) is int and abs(value) >= 2**63:  # which no column of a frame holds
        return None
    if hasattr(value, "tolist"):
        return value.tolist()
    return value if value is None or type(value) in (bool, int, float) else str(value)
