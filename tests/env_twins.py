"""One game of a vector environment, played again by a `Match` that is given the same dice.

Observations and masks come from the PettingZoo environments' own encodings.
"""

import numpy as np

from dice import farkle, skullking
from dice.table import Chance
from numgame.envs._farkle import FarkleEncoding
from numgame.envs._skullking import SkullKingEncoding
from numgame.referee import Match
from numgame.referee.match import state_of
from reference import farkle as plain


class Twin:
    def __init__(self, rules, bots, stream):
        self.rules, self.bots, self.stream, self.seat = rules, bots, stream, bots.index(None)
        self.encoding = self.ENCODING(rules, len(bots))
        self.restart()

    def restart(self):
        names = [f"P{seat}" for seat in range(len(self.bots))]
        while True:
            self.match = Match(self.GAME, names, self.rules, chance="frontend")
            self.encoding.reset()
            self.start(self.stream.below(len(names)))
            self.play_on()
            if not self.match.is_over:
                return

    def legal(self):
        return self.encoding.legal(state_of(self.match).log, self.seat)[0]

    def observe(self):
        mask = np.zeros(self.encoding.actions, np.int8)
        mask[[] if self.match.is_over else list(self.legal())] = 1
        return self.encoding.features(state_of(self.match).log, self.seat), mask

    def step(self, index):
        """Returns the reward."""
        if self.match.is_over:
            self.restart()
            return 0
        seen = len(state_of(self.match).log.events)
        self.move(self.legal()[index])
        self.play_on()
        if len(self.bots) == 1:
            return -sum(e["type"] in ("banked", "farkle") for e in self.match.events(None, seen))
        winners = self.match.winners
        return (self.seat in winners) / len(winners) - 1 / len(self.bots) if winners else 0

    def move(self, action):
        self.match.apply(self.seat, action)

    def play_on(self):
        while not self.match.is_over and self.seat not in self.match.to_act:
            game = state_of(self.match).log.game
            if game.chance_due:
                self.match.apply(None, self.outcome(game))
            else:
                self.match.apply(game.to_act[0], self.bots_move(game.view(game.to_act[0])))


class Farkle(Twin):
    GAME, ENCODING = "farkle", FarkleEncoding

    def start(self, starter):
        if len(self.bots) > 1:
            self.match.apply(None, {"type": "first_player", "seat": starter})

    def outcome(self, game):
        return game.draw(self.stream)

    def bots_move(self, view):
        if (bot := self.bots[view["seat"]]) == "random":  # it draws from the dice's own stream
            return plain.random_bot(view, self.rules, self.stream)
        return farkle.BOTS[bot](view, self.rules, Chance(0))


class SkullKing(Twin):
    """A round's dice are drawn, and then all rolled at once with one word for each hand."""

    GAME, ENCODING = "skullking", SkullKingEncoding

    def start(self, starter):
        self.match.apply(None, {"type": "starter", "seat": starter})

    def deal(self, size):
        bag = [die for die in self.rules.bag for _ in range(die.count)]
        for place in range(size * len(self.bots)):
            other = place + self.stream.below(len(bag) - place)
            bag[place], bag[other] = bag[other], bag[place]
        self.hands = []
        for seat in range(len(self.bots)):
            hand, rolls = [], self.stream.word() >> 3
            for die in bag[seat * size : (seat + 1) * size]:
                side, rolls = divmod(6 * rolls, 2**61)
                hand.append((die.name, die.faces[side]))
            self.hands.append(hand)

    def outcome(self, game):
        view = game.view(None)
        if view.get("drawing") == 0:
            self.deal(view["round"])
        if "drawing" in view:
            return {"type": "draw", "dice": [name for name, _ in self.hands[view["drawing"]]]}
        last = view["played"][-1]
        hand = self.hands[last["seat"]]
        place = [name for name, _ in hand].index(last["die"]) if self.place is None else self.place
        self.place = None
        return {"type": "face", "face": hand.pop(place)[1]}

    def move(self, action):
        self.place = None
        super().move(action)

    def bots_move(self, view):
        seat, game = view["seat"], state_of(self.match).log.game
        if self.bots[seat] == "rule-based":
            return skullking.BOTS["rule-based"](view, self.rules, Chance(0))
        if view["bids"][seat] is None:
            return {"type": "bid", "tricks": self.stream.below(view["round"] + 1)}
        legal = [action["die"] for action in game.legal_actions(seat)]
        places = [place for place, (name, _) in enumerate(self.hands[seat]) if name in legal]
        self.place = places[self.stream.word() % 2**32 * len(places) >> 32]
        return {"type": "play", "die": self.hands[seat][self.place][0]}
