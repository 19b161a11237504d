from collections.abc import Sequence

from dice.farkle._core.scoring import ScoreTable
from dice.farkle._core.turn_rules import Rulebook

class Cup:
    hands: int
    def __init__(
        self,
        kinds: list[tuple[int, Sequence[float], Sequence[int] | None, Sequence[int]]],
        table: ScoreTable,
        rulebook: Rulebook,
        unit: int,
    ) -> None: ...
