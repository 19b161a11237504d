"""The direction of imports, and what is public."""

import re
import subprocess
import sys
from importlib import import_module

import pytest
from examples import ROOT

SOURCE = ROOT / "src"
FILES = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")]
# A module may import its own layer and those below. The first pattern that fits names its layer.
LAYERS = [
    r"numgame\.(cli|__main__)",
    r"numgame\.(envs|_encodings)",
    r"numgame\.referee",
    r"numgame$|dice\.\w+\.(game|bots|_questions)|dice\.(farkle|skullking)$|numgame\.(game|bots|_questions)",
    r"numgame\.(?!_core|expression)|dice\.\w+\.(?!_(scoring|turn|payoffs|duel|players|simulator|tricks|tactics|rounds)\b)",
    r"numgame\.|dice\.\w+\.",
    r"dice",
]
PUBLIC = [
    "numgame",
    "numgame.referee",
    "numgame.envs",
    "dice.table",
    "dice.farkle",
    "dice.skullking",
]


def name_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def imports_of(path):
    modules, found = set(map(name_of, FILES)), set()
    pattern = r"^\s*(?:from ((?:numgame|dice)[\w.]*) c?import \(?([\w, ]*)"
    pattern += r"|import ((?:numgame|dice)[\w.]*))"
    for module, names, whole in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE):
        inner = {f"{module}.{name}" for name in re.findall(r"\w+", names)} & modules
        found |= inner or {module or whole}
    return found


def layer(module):
    return next(number for number, pattern in enumerate(LAYERS) if re.match(pattern, module))


def test_imports_run_one_way():
    for path in FILES:
        module = name_of(path)
        for imported in imports_of(path):
            assert layer(imported) >= layer(module), f"{module} imports {imported}"
            assert not (module.startswith("dice") and imported.startswith("numgame"))
            games = {
                name.split(".")[1]
                for name in (module, imported)
                if re.match(r"dice\.(fark|skull)", name)
            }
            assert len(games) < 2, f"{module} imports {imported}"


def test_only_the_registry_knows_the_games():
    for path in (SOURCE / "numgame/referee").glob("*.py"):
        code = re.sub(r'""".*?"""', "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert bool(re.search("(?i)farkle|skull|dzialania", code)) == (path.name == "_registry.py")


def test_each_extension_has_its_stub():
    assert all(path.with_suffix(".pyi").exists() for path in FILES if path.suffix == ".pyx")


def test_importing_loads_numpy_at_most():
    script = (
        "import sys, numpy; before = set(sys.modules);"
        "import numgame.referee, dice.farkle, dice.skullking;"
        "added = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(*added - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in loaded if not re.match("_|cython|numpy", name)} == {"numgame", "dice"}


@pytest.mark.parametrize("module", PUBLIC)
def test_the_reference_lists_just_what_is_public(module):
    if module == "numgame.envs":
        pytest.importorskip("pettingzoo")
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    section = manual.split(f"## `{module}`\n")[1].split("\n## ")[0]
    firsts = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    listed = {name for cell in firsts for name in re.findall(r"(?:^|, )`(\w+)", cell)}
    assert listed == set(import_module(module).__all__)


@pytest.mark.parametrize(
    ("missing", "script", "extra"),
    [
        ("fastapi", "sys.argv[1:] = ['serve']; import numgame.cli; numgame.cli.main()", "server"),
        ("pettingzoo", "import numgame.envs", "pettingzoo"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, missing, script, extra):
    command = [sys.executable, "-c", f"import sys; sys.modules[{missing!r}] = None; {script}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert f"numgame[{extra}]" in done.stderr
    assert not list(tmp_path.iterdir())
