"""The environments beside PettingZoo's tic-tac-toe, and many matches at once over HTTP."""

import asyncio
import random
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from measure import Row, cores, duration, in_turns, spread, timed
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
        yield Row(f"`{name}` step", seconds, "`tictactoe_v3`", theirs, note=note)


async def play_over_http(session, number, times, all_seated):
    async def call(method, path, token="", **body):
        start, headers = time.perf_counter(), {"Authorization": f"Bearer {token}"} if token else {}
        async with session.request(method, path, json=body or None, headers=headers) as response:
            assert response.ok, await response.text()
            result = await response.json()
        times.append(time.perf_counter() - start)
        return result

    game, rules = [("farkle", {"goal": 1000}), ("skullking", {"rounds": 3}), ("dzialania", {})][
        number % 3
    ]
    twin, chance = Match(game, PLAYERS, rules, number), random.Random(number)
    seating = await call("POST", "/matches", game=game, players=PLAYERS, rules=rules, seed=number)
    path = f"/matches/{seating['match']}"
    await all_seated.wait()
    while not twin.is_over:
        seat = twin.to_act[0]
        action, token = chance.choice(twin.legal_actions(seat)), seating["tokens"][seat]
        view = await call("GET", path, token)
        await call("POST", f"{path}/actions", token, action=action, ticket=view["ticket"])
        twin.apply(seat, action)
    assert await call("GET", f"{path}/record") == twin.record()


async def crowd(url, matches):
    import aiohttp

    times, all_seated = [], asyncio.Barrier(matches)
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(
            *(play_over_http(session, number, times, all_seated) for number in range(matches))
        )
    return times


def http():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "matches.sqlite")) as server:
        alone = asyncio.run(crowd(server.url, 1))
        seconds, times = timed(asyncio.run, crowd(server.url, MATCHES))
    note = (
        f"{len(times):,} requests, no error, {len(times) / seconds:,.0f} a second; "
        f"{spread(times)}; median {duration(np.median(alone))} for one match alone"
    )
    yield Row(f"HTTP request, {MATCHES} matches at once, mean", np.mean(times), note=note)


COMPARISONS = (env_steps, http)
