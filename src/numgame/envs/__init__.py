"""Farkle and Skull King dice as PettingZoo AEC environments. Needs the extra `pettingzoo`.

An observation is {"observation", "action_mask"}, and lists the seats from the agent's own on.
At the end the winners share a reward of 1, and all players share a cost of 1. `bots` fills seats
as in `Match`; those have no agent. After `max_steps` of the agents, the episode is truncated.
"""

from typing import Any

from numgame.envs._aec import MatchEnv
from numgame.envs._encodings import FarkleEncoding, SkullKingEncoding
from numgame.referee.match import Bots

__all__ = ["farkle_env", "skullking_env"]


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
