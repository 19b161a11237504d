from numgame.dzialania._core.subhands import Subhands
from numgame.dzialania.rules import Rules

class SharedSets:
    def __init__(self, subhands: Subhands, rules: Rules, stop: bytearray) -> None: ...
