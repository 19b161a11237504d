"""Skull King as numbers. `dice/skullking/_core/episodes.pxi` writes the same ones natively."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dice import skullking
from dice.skullking.episodes import score_range
from dice.skullking.rules import FACE_NUMBERS, plain_name
from dice.support.checks import whole
from dice.table import Action
from numgame.envs._encoding import Encoding, Features, Legal, as_bounds, mask_of
from numgame.referee.log import Log

# The columns of a seat's row; then come the dice that it has played.
_SCORE, _BID, _TRICKS, _BONUS, _LEADS, _KIND, _FACE, _PLAYED = range(8)


class SkullKingEncoding(Encoding):
    """It follows the events, which is several times as fast as reading a view."""

    def __init__(self, rules: skullking.Rules, players: int) -> None:
        self._rules = rules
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

    def bounds(self) -> tuple[Features, Features]:
        rounds, (lowest, highest, bonus) = self._bids - 1, score_range(self._rules, self._players)
        by_kind = [(0, min(die.count, rounds)) for die in self._rules.bag]
        row = [(lowest / 100, highest / 100), (-1, rounds), (0, rounds), (0, bonus / 100), (0, 1)]
        row += (-1, len(by_kind) - 1), (-1, max(FACE_NUMBERS.values()))
        return as_bounds([(1, rounds), *by_kind, *[*row, *by_kind] * self._players])

    def action(self, index: int, seat: int, features: Features) -> Action:
        if index < self._bids:
            return {"type": "bid", "tricks": index}
        return {"type": "play", "die": self._rules.bag[index - self._bids].name}

    def index(self, action: Action, seat: int, features: Features) -> int:
        if action["type"] == "bid":
            return whole("a bid", action["tricks"], 0, self._bids - 1)
        if action["type"] != "play":
            raise KeyError(action["type"])
        return self._bids + self._kinds[plain_name(str(action["die"]))]

    def reset(self) -> None:
        self._table = np.zeros(self._at(self._players, 0), np.float32)
        self._read = 0

    def legal(self, log: Log, seat: int) -> Legal:
        moves = {
            self._bids + self._kinds[move["die"]] if "die" in move else move["tricks"]: move
            for move in log.game.legal_actions(seat)
        }
        return moves, mask_of(self.actions, *moves)

    def features(self, log: Log, seat: int) -> Features:
        for event in log.events[self._read :]:
            self._follow(event.seen_by(event.seat) if event.secret else event.public)
        self._read = len(log.events)
        return self._table.take(self._seen[seat])

    def _column(self, column: int) -> Features:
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
