"""A Dask cluster of processes on loopback."""

import json
import os
import signal
from dataclasses import replace

import pytest

import numgame

distributed = pytest.importorskip("distributed")
RULES = replace(numgame.COUNTDOWN, deck=2 * tuple(range(1, 11)) + tuple(range(25, 101, 9)))


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


def test_a_worker_is_killed_half_way(client):
    workers, killed = list(client.run(os.getpid).values()), []

    def progress(done, total):
        if done > total // 3 and not killed:
            killed.append(done / total)
            os.kill(workers[0], signal.SIGKILL)

    result = numgame.census(RULES, executor=client.get_executor(), progress=progress)
    assert killed[0] < 0.7
    assert result == numgame.census(RULES)


def test_a_client_is_not_an_executor(client):
    with pytest.raises(TypeError, match="get_executor"):
        numgame.census(RULES, executor=client)


def test_the_command_line(client, run):
    for command in ("census --rules countdown --json", "decks --choose 4 --from 11-16 --json"):
        sent = run(*command.split(), "--dask", client.scheduler.address)
        assert json.loads(sent.stdout) == json.loads(run(*command.split()).stdout)


@pytest.mark.parametrize("address", ["", "nonsense", "ftp://127.0.0.1:1"])
def test_a_bad_address(run, address):
    assert "tcp://host:8786" in run("census", "--dask", address, status=2).stderr
