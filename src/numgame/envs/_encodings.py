"""Views and actions as numbers, for training. docs/referee.md gives the layouts."""

from collections.abc import Mapping
from typing import Any, Protocol

from dice import farkle, skullking
from dice.farkle.rules import DICE
from dice.skullking.rules import FACE_NUMBERS
from dice.table import Action

View = Mapping[str, Any]


class Encoding(Protocol):
    actions: int

    def __init__(self, rules: Any, players: int) -> None: ...
    def number(self, action: Action, view: View) -> int: ...
    def features(self, view: View) -> list[float]: ...


def _seats(view: View) -> list[int]:
    return [(view["seat"] + step) % view["players"] for step in range(view["players"])]


class FarkleEncoding:
    def __init__(self, rules: farkle.Rules, players: int) -> None:
        self.actions = 2 << DICE

    def number(self, action: Action, view: View) -> int:
        number = (action["type"] == "bank") << DICE
        for face in set(action["keep"]):  # of equal dice, the first
            number |= (1 << action["keep"].count(face)) - 1 << view["roll"].index(face)
        return int(number)

    def features(self, view: View) -> list[float]:
        goal = view["goal"]
        features = [*view["roll"], *[0] * (DICE - len(view["roll"]))]
        features += view["turn_points"] / goal, view["bonuses"], view["final_round"]
        for seat in _seats(view):
            features += view["scores"][seat] / goal, view["opened"][seat], view["farkles"][seat]
        return features


class SkullKingEncoding:
    def __init__(self, rules: skullking.Rules, players: int) -> None:
        self._names = [die.name for die in rules.bag]
        self._bids = rules.rounds_for(players) + 1
        self.actions = self._bids + len(self._names)

    def number(self, action: Action, view: View) -> int:
        if action["type"] == "bid":
            return int(action["tricks"])
        return self._bids + self._names.index(action["die"])

    def features(self, view: View) -> list[float]:
        features = [view["round"], *map(view["hand"].count, self._names)]
        for seat in _seats(view):
            bid, played = (
                view["bids"][seat],
                [d["die"] for d in view["played"] if d["seat"] == seat],
            )
            shown = [die for die in view["trick"] if die["seat"] == seat]
            features += view["scores"][seat] / 100, -1 if bid is None else bid
            features += view["tricks"][seat], view["bonuses"][seat] / 100, view["leader"] == seat
            features += (
                (self._names.index(shown[0]["die"]), FACE_NUMBERS[shown[0]["face"]])
                if shown
                else (-1, -1)
            )
            features += map(played.count, self._names)
        return features
