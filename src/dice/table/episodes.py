"""Many games at once, in each of which a learner sits among native bots.

A game's kernel takes one order for each of its games, and plays on to the learner's next move.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

RESTART, RESEED, WAIT = -1, -2, -3
"""The orders that are not actions; `orders.pxd` has them for the kernels."""


class Outputs(NamedTuple):
    """What the kernels write, with a row for each game. They read it too, so it is not lent out."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    ended: NDArray[np.uint8]
    costs: NDArray[np.float32]
    """Of each action, in chances to win. It has no columns unless that was asked for."""


class Episodes(Protocol):
    """Some of the games, for one thread at a time."""

    def step(self, orders: NDArray[np.int64], seed: int) -> None:
        """Every action must be one that its game's mask allows. `seed` serves RESEED."""


EpisodesMaker = Callable[[int, Outputs], Episodes]
"""From the number of the first game, and the rows from that one on."""
