import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.players import Players

def play(
    players: Players,
    seed: int,
    first: int,
    stop: bytearray,
    winners: NDArray[np.int64],
    scores: NDArray[np.int64],
) -> None: ...
