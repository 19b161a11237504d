"""Prints, as JSON, results that a seed must fix on every system."""

import hashlib
import json

from transports import GAMES, NAMES, play_out

import numgame
from dice import farkle, skullking
from dice.table import Chance
from numgame.referee import Match


def results():
    chance, rules = Chance(1), farkle.Rules(goal=2000)
    hands = [[1 + chance.below(100) for _ in range(6)] for _ in range(20)]
    duel = farkle.solve_duel(rules)
    return {
        "draws": [chance.below(1 << bits) for bits in (3, 31, 32, 33, 62)],
        "answers": [
            str(numgame.solve(hand, 101 + chance.below(899), each))
            for hand in hands
            for each in (numgame.DZIALANIA, numgame.COUNTDOWN)
        ],
        "reachable": hashlib.sha256(
            numgame.reachable_many(hands, range(1000), numgame.COUNTDOWN).tobytes()
        ).hexdigest(),
        "puzzles": list(map(repr, numgame.generate(5, numgame.COUNTDOWN, seed=1))),
        "duel": round(duel.win_probability(), 9),
        "farkle": repr(farkle.simulate(["best-duel", "best-points"], 500, rules, 1)),
        "bid": repr(skullking.advise_bid(["king", "red"], 4, seed=1)),
        "matches": {  # a hint in Farkle for three would take minutes under emulation
            game: play_out(
                Match(game, NAMES[: 2 if game == "farkle" else 3], rules=options, seed=7)
            ).events(None)
            for game, options in GAMES.items()
        },
    }


if __name__ == "__main__":
    print(json.dumps(results()))
