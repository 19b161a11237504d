from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._payoffs import Payoffs

NAMES: tuple[str, ...]

class Players:
    def __init__(
        self,
        starts: NDArray[np.int32],
        keeps: NDArray[np.int32],
        units: dict[str, int],
        final_round: bool,
        plans: list[NDArray[np.float64]],
        payoffs: Payoffs | None,
        rows: int,
    ) -> None: ...
    def move(self, bot: int, view: dict[str, Any], roll: int, seed: int) -> tuple[int, bool]: ...
