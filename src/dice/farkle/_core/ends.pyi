import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.turn import TurnWorkspace

class Ends:
    def __init__(self, space: TurnWorkspace) -> None: ...
    def chances(self) -> tuple[float, NDArray[np.float64]]: ...
