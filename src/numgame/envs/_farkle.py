"""Farkle as numbers. `dice/farkle/_core/episodes.pxi` writes the same ones natively."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from dice import farkle
from dice.farkle.episodes import most_points_shown
from dice.farkle.game import move_for
from dice.farkle.limits import MOST_BONUSES
from dice.farkle.loadout import Roll, loadout_at
from dice.farkle.rules import DICE, FARKLES_FOR_PENALTY
from dice.support.checks import pips
from dice.table import Action
from numgame.envs._encoding import Encoding, Features, Legal, as_bounds, mask_of
from numgame.referee.log import Log

View = Mapping[str, Any]

_BANKS = 1 << DICE
_NO_DICE = [0] * DICE
_ANSWERS = {0: "take_over", _BANKS: "start_afresh"}  # no keep is empty, so these are free


class FarkleEncoding(Encoding):
    def __init__(self, rules: farkle.Rules, players: int) -> None:
        self.actions = 2 * _BANKS
        self._rules, self._most = rules, most_points_shown(rules)
        self._orders = [[*range(seat, players), *range(seat)] for seat in range(players)]
        self._known: dict[object, Legal] = {}
        self.reset()

    def __deepcopy__(self, memo: object) -> "FarkleEncoding":
        return FarkleEncoding(self._rules, len(self._orders))

    def bounds(self) -> tuple[Features, Features]:
        rules, most = self._rules, self._most / self._rules.goal
        score = -most if rules.farkle_penalty else 0, 1 if rules.exact_finish else most
        farkles = 0, FARKLES_FOR_PENALTY - 1
        return as_bounds(
            [
                *[(0, 6)] * DICE,
                *[(0, most), (0, MOST_BONUSES if rules.last_die_bonus else 0), (0, 1)],
                *[score, (0, 1), farkles] * len(self._orders),
                *[(0, most), (0, rules.dice - 1)] * rules.piggyback,
                *[(-1, rules.dice - 1)] * (DICE if rules.loadouts else 0),
            ]
        )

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
        if "offer" in view:
            offered: dict[int, Action] = {index: {"type": _ANSWERS[index]} for index in _ANSWERS}
            return offered, mask_of(self.actions, *offered)
        short = view["least_bank"] - view["turn_points"]
        key = (*view["roll"], short > 0 and short, view["bonuses"])
        legal = None if self._rules.loadouts or self._rules.exact_finish else self._known.get(key)
        if legal is None:
            roll, places = view["roll"], view.get("places", ())
            moves = {_index(move, roll, places): move for move in log.game.legal_actions(seat)}
            legal = self._known[key] = moves, mask_of(self.actions, *moves)
        return legal

    def features(self, log: Log, seat: int) -> Features:
        view = self._table(log)
        goal, roll, scores, opened, farkles = (
            view["goal"], view["roll"], view["scores"], view["opened"], view["farkles"],
        )  # fmt: skip
        features = [*roll, *_NO_DICE[len(roll) :]]
        held, most = view["turn_points"], self._most
        features += min(held, most) / goal, min(view["bonuses"], MOST_BONUSES), view["final_round"]
        for other in self._orders[seat]:
            if not -most <= (score := scores[other]) <= most:
                score = most if score > 0 else -most
            features += score / goal, opened[other], farkles[other]
        if self._rules.piggyback:
            offer = view.get("offer", {"points": 0, "dice": 0})
            features += min(offer["points"], most) / goal, offer["dice"]
        if self._rules.loadouts:
            features += [*view.get("places", ()), *[-1] * DICE][:DICE]
        return np.fromiter(features, np.float32, len(features))

    def action(self, index: int, seat: int, features: Features) -> Action:
        if index in _ANSWERS:
            return {"type": _ANSWERS[index]}
        places, faces = self._roll(seat, features)
        kept = [die for die in range(DICE) if index >> die & 1]
        action = {
            "type": "bank" if index & _BANKS else "roll",
            "keep": sorted(faces[die] for die in kept),
        }
        if loadout_at(self._rules, seat).is_mixed:
            return {**action, "places": [places[die] for die in kept]}
        return action

    def index(self, action: Action, seat: int, features: Features) -> int:
        if action["type"] not in ("roll", "bank"):
            return {answer: index for index, answer in _ANSWERS.items()}[str(action["type"])]
        loadout, roll = loadout_at(self._rules, seat), self._roll(seat, features)
        kept = loadout.choice(roll, pips(action["keep"], 0, DICE, "keep"), action.get("places"))
        first_alike = loadout.choices(roll)[loadout.place_of(roll, kept)]
        return _index(move_for(first_alike, action["type"] == "bank"), roll.faces, roll.places)

    def _roll(self, seat: int, features: Features) -> Roll:
        faces = tuple(int(face) for face in features[:DICE] if face)
        places = features[-DICE:] if loadout_at(self._rules, seat).is_mixed else range(DICE)
        return Roll(tuple(map(int, places[: len(faces)])), faces)


def _index(action: Action, roll: Sequence[int], places: Sequence[int]) -> int:
    number: int = _BANKS * (action["type"] == "bank")
    if "places" in action:
        return number + sum(1 << places.index(place) for place in action["places"])
    for face in set(action["keep"]):  # of equal dice, the first
        number |= (1 << action["keep"].count(face)) - 1 << roll.index(face)
    return number
