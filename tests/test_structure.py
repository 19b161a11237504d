"""The layout: the direction of imports, what is private, and what is public."""

import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest
from examples import ROOT
from release.surface import members

SOURCE = ROOT / "src"
FILES = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd")]
FOLDERS = {path.parent.relative_to(SOURCE) for path in FILES}
GAME = r"(?:numgame|dice)\.(dzialania|farkle|skullking)"
# A module may import its own layer and those below. The first pattern that fits names its layer.
LAYERS = [
    r"numgame\.(cli|__main__)",
    r"numgame$|numgame\.rewards",
    r"numgame\.(server|envs|files)",
    r"numgame\.referee",
    rf"{GAME}(\.(entry|game|bots|helpers|screen|messages|puzzles|coach|table_view))?$|.*dzialania\.scoring",
    rf"{GAME}\.(?!_core|rules$|scoring_table|die$)",  # solvers, and the checker
    rf"{GAME}\.(?!_core)",  # rules
    GAME,  # kernels
    r"dice\.table",
    r"dice|numgame\._extras",
]
PUBLIC = [
    "numgame",
    "numgame.rewards",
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
    for path in (path for path in FILES if path.suffix != ".pyi" or path.stem == "__init__"):
        module = name_of(path)
        for imported in imports_of(path):
            assert layer(imported) >= layer(module), f"{module} imports {imported}"
            assert not (module.startswith("dice") and imported.startswith("numgame"))
            for family in (GAME, r"numgame\.(server|envs|files)"):  # siblings do not meet
                found = {
                    match[1] for name in (module, imported) if (match := re.match(family, name))
                }
                assert len(found) < 2, f"{module} imports {imported}"


def test_an_underscore_keeps_a_module_to_its_folder():
    for path in FILES:
        module = name_of(path)
        for imported in imports_of(path):
            folder, private, _ = imported.rpartition("._")
            assert not private or f"{module}.".startswith(f"{folder}."), f"{module}: {imported}"


def test_an_underscore_keeps_a_name_to_its_file():
    for path in (path for path in FILES if path.suffix == ".py"):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ImportFrom):
                modules = {other.stem for other in path.parent.iterdir()}
                names = {name.name for name in node.names} - modules
                assert not any(name.startswith("_") for name in names), path
            elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                own = re.search(rf"(self\.|def ){node.attr}\b", text)
                assert own or node.attr in ("_asdict", "_replace", "_fields"), (
                    f"{path}: {node.attr}"
                )


def test_only_the_registry_and_the_rule_flags_know_the_games():
    for folder in ("referee", "server", "cli/play"):
        for path in (SOURCE / "numgame" / folder).glob("*.py"):
            code = re.sub(r'""".*?"""|help=".*?"', "", path.read_text("utf-8"), flags=re.DOTALL)
            named = bool(re.search("(?i)farkle|skull|dzialania", code))
            assert named == (path.name in ("registry.py", "_rule_flags.py")), path


def test_the_tests_mirror_the_source():
    tests = ROOT / "tests"
    found = {path.parent.relative_to(tests) for path in tests.glob("*/**/test_*.py")}
    assert {folder.as_posix() for folder in found - FOLDERS} == {"release"}


def test_the_map_is_the_folder_tree():
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    above, drawn = [], set()
    for indent, name in re.findall(r"^( *)(\w+)/ ", page.split("```")[1], re.MULTILINE):
        above[len(indent) // 2 :] = [name]
        drawn.add("/".join(above))
    assert drawn == {folder.as_posix() for folder in FOLDERS}


def test_each_extension_has_its_stub():
    assert all(path.with_suffix(".pyi").exists() for path in FILES if path.suffix == ".pyx")


def test_importing_loads_numpy_at_most():
    script = (
        "import sys, numpy; before = set(sys.modules);"
        "from numgame import *; from dice.farkle import *; from dice.skullking import *;"
        "import numgame.referee;"
        "added = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(*added - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in loaded if not re.match("_|cython|numpy", name)} == {"numgame", "dice"}


@pytest.mark.parametrize(
    ("script", "game"),
    [
        (
            "import numgame; numgame.check(str(numgame.solve([3, 3, 8, 8], 24)), [3], 1)",
            "dzialania",
        ),
        ("import numgame; numgame.solve([1, 1, 2, 2, 3, 9], 999, numgame.COUNTDOWN)", "dzialania"),
        ("from dice import farkle; farkle.keeps([1, 5])", "farkle"),
        ("from numgame.referee import Match; Match('dzialania', ['Ala']).hint(0)", "dzialania"),
        ("main('solve 25 50 75 100 3 6 --target 952 --rules countdown')", "dzialania"),
        ("main('farkle score 115')", "farkle"),
    ],
)
def test_a_small_job_loads_only_its_game(script, game):
    prelude = (
        "import atexit, sys\n"
        "atexit.register(lambda: print(*sys.modules))\n"
        "def main(line): import numgame.cli; sys.argv[1:] = line.split(); numgame.cli.main()\n"
    )
    loaded = subprocess.check_output([sys.executable, "-c", prelude + script], text=True)
    assert set(re.findall("numpy|rich|dzialania|farkle|skullking", loaded.splitlines()[-1])) == {
        game
    }


@pytest.mark.parametrize("stub", sorted(SOURCE.rglob("__init__.pyi")), ids=name_of)
def test_a_lazy_package_is_as_its_stub_says(stub):
    package, typed = import_module(name_of(stub)), {}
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


@pytest.mark.parametrize(
    ("missing", "script", "extra"),
    [
        ("starlette", "sys.argv[1:] = ['serve']; import numgame.cli; numgame.cli.main()", "server"),
        (
            "distributed",
            "sys.argv[1:] = ['census', '--dask', 'x']; import numgame.__main__ as m; m.main()",
            "dask",
        ),
        ("pettingzoo", "import numgame.envs", "pettingzoo"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, missing, script, extra):
    command = [sys.executable, "-c", f"import sys; sys.modules[{missing!r}] = None; {script}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert f"numgame[{extra}]" in done.stderr
    assert not list(tmp_path.iterdir())
