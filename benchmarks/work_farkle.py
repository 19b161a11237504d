"""Farkle work that both a release and today's code can do; see last_release.py."""

from measure import timed

from dice import farkle


def duel(changes):
    rules = getattr(farkle, changes) if isinstance(changes, str) else farkle.Rules(**changes)
    seconds, solved = timed(farkle.solve_duel, rules, 1, floor=-4 * rules.farkle_penalty)
    return seconds, solved._win


def rough_duel(changes):
    seconds, solved = timed(farkle.solve_duel, farkle.Rules(**changes), 1, tolerance=1e-3)
    return seconds, solved._win


def best_duel_wins(rules, players, games):
    bots = ["best-duel"] + ["best-points"] * (players - 1)
    seconds, result = timed(farkle.simulate, bots, games, getattr(farkle, rules), seed=2)
    return seconds, result.rates[0]
