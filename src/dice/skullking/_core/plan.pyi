from typing import Any

from dice.skullking._core.tactics import Tactics

class Plan:
    def __init__(self, tactics: Tactics, position: Any, bid: int) -> None: ...
    def play(
        self, hand: list[int], dice: list[int], faces: list[int], won: int
    ) -> tuple[int, float]: ...
