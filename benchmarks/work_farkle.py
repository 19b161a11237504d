"""Farkle work that both a release and today's code can do; see last_release.py."""

from measure import timed

from dice import farkle


def duel(changes):
    rules = getattr(farkle, changes) if isinstance(changes, str) else farkle.Rules(**changes)
    seconds, solved = timed(farkle.solve_duel, rules, 1, floor=-4 * rules.farkle_penalty)
    return seconds, solved._win
