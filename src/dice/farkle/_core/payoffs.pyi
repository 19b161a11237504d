import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.final_round import Chaser
from dice.farkle._core.outcomes import Turn

class Payoffs:
    highest_top: int
    def __init__(
        self,
        turn: Turn,
        table: NDArray[np.int32],
        floor: int,
        ahead: tuple[NDArray[np.float64], ...],
        final_round: tuple[Chaser, Chaser, NDArray[np.float64], NDArray[np.int32]] | None,
    ) -> None: ...
    def busts(self, me: int, them: int) -> tuple[float, float]: ...
    def banks(self, me: int, them: int, held: int, length: int) -> NDArray[np.float64]: ...
