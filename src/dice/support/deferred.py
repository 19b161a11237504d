"""Frozen dataclasses that are completed on first need.

Importing `dataclasses` and letting it write a class's methods is a third of a program that solves
one deal. Such a program only reads fields, so it need not wait for either.
"""

from _thread import RLock  # `threading` is slow to import too
from typing import Any, TypeVar, dataclass_transform

R = TypeVar("R")

_WRITTEN_BY_DATACLASS = (
    "__init__",
    "__eq__",
    "__hash__",
    "__setattr__",
    "__delattr__",
    "__replace__",
    "__match_args__",
    "__dataclass_params__",
)
_lock = RLock()


@dataclass_transform(frozen_default=True)
class DeferredDataclass:
    """A direct subclass behaves as if decorated with `@dataclass(frozen=True, repr=False)`."""

    __slots__ = ()

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        if DeferredDataclass in cls.__bases__:  # some libraries look for it in the class itself
            cls.__dataclass_fields__ = _Missing("__dataclass_fields__", kw_only)  # type: ignore


class _Missing:
    """Stands for one attribute that `dataclass` writes. Reading it has them all written."""

    def __init__(self, name: str, kw_only: bool = False) -> None:
        self.name, self.kw_only = name, kw_only

    def __get__(self, instance: object, owner: type) -> object:
        from dataclasses import dataclass

        for kind in owner.__mro__:
            if DeferredDataclass not in kind.__bases__:
                continue
            with _lock:
                if isinstance(fields := vars(kind)["__dataclass_fields__"], _Missing):
                    dataclass(frozen=True, repr=False, kw_only=fields.kw_only)(kind)
            if self.name in vars(kind):
                written = vars(kind)[self.name]
                return written.__get__(instance, owner) if callable(written) else written
        raise AttributeError(self.name)


for _name in _WRITTEN_BY_DATACLASS:
    setattr(DeferredDataclass, _name, _Missing(_name))


def constant(kind: type[R], **changes: Any) -> R:
    """An instance of the defaults with these changes, made without `__init__` and its checks."""
    made = object.__new__(kind)
    for name in kind.__annotations__:
        object.__setattr__(made, name, changes[name] if name in changes else getattr(kind, name))
    return made
