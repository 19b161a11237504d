"""What a release offered still works, and what it stored still opens."""

import ast
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from release.stored import contents, stored_values
from release.surface import SAMPLES, SURFACES

import numgame

RELEASES = sorted(SAMPLES.glob("*/"))
PICKLES = sorted(SAMPLES.glob("*/pickles/*"))
releases = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
pickles = pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")


@pytest.mark.parametrize("part", SURFACES)
def test_the_surface_has_only_grown(part):
    if part == "envs":
        pytest.importorskip("pettingzoo")
    today = SURFACES[part]()
    for release in RELEASES:
        offered = set((release / f"{part}.txt").read_text(encoding="utf-8").splitlines())
        assert offered
        lost = offered - today
        assert sorted(lost - relaxed(lost, today)) == [], release.name


def relaxed(facts, today):
    """Those that name the arguments which a call needs, where it now needs only some of them."""

    def needs(listed):
        parts = (fact.partition(" needs ") for fact in listed if " needs [" in fact)
        return {name: ast.literal_eval(names) for name, _, names in parts}

    now = needs(today)
    return {
        f"{name} needs {names}"
        for name, names in needs(facts).items()
        if name in now and set(now[name]) <= set(names)
    }


def holds(found, stored):
    """Later releases may add fields."""
    if isinstance(stored, dict):
        return all(name in found and holds(found[name], stored[name]) for name in stored)
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.fixture(scope="module")
def todays():
    return stored_values()


@pickles
def test_a_pickle_opens_whole(path, todays):
    stored = json.loads(path.parent.with_suffix(".json").read_text())[path.stem]
    value = pickle.loads(path.read_bytes())
    assert type(value) is type(todays[path.stem])
    assert holds(contents(value), stored)
    assert holds(contents(pickle.loads(pickle.dumps(value))), stored)
    if path.stem.endswith("Rules"):
        assert (value, hash(value)) == (todays[path.stem], hash(todays[path.stem]))


def test_a_pickle_needs_no_import_before_it():
    script = """if True:
        import numpy, os, pickle, sys
        for path in sys.argv[1:]:
            if not os.fork():  # each starts with nothing of ours loaded
                print(type(pickle.load(open(path, "rb"))).__name__, flush=True)
                os._exit(0)
            os.wait()
    """
    printed = subprocess.check_output([sys.executable, "-c", script, *PICKLES], text=True)
    assert printed.split() == [path.stem.rpartition(".")[2] for path in PICKLES]


@releases
def test_a_stored_census_is_what_we_write_today(release, run, tmp_path):
    run("census", "--rules", "24", "--output", "today.npz")
    with np.load(release / "census.npz") as stored, np.load(tmp_path / "today.npz") as today:
        assert stored["solvable"].sum() == 1362
        assert stored["rules"] == repr(numgame.TWENTY_FOUR)
        for name in stored:
            assert np.array_equal(stored[name], today[name]), name
            assert stored[name].dtype == today[name].dtype
