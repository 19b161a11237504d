from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.skullking._core.plan import Plan
from dice.skullking._core.tactics import Tactics

BLOCK: int
STEPS_IN_A_TRICK: int
STRENGTH_STEPS: int
WIN: int

class Rounds:
    def __init__(
        self, tactics: Tactics, position: Any, pool: list[int], plans: dict[int, Plan]
    ) -> None: ...
    def run(
        self,
        options: NDArray[np.int64],
        at_random: bool,
        seed: int,
        first: int,
        end: int,
        stop: bytearray,
        tallies: NDArray[np.int64],
    ) -> None: ...
