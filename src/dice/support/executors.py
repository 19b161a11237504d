"""Hands shards of work to any `concurrent.futures.Executor`, which does all the scheduling."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from typing import TypeVar

from dice.support.checks import shown
from dice.support.errors import InputTypeError
from dice.support.threads import POLL_SECONDS

S = TypeVar("S")
R = TypeVar("R")

_MOST_PENDING = 512


def checked_executor(executor: object) -> Executor | None:
    if executor is not None and not isinstance(executor, Executor):
        hint = "; of a Dask client, pass client.get_executor()" * hasattr(executor, "get_executor")
        raise InputTypeError(
            f"executor must be a concurrent.futures.Executor, not {shown(executor)}{hint}"
        )
    return executor


def as_finished(
    executor: Executor, work: Callable[[S], R], shards: Iterable[S]
) -> Iterator[tuple[int, R]]:
    """Each shard's number and result. If this ends early, those still waiting are cancelled."""
    numbered = enumerate(shards)
    pending: dict[Future[R], int] = {}
    try:
        while True:
            for number, shard in islice(numbered, _MOST_PENDING - len(pending)):
                pending[executor.submit(work, shard)] = number
            if not pending:
                return
            for future in wait(pending, POLL_SECONDS, FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
    except InterruptedError:  # a shard that fails stops the others, and its error is the cause
        for future in pending:
            if not future.cancel() and not isinstance(future.exception(), InterruptedError):
                future.result()
        raise
    finally:
        for future in pending:
            future.cancel()
