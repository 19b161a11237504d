"""What a roll scores, and which of its dice may be kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import gcd
from typing import TYPE_CHECKING, SupportsIndex

from dice.farkle._core.scoring import SORTED_ROLLS, ScoreTable
from dice.farkle.rules import DICE, STANDARD, Rules
from dice.farkle.scoring_table import Combination, Scoring
from dice.support.checks import instance, pips
from dice.support.errors import InputValueError
from dice.table import IllegalMove

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

ROLL_INDEX = {roll: index for index, roll in enumerate(SORTED_ROLLS)}


@dataclass(frozen=True, slots=True)
class Keep:
    """Dice that all score, split into combinations."""

    dice: tuple[int, ...]
    points: int
    combinations: tuple[Combination, ...]

    def __str__(self) -> str:
        return " + ".join(map(str, self.combinations))


class Scorer:
    """One scoring table's kernel, with its answers put into words. Takes sorted, checked dice."""

    def __init__(self, scoring: Scoring) -> None:
        self._scoring = scoring
        ranked = sorted(scoring.combinations(), key=lambda combination: combination.points)
        self._combinations = {ROLL_INDEX[entry.dice]: entry for entry in ranked}
        points = {index: entry.points for index, entry in self._combinations.items()}
        self.table = ScoreTable(points, scoring.nothing)
        self._keeps: dict[tuple[int, ...], tuple[Keep, ...]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _scorer, (self._scoring,)

    def keeps(self, roll: tuple[int, ...]) -> tuple[Keep, ...]:
        """Most points first, then fewest dice."""
        if roll not in self._keeps:
            found = [
                self.explain(self.table.best_partition(keep))
                for keep in self.table.keeps(ROLL_INDEX[roll])
            ]
            found.sort(key=lambda keep: (-keep.points, len(keep.dice), keep.dice))
            self._keeps[roll] = tuple(found)
        return self._keeps[roll]

    def keep(self, roll: tuple[int, ...], dice: tuple[int, ...]) -> Keep:
        for keep in self.keeps(roll):
            if keep.dice == dice:
                return keep
        if not dice:
            raise IllegalMove("nothing_kept", "at least one scoring die must be set aside")
        for face in Counter(dice) - Counter(roll):
            raise IllegalMove(
                "not_rolled", f"{dice.count(face)} × {face} kept, but {roll.count(face)} rolled"
            )
        scoring = max((keep.dice for keep in self.keeps(dice)), key=len, default=())
        face = min(Counter(dice) - Counter(scoring))
        which = "one" if face in scoring else "the"
        raise IllegalMove("does_not_score", f"{which} {face} does not score, so it cannot be kept")

    def explain(self, partition: Iterable[int]) -> Keep:
        combinations = [
            self._combinations.get(index)
            or Combination("nothing", SORTED_ROLLS[index], self._scoring.nothing)
            for index in partition
        ]
        combinations.sort(key=lambda combination: (-combination.points, combination.dice))
        dice = sorted(die for combination in combinations for die in combination.dice)
        points = sum(combination.points for combination in combinations)
        return Keep(tuple(dice), points, tuple(combinations))


@lru_cache(maxsize=16)
def _scorer(scoring: Scoring) -> Scorer:
    return Scorer(scoring)


def scorer_for(rules: Rules) -> Scorer:
    return _scorer(instance("rules", rules, Rules).scoring)


@lru_cache(maxsize=8)
def points_unit(rules: Rules) -> int:
    """Every score is a multiple of this."""
    entries = [combination.points for combination in rules.scoring.combinations()]
    return gcd(*entries, rules.scoring.nothing, rules.last_die_bonus, rules.farkle_penalty)


def sorted_roll(dice: object, fewest: int = 1) -> tuple[int, ...]:
    return tuple(sorted(pips(dice, fewest, DICE)))


def score(roll: Iterable[SupportsIndex], rules: Rules = STANDARD) -> int:
    """The most that the roll can score; 0 is a farkle.

    >>> score([2, 2, 2, 5, 3, 4])
    250
    """
    return scorer_for(rules).table.score(ROLL_INDEX[sorted_roll(roll, 0)])


def score_many(rolls: "ArrayLike", rules: Rules = STANDARD) -> "NDArray[np.int64]":
    """`score` for a roll in each row."""
    import numpy as np

    from dice.support.arrays import integer_array

    table = scorer_for(rules).table
    dice = integer_array("a die", rolls, 1, 6)
    if dice.shape == (0,):
        dice = dice.reshape(0, DICE)
    if dice.ndim != 2 or not 1 <= dice.shape[1] <= DICE:
        raise InputValueError(f"rolls must be a table of 1 to 6 dice a row, not shape {dice.shape}")
    scores = np.empty(len(dice), dtype=np.int64)
    bad = table.score_many(np.require(dice, dice.dtype.newbyteorder("="), "A"), scores)
    if bad >= 0:
        raise InputValueError(f"a die must be from 1 to 6, but row {bad} is {dice[bad].tolist()}")
    return scores


def keeps(roll: Iterable[SupportsIndex], rules: Rules = STANDARD) -> tuple[Keep, ...]:
    """Each legal keep at its best worth, most points first.

    >>> print(keeps([2, 2, 2, 5, 3, 4])[0])
    three 2s 200 + one 5 50
    """
    return scorer_for(rules).keeps(sorted_roll(roll, 0))


def check_keep(
    roll: Iterable[SupportsIndex], dice: Iterable[SupportsIndex], rules: Rules = STANDARD
) -> Keep:
    """The keep of these dice from this roll, or an `IllegalMove` that names the wrong die."""
    return scorer_for(rules).keep(sorted_roll(roll), sorted_roll(dice, 0))


def partitions(dice: Iterable[SupportsIndex], rules: Rules = STANDARD) -> tuple[Keep, ...]:
    """Every split of all these dice into combinations, most points first.

    >>> [split.points for split in partitions([1, 1, 1])]
    [1000, 300]
    """
    scorer = scorer_for(rules)
    splits = map(scorer.explain, scorer.table.partitions(ROLL_INDEX[sorted_roll(dice)]))
    return tuple(sorted(splits, key=lambda split: (-split.points, str(split))))
