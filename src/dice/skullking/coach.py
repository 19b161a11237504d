"""Skull King's advice and review, by simulated rounds and the chance to win that they leave."""

from collections.abc import Mapping
from math import exp, inf
from typing import Any

from dice.skullking._position import position_in, spread_after
from dice.skullking.messages import SkullKingView
from dice.skullking.odds import COACH_SAMPLES, Tallies
from dice.skullking.rules import Rules, plain_name
from dice.skullking.wording import phrase
from dice.table import Action, Chance
from dice.table.coach import Coach, chosen_and_best, option
from dice.table.messages import Option


def options_in(
    view: Mapping[str, Any], rules: Rules, seed: int | None, samples: int
) -> list[Option]:
    """The seat's bids or dice, best first. They are simulated, so none is exact."""
    position = position_in(view, rules)
    position.read_table(view, rules)
    moves = list(range(position.size + 1))
    if position.bids:
        moves = sorted(set(position.bag.book.legal(position.hand, position.dice)))
    tallies = Tallies(position, moves, samples, seed, None)
    points, wins, tricks = tallies.scores()[0], tallies.wins(), tallies.distributions()
    options = []
    for place in tallies.ranked():
        bid = position.bids[position.seat] if position.bids else moves[place]
        action: dict[str, Any] = {"type": "bid", "tricks": bid}
        if position.bids:
            action = {"type": "play", "die": position.bag.names[moves[place]]}
        chance = float(tricks[place].probabilities[bid])
        reason = phrase("makes_bid", chance=chance, points=float(points[place]))
        options.append(option(action, float(wins[place]), "win_probability", reason, exact=False))
    return options


class SkullKingCoach(Coach[Rules, SkullKingView]):
    unit = "win_probability"

    def advice(self, view: SkullKingView, chance: Chance) -> list[Option]:
        return options_in(view, self.rules, chance.below(2**64), COACH_SAMPLES)

    def weigh_move(
        self, view: SkullKingView, action: Action, chance: Chance
    ) -> tuple[Option, Option] | None:
        if "die" in action:  # as the advice writes it
            action = {"type": "play", "die": plain_name(action["die"])}
        return chosen_and_best(self.advice(view, chance), action)

    def chances(self, view: SkullKingView) -> tuple[list[float], bool] | None:
        """Before each round's bids, as the advice estimates them from the standings."""
        if len(view["to_act"]) < self.players:
            return None
        spread = spread_after(view["round"] - 1, view["rounds"], self.rules)
        scores = [
            -inf if seat in view["resigned"] else score for seat, score in enumerate(view["scores"])
        ]
        odds = [exp((score - max(scores)) / spread) for score in scores]
        return [own / sum(odds) for own in odds], False
