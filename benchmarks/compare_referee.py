"""The environments beside PettingZoo's tic-tac-toe, and many matches at once over HTTP."""

import itertools
import random
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

import httpx
import load
import numpy as np
from last_release import release_python
from measure import Row, cores, in_turns, spread
from transports import Server

from numgame.referee import Match

STEPS = 30_000
MATCHES = 200
PLAYERS = ["A", "B", "C", "D"]


def step(match, chance):
    """One player's move. The rolls that it sets off are in its time, and do not count as steps."""
    seat = match.to_act[0]
    match.apply(seat, chance.choice(match.legal_actions(seat)))


def play_matches(game):
    chance, match = random.Random(1), None
    for number in range(STEPS):
        if match is None or match.is_over:
            match = Match(game, PLAYERS, seed=number)
        step(match, chance)
    return match


def play_env(env):
    chance, steps = random.Random(1), 0
    while steps < STEPS:
        env.reset(seed=steps)
        while not (last := env.last())[2]:
            env.step(chance.choice(np.flatnonzero(last[0]["action_mask"]).tolist()))
            steps += 1
    return steps


def env_steps():
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import tictactoe_v3

    from numgame.envs import farkle_env, skullking_env

    envs = tictactoe_v3.env(), farkle_env(), skullking_env()
    with cores(1):
        theirs, *ours = (s / steps for s, steps in in_turns(*(partial(play_env, e) for e in envs)))
    note = "unchecked; another game, driven alike: `last`, a random legal action, `step`"
    for name, seconds in zip(("farkle_env", "skullking_env"), ours, strict=True):
        yield Row(f"`{name}` step", seconds, "`tictactoe_v3`", theirs, note)


def on_a_new_server(work, python=sys.executable):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "matches.sqlite"), command=[python, "-m", "numgame"])
        with server:
            return work(server)


def http():
    def all_out(server):
        return load.crowd(server.url, range(MATCHES))

    runs = [
        [on_a_new_server(all_out, python) for python in (sys.executable, release_python())]
        for _ in range(3)
    ]
    (ours, times), (theirs, _) = (sorted(own)[1] for own in zip(*runs, strict=True))
    rates = f"{len(times) / ours:,.0f} a second to its {len(times) / theirs:,.0f}"
    note = f"{len(times):,} requests, {rates}, no error; {spread(times)}"
    yield Row(f"HTTP, {MATCHES} matches at once", ours, "release", theirs, note)


def abuses():
    def slowest(abuse, pause, server):
        with load.abused(server.url, abuse) if abuse else nullcontext():
            return np.percentile(load.crowd(server.url, range(MATCHES), pause)[1], 99)

    for pause, pace in ((0, "at full speed"), (0.25, "at four moves a second")):
        quiet = np.median([on_a_new_server(partial(slowest, None, pause)) for _ in range(3)])
        for abuse in load.ABUSES:
            work = f"99th percentile of {MATCHES} matches {pace}, beside {abuse.replace('_', ' ')}"
            ours = on_a_new_server(partial(slowest, abuse, pause))
            yield Row(work, ours, "no abuse", quiet, "no error")


def check_beside_loaded_dice(seconds=10):
    def keep_creating(server, until):
        for bots in itertools.cycle([31, load.MOST_LOADED_BOTS]):  # 31 may be refused at once
            if (left := until - time.monotonic()) <= 0:
                return
            with suppress(httpx.TimeoutException):
                server.client.post("/matches", json=load.loaded_table(random, bots), timeout=left)

    def checks(server):
        deal = {"text": "55 x 6 + 15", "cards": [10, 5, 55, 6, 15, 9], "target": 344}
        check = partial(server.call, "POST", "/games/dzialania/check", body=deal)
        assert check().json()["distance"] == 1
        times, peak, until = [], 0, time.monotonic() + seconds
        with ThreadPoolExecutor(4) as pool:
            for _ in range(4):
                pool.submit(keep_creating, server, until)
            while time.sleep(0.2) or (start := time.monotonic()) < until:
                check()
                times.append(time.monotonic() - start)
                with suppress(OSError, IndexError):  # a worker has just ended
                    peak = max(
                        [peak, *(load.megabytes(w, "VmHWM") for w in load.workers_of(server))]
                    )
        return max(times), peak

    (ours, peak), (theirs, their_peak) = (
        on_a_new_server(checks, python) for python in (sys.executable, release_python())
    )
    work = "The slowest `check` over HTTP, while four clients create tables of loaded bots"
    yield Row(work, ours, "release", theirs, f"a worker took {peak:.0f} MB to its {their_peak:.0f}")


def server_memory():
    def sizes(server):
        listed = []
        for start in range(0, 10 * MATCHES, MATCHES):
            load.crowd(server.url, range(start, start + MATCHES))
            listed.append(load.megabytes(server.process.pid))
        return listed

    first, *_, last = on_a_new_server(sizes)
    yield Row(
        "The server's memory",
        None,
        note=f"{first:.0f} MB after 200 matches, {last:.0f} after 2,000",
    )


COMPARISONS = (env_steps, http, check_beside_loaded_dice, abuses, server_memory)
