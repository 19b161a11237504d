"""Steps through `Match` beside PettingZoo's tic-tac-toe, and many matches at once over HTTP."""

import asyncio
import random
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from doors import Server
from measure import Row, cores, duration, spread, timed, typical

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

    with cores(1):
        theirs, _ = typical(play_tictactoe, tictactoe_v3.env())
        for game in ("farkle", "skullking"):
            ours, _ = typical(play_matches, game)
            yield Row(f"`Match` step, {game}", ours / STEPS, "`tictactoe_v3`", theirs / STEPS, 2)
        match, chance = Match("farkle", PLAYERS, {"goal": 10**8}, 1), random.Random(1)
        times = [timed(step, match, chance)[0] for _ in range(40_000)]
    first, last = np.median(times[:2000]), np.median(times[-2000:])
    yield Row("`Match` step after 38,000 moves, median", last, "the first 2,000", first)


async def play_over_http(session, number, times):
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
    while not twin.is_over:
        seat = twin.to_act[0]
        action, token = chance.choice(twin.legal_actions(seat)), seating["tokens"][seat]
        view = await call("GET", path, token)
        await call("POST", f"{path}/actions", token, action=action, ticket=view["ticket"])
        twin.apply(seat, action)
    assert await call("GET", f"{path}/record") == twin.record()


async def crowd(url, matches):
    import aiohttp

    times = []
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(*(play_over_http(session, number, times) for number in range(matches)))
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
