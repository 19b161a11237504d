"""Runs the examples in the docstrings and in the manual."""

import doctest
import pkgutil
import re
import shlex
from importlib import import_module
from importlib.util import find_spec

import pytest
from examples import ROOT

import dice
import numgame

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def can_run(code):
    return "numgame.envs" not in code or find_spec("pettingzoo")


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture
def in_folder(page, tmp_path, monkeypatch):
    """A block that starts with a comment naming a file is that file."""
    monkeypatch.chdir(tmp_path)
    for text in blocks(page, "(?:toml|csv)"):
        (tmp_path / re.match(r"# (\S+)", text)[1]).write_text(text, encoding="utf-8")


def test_docstrings():
    modules = [
        m.name
        for top in (numgame, dice)
        for m in pkgutil.walk_packages(top.__path__, f"{top.__name__}.")
    ]
    results = [doctest.testmod(import_module(name)) for name in filter(can_run, modules)]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pages
def test_python_examples(page, in_folder):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(filter(can_run, blocks(page, "pycon"))), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pages
def test_commands(page, in_folder, run):
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            words = shlex.split(command)
            typed = words[1] + "\n" if words[0] == "echo" else ""
            arguments = words[words.index("numgame") + 1 :]
            printed = run(
                *arguments, stdin=typed, status=int(expected.startswith("Illegal"))
            ).stdout
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (
                f"{command}\n{printed}"
            )


@pages
def test_links(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
