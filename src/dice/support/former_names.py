"""Where released modules have moved, so that the classes in old pickles are found."""

import sys

MOVED = {
    "dice._chance": "dice.table.chance",
    "dice._win_rates": "dice.table.win_rates",
    "dice.farkle.duel": "dice.farkle.solver.duel",
    "dice.farkle.turn": "dice.farkle.solver.turn",
    "dice.farkle.turn_model": "dice.farkle.solver.turn_model",
    "numgame._census": "numgame.dzialania.solver.census",
    "numgame.batch": "numgame.dzialania.solver.batches",
    "numgame.expression": "numgame.dzialania._core.expression",
    "numgame.game": "numgame.dzialania.game",
    "numgame.puzzles": "numgame.dzialania.puzzles",
    "numgame.rules": "numgame.dzialania.rules",
    "numgame.scoring": "numgame.dzialania.scoring",
    "numgame.solver": "numgame.dzialania.solver.solve",
    "numgame.verdict": "numgame.dzialania.checker.verdict",
}

TYPE_CHECKING = False  # every import of `dice` runs this file, so it loads nothing of its own
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType


class FormerNames:
    """An import hook, asked last, that makes a former name stand for today's module."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name not in MOVED:
            return None
        from importlib.util import spec_from_loader

        return spec_from_loader(name, self)  # type: ignore[arg-type]  # a loader by its methods

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        from importlib import import_module

        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
