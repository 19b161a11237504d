from dice.farkle._core.cup import Cup

class Turn:
    hands: int
    margin: int
    farkles: list[float]
    size: int
    is_stuck: bool
    is_endless: bool
    def __init__(self, cup: Cup, monotone: bool) -> None: ...
    def layer_count(self, top: int, bonuses: int) -> int: ...
