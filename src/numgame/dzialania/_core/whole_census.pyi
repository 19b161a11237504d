import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.subhands import Subhands

class WholeCensus:
    def __init__(
        self, subhands: Subhands, table: NDArray[np.uint8], low: int, high: int
    ) -> None: ...
    def join(self, size: int, start: int, stop: int) -> None: ...
    def finish(self) -> None: ...
