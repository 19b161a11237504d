import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.payoffs import Payoffs

GROUP: int

class Sweep:
    def __init__(
        self,
        payoffs: Payoffs,
        win: NDArray[np.float64],
        slopes: NDArray[np.float32],
        pairs: NDArray[np.int32],
        tasks: NDArray[np.int64],
        rows: int,
        first: bool,
        tolerance: float,
        stop: bytearray,
    ) -> None: ...
    @property
    def done(self) -> int: ...
    def work(self) -> None: ...
