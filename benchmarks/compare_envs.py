"""The vector environments beside envpool's tic-tac-toe, if that is installed."""

import os
import sys
import time
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from statistics import median

import numpy as np
from measure import Row, afresh, cores

GAMES = 1024


class Driver:
    """Plays a random legal action in each game. Only `step` is timed."""

    def __init__(self, env, info, mask="action_mask"):
        self.env, self.info, self.mask, self.chance = env, info, mask, np.random.default_rng(1)

    def seconds_a_step(self, steps):
        total = 0
        for _ in range(steps):
            games, legal = np.nonzero(self.info[self.mask])
            counts, actions = np.bincount(games, minlength=GAMES), np.zeros(GAMES, np.int32)
            places = counts.cumsum() - counts + (self.chance.random(GAMES) * counts).astype(int)
            actions[counts > 0] = legal[places[counts > 0]]
            start = time.perf_counter()
            *_, self.info = self.env.step(actions)
            total += time.perf_counter() - start
        return total / steps / GAMES


def ours(game, **options):
    env = getattr(import_module("numgame.envs"), f"{game}_vector_env")(GAMES, **options)
    return Driver(env, env.reset(seed=1)[1])


def tic_tac_toe(threads):
    env = import_module("envpool").make(
        "TicTacToe-v1", env_type="gymnasium", num_envs=GAMES, num_threads=threads, seed=1
    )
    return Driver(env, env.reset()[1], "legal_action_mask")


def vector_envs(steps=200):
    has_peer = find_spec("envpool") is not None
    if not has_peer:
        print("vector_envs has no peer: pip install envpool", file=sys.stderr)
    for threads in (1, 2):
        with cores(threads):
            farkle, skullking = (partial(ours, g, threads=threads) for g in ("farkle", "skullking"))
            drivers = {
                "Farkle against `threshold`": farkle(),
                "Skull King against three `rule-based`": skullking(),
                "Farkle against `best-duel`": farkle(bots="best-duel"),
                "Farkle against `best-duel`, with `regret`": farkle(bots="best-duel", regret=True),
            }
            # The first steps also solve the turns that the exact player meets.
            first = {name: driver.seconds_a_step(5 * steps) for name, driver in drivers.items()}
            if has_peer:
                drivers["peer"] = tic_tac_toe(threads)
            runs = [
                {n: each.seconds_a_step(steps) for n, each in drivers.items()} for _ in range(5)
            ]
        seconds = {name: median(run[name] for run in runs) for name in drivers}
        for name in first:
            note = f"{1e-6 / seconds[name]:.2f} million steps a second"
            if "best-duel" in name:
                note += f", and {1e-6 / first[name]:.2f} in the first {5 * steps * GAMES:,}"
            work = (
                f"A step of {name}, {GAMES:,} games, {'one core' if threads == 1 else 'two cores'}"
            )
            note += "; the games differ, so no answers are compared" * has_peer
            yield Row(
                work, seconds[name], "envpool `TicTacToe-v1`" * has_peer, seconds.get("peer"), note
            )


def resident_megabytes():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def memory_over(game, steps, options):
    """After a tenth of the steps, and after all. Each game takes its last legal action."""
    driver, sizes = ours(game, **options), []
    env, info, last = driver.env, driver.info, driver.env.single_action_space.n - 1
    for _ in range(10):
        for _ in range(-(-steps // GAMES // 10)):
            *_, info = env.step(last - info["action_mask"].view(bool)[:, ::-1].argmax(axis=1))
        sizes.append(resident_megabytes())
    return sizes[0], sizes[-1]


def vector_env_memory(steps=100_000_000):
    for game in ("farkle", "skullking"):
        _, (early, late), _ = afresh(1, memory_over, game, steps, {})
        note = f"{early:.1f} MB after a tenth of them, and {late:.1f} MB after all"
        yield Row(f"`{game}_vector_env`, {steps:,} steps", None, note=note)


COMPARISONS = (vector_envs, vector_env_memory)
