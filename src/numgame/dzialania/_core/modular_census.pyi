import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.subhands import Subhands

class ModularCensus:
    def __init__(
        self, subhands: Subhands, table: NDArray[np.uint8], targets: NDArray[np.int64]
    ) -> None: ...
    def join(self, size: int, start: int, stop: int) -> None: ...
