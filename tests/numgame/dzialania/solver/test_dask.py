"""A Dask cluster of processes on loopback."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import numgame

distributed = pytest.importorskip("distributed")
RULES = replace(numgame.COUNTDOWN, deck=2 * tuple(range(1, 11)) + tuple(range(25, 101, 9)))
SCHEDULER_WITHOUT_NUMGAME = """
import asyncio, sys, distributed
sys.modules["numgame"] = None
async def serve():
    places = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    async with distributed.Scheduler(**places) as own:
        print(own.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)
asyncio.run(serve())
"""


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


def test_a_scheduler_without_numgame(run):
    command, pipe = [sys.executable, "-c", SCHEDULER_WITHOUT_NUMGAME], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as scheduler:
        address = scheduler.stdout.readline().strip()
        for job in ("census", "decks --choose 4 --from 11-16"):
            refused = run(*job.split(), "--dask", address, status=2)
            assert f"scheduler at {address} has no numgame" in refused.stderr


def test_a_worker_without_numgame(client, run):
    def hide():
        sys.hidden, sys.modules["numgame"] = sys.modules.get("numgame", numgame), None

    def restore():
        sys.modules["numgame"] = sys.hidden

    worker = min(client.nthreads())
    client.run(hide, workers=[worker])
    try:
        refused = run("census", "--dask", client.scheduler.address, status=2)
    finally:
        client.run(restore, workers=[worker])
    assert f"worker at {worker} has no numgame" in refused.stderr
