"""Installs the last commit in fresh environments. It needs git and a package index."""

import subprocess
import sys

import pytest
from examples import ROOT
from other_systems import need
from transports import Server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone"),
]


def call(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("source", "compiler"), [("sdist", "clang"), ("wheel", "gcc"), ("git", "gcc")]
)
def test_an_installed_copy_solves_and_plays(tmp_path, monkeypatch, source, compiler):
    need(compiler)
    monkeypatch.setenv("CC", compiler)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    target = f"git+{ROOT.as_uri()}".replace("///", "//localhost/")  # older pips need a host
    if source != "git":
        call(tmp_path, "git", "clone", ROOT, "clone")
        call(tmp_path, sys.executable, "-m", "build", f"--{source}", "--outdir", "dist", "clone")
        (target,) = (path.as_uri() for path in (tmp_path / "dist").iterdir())
    call(tmp_path, sys.executable, "-m", "venv", "env")
    call(tmp_path, "env/bin/pip", "install", f"numgame[server] @ {target}")
    solved = call(tmp_path, "env/bin/numgame", "solve", "10,5,55,6,15,9", "--target", "344")
    assert "Exact, with 6 of 6 cards" in solved
    for game in ("dzialania", "farkle", "skullking"):
        assert " win" in call(tmp_path, "env/bin/numgame", "play", game, "--humans", "0")
    polish = "play", "dzialania", "--humans", "0", "--language", "pl"
    assert "Rozdanie 1" in call(tmp_path, "env/bin/numgame", *polish)
    with Server(":memory:", command=[tmp_path / "env/bin/numgame"]) as server:
        for path in (ROOT / "src/numgame/server/web").iterdir():
            served = server.call("GET", "/" if path.suffix == ".html" else f"/web/{path.name}")
            assert served.content == path.read_bytes()
    installed = {path.name for path in (tmp_path / "env").glob("lib/*/site-packages/numgame/**/*")}
    assert {"py.typed", "expression.pyi"} <= installed
    (runtime,) = (tmp_path / "env").glob("lib/*/site-packages/dice/_runtime*.so")
    assert (b"clang version" in runtime.read_bytes()) == (compiler == "clang")
