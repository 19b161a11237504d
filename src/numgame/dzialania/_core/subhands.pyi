import numpy as np
from numpy.typing import NDArray

from numgame.dzialania.rules import Rules

class Subhands:
    def __init__(
        self,
        cards: NDArray[np.int64],
        kinds: list[NDArray[np.int32]],
        ranks: NDArray[np.int64],
        rules: Rules,
        stop: bytearray,
    ) -> None: ...
