import copy
import dataclasses
import inspect
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import numgame
from dice.support.deferred import DeferredDataclass, constant
from numgame.dzialania.rules import PRESETS


def new_kind():
    class Point(DeferredDataclass, kw_only=True):
        x: int = 0
        y: int = 0

    return Point


def refuses(change, *arguments):
    with pytest.raises(dataclasses.FrozenInstanceError):
        change(*arguments)
    return True


@pytest.mark.parametrize(
    "first_use",
    [
        lambda kind, point: kind(y=2).y == 2,
        lambda kind, point: point == constant(kind, x=1) != constant(kind),
        lambda kind, point: hash(point) == hash((1, 0)),
        lambda kind, point: refuses(setattr, point, "x", 2),
        lambda kind, point: refuses(delattr, point, "x"),
        lambda kind, point: dataclasses.is_dataclass(point),
        lambda kind, point: dataclasses.asdict(point) == {"x": 1, "y": 0},
        lambda kind, point: vars(dataclasses.replace(point, y=2)) == {"x": 1, "y": 2},
        lambda kind, point: kind.__dataclass_params__.frozen,
        lambda kind, point: kind.__match_args__ == (),
        lambda kind, point: hasattr(kind, "__replace__") == hasattr(copy, "replace"),
        lambda kind, point: str(inspect.signature(kind)) == "(*, x: int = 0, y: int = 0) -> None",
    ],
)
def test_any_first_use_finds_a_whole_dataclass(first_use):
    kind = new_kind()
    assert first_use(kind, constant(kind, x=1))


def test_a_subclass_may_come_before_the_first_use():
    class Shifted(new_kind()):
        def __init__(self, x):
            super().__init__(x=x + 1)

    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Solid(new_kind()):
        z: int = 0

    assert Shifted(1).x == 2
    assert dataclasses.astuple(Solid(x=1, z=3)) == (1, 0, 3)


def test_threads_may_race_to_the_first_use():
    with ThreadPoolExecutor(8) as pool:
        for kind in (new_kind() for _ in range(30)):
            made = pool.map(lambda x, kind=kind: kind(x=x), range(8))
            assert [point.x for point in made] == list(range(8))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_as_its_checks_would_leave_it(name):
    assert repr(vars(PRESETS[name])) == repr(vars(dataclasses.replace(PRESETS[name])))


def test_a_solution_is_a_frozen_dataclass_that_pickles():
    solution = numgame.solve([3, 3, 8, 8], 24)
    assert pickle.loads(pickle.dumps(solution)) == solution == dataclasses.replace(solution)
    assert refuses(setattr, solution, "target", 25)


def test_solving_one_deal_does_not_wait_for_dataclasses():
    script = (
        "import sys, numgame; print(numgame.solve([10, 5, 55, 6, 15, 9], 344));"
        "print(numgame.solve([1, 1, 2, 2, 3, 9], 999, 'countdown'), *sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "dataclasses" not in loaded and "hashlib" not in loaded
