"""Farkle and Skull King dice for reinforcement learning. Needs the extra `pettingzoo`.

`farkle_env` and `skullking_env` are PettingZoo AEC environments over a `Match`. Their observation
is {"observation", "action_mask"}, and `bots` fills seats as in `Match`; those have no agent. The
others are Gymnasium's, and run natively: a learner holds one seat, and bots hold the rest.

All of them number the actions alike, and list the seats from the agent's own on. At the end the
winners share a reward of 1, and all players share a cost of 1. One who plays alone pays 1 a turn.
After `max_steps` of the agents, the episode is truncated.
"""

from functools import partial
from typing import Any

from dice.farkle import episodes as farkle_episodes
from dice.skullking import episodes as skullking_episodes
from dice.support.checks import flag
from numgame._extras import needing
from numgame.envs._aec import MatchEnv, names_for
from numgame.envs._farkle import FarkleEncoding
from numgame.envs._single import GameEnv
from numgame.envs._skullking import SkullKingEncoding
from numgame.envs._vector import GamesEnv, NativeBots, seated
from numgame.referee.match import Bots, Match

with needing("pettingzoo"):
    from gymnasium.envs.registration import EnvSpec

__all__ = [
    "farkle_env",
    "farkle_gym_env",
    "farkle_vector_env",
    "skullking_env",
    "skullking_vector_env",
]


def farkle_env(
    players: int = 2,
    rules: Any = None,
    render_mode: str | None = None,
    *,
    bots: Bots | None = None,
    max_steps: int | None = None,
) -> MatchEnv:
    """Bits 0 to 5 of an action keep those dice of the roll, and bit 6 banks."""
    return MatchEnv("farkle", FarkleEncoding, players, rules, render_mode, bots, max_steps)


def skullking_env(
    players: int = 4,
    rules: Any = None,
    render_mode: str | None = None,
    *,
    bots: Bots | None = None,
    max_steps: int | None = None,
) -> MatchEnv:
    """The actions are the bids from 0 to the number of rounds, then each kind of die in the bag."""
    return MatchEnv("skullking", SkullKingEncoding, players, rules, render_mode, bots, max_steps)


def farkle_vector_env(
    num_envs: int,
    players: int = 2,
    rules: Any = None,
    *,
    bots: NativeBots | None = None,
    threads: int | None = 1,
    max_steps: int | None = None,
    regret: bool = False,
) -> GamesEnv:
    """So many games at once, as a Gymnasium `VectorEnv`. The bots are `threshold` by default.

    With `regret`, a game of two tells what each action costs in chances to win.

    >>> observations, info = farkle_vector_env(1024, bots="best-points").reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((1024, 15), (1024, 128))
    """
    players, rules = _table("farkle", players, rules)
    seats = seated("threshold" if bots is None else bots, players, farkle_episodes.NATIVE_BOTS)
    prepare = partial(farkle_episodes.episodes_for, rules, seats, flag("regret", regret))
    encoding, seat = FarkleEncoding(rules, players), seats.index(None)
    return GamesEnv("farkle_v0", encoding, prepare, seat, num_envs, threads, max_steps, regret)


def skullking_vector_env(
    num_envs: int,
    players: int = 4,
    rules: Any = None,
    *,
    bots: NativeBots | None = None,
    threads: int | None = 1,
    max_steps: int | None = None,
) -> GamesEnv:
    """So many games at once, as a Gymnasium `VectorEnv`. The bots are `rule-based` by default."""
    players, rules = _table("skullking", players, rules)
    seats = seated("rule-based" if bots is None else bots, players, skullking_episodes.NATIVE_BOTS)
    prepare = partial(skullking_episodes.episodes_for, rules, seats)
    encoding, seat = SkullKingEncoding(rules, players), seats.index(None)
    return GamesEnv("skullking_v0", encoding, prepare, seat, num_envs, threads, max_steps)


def farkle_gym_env(
    players: int = 2,
    rules: Any = None,
    *,
    bots: NativeBots | None = None,
    max_steps: int | None = None,
    regret: bool = False,
) -> GameEnv:
    """One game of `farkle_vector_env`, as a plain Gymnasium `Env`."""
    env = GameEnv(
        farkle_vector_env(1, players, rules, bots=bots, max_steps=max_steps, regret=regret)
    )
    again = partial(farkle_gym_env, players, rules, bots=bots, max_steps=max_steps, regret=regret)
    env.spec = EnvSpec("numgame/Farkle-v0", again)
    return env


def _table(game: str, players: int, rules: Any) -> tuple[int, Any]:
    """Checked as a match checks them."""
    names = names_for(game, players)
    return len(names), Match(game, names, rules, chance="frontend").rules
