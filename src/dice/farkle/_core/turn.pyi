import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.outcomes import Turn

class TurnWorkspace:
    def __init__(
        self, turn: Turn, highest_top: int, width: int, whole: bool, by_hand: bool
    ) -> None: ...
    def tabulate(
        self, bank: NDArray[np.float64], bust: float, bonuses: int
    ) -> NDArray[np.float64]: ...
