"""Runs a kernel over many items on several threads, with progress and Ctrl-C.

Threads live for one call only, so a process that forks later inherits none.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from mmap import mmap
from threading import Lock
from typing import Any, TypeVar

from dice.support.checks import shown, whole
from dice.support.cores import usable_cores
from dice.support.errors import InputTypeError

Progress = Callable[[int, int], object]
"""Called in the caller's thread with the work done so far and the work in all."""

MOST_THREADS = 1024
POLL_SECONDS = 0.05
_ROOM_FOR_A_THREAD = 10 << 20  # its stack of 8 MB, and its first frames

_Result = TypeVar("_Result")


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole("threads", threads, 1, MOST_THREADS)
    return usable_cores()


def checked_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InputTypeError(f"progress must be a function of (done, total), not {shown(progress)}")
    return progress


class Threads(ThreadPoolExecutor):
    """Python calls a thread that it cannot start a RuntimeError, though it is memory that lacks."""

    def submit(self, job: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        try:
            # Python waits for ever on a thread that gets its stack and then finds no more memory.
            if len(self._threads) < self._max_workers:
                mmap(-1, _ROOM_FOR_A_THREAD).close()
            return super().submit(job, *args, **kwargs)
        except (OSError, RuntimeError) as error:
            raise MemoryError(f"no room for another thread: {error}") from error


class WorkerPool:
    """Shares out `total` items of work, in one or more runs. Kernels poll `stop[0]`."""

    def __init__(
        self,
        total: int,
        threads: int | None,
        progress: Progress | None,
        stop: bytearray | None = None,
    ) -> None:
        self.stop = bytearray(1) if stop is None else stop
        self.threads = thread_count(threads)
        self._progress = checked_progress(progress)
        self._total = total
        self._done = 0.0
        self._lock = Lock()

    def run(
        self,
        work: Callable[[int, int], object],
        count: int,
        chunk: int,
        worth: float | None = None,
        least: int = 1,
    ) -> None:
        """Call `work(start, stop)` on pieces of range(count), from `least` to `chunk` long.

        The run counts as `worth` items of the total, or else as `count`.
        """
        chunk = max(least, min(chunk, -(-count // self.threads)))
        starts = iter(range(0, count, chunk))

        def take_pieces() -> None:
            while not self.stop[0]:
                with self._lock:
                    start = next(starts, count)
                if start == count:
                    return
                stop = min(start + chunk, count)
                work(start, stop)
                with self._lock:
                    self._done += (stop - start) * (1 if worth is None else worth / count)

        # Even one thread is a worker: the caller's must stay free to hear Ctrl-C.
        self.together([take_pieces] * max(1, min(self.threads, -(-count // chunk))))

    def advance(self, items: int) -> None:
        """Count work that was done elsewhere."""
        self._done += items
        self._report()

    def finish(self) -> None:
        self._done = self._total
        self._report()

    def _report(self) -> None:
        if self._progress is not None:
            self._progress(min(int(self._done), self._total), self._total)

    def together(self, jobs: list[Callable[[], object]]) -> None:
        with self.executor(len(jobs)) as executor:
            pending = {executor.submit(job) for job in jobs}
            while pending:
                finished, pending = wait(pending, POLL_SECONDS, "FIRST_EXCEPTION")
                for future in finished:
                    future.result()
                self._report()
        if self.stop[0]:  # from outside, so the work is not whole
            raise InterruptedError("the work was stopped")

    @contextmanager
    def executor(self, threads: int) -> Iterator[ThreadPoolExecutor]:
        """Its kernels are stopped if the caller leaves by an error."""
        with Threads(threads) as executor:
            try:
                yield executor
            except BaseException:
                self.stop[0] = 1
                raise
