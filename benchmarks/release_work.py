"""Work that both a release and today's code can do: `python release_work.py NAME < arguments`.

It reads pickled arguments, and writes the pickled (seconds, answers, peak MB).
"""

import pickle
import sys
import zlib

import numpy as np
from measure import peak_megabytes, timed

import numgame
from dice import farkle


def digest(array):
    return zlib.crc32(np.ascontiguousarray(array))


def reachable(rules, hands):
    numgame.reachable(hands[0], rules.targets, rules)
    seconds, rows = timed(lambda: [numgame.reachable(hand, rules.targets, rules) for hand in hands])
    return seconds / len(hands), np.packbits(rows).tobytes()


def census(rules):
    seconds, result = timed(numgame.census, rules, 1)
    return seconds, (digest(result.hands), digest(result.solvable), digest(result.weights))


def solve(rules, deals):
    """Each deal's seconds. The answers are each value, with its cards if the rules count them."""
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


def weigh(rules, deals):
    """The release lists each deal's answers; today's code grades it, which lists them too."""

    def solvable(cards, target):
        if hasattr(numgame, "grade"):
            return numgame.grade(cards, target, rules).answers > 0
        return len(list(numgame.solutions(cards, target, rules))) > 0

    return zip(*(timed(solvable, *deal) for deal in deals), strict=True)


def check(rules, texts, hands, targets):
    def loop():
        return [numgame.check(*each, rules) for each in zip(texts, hands, targets, strict=True)]

    if hasattr(numgame, "check_many"):
        seconds, verdicts = timed(numgame.check_many, texts, hands, targets, rules)
    else:
        seconds, verdicts = timed(loop)
    return seconds / len(texts), list(map(repr, verdicts))


def many_targets(rules, cards, count):
    seconds, reached = timed(numgame.reachable, cards, range(count), rules)
    return seconds, digest(reached)


def duel(_, changes):
    rules = getattr(farkle, changes) if isinstance(changes, str) else farkle.Rules(**changes)
    seconds, solved = timed(farkle.solve_duel, rules, 1, floor=-4 * rules.farkle_penalty)
    return seconds, solved._win


if __name__ == "__main__":
    preset, *arguments = pickle.load(sys.stdin.buffer)
    result = globals()[sys.argv[1]](getattr(numgame, preset), *arguments)
    pickle.dump((*result, peak_megabytes()), sys.stdout.buffer)
