from typing import Any

import numpy as np
from numpy.typing import NDArray

GROUP: int

class Sweep:
    done: int
    unsettled: list[tuple[int, int, int, float]]
    def __init__(
        self,
        sides: list[tuple[Any, ...]],
        groups: NDArray[np.int32],
        tasks: NDArray[np.int64],
        rows: int,
        first: bool,
        passes: int,
        tolerance: float,
        stop: bytearray,
    ) -> None: ...
    def work(self) -> None: ...
