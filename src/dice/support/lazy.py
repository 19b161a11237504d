"""Lets a package offer names that are loaded on first use. Its `__init__.pyi` types them."""

import sys


def offer(package: str, names: dict[str, str]) -> None:
    """`names` has for each module the names that come from it, with spaces between."""
    homes = {name: module for module, listed in names.items() for name in listed.split()}
    offered = vars(sys.modules[package])

    def load(name: str) -> object:
        if f"{package}.{name}" in names:  # a module that is offered too
            return __import__(f"{package}.{name}", fromlist=[name])
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        offered[name] = getattr(__import__(homes[name], fromlist=[name]), name)
        return offered[name]

    offered.update(
        __all__=sorted(homes), __getattr__=load, __dir__=lambda: sorted({*offered, *homes})
    )
