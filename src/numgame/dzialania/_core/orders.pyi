from numgame.dzialania._core.effort import Effort
from numgame.dzialania.rules import Rules

class Orders:
    def __init__(self, rules: Rules, effort: Effort, target: int, optional: bool) -> None: ...
