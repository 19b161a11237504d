"""The layout: the direction of imports, what is private, and the number of extensions."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest
from examples import ROOT

SOURCE = ROOT / "src"
GAME = r"(?:numgame|dice)\.(dzialania|farkle|skullking)"
PLAYING = "entry|game|episodes|bots|helpers|screen|messages|puzzles|chat|coach|spoilers|table_view"
RULES = "rules|scoring_table|die"
# A module may import its own layer and those below. The first pattern that fits names its layer.
LAYERS = [
    r"numgame\.(cli|__main__)",
    r"numgame$|numgame\.rewards",
    r"numgame\.server",
    r"numgame\.(envs|files)",
    r"numgame\.referee",
    rf"{GAME}(\.({PLAYING}))?$|numgame\.dzialania\.(scoring|graded_deals|rules_in_force)",
    rf"{GAME}\.(?!_core|({RULES}|limits|wording)$)",  # solvers, and the checker
    rf"{GAME}\.({RULES})$",
    GAME,  # kernels, limits and wording
    r"dice\.table",
    r"dice|numgame\._extras",
]


def python_imports(text):
    """(module, names) of every import, wherever it stands: in a function, or for types only."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield node.module, [alias.name for alias in node.names]
        elif isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)


def cython_imports(text):
    for module, names in re.findall(r"^\s*from ([\w.]+) c?import (\([^)]*|.*)", text, re.M):
        yield module, re.findall(r"\w+", names)
    yield from ((module, []) for module in re.findall(r"^\s*c?import ([\w.]+)", text, re.M))


def import_graph(source):
    """For each module, those of ours that it imports. A lazy package's stub says what it loads."""
    files = {
        path: ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
        for path in source.rglob("*")
        if path.suffix in (".py", ".pyx", ".pxd", ".pxi") or path.name == "__init__.pyi"
    }
    graph = {module: set() for module in files.values()}
    for path, module in files.items():
        imports = python_imports if path.suffix in (".py", ".pyi") else cython_imports
        for home, names in imports(path.read_text(encoding="utf-8")):
            named = {f"{home}.{name}" for name in names}
            graph[module] |= {name if name in graph else home for name in named or [home]}
        graph[module] &= graph.keys() - {module}
    return graph


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


@pytest.fixture(scope="module")
def graph():
    return import_graph(SOURCE)


def layer(module):
    return next(number for number, pattern in enumerate(LAYERS) if re.match(pattern, module))


def test_imports_run_one_way(graph):
    upward = [(a, b) for a in graph for b in graph[a] if layer(b) < layer(a)]
    assert upward == []
    assert not [a for a in graph for b in graph[a] if (a[:4], b[:7]) == ("dice", "numgame")]


@pytest.mark.parametrize("family", [GAME, r"numgame\.(envs|files)"])
def test_siblings_do_not_import_each_other(graph, family):
    branch = {module: found[1] for module in graph if (found := re.match(family, module))}
    assert not [(a, b) for a in branch for b in graph[a] if branch.get(b, branch[a]) != branch[a]]


def test_imports_make_no_circle(graph):
    assert circle_in(graph) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.py", "def later():\n    from dice.a import first"),
        ("b.py", "if TYPE_CHECKING:\n    from dice import (\n        a,\n    )"),
        ("b.py", "class Late:\n    def run(self):\n        import dice.a"),
        ("b.pyx", "from dice.a cimport first"),
    ],
)
def test_a_hidden_circle_is_found(tmp_path, name, text):
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/a.py").write_text("from dice.b import later")
    (tmp_path / "dice" / name).write_text(text)
    assert set(circle_in(import_graph(tmp_path))) == {"dice.a", "dice.b"}


def test_an_underscore_keeps_a_module_to_its_folder(graph):
    for module in graph:
        for imported in graph[module]:
            folder, private, _ = imported.rpartition("._")
            assert not private or f"{module}.".startswith(f"{folder}."), f"{module}: {imported}"


def test_only_the_registry_and_the_rule_flags_import_a_game(graph):
    shared = [
        module for module in graph if re.match(r"numgame\.(referee|server|cli\.play)", module)
    ]
    knowing = {module for module in shared if any(re.match(GAME, name) for name in graph[module])}
    assert knowing <= {"numgame.referee.registry", "numgame.cli.play._rule_flags"}


def test_the_map_names_only_folders_that_exist_and_every_package():
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    above, drawn = [], set()
    for indent, name in re.findall(r"^( *)(\w+)/ ", page.split("```")[1], re.MULTILINE):
        above[len(indent) // 2 :] = [name]
        drawn.add(SOURCE.joinpath(*above))
    assert all(folder.is_dir() for folder in drawn)
    assert {path.parent for path in SOURCE.rglob("__init__.py")} <= drawn


def test_the_extensions_are_few():
    """Each costs seconds of every install. Cython's shared runtime is one more."""
    assert len(list(SOURCE.rglob("*.pyx"))) + 1 <= 14
