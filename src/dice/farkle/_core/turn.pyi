import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.turn_rules import Rulebook

class Turn:
    def __init__(
        self,
        trees: list[list[tuple[int, int, int, float]]],
        farkle: list[float],
        six_of_a_kind: float,
        rulebook: Rulebook,
    ) -> None: ...
    @property
    def margin(self) -> int: ...
    def tabulate(
        self, bank: NDArray[np.float64], bust: float, outright: float, bonuses: int
    ) -> NDArray[np.float64]: ...
