"""Matches in play over HTTP, and the abuses that must not disturb them."""

import asyncio
import itertools
import json
import random
import resource
import select
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp

from numgame.referee import Match

PLAYERS = ["A", "B", "C", "D"]
GAMES = [("farkle", {"goal": 1000}), ("skullking", {"rounds": 3}), ("dzialania", {"deals": 5})]
# Slow to solve, but not so slow that the server refuses them on its estimate.
SLOW_RULES = {"farkle_penalty": 500, "last_die_bonus": 500}
MOST_LOADED_BOTS = 10  # likewise, for bots that each have six different dice
ONLY_SIX_ONES = {"singles": 0, "triples": 0, "straight": 0, "three_pairs": 0}
ONLY_SIX_ONES["six_of_a_kind"] = [50, 0, 0, 0, 0, 0]


@cache
def script(number):
    """A match's moves and its scores, worked out before any clock starts."""
    game, rules = GAMES[number % 3]
    match, chance, moves = Match(game, PLAYERS, rules, number), random.Random(number), []
    while not match.is_over:
        moves.append((seat := match.to_act[0], chance.choice(match.legal_actions(seat))))
        match.apply(*moves[-1])
    return {"game": game, "players": PLAYERS, "rules": rules, "seed": number}, moves, match.scores


async def play(address, number, times, all_seated, pause):
    """With a plain client, which leaves the processor to the server."""
    reader, writer = await asyncio.open_connection(*address)

    async def call(method, path, token="", **body):
        start, content = time.perf_counter(), json.dumps(body) if body else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(content)}\r\n"
        head += f"Authorization: Bearer {token}\r\n" * bool(token)
        writer.write(f"{head}Content-Type: application/json\r\n\r\n{content}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        result = await reader.readexactly(
            int(head.lower().split(b"content-length: ")[1].split()[0])
        )
        assert head.startswith(b"HTTP/1.1 20"), result
        times.append(time.perf_counter() - start)
        return json.loads(result)

    (setup, moves, scores), chance = script(number), random.Random(number)
    seating = await call("POST", "/matches", **setup)
    path = f"/matches/{seating['match']}"
    await all_seated.wait()
    for seat, action in moves:
        if pause:
            await asyncio.sleep(chance.uniform(0, 2 * pause))
        token = seating["tokens"][seat]
        ticket = (await call("GET", path, token))["ticket"]
        view = await call("POST", f"{path}/actions", token, action=action, ticket=ticket)
    assert (view["is_over"], tuple(view["scores"])) == (True, scores)
    writer.close()


def crowd(url, numbers, pause=0):
    """Plays these matches at once. Returns (seconds in all, each request's seconds)."""

    async def play_all():
        all_seated = asyncio.Barrier(len(numbers))
        await asyncio.gather(*(play(address_of(url), n, times, all_seated, pause) for n in numbers))

    times = []
    list(map(script, numbers))
    start = time.perf_counter()
    asyncio.run(play_all())
    return time.perf_counter() - start, times


def address_of(url):
    return urlsplit(url).hostname, urlsplit(url).port


def in_force():
    """Tells `abused` that the server has met the abuse."""
    print(flush=True)


async def keep_posting(url, requests, clients, expected):
    """`expected` is the status which shows that the server does the work, or queues it."""

    async def client(session):
        while True:
            for path, body in requests():
                async with session.post(path, json=body) as response:
                    assert response.status < 500, await response.text()
                    await response.read()
                    if response.status == expected:
                        in_force()
            await asyncio.sleep(0.2)

    async with aiohttp.ClientSession(url) as session:
        await asyncio.gather(*(client(session) for _ in range(clients)))


async def solvers(url):
    def requests():
        rare = {"scoring": ONLY_SIX_ONES}
        slow = SLOW_RULES | {"goal": 50 * random.randrange(180, 220)}  # so that no cache helps
        for rules in (rare, slow):
            yield (
                "/games/farkle/advise",
                {"roll": [1] * 6, "mine": 0, "rules": rules, "exact": True},
            )
            yield (
                "/matches",
                {
                    "game": "farkle",
                    "players": ["A", "B"],
                    "rules": rules,
                    "bots": [None, "best-duel"],
                },
            )

    await keep_posting(url, requests, 20, 429)


def loaded_table(chance, bots=31):
    """Every die differs, so each bot must solve its own turn, and no cache helps."""
    loadouts = [
        [{"weights": [chance.randint(1, 99) for _ in range(6)]} for _ in range(6)]
        for _ in range(bots + 1)
    ]
    seats = {"players": ["A", *["Bot"] * bots], "bots": [None, *["best-points"] * bots]}
    return {"game": "farkle", "rules": {"loadouts": loadouts}, **seats}


async def loaded_dice(url):
    def requests():
        return [("/matches", loaded_table(random, bots)) for bots in (31, MOST_LOADED_BOTS)]

    await keep_posting(url, requests, 4, 201)


async def long_matches(url):
    body = {"game": "farkle", "players": ["Bot"] * 32, "bots": ["threshold"] * 32}
    await keep_posting(url, lambda: [("/matches", body | {"rules": {"goal": 100_000}})], 4, 201)


async def hold(url, count, request):
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(limit, 16_000), limit))

    async def client():
        await asyncio.sleep(random.uniform(0, 2))
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection(*address_of(url))
                writer.write(request.encode())
                if next(opened) == count:
                    in_force()
                await reader.read()
            await asyncio.sleep(2)

    opened = itertools.count(1)
    await asyncio.gather(*(client() for _ in range(count)))


async def stalled_connections(url):
    await hold(url, 1030, "POST /matches HTTP/1.1\r\nHost: 127.0")


async def streams(url):
    body = {"game": "farkle", "players": ["A"]}
    async with aiohttp.ClientSession(url) as session, session.post("/matches", json=body) as reply:
        name = (await reply.json())["match"]
    await hold(url, 5000, f"GET /matches/{name}/stream HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")


ABUSES = {
    abuse.__name__: abuse
    for abuse in (solvers, loaded_dice, long_matches, stalled_connections, streams)
}


@contextmanager
def abused(url, name):
    """By another process. It fails unless the abuse takes hold, and lasts."""
    with subprocess.Popen([sys.executable, __file__, name, url], stdout=subprocess.PIPE) as abuser:
        try:
            assert select.select([abuser.stdout], [], [], 60)[0] and abuser.stdout.readline()
            yield
            assert abuser.poll() is None
        finally:
            abuser.kill()


def soon(is_so):
    return any(is_so() or time.sleep(0.05) for _ in range(600))


def workers_of(server):
    listed = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(child) for path in listed for child in path.read_text().split()]


def megabytes(process, field="VmRSS"):
    return int(Path(f"/proc/{process}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


if __name__ == "__main__":
    asyncio.run(ABUSES[sys.argv[1]](sys.argv[2]))
