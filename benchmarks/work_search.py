"""Searches that both a release and today's code can do; see last_release.py."""

import numpy as np
from measure import digest, timed

import numgame


def reachable(preset, hands):
    rules = getattr(numgame, preset)
    numgame.reachable(hands[0], rules.targets, rules)
    seconds, rows = timed(lambda: [numgame.reachable(hand, rules.targets, rules) for hand in hands])
    return seconds / len(hands), np.packbits(rows).tobytes()


def census(preset):
    rules = getattr(numgame, preset)
    seconds, result = timed(numgame.census, rules, 1)
    return seconds, (digest(result.hands), digest(result.solvable), digest(result.weights))


def solve(preset, deals):
    """Each deal's seconds. The answers are each value, with its cards if the rules count them."""
    rules = getattr(numgame, preset)
    times, answers, solve = [], [], numgame.solve
    for cards, target in deals:
        seconds, found = timed(solve, cards, target, rules)
        used = len(found.cards_used)
        times.append(seconds)
        answers.append(
            (
                found.value,
                used
                if rules.all_cards == "optional"
                else used == len(cards) and not found.distance,
            )
        )
    return times, answers


def many_targets(preset, cards, count):
    rules = getattr(numgame, preset)
    seconds, reached = timed(numgame.reachable, cards, range(count), rules)
    return seconds, digest(reached)
