from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.cup import Cup
from dice.farkle._core.final_round import Chaser, Lead
from dice.farkle._core.payoffs import Payoffs
from dice.farkle._core.turn_rules import Rulebook

NAMES: tuple[str, ...]

class Seat:
    def __init__(
        self,
        cup: Cup,
        bot: int,
        plans: list[tuple[NDArray[np.float64], int, int]],
        games: list[Payoffs],
        chaser: Chaser | None,
        is_chased: bool,
    ) -> None: ...

class Players:
    def __init__(
        self,
        seats: list[Seat],
        rulebook: Rulebook,
        unit: int,
        threshold: int,
        rows: int,
        lead: Lead | None,
    ) -> None: ...
    def move(self, view: dict[str, Any], roll: int, seed: int) -> tuple[int, bool]: ...
    def accepts(self, view: dict[str, Any], seed: int) -> bool: ...
