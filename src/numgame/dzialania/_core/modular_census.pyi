import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.shared_sets import SharedSets

HOLDERS: int

class ModularCensus:
    def __init__(
        self,
        shared: SharedSets,
        table: NDArray[np.uint64],
        targets: NDArray[np.int64],
        wanted: NDArray[np.uint64],
    ) -> None: ...
    def index_holders(self, first: int) -> None: ...
    def join_threes(self, start: int, stop: int) -> None: ...
    def list_pairs(self) -> None: ...
    def join_pairs(self, start: int, stop: int) -> None: ...
