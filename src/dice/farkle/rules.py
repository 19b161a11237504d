"""Farkle's house rules and presets. `_core/turn_rules.pxd` has what each field does."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import gcd
from typing import Any, Literal

from dice.farkle._core import scoring, turn_rules
from dice.farkle.die import FAIR, Die, dice_from
from dice.farkle.limits import MOST_PLAYERS, MOST_POINTS
from dice.farkle.scoring_table import Scoring
from dice.farkle.wording import phrase
from dice.support.checks import flag, instance, items, one_of, whole
from dice.support.errors import InputValueError
from dice.support.presets import describe, rules_or_preset, settle

DICE = scoring.DICE
FARKLES_FOR_PENALTY = turn_rules.FARKLES_FOR_PENALTY
_SWITCHES = (
    "six_of_a_kind_wins",
    "final_round",
    "must_roll_hot_dice",
    "piggyback",
    "wilds_score_alone",
    "exact_finish",
)
_USUAL_POINTS = {"opening": 500, "farkle_penalty": 1000, "last_die_bonus": 500}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The standard rules by default.

    `opening`, `farkle_penalty` and `last_die_bonus` are points: 0 is off, and True is the usual
    500, 1,000 and 500.

    >>> Rules(opening=True)
    replace(STANDARD, opening=500)
    """

    scoring: Scoring = Scoring()  # noqa: RUF009 (it is frozen)
    goal: int = 10_000
    opening: int = 0
    """The least for a player's first bank."""
    farkle_penalty: int = 0
    """Lost for three farkles in a row."""
    penalty_counts: Literal["first_roll", "any_roll"] = "first_roll"
    """Which farkles count towards the penalty."""
    last_die_bonus: int = 0
    """Won with the last die, which then has two tries."""
    six_of_a_kind_wins: bool = False
    minimum_bank: int = 0
    """The least for any bank."""
    final_round: bool = False
    """Once someone has the goal, the others have one more turn."""
    dice: int = DICE
    must_roll_hot_dice: bool = False
    piggyback: bool = False
    """The next player may take over the dice and the points that a bank leaves."""
    wilds_score_alone: bool = False
    """Whether a wild face scores outside a combination too."""
    loadouts: tuple[tuple[Die, ...], ...] = ()
    """Each seat's dice. Seats past its end, and those with None, roll fair ones."""
    exact_finish: bool = False
    """Only the goal itself wins. A keep that goes past it ends the turn as a farkle does."""

    def __post_init__(self) -> None:
        for name, usual in _USUAL_POINTS.items():
            value = getattr(self, name)
            points = usual * value if isinstance(value, bool) else value
            settle(self, **{name: whole(name, points, 0, MOST_POINTS)})
        instance("scoring", self.scoring, Scoring)
        settle(
            self,
            goal=whole("goal", self.goal, 1, 100 * MOST_POINTS),
            penalty_counts=one_of(
                "penalty_counts", self.penalty_counts, ("first_roll", "any_roll")
            ),
            minimum_bank=whole("minimum_bank", self.minimum_bank, 0, MOST_POINTS),
            dice=whole("dice", self.dice, 2, DICE),
            **{name: flag(name, getattr(self, name)) for name in _SWITCHES},
        )
        listed = items("loadouts", self.loadouts, 0, MOST_PLAYERS)
        settle(self, loadouts=tuple(_loadout(dice, self.dice) for dice in listed))
        if self.dice < DICE and all(len(c.dice) > self.dice for c in self.scoring.combinations()):
            raise InputValueError(phrase("bad_scoring.too_few_dice", dice=self.dice))
        if self.exact_finish:
            _check_exact_finish(self)

    def __repr__(self) -> str:
        return describe(self, PRESETS)


@lru_cache(maxsize=8)
def points_unit(rules: Rules) -> int:
    """Every score is a multiple of this."""
    entries = [combination.points for combination in rules.scoring.combinations()]
    return gcd(*entries, rules.scoring.nothing, rules.last_die_bonus, rules.farkle_penalty)


def _check_exact_finish(rules: Rules) -> None:
    if rules.final_round:
        raise InputValueError(phrase("bad_rules.exact_and_final"))
    if rules.goal % (unit := points_unit(rules)):
        raise InputValueError(phrase("bad_rules.exact_unit", unit=unit, goal=rules.goal))
    if rules.goal < (least := max(rules.opening, rules.minimum_bank)):
        raise InputValueError(phrase("bad_rules.exact_least", least=least, goal=rules.goal))


def _loadout(entries: object, count: int) -> tuple[Die, ...]:
    if isinstance(entries, Die):
        raise InputValueError(f"loadouts holds a list of {count} dice for each seat, not one die")
    dice = (FAIR,) * count if entries is None else dice_from("a loadout", entries)
    if len(dice) != count:
        raise InputValueError(phrase("bad_rules.loadout_size", dice=count, given=len(dice)))
    return dice


def dice_at(rules: Rules, seat: int) -> tuple[Die, ...]:
    return rules.loadouts[seat] if seat < len(rules.loadouts) else (FAIR,) * rules.dice


def with_loadouts(rules: Rules | str, loadouts: Any) -> Rules:
    rules = checked_rules(rules)
    return rules if loadouts is None else replace(rules, loadouts=loadouts)


def for_seats(rules: Rules, *seats: int) -> Rules:
    """The rules of a game among these seats alone."""
    if not rules.loadouts:
        return rules
    loadouts = tuple(dice_at(rules, seat) for seat in seats)
    is_fair = all(die == FAIR for dice in loadouts for die in dice)
    return replace(rules, loadouts=() if is_fair else loadouts)


def check_seats(rules: Rules, players: int) -> None:
    if len(rules.loadouts) > players:
        raise InputValueError(
            phrase("bad_rules.loadouts", given=len(rules.loadouts), seats=players)
        )
    if rules.piggyback and len({dice_at(rules, seat) for seat in range(players)}) > 1:
        raise InputValueError(phrase("bad_rules.piggyback"))


def _doubling(**entries: Any) -> Scoring:
    """Each die past a triple doubles it."""
    triples = Scoring().triples
    four, five, six = (tuple(times * points for points in triples) for times in (2, 4, 8))
    return Scoring(four_of_a_kind=four, five_of_a_kind=five, six_of_a_kind=six, **entries)


STANDARD = Rules()
SIMPLE = Rules(scoring=Scoring(straight=0, three_pairs=0))
COMMERCIAL = Rules(
    scoring=Scoring(
        triples=(300, 200, 300, 400, 500, 600),
        four_of_a_kind=(1000,) * 6,
        five_of_a_kind=(2000,) * 6,
        six_of_a_kind=(3000,) * 6,
        straight=1500,
        four_and_a_pair=1500,
        two_triples=2500,
    ),
    opening=500,
    final_round=True,
)
ZILCH = Rules(
    scoring=_doubling(straight=1500, four_and_a_pair=1500, nothing=500),
    minimum_bank=300,
    farkle_penalty=500,
    penalty_counts="any_roll",
    final_round=True,
)
KINGDOM_COME = Rules(
    scoring=_doubling(low_straight=500, high_straight=750, straight=1500, three_pairs=0), goal=4000
)
PRESETS = {
    "standard": STANDARD,
    "simple": SIMPLE,
    "commercial": COMMERCIAL,
    "zilch": ZILCH,
    "kingdom_come": KINGDOM_COME,
}


def checked_rules(rules: object) -> Rules:
    return rules_or_preset(rules, Rules, PRESETS)
