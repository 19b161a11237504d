"""The choice of a loadout, beside the last release's."""

import work_loadouts
from last_release import beside_release
from measure import Row

from dice.farkle import NAMED_DICE

OWNED = (
    *("Favourable", "Lucky", "Odd", "Even", "Greasy", "Grimy"),
    *("King's", "Painted", "Strip", "Shrinking", "Unbalanced", "Ordinary"),
)


def best_loadout(count=12):
    weights = {name: NAMED_DICE[name].weights for name in OWNED[:count]}
    (ours, peak), (theirs, their_peak) = beside_release(work_loadouts.best_loadout, weights, runs=1)
    work = f"`best_loadout`, six of {count} different dice of Kingdom Come"
    yield Row(work, ours, "release", theirs, f"{peak:.0f} MB to its {their_peak:.0f} MB")


COMPARISONS = (best_loadout,)
