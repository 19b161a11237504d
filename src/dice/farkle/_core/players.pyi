from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.payoffs import Payoffs
from dice.farkle._core.turn_rules import Rulebook

NAMES: tuple[str, ...]

class Players:
    def __init__(
        self,
        starts: NDArray[np.int32],
        keeps: NDArray[np.int32],
        rulebook: Rulebook,
        unit: int,
        threshold: int,
        plans: list[NDArray[np.float64]],
        payoffs: Payoffs | None,
        rows: int,
    ) -> None: ...
    def move(self, bot: int, view: dict[str, Any], roll: int, seed: int) -> tuple[int, bool]: ...
