import numpy as np
from numpy.typing import NDArray

from dice.farkle._players import Players

def play(
    players: Players,
    bots: NDArray[np.int32],
    outright: NDArray[np.uint8],
    any_roll_counts: bool,
    seed: int,
    start: int,
    end: int,
    stop: bytearray,
    wins: NDArray[np.int64],
) -> None: ...
