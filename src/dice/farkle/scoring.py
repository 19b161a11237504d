"""What a roll scores, and which of its dice may be kept."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, SupportsIndex

from dice.farkle._core.scoring import ROLLS, SORTED_ROLLS, WILD, ScoreTable
from dice.farkle.rules import STANDARD, Rules, checked_rules
from dice.farkle.scoring_table import Combination, Scoring
from dice.support.checks import pips
from dice.support.errors import InputValueError
from dice.support.flat import FlatResult
from dice.support.phrases import Phrasebook
from dice.table import IllegalMove

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

ROLL_INDEX = {roll: index for index, roll in enumerate(SORTED_ROLLS)}
_LEAST_WITH_A_WILD = 3  # dice in a combination

_phrase = Phrasebook(
    {
        "nothing_kept": "at least one scoring die must be set aside",
        "not_rolled.face": "{kept} × {face} kept, but {rolled} rolled",
        "does_not_score.face": "the {face} does not score, so it cannot be kept",
        "does_not_score.one_of": "one {face} does not score, so it cannot be kept",
    }
)


def _index_of(roll: tuple[int, ...]) -> int:
    wilds = roll.count(WILD)
    return ROLL_INDEX[roll[wilds:]] + wilds * ROLLS


def _dice_of(index: int) -> tuple[int, ...]:
    return (WILD,) * (index // ROLLS) + SORTED_ROLLS[index % ROLLS]


@dataclass(frozen=True, slots=True)
class Keep(FlatResult):
    """Dice that all score, split into combinations."""

    dice: tuple[int, ...]
    points: int
    combinations: tuple[Combination, ...]

    _columns = "dice points combinations.name"

    def __str__(self) -> str:
        return " + ".join(map(str, self.combinations))


class Scorer:
    """One scoring table's kernel, with its answers put into words. Takes sorted, checked dice.

    `wilds` says whether they score alone; None if there are none.
    """

    def __init__(self, scoring: Scoring, wilds: bool | None) -> None:
        self._scoring, self._wilds = scoring, wilds
        ranked = sorted(scoring.combinations(), key=lambda combination: combination.points)
        self._combinations = {ROLL_INDEX[entry.dice]: entry for entry in ranked}
        for entry in () if wilds is None else ranked:
            self._combinations |= _with_wilds(entry, bool(wilds))
        points = {index: entry.points for index, entry in self._combinations.items()}
        self.table = ScoreTable(points, scoring.nothing, wilds is not None)
        self._keeps: dict[tuple[int, ...], tuple[Keep, ...]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _scorer, (self._scoring, self._wilds)

    def keeps(self, roll: tuple[int, ...]) -> tuple[Keep, ...]:
        """Most points first, then fewest dice."""
        if roll not in self._keeps:
            found = [
                self.explain(self.table.best_partition(keep))
                for keep in self.table.keeps(_index_of(roll))
            ]
            found.sort(key=lambda keep: (-keep.points, len(keep.dice), keep.dice))
            self._keeps[roll] = tuple(found)
        return self._keeps[roll]

    def keep(self, roll: tuple[int, ...], dice: tuple[int, ...]) -> Keep:
        for keep in self.keeps(roll):
            if keep.dice == dice:
                return keep
        if not dice:
            raise IllegalMove(_phrase("nothing_kept"))
        for face in Counter(dice) - Counter(roll):
            counts = {"kept": dice.count(face), "rolled": roll.count(face)}
            raise IllegalMove(_phrase("not_rolled.face", face=face, **counts))
        scoring = max((keep.dice for keep in self.keeps(dice)), key=len, default=())
        face = min(Counter(dice) - Counter(scoring))
        if face in scoring:
            raise IllegalMove(_phrase("does_not_score.one_of", face=face))
        raise IllegalMove(_phrase("does_not_score.face", face=face))

    def explain(self, partition: Sequence[int]) -> Keep:
        combinations = [
            self._combinations.get(index)
            or Combination("nothing", _dice_of(index), self._scoring.nothing)
            for index in partition
        ]
        combinations.sort(key=lambda combination: (-combination.points, combination.dice))
        dice = sorted(die for index in partition for die in _dice_of(index))
        points = sum(combination.points for combination in combinations)
        return Keep(tuple(dice), points, tuple(combinations))


def _with_wilds(entry: Combination, alone: bool) -> dict[int, Combination]:
    """The combination under the index of each way to make it with wild faces."""
    size, made = len(entry.dice), replace(entry, name=f"{entry.name} (wild)")
    if size < _LEAST_WITH_A_WILD and not alone:
        return {}
    return {
        ROLL_INDEX[plain] + (size - count) * ROLLS: made
        for count in range(0 if alone else 1, size)
        for plain in set(combinations(entry.dice, count))
    }


@lru_cache(maxsize=16)
def _scorer(scoring: Scoring, wilds: bool | None = None) -> Scorer:
    return Scorer(scoring, wilds)


def scorer_for(rules: Rules, wilds: bool = False) -> Scorer:
    return _scorer(rules.scoring, rules.wilds_score_alone if wilds else None)


def sorted_roll(dice: object, rules: Rules, fewest: int = 1) -> tuple[int, ...]:
    return tuple(sorted(pips(dice, fewest, rules.dice)))


def score(roll: Iterable[SupportsIndex], rules: Rules | str = STANDARD) -> int:
    """The most that the roll can score; 0 is a farkle.

    >>> score([2, 2, 2, 5, 3, 4])
    250
    """
    rules = checked_rules(rules)
    return scorer_for(rules).table.score(ROLL_INDEX[sorted_roll(roll, rules, 0)])


def score_many(rolls: "ArrayLike", rules: Rules | str = STANDARD) -> "NDArray[np.int64]":
    """`score` for a roll in each row."""
    import numpy as np

    from dice.support.arrays import integer_array

    rules = checked_rules(rules)
    table = scorer_for(rules).table
    dice = integer_array("a die", rolls, 1, 6)
    if dice.shape == (0,):
        dice = dice.reshape(0, rules.dice)
    if dice.ndim != 2 or not 1 <= dice.shape[1] <= rules.dice:
        raise InputValueError(
            f"rolls must be a table of 1 to {rules.dice} dice a row, not shape {dice.shape}"
        )
    scores = np.empty(len(dice), dtype=np.int64)
    bad = table.score_many(np.require(dice, dice.dtype.newbyteorder("="), "A"), scores)
    if bad >= 0:
        raise InputValueError(f"a die must be from 1 to 6, but row {bad} is {dice[bad].tolist()}")
    return scores


def keeps(roll: Iterable[SupportsIndex], rules: Rules | str = STANDARD) -> tuple[Keep, ...]:
    """Each legal keep at its best worth, most points first.

    >>> print(keeps([2, 2, 2, 5, 3, 4])[0])
    three 2s 200 + one 5 50
    """
    rules = checked_rules(rules)
    return scorer_for(rules).keeps(sorted_roll(roll, rules, 0))


def check_keep(
    roll: Iterable[SupportsIndex], dice: Iterable[SupportsIndex], rules: Rules | str = STANDARD
) -> Keep:
    """The keep of these dice from this roll, or an `IllegalMove` that names the wrong die."""
    rules = checked_rules(rules)
    return scorer_for(rules).keep(sorted_roll(roll, rules), sorted_roll(dice, rules, 0))


def partitions(dice: Iterable[SupportsIndex], rules: Rules | str = STANDARD) -> tuple[Keep, ...]:
    """Every split of all these dice into combinations, most points first.

    >>> [split.points for split in partitions([1, 1, 1])]
    [1000, 300]
    """
    rules = checked_rules(rules)
    scorer = scorer_for(rules)
    splits = map(scorer.explain, scorer.table.partitions(ROLL_INDEX[sorted_roll(dice, rules)]))
    return tuple(sorted(splits, key=lambda split: (-split.points, str(split))))
