"""Nim, a game from outside the package. Run as a script, it is `numgame` with Nim added."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from dice.support.checks import whole
from dice.table import Event
from dice.table.base_game import BaseGame, field, shapes
from dice.table.entry import GameEntry
from dice.table.messages import BaseView, GameOver, by_type
from numgame.referee.registry import register


@dataclass(frozen=True)
class Rules:
    pile: int = 7

    def __post_init__(self):
        whole("pile", self.pile, 1, 100)


class Take(TypedDict):
    type: Literal["take"]
    count: int


class Took(TypedDict):
    type: Literal["took"]
    seat: int
    count: int


class NimView(BaseView):
    pile: int


class Nim(BaseGame):
    """Take one or two in turn. Whoever takes the last wins."""

    _SEAT_ACTIONS = shapes(Take)

    def __init__(self, players, rules):
        super().__init__(players, 2, 2)
        self._pile = rules.pile
        self._wait_for((0,))

    def view(self, seat):
        return {**self._base_view(seat), "pile": self._pile}

    def _legal_actions(self, seat):
        return [{"type": "take", "count": count} for count in (1, 2) if count <= self._pile]

    def _on_take(self, seat, action):
        count = field(whole, "count", action["count"], 1, min(2, self._pile))
        self._pile -= count
        self._wait_for((1 - seat,))
        took = Event({"type": "took", "seat": seat, "count": count})
        return [took] if self._pile else [took, self._finish((seat,))]


def perfect(view, rules, chance):
    return {"type": "take", "count": view["pile"] % 3 or 1}


ENTRY = GameEntry(
    name="nim",
    new_game=Nim,
    players=range(2, 3),
    presets={"standard": Rules()},
    view=NimView,
    actions=by_type(Take),
    events=by_type(Took | GameOver),
    bots={"perfect": perfect},
    usual_bot="perfect",
)

if __name__ == "__main__":
    from numgame.cli import main

    register(ENTRY)
    main()
