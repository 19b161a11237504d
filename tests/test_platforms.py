"""Builds the wheels, and runs those that Linux can. docs/install.md says what this needs."""

import json
import platform
import sys
import zipfile

import other_systems
import pytest
import seeded_results
from examples import ROOT
from other_systems import call, wheel_for

from dice.support import vector

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="needs Linux on x86-64"
    ),
]

KERNELS = [
    "tests/numgame/dzialania/_core",
    "tests/numgame/dzialania/solver/test_search.py",
    "tests/numgame/dzialania/solver/test_census.py",
    "tests/numgame/dzialania/solver/test_any_puzzle.py",
    "tests/numgame/dzialania/effort/test_answers.py",
    "tests/dice/farkle/_core",
    "tests/dice/farkle/solver/test_strategy.py",
    "tests/dice/farkle/test_scoring.py",
    "tests/dice/skullking/_core",
    "tests/dice/table",
]
# pyarrow asks Windows's icu.dll about a time zone, and Wine has none.
FILES = ["tests/numgame/files", "-k", "not test_parquet_types"]
SERVER = [
    "tests/numgame/server/test_restart.py",
    "tests/numgame/server/test_database_lock.py",
    "tests/numgame/referee/test_pipe.py",
]
DEAL = "-m", "numgame", "solve", "10,5,55,6,15,9", "--target", "344"
SOLVED = "Exact, with 6 of 6 cards"

windows = pytest.fixture(other_systems.windows, scope="module")
arm = pytest.fixture(other_systems.arm, scope="module")


def passes(python, tests):
    print(call(*python, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *tests))


@pytest.mark.parametrize(
    "tests",
    [KERNELS, ["tests/numgame/cli"], FILES, SERVER],
    ids=["kernels", "commands", "files", "server"],
)
def test_windows_passes(windows, tests):
    passes(windows, tests)


def test_windows_keeps_its_vector_paths(windows):
    script = "from dice.support import vector; print(*vector.PATHS)"
    assert tuple(call(*windows, "-c", script).split()) == vector.PATHS


@pytest.mark.parametrize("tests", KERNELS)
def test_arm_passes(arm, tests):
    passes(arm, [tests])


@pytest.mark.parametrize("system", ["windows", "arm"])
def test_seeded_results_are_the_same(request, system):
    printed = call(*request.getfixturevalue(system), "tests/seeded_results.py")
    assert json.loads(printed) == json.loads(json.dumps(seeded_results.results()))


def test_the_arm_wheel_solves_a_deal(arm):
    """Its system has no compiler at all."""
    assert SOLVED in call(*arm, *DEAL)


def test_the_linux_wheel_needs_no_compiler(tmp_path):
    wheel = wheel_for("linux-x86_64", "{}.{}".format(*sys.version_info))
    call(sys.executable, "-m", "venv", tmp_path)
    python = "env", "-u", "PYTHONPATH", f"PATH={tmp_path / 'bin'}", "python"
    call(*python, "-m", "pip", "install", "--no-compile", "--only-binary", ":all:", wheel)
    assert SOLVED in call(*python, *DEAL)
    assert json.loads(
        call(*python, "-c", "import dice.support.vector as v; print(len(v.PATHS))")
    ) == len(vector.PATHS)


@pytest.mark.parametrize(("system", "processor"), [("macos-arm64", 12), ("macos-x86_64", 7)])
def test_a_mac_wheel_has_every_extension_for_its_processor(system, processor):
    """Nothing here can run them."""
    with zipfile.ZipFile(wheel_for(system)) as wheel:
        heads = [wheel.read(name)[:8] for name in wheel.namelist() if name.endswith("darwin.so")]
    mach_o = b"\xcf\xfa\xed\xfe" + bytes([processor, 0, 0, 1])
    assert heads == [mach_o] * (len(list((ROOT / "src").rglob("*.pyx"))) + 1)
