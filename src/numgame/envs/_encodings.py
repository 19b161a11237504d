"""Positions and actions as numbers, for training. docs/referee.md gives the layouts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dice import farkle, skullking
from dice.farkle.rules import DICE
from dice.skullking.rules import FACE_NUMBERS
from dice.table import Action
from numgame.referee.log import Log

View = Mapping[str, Any]

_BANKS = 1 << DICE
_NO_DICE = [0] * DICE


Legal = tuple[dict[int, Action], NDArray[np.int8]]
"""The actions by their numbers, and their mask."""


@lru_cache(maxsize=4096)
def mask_of(actions: int, *legal: int) -> NDArray[np.int8]:
    mask = np.zeros(actions, np.int8)
    mask[list(legal)] = 1
    return mask


class Encoding(Protocol):
    actions: int

    def __init__(self, rules: Any, players: int) -> None: ...
    def reset(self) -> None: ...
    def legal(self, log: Log, seat: int) -> Legal: ...
    def features(self, log: Log, seat: int) -> NDArray[np.float32]: ...


class FarkleEncoding:
    def __init__(self, rules: farkle.Rules, players: int) -> None:
        self.actions = 2 * _BANKS
        self._rules = rules
        self._orders = [[*range(seat, players), *range(seat)] for seat in range(players)]
        self._known: dict[object, Legal] = {}
        self.reset()

    def __deepcopy__(self, memo: object) -> "FarkleEncoding":
        return FarkleEncoding(self._rules, len(self._orders))

    def reset(self) -> None:
        self._view: View = {}
        self._steps = -1

    def _table(self, log: Log) -> View:
        """Farkle has no secrets, so one view serves every seat until the next step."""
        if self._steps != len(log.steps):
            self._view, self._steps = log.game.view(None), len(log.steps)
        return self._view

    def legal(self, log: Log, seat: int) -> Legal:
        view = self._table(log)
        if "offer" in view:  # no keep is empty, so these two numbers are free
            offered: dict[int, Action] = {
                0: {"type": "take_over"},
                _BANKS: {"type": "start_afresh"},
            }
            return offered, mask_of(self.actions, *offered)
        short = view["least_bank"] - view["turn_points"]
        key = (*view["roll"], short > 0 and short, view["bonuses"])
        if (legal := self._known.get(key)) is None or self._rules.loadouts:
            moves = {_number(move, view): move for move in log.game.legal_actions(seat)}
            legal = self._known[key] = moves, mask_of(self.actions, *moves)
        return legal

    def features(self, log: Log, seat: int) -> NDArray[np.float32]:
        view = self._table(log)
        goal, roll, scores, opened, farkles = (
            view["goal"], view["roll"], view["scores"], view["opened"], view["farkles"],
        )  # fmt: skip
        features = [*roll, *_NO_DICE[len(roll) :]]
        features += view["turn_points"] / goal, view["bonuses"], view["final_round"]
        for other in self._orders[seat]:
            features += scores[other] / goal, opened[other], farkles[other]
        if self._rules.piggyback:
            offer = view.get("offer", {"points": 0, "dice": 0})
            features += offer["points"] / goal, offer["dice"]
        if self._rules.loadouts:
            features += [*view.get("places", ()), *[-1] * DICE][:DICE]
        return np.fromiter(features, np.float32, len(features))


def _number(action: Action, view: View) -> int:
    number: int = _BANKS * (action["type"] == "bank")
    if "places" in action:
        return number + sum(1 << view["places"].index(place) for place in action["places"])
    for face in set(action["keep"]):  # of equal dice, the first
        number |= (1 << action["keep"].count(face)) - 1 << view["roll"].index(face)
    return number


# The columns of a seat's row in Skull King; then come the dice that it has played.
_SCORE, _BID, _TRICKS, _BONUS, _LEADS, _KIND, _FACE, _PLAYED = range(8)


class SkullKingEncoding:
    """It follows the events, which is several times as fast as reading a view."""

    def __init__(self, rules: skullking.Rules, players: int) -> None:
        self._kinds = {die.name: kind for kind, die in enumerate(rules.bag)}
        self._bids, self._players = rules.rounds_for(players) + 1, players
        self.actions = self._bids + len(self._kinds)
        # One table holds the round, each seat's hand, its secret bid, and its row.
        kinds, self._width = len(self._kinds), _PLAYED + len(self._kinds)
        self._secret_bids = 1 + players * kinds
        self._rows = self._secret_bids + players
        seats, columns = range(players), (_LEADS, _KIND, _FACE)
        self._trick_places = np.array([[self._at(s, column) for column in columns] for s in seats])
        self._new_tricks = [
            np.array([[seat == leader, -1, -1] for seat in seats], np.float32) for leader in seats
        ]
        self._seen = []
        for seat in range(players):
            places = [0, *range(1 + seat * kinds, 1 + (seat + 1) * kinds)]
            for other in (*range(seat, players), *range(seat)):
                places += range(self._at(other, 0), self._at(other + 1, 0))
            places[1 + kinds + _BID] = self._secret_bids + seat
            self._seen.append(np.array(places))

    def _at(self, seat: int, column: int) -> int:
        return self._rows + seat * self._width + column

    def reset(self) -> None:
        self._table = np.zeros(self._at(self._players, 0), np.float32)
        self._read = 0

    def legal(self, log: Log, seat: int) -> Legal:
        moves = {
            self._bids + self._kinds[move["die"]] if "die" in move else move["tricks"]: move
            for move in log.game.legal_actions(seat)
        }
        return moves, mask_of(self.actions, *moves)

    def features(self, log: Log, seat: int) -> NDArray[np.float32]:
        for event in log.events[self._read :]:
            self._follow(event.seen_by(event.seat) if event.secret else event.public)
        self._read = len(log.events)
        return self._table.take(self._seen[seat])

    def _column(self, column: int) -> NDArray[np.float32]:
        return self._table[self._rows + column :: self._width]

    def _follow(self, event: Mapping[str, Any]) -> None:
        if (kind := event["type"]) == "played":  # its roll comes before anyone looks
            return
        table, seat = self._table, event.get("seat", 0)
        row, hand = self._rows + seat * self._width, 1 + seat * len(self._kinds)
        if kind == "rolled":
            die = self._kinds[event["die"]]
            table[row + _KIND], table[row + _FACE] = die, FACE_NUMBERS[event["face"]]
            table[row + _PLAYED + die] += 1
            table[hand + die] -= 1
        elif kind == "trick":
            table[row + _TRICKS] += 1
            table[row + _BONUS] = (round(table.item(row + _BONUS) * 100) + event["bonus"]) / 100
            self._lead(seat)
        elif kind == "bid":
            table[self._secret_bids + seat] = event["tricks"]
        elif kind == "bids":
            self._column(_BID)[:] = event["bids"]
        elif kind == "drew":
            for name in event["dice"]:
                table[hand + self._kinds[name]] += 1
        elif kind == "round_scored":
            self._column(_SCORE)[:] = [total / 100 for total in event["totals"]]
        elif kind == "round":
            table[self._rows :].reshape(self._players, -1)[:, _BID:] = 0
            table[0], table[self._secret_bids : self._rows] = event["round"], -1
            self._column(_BID)[:] = -1
            self._lead(event["leader"])

    def _lead(self, seat: int) -> None:
        self._table[self._trick_places] = self._new_tricks[seat]
