"""Half-finished deals, which both a release and today's code can judge; see last_release.py."""

from measure import timed

import numgame


def can_reach(preset, deals):
    rules = getattr(numgame, preset)
    numgame.can_reach([-1, 2], 1, rules)
    seconds, verdicts = timed(lambda: [numgame.can_reach(*deal, rules) for deal in deals])
    return seconds / len(deals), verdicts
