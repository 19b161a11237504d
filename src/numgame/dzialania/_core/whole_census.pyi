import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.shared_sets import SharedSets

class WholeCensus:
    def __init__(
        self, shared: SharedSets, table: NDArray[np.uint64], low: int, high: int
    ) -> None: ...
    def join(self, size: int, start: int, stop: int) -> None: ...
