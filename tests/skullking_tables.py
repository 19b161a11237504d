"""Games of Skull King dice at a wanted point."""

from dice import skullking
from dice.skullking import Game
from dice.table import TABLE, Chance


def at_round(hands, rules=skullking.STANDARD):
    """A game in which these hands have just been drawn, and seat 0 leads."""
    game, chance = Game(len(hands), rules), Chance(1)
    game.apply(TABLE, {"type": "starter", "seat": (1 - len(hands[0])) % len(hands)})
    while game.view(None)["round"] < len(hands[0]):
        seat = game.to_act[0] if game.to_act else TABLE
        game.apply(seat, game.draw(chance) if seat is TABLE else game.legal_actions(seat)[0])
    for hand in hands:
        game.apply(TABLE, {"type": "draw", "dice": hand})
    return game
