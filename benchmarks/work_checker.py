"""Checking that both a release and today's code can do; see last_release.py."""

from measure import timed

import numgame


def check_many(preset, texts, hands, targets):
    seconds, verdicts = timed(numgame.check_many, texts, hands, targets, getattr(numgame, preset))
    return seconds / len(texts), list(map(str, verdicts))


def rewards(texts, hands, targets):
    seconds, earned = timed(lambda: list(map(numgame.reward, texts, hands, targets)))
    return seconds / len(texts), earned
