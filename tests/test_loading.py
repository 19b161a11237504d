"""What an import or a small job loads, and what is said when an extra is missing."""

import re
import subprocess
import sys

import pytest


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


@pytest.mark.parametrize(
    ("missing", "script", "extra"),
    [
        ("starlette", "sys.argv[1:] = ['serve']; import numgame.cli; numgame.cli.main()", "server"),
        (
            "distributed",
            "sys.argv[1:] = ['census', '--dask', 'x']; import numgame.__main__ as m; m.start()",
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
