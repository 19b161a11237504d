"""Which scores are easy, medium and hard, for deals that have a plain answer."""

from collections.abc import Mapping
from functools import lru_cache
from math import log1p, prod
from typing import Literal

from numgame.dzialania._core.expression import Expression
from numgame.dzialania.effort.model import NEARLY_ALL_SOLVE
from numgame.dzialania.effort.thirds import THIRDS, Bounds
from numgame.dzialania.rules import PRESETS, Rules

_FEWEST_MEASURED = 3


class Scale:
    """For deals of so many cards. It takes the thirds of the preset that is most like the rules."""

    def __init__(self, rules: Rules, size: int) -> None:
        size, rows = max(size, _FEWEST_MEASURED), []
        for (name, any_cards), by_size in THIRDS.items():
            if any_cards == (rules.all_cards == "optional") and min(by_size) <= size <= max(
                by_size
            ):
                preset, bounds = PRESETS[name], _at_size(by_size, size)
                unlikeness = _unlikeness(rules, preset)
                if unlikeness or size != preset.hand_size:
                    bounds = _raised(bounds)
                rows.append((unlikeness, preset.targets[0], preset.targets[-1], bounds))
        self._rows = [row[1:] for row in sorted(rows)]

    def difficulty(
        self, score: float, easiest: Expression, target: int
    ) -> Literal["easy", "medium", "hard"]:
        medium, hard = self._bounds(target)
        if score < medium or (score < NEARLY_ALL_SOLVE and _is_one_operation(easiest, target)):
            return "easy"
        return "medium" if score < hard else "hard"

    def _bounds(self, target: int) -> Bounds:
        """Of the most similar preset with targets of this size, or else with the nearest ones."""
        for low, high, bounds in self._rows:
            if low <= target <= high:
                return bounds
        return min(self._rows, key=lambda row: max(row[0] - target, target - row[1]))[2]


_kept_scale = lru_cache(maxsize=32)(Scale)
_latest: list[tuple[Rules, int, Scale] | None] = [None]


def scale_for(rules: Rules, size: int) -> Scale:
    """Hashing rules with 900 targets is a twentieth of a grade, so the last are kept apart."""
    latest = _latest[0]
    if latest is None or latest[0] is not rules or latest[1] != size:
        latest = _latest[0] = rules, size, _kept_scale(rules, size)
    return latest[2]


def _unlikeness(rules: Rules, preset: Rules) -> float:
    """By how large their cards are, and then their targets. It is 0 for the same ones."""
    decks, targets = (
        abs(_magnitude(ours) - _magnitude(theirs))
        for ours, theirs in ((rules.deck, preset.deck), (rules.targets, preset.targets))
    )
    return decks + targets / 10


def _magnitude(numbers: tuple[int, ...]) -> float:
    return sum(map(log1p, numbers)) / len(numbers)


def _raised(bounds: Bounds) -> Bounds:
    """What nearly everyone solves is easy, and the other two grades share what is left."""
    medium, hard = bounds
    if medium >= NEARLY_ALL_SOLVE:
        return bounds
    return NEARLY_ALL_SOLVE, max(hard, NEARLY_ALL_SOLVE + (hard - medium) / 2)


def _is_one_operation(answer: Expression, target: int) -> bool:
    """Whether its cards need only be added up, or multiplied: what anyone tries first."""
    return target in (sum(answer.cards), prod(answer.cards))


def _at_size(by_size: Mapping[int, Bounds], size: int) -> Bounds:
    if size in by_size:
        return by_size[size]
    below = max(listed for listed in by_size if listed < size)
    above = min(listed for listed in by_size if listed > size)
    share, low, high = (size - below) / (above - below), by_size[below], by_size[above]
    return low[0] + share * (high[0] - low[0]), low[1] + share * (high[1] - low[1])
