"""Skull King's kernel for `dice/table/episodes.py`."""

from collections.abc import Sequence
from functools import partial

from dice.skullking._bag import bag_of
from dice.skullking._core.kernels import Episodes
from dice.skullking.rules import Rules
from dice.table.episodes import EpisodesMaker

NATIVE_BOTS = ("random", "rule-based")


def episodes_for(rules: Rules, bots: Sequence[str | None]) -> EpisodesMaker:
    """`bots` has one of NATIVE_BOTS for each seat but the learner's, which has None."""
    rounds = rules.rounds_for(len(bots))
    return partial(Episodes, bag_of(rules).tactics(len(bots)), list(bots), rounds)


def score_range(rules: Rules, players: int) -> tuple[int, int, int]:
    """No total is below the first or above the second, and no round's bonus is above the third."""
    sizes, bonuses = range(1, rules.rounds_for(players) + 1), bag_of(rules).bonuses
    most_bonus = [max(bonuses(size)) for size in sizes]
    return (
        -sum(sizes) * max(rules.miss_points, rules.zero_bid_points),
        sum(sizes) * max(rules.trick_points, rules.zero_bid_points) + sum(most_bonus),
        most_bonus[-1],
    )
