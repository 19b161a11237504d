"""The public names are typed, documented and listed in the reference."""

import ast
import inspect
import re
from importlib import import_module

import pytest
from examples import ROOT
from release.surface import members

SOURCE = ROOT / "src"
PUBLIC = [
    "numgame",
    "numgame.rewards",
    "numgame.referee",
    "numgame.envs",
    "dice.table",
    "dice.farkle",
    "dice.skullking",
]


@pytest.mark.parametrize(
    "stub", sorted(SOURCE.rglob("__init__.pyi")), ids=lambda path: path.parent.name
)
def test_a_lazy_package_is_as_its_stub_says(stub):
    package, typed = import_module(".".join(stub.parent.relative_to(SOURCE).parts)), {}
    for node in ast.parse(stub.read_text(encoding="utf-8")).body:
        typed |= {
            name.asname: getattr(import_module(node.module), name.name) for name in node.names
        }
    assert typed == {name: getattr(package, name) for name in package.__all__}
    assert set(typed) <= set(dir(package))
    assert not hasattr(package, "nothing")


@pytest.mark.parametrize("module", PUBLIC)
def test_the_reference_lists_just_what_is_public(module):
    if module == "numgame.envs":
        pytest.importorskip("pettingzoo")
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    section = manual.split(f"## `{module}`\n")[1].split("\n## ")[0]
    firsts = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    listed = {name for cell in firsts for name in re.findall(r"(?:^|, )`(\w+)", cell)}
    assert listed == set(import_module(module).__all__)


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_has_a_docstring(module):
    if module == "numgame.envs":
        pytest.importorskip("pettingzoo")
    for name in import_module(module).__all__:
        value = getattr(import_module(module), name)
        if inspect.isclass(value) or inspect.isroutine(value):
            assert value.__doc__, name
            assert not value.__doc__.startswith(f"{name}("), name  # as a dataclass makes up
        for member in members(value) if inspect.isclass(value) else ():
            part = getattr(value, member, None)
            if inspect.isroutine(part) or isinstance(part, property):
                assert part.__doc__, f"{name}.{member}"
