"""The lowest versions that pyproject.toml declares do work. It needs a package index."""

import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest
from examples import ROOT
from packaging.requirements import Requirement

import dice
import numgame

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="needs the lowest Python too"),
]

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def lowest(requirements):
    for requirement in map(Requirement, requirements):
        if requirement.name != "numgame":
            floors = [each.version for each in requirement.specifier if each.operator == ">="]
            if floors:
                requirement.specifier &= f"=={floors[0]}"
            yield str(requirement)


def call(*command, folder=ROOT):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr


def python_with(requirements, folder):
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin/pip", "install", "--quiet", *lowest(requirements))
    return folder / "bin/python"


def test_the_quick_tests_pass_with_the_lowest_dependencies(tmp_path):
    extras = PROJECT["project"]["optional-dependencies"]
    wanted = [line for name in extras.keys() - {"bench", "lint"} for line in extras[name]]
    python = python_with([*PROJECT["project"]["dependencies"], *wanted], tmp_path / "env")
    # The copy under test is linked in, so that it need not be built again.
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    for package in (numgame, dice):
        (packages / package.__name__).symlink_to(Path(package.__file__).parent)
    (listed := packages / "numgame-0.dist-info").mkdir()
    (listed / "METADATA").write_text(f"Name: numgame\nVersion: {distribution('numgame').version}\n")
    call(python, "-m", "pytest", "-q", "--tb=short", f"--basetemp={tmp_path / 'inner'}")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone")
def test_the_lowest_build_tools_build_a_wheel(tmp_path):
    python = python_with([*PROJECT["build-system"]["requires"], "build"], tmp_path / "env")
    call("git", "clone", ROOT, tmp_path / "clone")
    call(python, "-m", "build", "--wheel", "--no-isolation", folder=tmp_path / "clone")
    assert list(tmp_path.glob("clone/dist/numgame-*.whl"))
