"""Steps through `Match` beside PettingZoo's tic-tac-toe, and many matches at once over HTTP."""

import asyncio
import random
import tempfile
import time
import warnings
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


def go_on(match, steps):
    chance = random.Random(1)
    for _ in range(steps):
        step(match, chance)


def play_tictactoe(env):
    chance, steps = random.Random(1), 0
    while steps < STEPS:
        env.reset()
        while not (last := env.last())[2]:
            env.step(chance.choice(np.flatnonzero(last[0]["action_mask"]).tolist()))
            steps += 1


def match_steps():
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import tictactoe_v3

    env = tictactoe_v3.env()
    young, old = (Match("farkle", PLAYERS, {"goal": 10**8}, 1) for _ in range(2))
    go_on(old, 30_000)
    with cores(1):
        (theirs, _), *ours = in_turns(
            lambda: play_tictactoe(env),
            lambda: play_matches("farkle"),
            lambda: play_matches("skullking"),
        )
        (early, _), (late, _) = in_turns(
            lambda: go_on(young, 200), lambda: go_on(old, 200), runs=15
        )
    for game, (seconds, _) in zip(("Farkle", "Skull King"), ours, strict=True):
        yield Row(f"`Match` step, {game}", seconds / STEPS, "`tictactoe_v3`", theirs / STEPS, 2)
    yield Row("`Match` step after 30,000 moves", late / 200, "a new match", early / 200)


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


COMPARISONS = (match_steps, http)
