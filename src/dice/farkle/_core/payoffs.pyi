import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.turn import Turn

class Payoffs:
    def __init__(
        self,
        turn: Turn,
        table: NDArray[np.int32],
        win: NDArray[np.float64],
        floor: int,
        chase: NDArray[np.float64] | None,
        reach: NDArray[np.float64] | None,
    ) -> None: ...
    @property
    def highest_top(self) -> int: ...
    def busts(self, me: int, them: int) -> tuple[float, float]: ...
    def banks(self, me: int, them: int, held: int, length: int) -> NDArray[np.float64]: ...
