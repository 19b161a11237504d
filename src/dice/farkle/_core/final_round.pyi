import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.ends import Ends
from dice.farkle._core.outcomes import Turn

class Chaser:
    horizon: int
    def __init__(
        self, turn: Turn, chase: NDArray[np.float64], reach: NDArray[np.float64]
    ) -> None: ...
    def workspace(self) -> Ends: ...
    def spared(
        self, needed: int, least: int, opened: bool, points: int, length: int
    ) -> NDArray[np.float64]: ...

class Lead:
    def __init__(self, length: int, tolerance: float) -> None: ...
    def add_chaser(
        self, chaser: Chaser, ends: Ends, behind: int, least: int
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
