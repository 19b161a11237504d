"""What a release offered still works, and what it stored still opens."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from release.surface import SAMPLES, SURFACES, contents, stored_values

import numgame

releases = pytest.mark.parametrize("release", sorted(SAMPLES.glob("*/")), ids=lambda p: p.name)
pickles = pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("*/pickles/*")), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)


@releases
@pytest.mark.parametrize("part", SURFACES)
def test_the_surface_has_only_grown(release, part):
    if part == "envs":
        pytest.importorskip("pettingzoo")
    offered = set((release / f"{part}.txt").read_text(encoding="utf-8").splitlines())
    assert offered
    assert sorted(offered - SURFACES[part]()) == []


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


@pickles
def test_a_pickle_needs_no_import_before_it(path):
    script = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    printed = subprocess.check_output([sys.executable, "-c", script], input=path.read_bytes())
    assert printed.decode().strip() == path.stem.rpartition(".")[2]


@releases
def test_a_stored_census_is_what_we_write_today(release, run, tmp_path):
    run("census", "--rules", "24", "--output", "today.npz")
    with np.load(release / "census.npz") as stored, np.load(tmp_path / "today.npz") as today:
        assert stored["solvable"].sum() == 1362
        assert stored["rules"] == repr(numgame.TWENTY_FOUR)
        for name in stored:
            assert np.array_equal(stored[name], today[name]), name
            assert stored[name].dtype == today[name].dtype
