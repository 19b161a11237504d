import tomllib

from examples import ROOT


def test_version_is_the_distributions(run):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert run("--version").stdout == f"numgame {project['version']}\n"
