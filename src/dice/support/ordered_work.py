"""Works through a stream of batches on several threads, and gives the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sized
from concurrent.futures import Future, wait
from typing import TypeVar

from dice.support.threads import POLL_SECONDS, WorkerPool

_Batch = TypeVar("_Batch", bound=Sized)
_Result = TypeVar("_Result")


def map_in_order(
    work: Callable[[_Batch, bytearray | None], _Result],
    batches: Iterable[_Batch],
    threads: int,
    least: int,
) -> Generator[_Result, None, None]:
    """`work(batch, stop)` for each batch, at most one for each thread ahead of the caller.

    A batch shorter than `least` is not worth a thread. It runs in the caller's, with no `stop`.
    Closing the generator stops the work that is under way.
    """
    pool = WorkerPool(0, threads, None)
    running: deque[Future[_Result]] = deque()
    with pool.executor(threads) as executor:
        for batch in batches:
            if threads == 1 or (len(batch) < least and not running):
                yield work(batch, None)
                continue
            running.append(executor.submit(work, batch, pool.stop))
            if len(running) > threads:
                yield _result(running.popleft())
        while running:
            yield _result(running.popleft())


def _result(future: Future[_Result]) -> _Result:
    while not wait([future], POLL_SECONDS).done:  # on Windows, an endless wait misses Ctrl-C
        pass
    return future.result()
