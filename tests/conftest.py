import os
import subprocess
import sys

import pytest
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
    """Runs the real command in an empty folder, and checks its exit status."""

    def run(*arguments, stdin=b"", status=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "numgame", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
            timeout=200,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
