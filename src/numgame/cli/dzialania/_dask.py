"""The option that sends work to a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.util import find_spec

import click

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame._extras import needing

dask_option = click.option(
    "--dask",
    metavar="ADDRESS",
    help="A Dask scheduler, such as tcp://host:8786. It and its workers need numgame.",
)

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    with needing("dask"):
        from distributed import Client, KilledWorker
        from distributed.comm import get_address_host_port

    try:
        get_address_host_port(address)  # without one, Dask would start a cluster of its own
        client = Client(address, timeout=_SECONDS_TO_CONNECT)
    except ValueError:
        raise InputValueError(f"--dask is like tcp://host:8786, not {shown(address)}") from None
    except OSError:
        raise ConnectionError(f"no Dask scheduler answers at {address}") from None
    with client:
        # The scheduler too unpacks each shard, and Dask's own error does not say what it lacks.
        found = {f"scheduler at {address}": client.run_on_scheduler(find_spec, "numgame")}
        found |= {f"worker at {at}": spec for at, spec in client.run(find_spec, "numgame").items()}
        for machine, spec in found.items():
            if spec is None:
                raise ConnectionError(f"the Dask {machine} has no numgame: install it there")
        try:
            yield client.get_executor()
        except (KilledWorker, CancelledError, ModuleNotFoundError) as error:
            raise ConnectionError(f"the Dask cluster gave up: {error!r}") from None
