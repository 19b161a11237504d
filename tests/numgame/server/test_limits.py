"""No one client stops the others. `benchmarks/` has how much it slows them."""

import asyncio
import json
import os
import random
import select
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import load
import pytest
from load import workers_of
from transports import OverHttp, Server

from numgame.referee.errors import Refusal
from numgame.server import limits
from numgame.server.workers import Workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

SLOW = "/games/farkle/advise", {"roll": [1], "mine": 0, "exact": True, "rules": load.SLOW_RULES}
CHECK = "/games/dzialania/check", {"text": "2 x 3", "cards": [2, 3], "target": 6}


def send(server, path, body):
    """Posts, and leaves the reply for later."""
    client, content = socket.create_connection(load.address_of(server.url), 60), json.dumps(body)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content)}\r\n\r\n"
    client.sendall((head + content).encode())
    return client


def answered(clients):
    return select.select(clients, [], [], 0)[0]


@pytest.fixture(scope="module")
def server():
    with Server(":memory:", "--budget", 300) as running:  # workers yield to all other processes
        yield running


def frozen_at_work(server):
    """Stops the one worker, once it has lowered its priority for its first job."""
    lowered = min(os.getpriority(os.PRIO_PROCESS, server.process.pid) + 1, 19)

    def is_at_work():
        with suppress(ProcessLookupError):  # the event loop starts a child of its own, for a moment
            return any(os.getpriority(os.PRIO_PROCESS, w) >= lowered for w in workers_of(server))

    assert load.soon(is_at_work)
    (worker,) = workers_of(server)
    os.kill(worker, signal.SIGSTOP)
    return worker


@pytest.mark.parametrize("kind", ["a solver", "loaded dice"])
def test_slow_work_holds_up_no_other_kind(server, kind):
    """Its worker is frozen, so whatever waited for that would never be answered."""
    table = load.loaded_table(random.Random(1), load.MOST_LOADED_BOTS)
    request = SLOW if kind == "a solver" else ("/matches", table)
    for worker in workers_of(server):
        os.kill(worker, signal.SIGKILL)
    assert load.soon(lambda: not workers_of(server))
    with ExitStack() as stack:
        slow = [stack.enter_context(send(server, *request))]
        frozen = frozen_at_work(server)
        slow += (stack.enter_context(send(server, *request)) for _ in range(3))
        assert server.call("POST", CHECK[0], body=CHECK[1]).json()["legal"]
        assert server.call("POST", "/games/farkle/score", body={"roll": [1]}).is_success
        load.crowd(server.url, range(3))  # it checks each match's scores
        assert workers_of(server) == [frozen]  # none of that needed a worker
        match = OverHttp(server, "farkle", ["Ala"], seed=1)
        assert match.hint(0) in match.legal_actions(0)
        assert not answered(slow)
    assert load.soon(lambda: frozen not in workers_of(server))  # it ends when its client leaves


def test_work_past_a_full_queue_is_told_to_come_back(server):
    with ExitStack() as stack:
        slow = [stack.enter_context(send(server, *SLOW)) for _ in range(sum(limits.SLOW_WORK) + 1)]
        assert load.soon(lambda: answered(slow))
        assert [b" 429 " in client.recv(1 << 16) for client in answered(slow)] == [True]


def test_a_long_run_of_bots_lets_other_requests_in(server):
    bots = {"game": "farkle", "players": ["Bot"] * 32, "bots": ["threshold"] * 32, "seed": 1}
    with send(server, "/matches", bots | {"rules": {"goal": 30_000}}) as long:
        count = 0
        while not answered([long]):
            count += server.call("GET", "/health").is_success
        assert b" 201 " in long.recv(1 << 16)
    assert count > 5


def test_work_is_refused_on_its_estimate_and_ends_with_the_server():
    with Server(":memory:") as server:
        far = SLOW[1] | {"rules": {"preset": "zilch", "goal": 50_000}}
        refusal = server.call("POST", SLOW[0], body=far).json()
        assert (refusal["code"], refusal["details"]["seconds"]) == ("too_much_work", 30)
        refusal = server.call("POST", "/matches", body=load.loaded_table(random.Random(1))).json()
        assert (refusal["code"], "fewer bots" in refusal["message"]) == ("too_much_work", True)
        assert not workers_of(server)
        with send(server, *SLOW):
            worker = frozen_at_work(server)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 130
        assert load.soon(lambda: not Path(f"/proc/{worker}/cwd").exists())


def test_work_ends_at_its_budget():
    with pytest.raises(Refusal, match=r"0\.5 seconds for this work"):
        asyncio.run(Workers(0.5, 512).run(1, partial(time.sleep, 600)))


@pytest.mark.counts_memory
def test_a_workers_memory_is_capped_and_what_it_kept_fails_no_later_job():
    def keeping(megabytes):
        return partial(exec, f"import sys; sys.kept{megabytes} = bytes({megabytes} << 20)", {})

    async def scene(workers):
        await workers.run(1, keeping(2000))
        first = await workers.run(1, os.getpid)
        await workers.run(1, keeping(2001))  # too much beside the first, but not alone
        assert await workers.run(1, os.getpid) != first
        with pytest.raises(Refusal, match="3,000 MB of memory") as refused:
            await workers.run(1, keeping(5000))
        assert refused.value.code == "too_much_work"
        await workers.run(1, keeping(5000), more_bytes=3000 << 20)

    asyncio.run(scene(Workers(300, 3000)))  # the pages are never touched, so they take no room


@pytest.mark.slow
@pytest.mark.parametrize("abuse", load.ABUSES)
def test_matches_reach_their_right_scores_beside_an_abuse(tmp_path, abuse):
    with Server(tmp_path / "m.sqlite") as server, load.abused(server.url, abuse):
        load.crowd(server.url, range(200))  # it checks each reply, and each match's scores
        assert server.call("POST", CHECK[0], body=CHECK[1]).json()["legal"]
        if abuse == "loaded_dice":
            for worker in workers_of(server):
                assert load.megabytes(worker, "VmHWM") < limits.WORKER_MEGABYTES + 100


@pytest.mark.slow
@pytest.mark.counts_memory
def test_memory_is_flat_from_200_to_2000_matches(tmp_path):
    with Server(tmp_path / "m.sqlite") as server:
        sizes = []
        for start in range(0, 2000, 200):
            load.crowd(server.url, range(start, start + 200))
            sizes.append(load.megabytes(server.process.pid))
    assert sizes[-1] < 1.25 * sizes[0]


@pytest.mark.slow
@pytest.mark.counts_memory
def test_matches_with_many_targets_stay_within_the_limit():
    with Server(":memory:") as server:
        sizes = []
        for seed in range(420):
            rules = {"targets": random.Random(seed).sample(range(1, 10_001), 9999)}
            OverHttp(server, "dzialania", ["Ala"], rules=rules).view(0)
            sizes.append(load.megabytes(server.process.pid))
    stored = 420 * 0.06  # the database is in memory too
    assert sizes[-1] - sizes[0] - stored < 64
