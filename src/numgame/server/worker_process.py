"""What runs inside a worker process, around each job."""

import faulthandler
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import TypeVar

import psutil

from numgame.server.process_limits import limit_memory

T = TypeVar("T")

STOP_KEYS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGBREAK")]
"""Ctrl-C, and Windows's Ctrl-Break. A terminal sends them to the server and its workers alike."""

_STACK_BYTES = 8 << 20  # reserved for each of a solver's threads and the watchdog, and hardly used
_jobs_done = count()


def run_job(job: Callable[[], T], seconds: float, memory: int, may_retire: bool) -> T:
    """Raises `MemoryError` if the process needs more than `memory` bytes.

    What earlier jobs left in caches may be the cause. With `may_retire`, the process then ends.
    """
    _step_back()
    # This ends the process, should the server be gone, even while a kernel holds the interpreter.
    faulthandler.dump_traceback_later(seconds + 5, exit=True, file=_nowhere())
    limit_memory(memory + _STACK_BYTES * ((os.cpu_count() or 1) + 1))
    is_fresh = not next(_jobs_done)
    try:
        return job()
    except MemoryError:
        if may_retire and not is_fresh:
            os._exit(1)
        raise MemoryError from None
    finally:
        faulthandler.cancel_dump_traceback_later()
        limit_memory(None)  # the next job, which may be a large record, is read before its limit


@cache
def _step_back() -> None:
    """The matches come first, and Ctrl-C is for the server to handle."""
    this = psutil.Process()
    with suppress(psutil.AccessDenied):  # Windows has classes of priority, where others count
        this.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", min(this.nice() + 10, 19)))
    for number in STOP_KEYS:
        signal.signal(number, signal.SIG_IGN)


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
