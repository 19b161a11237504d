"""What runs inside a worker process, around each job."""

import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_STACK_BYTES = 8 << 20  # reserved for each of a solver's threads, and hardly used
_jobs_done = count()


def run_job(job: Callable[[], T], seconds: float, memory: int, may_retire: bool) -> T:
    """Raises `MemoryError` if the process needs more than `memory` bytes.

    What earlier jobs left in caches may be the cause. With `may_retire`, the process then ends.
    """
    _step_back()
    _limit_memory(memory + _STACK_BYTES * (os.cpu_count() or 1))
    is_fresh = not next(_jobs_done)
    signal.alarm(int(seconds) + 5)  # it ends the process, should the server be gone
    try:
        return job()
    except MemoryError:
        if may_retire and not is_fresh:
            os._exit(1)
        raise MemoryError from None
    finally:
        signal.alarm(0)
        _limit_memory(None)  # the next job, which may be a large record, is read before its limit


@cache
def _step_back() -> None:
    """The matches come first, and Ctrl-C is for the server to handle."""
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _limit_memory(most: int | None) -> None:
    """Not RLIMIT_AS, which would also count libraries and the mapped files of the cache."""
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    with suppress(ValueError):  # the system's own limit is lower, and stays
        resource.setrlimit(resource.RLIMIT_DATA, (hard if most is None else most, hard))
