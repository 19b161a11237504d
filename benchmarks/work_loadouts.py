"""Choosing a loadout, which both a release and today's code can do; see last_release.py."""

from measure import timed

from dice import farkle


def best_loadout(weights):
    owned = [farkle.Die(die, name=name) for name, die in weights.items()]
    seconds, best = timed(farkle.best_loadout, owned, farkle.KINGDOM_COME)
    return seconds, sorted(die.name for die in best)
