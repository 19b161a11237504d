import os

import pytest
from commands import in_its_own_process, in_this_process
from hypothesis import HealthCheck, settings

from dice.support import vector

os.environ["NUMGAME_CACHE"] = "off"

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def vector_paths():
    """Switches to each path that this processor has, as it is iterated."""
    yield map(vector.use, vector.PATHS)
    vector.use(vector.PATHS[-1])


@pytest.fixture
def run(tmp_path):
    """Runs the command in an empty folder, and checks its exit status.

    It gets a process of its own only with `process=True`, or with variables for its environment.
    """

    def run(*arguments, stdin=b"", status=0, process=False, **environment):
        runner = in_its_own_process if process or environment else in_this_process
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        done = runner(list(map(str, arguments)), tmp_path, stdin, **environment)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
